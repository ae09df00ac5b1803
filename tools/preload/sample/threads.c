/* Stands in front of the C library's functions that start threads, to give each thread its timer.
 */
#include "preload/sample/sample_signal.h"
#include "preload/sample/sampler.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

/* The C library's own, which is looked up once. */
#define NEXT(function) ((__typeof__(function) *)find_next(&next_##function, #function))

static void *_Atomic next_pthread_create, *_Atomic next_thrd_create, *_Atomic next_pthread_cancel;

static void *find_next(void *_Atomic *known, const char *name)
{
    if (!*known)
        *known = dlsym(RTLD_NEXT, name);
    return *known;
}

typedef struct {
    void *(*posix_function)(void *);
    int (*standard_function)(void *);
    void *argument;
} thread_start;

static thread_start *copy_start(thread_start start)
{
    thread_start *copy = fw_sampler_is_on() ? malloc(sizeof *copy) : NULL;
    if (copy)
        *copy = start;
    return copy;
}

static thread_start begin_thread(thread_start *copy)
{
    const thread_start start = *copy;
    free(copy);
    fw_sampler_start_thread((uintptr_t)start.posix_function | (uintptr_t)start.standard_function);
    return start;
}

static void *run_posix_thread(void *copy)
{
    const thread_start start = begin_thread(copy);
    return start.posix_function(start.argument);
}

static int run_standard_thread(void *copy)
{
    const thread_start start = begin_thread(copy);
    return start.standard_function(start.argument);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved
FW_API int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*function)(void *), void *argument)
{
    thread_start *copy =
        copy_start((thread_start){.posix_function = function, .argument = argument});
    const int error = NEXT(pthread_create)(thread, attributes, copy ? run_posix_thread : function,
                                           copy ? copy : argument);
    if (error)
        free(copy);
    return error;
}

FW_API int thrd_create(thrd_t *thread, thrd_start_t function, void *argument)
{
    thread_start *copy =
        copy_start((thread_start){.standard_function = function, .argument = argument});
    const int status =
        NEXT(thrd_create)(thread, copy ? run_standard_thread : function, copy ? copy : argument);
    if (status != thrd_success)
        free(copy);
    return status;
}

static void claim_signal(void *unused)
{
    (void)unused;
    if (fw_sampler_is_on())
        fw_sample_signal_claim();
}

/* The first call installs glibc's handler. A thread that cancels itself may not return. */
FW_API int pthread_cancel(pthread_t thread)
{
    int error;
    pthread_cleanup_push(claim_signal, NULL);
    error = NEXT(pthread_cancel)(thread);
    pthread_cleanup_pop(true);
    return error;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
