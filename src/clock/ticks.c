/* Ticks need no calibration at start-up: the counter and the system's clock are read together once
 * at the first tick, and again whenever a conversion finds that the process has doubled in age. */
#include "clock/clock.h"
#include "flopwatch/timers.h"

#include <pthread.h>
#include <stdatomic.h>

enum { SHORTEST_CALIBRATION_NS = 1000000, CLOCK_PAIR_TRIES = 5 };

typedef struct {
    uint64_t counter;
    int64_t nanoseconds;
} clock_pair;

uint64_t fw_internal_counter_origin;

/* Both clocks at tick 0. */
static clock_pair tick_zero;
static pthread_once_t tick_zero_once = PTHREAD_ONCE_INIT;

/* The latest calibration, and the tick at which it is due again. */
static _Atomic double calibrated_tick_seconds;
static _Atomic uint64_t recalibration_tick;

/* Keeps the tightest of a few tries, since an interrupt between the reads would skew the pair. */
static clock_pair read_clock_pair(void)
{
    clock_pair best = {0};
    uint64_t best_width = UINT64_MAX;
    for (int i = 0; i < CLOCK_PAIR_TRIES; i++) {
        const uint64_t before = fw_internal_counter();
        const int64_t nanoseconds = fw_system_nanoseconds();
        const uint64_t width = fw_internal_counter() - before;
        if (width < best_width) {
            best_width = width;
            best = (clock_pair){before + width / 2, nanoseconds};
        }
    }
    return best;
}

static void set_tick_zero(void)
{
    const bool trusted = fw_system_keeps_time_with(FW_INTERNAL_COUNTER_NAME);
    tick_zero = read_clock_pair();
    if (trusted)
        __atomic_store_n(&fw_internal_counter_origin, tick_zero.counter, __ATOMIC_RELEASE);
}

static bool counter_is_trusted(void)
{
    return __atomic_load_n(&fw_internal_counter_origin, __ATOMIC_ACQUIRE) != 0;
}

uint64_t fw_internal_ticks_slowly(void)
{
    pthread_once(&tick_zero_once, set_tick_zero);
    if (counter_is_trusted())
        return fw_internal_counter() - tick_zero.counter;
    return (uint64_t)(fw_system_nanoseconds() - tick_zero.nanoseconds);
}

static void calibrate_ticks(void)
{
    clock_pair now;
    do
        now = read_clock_pair();
    while (now.nanoseconds - tick_zero.nanoseconds < SHORTEST_CALIBRATION_NS);
    const uint64_t ticks = now.counter - tick_zero.counter;
    calibrated_tick_seconds =
        (double)(now.nanoseconds - tick_zero.nanoseconds) * 1e-9 / (double)ticks;
    recalibration_tick = 2 * ticks;
}

double fw_clock_seconds_per_tick(void)
{
    const uint64_t now = fw_clock_ticks();
    if (!counter_is_trusted())
        return 1e-9;
    if (now >= recalibration_tick)
        calibrate_ticks();
    return calibrated_tick_seconds;
}

double fw_clock_calibrate(double *origin_seconds)
{
    recalibration_tick = 0;
    const double seconds_per_tick = fw_clock_seconds_per_tick();
    *origin_seconds = (double)tick_zero.nanoseconds * 1e-9;
    return seconds_per_tick;
}

uint64_t(fw_ticks)(void)
{
    return fw_clock_ticks();
}

double fw_ticks_to_seconds(uint64_t ticks)
{
    return (double)ticks * fw_clock_seconds_per_tick();
}
