/* Puts a GPU's times on the host's clock. A reading of the GPU's clock falls between two of the
 * host's. The latest such pair gives the offset, and with the first one also the drift. */
#ifndef FW_GPU_CLOCK_H
#define FW_GPU_CLOCK_H

#include "gpu/events.h"

typedef struct {
    uint64_t gpu_nanoseconds;
    uint64_t host_ticks;
} fw_clock_pair;

/* All zeros before the first alignment. A clock is aligned by kernels or by events, never both, and
 * by one thread at a time. */
typedef struct {
    bool aligned;
    fw_clock_pair first, last;
    fw_gpu_mark mark; /* the event of `last`, if it had one */
} fw_gpu_clock;

/* The host's time at a time on the GPU's clock, as fw_ticks() times `seconds_per_tick`. */
double fw_gpu_clock_to_host(const fw_gpu_clock *clock, uint64_t nanoseconds,
                            double seconds_per_tick);

/* Aligns %globaltimer, with a kernel that writes one word at `scratch`. The stream is an idle one
 * of the current context. Returns CUDA's status. */
int fw_gpu_clock_align_by_kernel(fw_gpu_clock *clock, void *stream, uint64_t scratch);

/* Aligns the clock of events, unless the idle stream takes longer than `patience` seconds. */
void fw_gpu_clock_align_by_event(fw_gpu_clock *clock, fw_event_pool *pool, void *stream,
                                 double patience);

/* As fw_gpu_clock_to_host(), for a mark that has been reached. NaN if that is not known. */
double fw_gpu_clock_mark_to_host(const fw_gpu_clock *clock, const fw_gpu_mark *mark,
                                 double seconds_per_tick);

#endif
