#include "preload/record/thread.h"

#include "clock/clock.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 128 };

_Thread_local fw_profiled_thread *fw_this_thread;

/* The list only grows. The key says when a thread ends. */
static fw_profiled_thread *_Atomic all_threads;
static pthread_key_t thread_end_key;
static bool thread_ends_are_seen;
static pthread_once_t threads_once = PTHREAD_ONCE_INIT;

static void release_thread(void *data)
{
    fw_profiled_thread *thread = data;
    fw_this_thread = NULL;
    thread->outermost = NULL;
    thread->inside = NULL;
    thread->taken = false;
}

/* The tallies are the parent's, in pages that the child shares. Their threads stay taken. */
static void forget_parents_threads(void)
{
    for (fw_profiled_thread *thread = all_threads; thread; thread = thread->next) {
        thread->taken = true;
        thread->inside = NULL;
    }
    fw_this_thread = NULL;
    if (thread_ends_are_seen)
        pthread_setspecific(thread_end_key, NULL);
    fw_shapes_forget_count();
}

static void start_threads(void)
{
    thread_ends_are_seen = pthread_key_create(&thread_end_key, release_thread) == 0;
    pthread_atfork(NULL, NULL, forget_parents_threads);
    fw_clock_ticks(); /* the first reading is slow */
}

static fw_profiled_thread *take_thread(void)
{
    for (fw_profiled_thread *thread = all_threads; thread; thread = thread->next)
        if (!atomic_exchange(&thread->taken, true))
            return thread;
    /* In whole cache lines, so that no two threads write to one. */
    const size_t size = sizeof(fw_profiled_thread) + -sizeof(fw_profiled_thread) % CACHE_LINE_BYTES;
    fw_profiled_thread *thread = aligned_alloc(CACHE_LINE_BYTES, size);
    if (!thread)
        return NULL;
    *thread = (fw_profiled_thread){.taken = true, .next = all_threads};
    while (!atomic_compare_exchange_weak(&all_threads, &thread->next, thread))
        ;
    return thread;
}

fw_profiled_thread *fw_profiled_thread_start(void)
{
    const int error = errno;
    pthread_once(&threads_once, start_threads);
    fw_profiled_thread *thread = fw_this_thread = take_thread();
    if (thread)
        thread->error = &errno;
    if (thread && thread_ends_are_seen)
        pthread_setspecific(thread_end_key, thread);
    errno = error;
    return thread;
}

bool fw_is_library_worker(fw_profiled_thread *thread, const fw_route *route, const void *caller)
{
    const fw_profiled_thread *other = all_threads;
    for (; other; other = other->next) {
        const fw_argument_map *map = atomic_load_explicit(&other->inside, memory_order_acquire);
        if (map && !map->from_own_library &&
            map->library.object.segments == route->import.importer.segments)
            break;
    }
    if (!other)
        return false;

    /* LAPACKE is often in the same library as LAPACK, but calls it on the program's behalf.
     * dladdr() is slow, so its answers are cached by the address of the call. */
    const size_t place = (uintptr_t)caller / 4 % FW_KNOWN_CALLERS;
    if (thread->callers[place].address != caller) {
        const int error = errno;
        Dl_info info;
        thread->callers[place].address = caller;
        thread->callers[place].is_internal =
            !dladdr(caller, &info) || !info.dli_sname || !strstr(info.dli_sname, "LAPACKE_");
        errno = error;
    }
    return thread->callers[place].is_internal;
}
