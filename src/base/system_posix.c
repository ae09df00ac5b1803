#include "base/system.h"

#include <pthread.h>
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
