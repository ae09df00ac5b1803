/* The measuring loop's three kernels. Each function needs a current context, and returns CUDA's
 * status. */
#ifndef FW_MEASURE_DEVICE_KERNELS_H
#define FW_MEASURE_DEVICE_KERNELS_H

#include <stddef.h>
#include <stdint.h>

/* What fw_launch_stamp() writes. */
typedef struct {
    uint64_t step;        /* the first new reading of the card's clock, in nanoseconds */
    uint64_t lead_cycles; /* from the kernel's start until then */
    uint64_t counted_nanoseconds, counted_cycles; /* from then until its end */
} fw_stamp;

/* Compiles the kernels, once for all contexts. Call it before any launch. */
int fw_load_device_kernels(void);

/* Keeps the stream busy for a time. It needs nothing from the host to end, so it cannot deadlock
 * with a callback that waits for the stream. */
int fw_launch_hold(void *stream, double seconds);

/* Reads a buffer, which leaves L2 full of clean lines. */
int fw_launch_sweep(void *stream, uint64_t buffer, size_t bytes, int multiprocessors);

/* Notes the time, then counts a multiprocessor's cycles for at least `nanoseconds`. */
int fw_launch_stamp(void *stream, uint64_t stamp, uint64_t nanoseconds);

#endif
