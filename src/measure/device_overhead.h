#ifndef FW_MEASURE_DEVICE_OVERHEAD_H
#define FW_MEASURE_DEVICE_OVERHEAD_H

#include "measure/device_batch.h"

/* What the way of timing adds to a batch, measured with empty kernels. All zeros is nothing. */
typedef struct {
    double fixed_seconds; /* the same for any number of calls */
    double gap_seconds;   /* the pause between two calls on a stream, which a graph does not have */
    double empty_seconds; /* an empty kernel without that pause */
} fw_batch_overhead;

bool fw_measure_batch_overhead(const fw_device_batch *like, fw_batch_overhead *overhead);

/* One of a batch's calls, without the overhead; 0 if the stream got no work. */
double fw_batch_call_seconds(const fw_device_batch *batch, const fw_batch_overhead *overhead,
                             double batch_seconds);

#endif
