#include "measure/device_batch.h"

#include "clock/clock.h"
#include "gpu/driver.h"
#include "measure/device_kernels.h"

#include <math.h>

#define LAUNCH_SECONDS 5e-6 /* a first guess at one launch on the host */
#define HOLD_MARGIN_SECONDS 20e-6

enum { CLOCK_COUNTING_NANOSECONDS = 16000 };

static int queue_closing_stamp(const fw_device_batch *batch)
{
    return fw_launch_stamp(batch->sampler->benchmark.stream, batch->stamps + sizeof(fw_stamp),
                           CLOCK_COUNTING_NANOSECONDS);
}

/* Returns CUDA's status for the stamps, and gives the callback's in `ran`. */
static int queue_stamped_calls(const fw_device_batch *batch, fw_call_trace *trace, int *ran)
{
    const fw_benchmark *benchmark = &batch->sampler->benchmark;
    *ran = fw_run_batch(benchmark, batch->calls, batch->lead_calls);
    const int status = fw_launch_stamp(benchmark->stream, batch->stamps, 0);
    if (*ran || status)
        return status;
    if (trace)
        fw_call_trace_open(trace);
    *ran = fw_run_batch(benchmark, 0, batch->calls);
    if (trace)
        fw_call_trace_close(trace);
    return queue_closing_stamp(batch);
}

void fw_device_batch_capture(fw_device_batch *batch)
{
    const fw_cuda_driver *cuda = fw_cuda();
    void *stream = batch->sampler->benchmark.stream, *graph = NULL;
    /* Relaxed, so that the capture forbids nothing in the program's other threads. */
    if (cuda->capture_begin(stream, FW_CUDA_CAPTURE_MODE_RELAXED))
        return;
    int ran;
    const int status = queue_stamped_calls(batch, NULL, &ran);
    if (cuda->capture_end(stream, &graph))
        return;
    if (status || ran || cuda->graph_instantiate(&batch->graph, graph, 0))
        batch->graph = NULL;
    cuda->graph_destroy(graph);
}

bool fw_device_batch_open(fw_device_batch *batch)
{
    const fw_cuda_driver *cuda = fw_cuda();
    const fw_sampler *sampler = batch->sampler;
    if (batch->graph)
        cuda->graph_upload(batch->graph, sampler->benchmark.stream);
    const int64_t launches = 2 + (batch->graph ? 0 : batch->lead_calls + batch->calls);
    batch->queue_seconds = LAUNCH_SECONDS * (double)launches;
    return fw_sampler_cuda(sampler, cuda->event_create(&batch->start, 0), "making an event") &&
           fw_sampler_cuda(sampler, cuda->event_create(&batch->stop, 0), "making an event");
}

void fw_device_batch_close(fw_device_batch *batch)
{
    const fw_cuda_driver *cuda = fw_cuda();
    if (batch->graph)
        cuda->graph_executable_destroy(batch->graph);
    if (batch->start)
        cuda->event_destroy(batch->start);
    if (batch->stop)
        cuda->event_destroy(batch->stop);
    batch->graph = batch->start = batch->stop = NULL;
}

static bool queue_batch(const fw_device_batch *batch, fw_call_trace *trace)
{
    const fw_sampler *sampler = batch->sampler;
    if (batch->graph)
        return fw_sampler_cuda(sampler,
                               fw_cuda()->graph_launch(batch->graph, sampler->benchmark.stream),
                               "launching the graph");
    int ran;
    const int status = queue_stamped_calls(batch, trace, &ran);
    return fw_sampler_ran(sampler, ran) &&
           fw_sampler_cuda(sampler, status, "running the benchmark");
}

static bool record_batch_event(const fw_device_batch *batch, void *event)
{
    const int status = fw_cuda()->event_record(event, batch->sampler->benchmark.stream);
    return fw_sampler_cuda(batch->sampler, status, "recording an event");
}

/* Waits for the stream. The opening stamp ends on its step; the closing one begins before its. */
static bool read_stamps(const fw_device_batch *batch, fw_batch_time *time)
{
    const fw_cuda_driver *cuda = fw_cuda();
    void *stream = batch->sampler->benchmark.stream;
    fw_stamp stamps[2] = {0};
    int status = cuda->copy_to_host(stamps, batch->stamps, sizeof stamps, stream);
    if (status == FW_CUDA_SUCCESS)
        status = cuda->stream_synchronize(stream);
    if (!fw_sampler_cuda(batch->sampler, status, "running the benchmark"))
        return false;
    const double hertz =
        1e9 * (double)stamps[1].counted_cycles / (double)stamps[1].counted_nanoseconds;
    time->sm_clock_mhz = 1e-6 * hertz;
    time->seconds =
        1e-9 * (double)(stamps[1].step - stamps[0].step) - (double)stamps[1].lead_cycles / hertz;
    return true;
}

bool fw_device_batch_time(fw_device_batch *batch, int misses, fw_call_trace *trace,
                          fw_batch_time *time)
{
    const fw_sampler *sampler = batch->sampler;
    const double hold_seconds = ldexp(1.5 * batch->queue_seconds + HOLD_MARGIN_SECONDS, misses);
    if (!fw_sampler_cuda(sampler, fw_launch_hold(sampler->benchmark.stream, hold_seconds),
                         "holding the stream"))
        return false;

    const double start = fw_clock_seconds();
    if (!record_batch_event(batch, batch->start) || !queue_batch(batch, trace))
        return false;
    time->late = fw_cuda()->event_query(batch->start) != FW_CUDA_NOT_READY;
    if (!time->late)
        batch->queue_seconds = fw_clock_seconds() - start;
    return read_stamps(batch, time);
}

bool fw_device_batch_time_by_events(const fw_device_batch *batch, fw_batch_time *time)
{
    const fw_sampler *sampler = batch->sampler;
    float milliseconds = 0;
    const bool ok =
        record_batch_event(batch, batch->start) &&
        fw_sampler_ran(sampler, fw_run_batch(&sampler->benchmark, 0, 1)) &&
        record_batch_event(batch, batch->stop) && fw_device_batch_read_clock(batch, time) &&
        fw_sampler_cuda(sampler, fw_cuda()->event_elapsed(&milliseconds, batch->start, batch->stop),
                        "reading the events");
    time->seconds = 1e-3 * milliseconds;
    return ok;
}

bool fw_device_batch_read_clock(const fw_device_batch *batch, fw_batch_time *time)
{
    return fw_sampler_cuda(batch->sampler, queue_closing_stamp(batch), "running the benchmark") &&
           read_stamps(batch, time);
}
