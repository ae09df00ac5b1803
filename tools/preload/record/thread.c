#include "preload/record/thread.h"

#include "clock/clock.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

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
    fw_abandon_call(thread);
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

fw_call_family fw_note_running_call(void)
{
    const fw_profiled_thread *thread = fw_this_thread;
    const fw_argument_map *map = thread ? thread->inside : NULL;
    if (!map)
        return FW_CALL_NONE;
    fw_tally *tally = thread->running;
    if (tally)
        tally->seen = fw_clock_ticks();
    return fw_interface_family(map->symbol.interface);
}

void fw_note_sample(uint64_t nanoseconds)
{
    fw_profiled_thread *thread = fw_this_thread;
    if (!thread)
        return;
    thread->is_sampled = true;
    fw_tally *tally = thread->running;
    if (tally && tally->sampled_calls > 0 && !tally->started)
        tally->sampled_nanoseconds += nanoseconds;
}

void fw_abandon_call(fw_profiled_thread *thread)
{
    fw_tally *tally = thread ? atomic_exchange(&thread->running, NULL) : NULL;
    if (tally)
        fw_tally_abandon(tally);
    if (thread) {
        thread->outermost = NULL;
        thread->inside = NULL;
    }
}
