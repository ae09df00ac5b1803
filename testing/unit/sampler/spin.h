#ifndef TEST_SPIN_H
#define TEST_SPIN_H

#include <time.h>

#define IN_CALLER static inline __attribute__((always_inline))

IN_CALLER double read_seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Uses that much CPU time, nearly all of it in the caller's own instructions. It seldom reads the
 * CPU clock: on a loaded machine each reading may end its turn, and so keep it from the ticks. */
IN_CALLER void spin(double seconds)
{
    const double end = read_seconds(CLOCK_THREAD_CPUTIME_ID) + seconds;
    for (double left; (left = end - read_seconds(CLOCK_THREAD_CPUTIME_ID)) > 0;)
        for (const double soonest = read_seconds(CLOCK_MONOTONIC) + left;
             read_seconds(CLOCK_MONOTONIC) < soonest;)
            for (long i = 0; i < 500000; i++)
                __asm__ volatile("");
}

/* A procedure that no compiler merges with another. */
#define DEFINE_WORK(name)                                                                          \
    __attribute__((noinline)) void name(double seconds)                                            \
    {                                                                                              \
        __asm__ volatile("" : : "r"(__func__));                                                    \
        spin(seconds);                                                                             \
    }

#endif
