#include "base/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <time.h>

void fw_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}

void fw_pause(double seconds)
{
    const int64_t nanoseconds = (int64_t)(seconds * 1e9);
    const struct timespec pause = {nanoseconds / 1000000000, nanoseconds % 1000000000};
    clock_nanosleep(CLOCK_MONOTONIC, 0, &pause, NULL);
}

bool fw_start_quiet_thread(pthread_t *thread, void *(*run)(void *))
{
    sigset_t all, own;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &own);
    const bool started = pthread_create(thread, NULL, run, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    return started;
}
