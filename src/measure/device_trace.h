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

/* Both are 0 if there was no work, and NaN if some was not recorded. */
typedef struct {
    double busy_seconds; /* in which some of it ran */
    double span_seconds; /* from its first start to its last end */
} fw_traced_time;

/* Waits for the work. Call it for every trace, even after a failure. */
fw_traced_time fw_call_trace_read(fw_call_trace *trace);

#endif
