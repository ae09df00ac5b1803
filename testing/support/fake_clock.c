/* Linked into a test, these replace the system's clock with one that moves only when it is read or
 * slept on, so that times are exact and cost nothing to spend. */
#include "support/fake_clock.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define REPLACES_LIBC __attribute__((visibility("default")))

/* It starts just short of 2^32 microseconds, so that every test crosses that. */
static _Atomic int64_t fake_nanoseconds = 4294967000000;

void fake_clock_advance(double seconds)
{
    fake_nanoseconds += (int64_t)(seconds * 1e9 + 0.5);
}

REPLACES_LIBC int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    const int64_t elapsed = atomic_fetch_add(&fake_nanoseconds, FAKE_CLOCK_READ_NS);
    /* The kernel dates threads by this one. At 0 they are all new, whatever the uptime. */
    if (clock_id == CLOCK_BOOTTIME) {
        *tp = (struct timespec){0};
        return 0;
    }
    /* The calendar runs backwards: no interval may depend on it. */
    const int64_t now = clock_id == CLOCK_REALTIME ? 1800000000000000000 - elapsed : elapsed;
    *tp = (struct timespec){.tv_sec = now / 1000000000, .tv_nsec = now % 1000000000};
    return 0;
}

REPLACES_LIBC int clock_nanosleep(clockid_t clock_id, int flags, const struct timespec *req,
                                  struct timespec *rem)
{
    (void)clock_id;
    (void)rem;
    const int64_t asked = req->tv_sec * 1000000000 + req->tv_nsec;
    int64_t now = fake_nanoseconds;
    const int64_t end = flags & TIMER_ABSTIME ? asked : now + asked;
    while (now < end && !atomic_compare_exchange_weak(&fake_nanoseconds, &now, end))
        ;
    return 0;
}

/* Hides the kernel's clock source, so that fw_ticks() counts this clock and not the processor's. */
REPLACES_LIBC FILE *fopen(const char *filename, const char *modes)
{
    FILE *(*const real_fopen)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    return real_fopen(strstr(filename, "/current_clocksource") ? "" : filename, modes);
}
