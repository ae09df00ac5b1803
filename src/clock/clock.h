/* The clocks, inline for the library's own hot paths. */
#ifndef FW_CLOCK_CLOCK_H
#define FW_CLOCK_CLOCK_H

#include "clock/system.h"
#include "flopwatch/counter.h"

/* fw_wtime() */
static inline double fw_clock_seconds(void)
{
    return (double)fw_system_nanoseconds() * 1e-9;
}

/* fw_ticks() */
static inline uint64_t fw_clock_ticks(void)
{
    return fw_internal_ticks();
}

/* The length of a tick. It is refined as the process ages, so take it once for a whole report. */
double fw_clock_seconds_per_tick(void);

/* As that, but measured now: fw_wtime() is then `origin_seconds` plus the ticks' length, both at
 * tick 0 and at present. */
double fw_clock_calibrate(double *origin_seconds);

#endif
