/* Puts GPU events on the host's time axis, for the trace. Events only give intervals, so one is
 * recorded on an idle stream of flopwatch's own, where the host sees at once when it passes. Both
 * functions need the lane's lock. */
#ifndef FW_REGIONS_GPU_AXIS_H
#define FW_REGIONS_GPU_AXIS_H

#include "regions/record/thread.h"

/* Takes such a reference in the stream's context, unless there is a recent one. */
void fw_gpu_axis_refresh(fw_lane *lane, void *stream);

/* When a mark that has been reached was, as fw_clock_seconds(); NaN if that is not known. */
double fw_gpu_axis_seconds(const fw_lane *lane, const fw_gpu_mark *mark);

#endif
