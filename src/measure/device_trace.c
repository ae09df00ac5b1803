#include "measure/device_trace.h"

#include "clock/clock.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The tracer may deliver after the reader has given up, so whichever comes second frees this. */
struct fw_trace_delivery {
    fw_gpu_batch_result work;
    atomic_bool one_has_come;
};

static void deliver_call_trace(void *data, const fw_gpu_batch_result *work)
{
    struct fw_trace_delivery *delivery = data;
    delivery->work = *work;
    if (atomic_exchange(&delivery->one_has_come, true))
        free(delivery);
}

void fw_call_trace_open(fw_call_trace *trace)
{
    trace->batch = fw_gpu_batch_begin(true);
}

void fw_call_trace_close(fw_call_trace *trace)
{
    if (!trace->batch)
        return;
    trace->delivery = calloc(1, sizeof *trace->delivery);
    fw_gpu_batch_end(trace->batch, trace->delivery ? deliver_call_trace : NULL, trace->delivery);
}

fw_traced_time fw_call_trace_read(fw_call_trace *trace)
{
    const fw_traced_time unknown = {NAN, NAN};
    struct fw_trace_delivery *delivery = trace->delivery;
    if (!delivery)
        return unknown;
    fw_tracer_flush(true);
    if (!atomic_exchange(&delivery->one_has_come, true))
        return unknown;
    const fw_gpu_batch_result work = delivery->work;
    free(delivery);
    if (work.incomplete)
        return unknown;
    const double tick = work.pieces ? fw_clock_seconds_per_tick() : 0;
    return (fw_traced_time){(double)work.busy_ticks * tick, (double)work.span_ticks * tick};
}
