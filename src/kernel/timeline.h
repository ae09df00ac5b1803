/* When and where blocks ran: one buffer for each context. All of these need the lock of the sites.
 */
#ifndef FW_KERNEL_TIMELINE_H
#define FW_KERNEL_TIMELINE_H

#include "kernel/context.h"
#include "results/write/trace.h"

/* The buffer, made at the first call within half of `trace_room` bytes; 0 if that failed. */
uint64_t fw_block_timeline_address(fw_kernel_context *context, size_t trace_room);

/* Copies the blocks to the host, and counts each site's. `waited` says that the GPU is idle. */
void fw_block_timeline_read(fw_kernel_context *context, bool waited);

void fw_block_timeline_clear(fw_kernel_context *context);

/* Adds as many tracks for each multiprocessor as it ran blocks at once. */
void fw_block_timeline_trace(const fw_kernel_context *context, fw_trace *trace,
                             double seconds_per_tick);

#endif
