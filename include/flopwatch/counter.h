/* The inline form of fw_ticks(). Include <flopwatch.h> instead.
 *
 * Each read waits for earlier instructions: an unordered one can be taken before the work that it
 * should follow has finished. */
#ifndef FLOPWATCH_COUNTER_H
#define FLOPWATCH_COUNTER_H

#include "api.h"

FW_BEGIN_DECLARATIONS

/* The counter's value at tick 0. It is 0 before the first read, and where the counter is not
 * trusted. Ticks count from there, so they stay exact in a double. */
FW_API extern uint64_t fw_internal_counter_origin;

/* The first read, and every read where the counter is not trusted. */
FW_API uint64_t fw_internal_ticks_slowly(void);

#if defined(__x86_64__)

#define FW_INTERNAL_COUNTER_NAME "tsc"
static inline uint64_t fw_internal_counter(void)
{
    uint64_t low, high;
    __asm__ volatile("lfence\n\trdtsc" : "=a"(low), "=d"(high) : : "memory");
    return high << 32 | low;
}

#elif defined(__aarch64__)

#define FW_INTERNAL_COUNTER_NAME "arch_sys_counter"
static inline uint64_t fw_internal_counter(void)
{
    uint64_t count;
    __asm__ volatile("isb\n\tmrs %0, cntvct_el0" : "=r"(count) : : "memory");
    return count;
}

#else

#define FW_INTERNAL_COUNTER_NAME "" /* no system's clock source, so it is never trusted */
static inline uint64_t fw_internal_counter(void)
{
    return 0;
}

#endif

static inline uint64_t fw_internal_ticks(void)
{
    const uint64_t origin = __atomic_load_n(&fw_internal_counter_origin, __ATOMIC_RELAXED);
    return __builtin_expect(origin != 0, 1) ? fw_internal_counter() - origin
                                            : fw_internal_ticks_slowly();
}

FW_END_DECLARATIONS

#endif
