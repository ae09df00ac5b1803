/* The GPU work of one call, as CUPTI records it: on any stream, from any thread. */
#ifndef FW_MEASURE_DEVICE_TRACE_H
#define FW_MEASURE_DEVICE_TRACE_H

#include "gpu/trace/batch.h"
#include "measure/sampler.h"

/* All zeros at first. The tracer must be on. */
typedef struct {
    fw_gpu_batch *batch;
    struct fw_trace_delivery *delivery;
} fw_call_trace;

/* Around the call. Neither waits. */
void fw_call_trace_open(fw_call_trace *trace);
void fw_call_trace_close(fw_call_trace *trace);

/* Waits for the work, and gives the seconds from its first start to its last end: 0 if there was
 * none, and NaN if some was not recorded. Call it for every trace, even after a failure. */
double fw_call_trace_seconds(fw_call_trace *trace);

#endif
