/* Kernels, copies and fills in the trace: a track for each stream, with their regions above them.
 */
#ifndef FW_REGIONS_GPU_TRACKS_H
#define FW_REGIONS_GPU_TRACKS_H

#include "gpu/trace/work.h"
#include "regions/hooks.h"

/* These two need the tracer's lock. */
void fw_gpu_tracks_add(const fw_region_node *node, const fw_gpu_work *work);
void fw_gpu_tracks_clear(void);

/* False without memory. */
bool fw_gpu_tracks_write(fw_trace *trace, double seconds_per_tick);

#endif
