/* Samples on a GPU. It starts with the best method that the benchmark allows, and steps down when
 * the callback turns out to block the host, or to work on another stream. */
#include "base/median.h"
#include "base/warn.h"
#include "gpu/context.h"
#include "measure/device_kernels.h"
#include "measure/device_overhead.h"

#include <math.h>
#include <stdlib.h>

#define DEVICE_BATCH_SECONDS 1e-3
#define LONE_LAUNCH_SECONDS 20e-6
#define PILOT_SECONDS 10e-3
/* A callback that keeps the host longer either blocks it, or has launch gaps too small to matter.
 */
#define LONGEST_QUEUEING_SECONDS 2e-3
/* No kernel or copy is this quick, so the stream got nothing. */
#define EMPTY_STREAM_SECONDS 0.25e-6
#define LONGEST_REST_SECONDS 5e-3
#define THROTTLED_FRACTION 0.97

enum {
    MOST_DEVICE_BATCH = 64,
    MOST_PILOT_CALLS = 9,
    MOST_HOLD_MISSES = 4,
    MOST_CLOCK_PROBES = 255,
    L2_SIZES_IN_A_SWEEP = 3
};

typedef struct {
    void *context;
    uint64_t context_id;
    int multiprocessors, l2_bytes, highest_clock_khz;
    uint64_t sweep, probe; /* device memory; there is no sweep for warm data */
    fw_device_batch batch;
    fw_batch_overhead overhead;
    double rest_seconds;
    double clocks_mhz[MOST_CLOCK_PROBES]; /* ascending */
    size_t clock_count;
} device_state;

static size_t sweep_bytes(const device_state *device)
{
    return (size_t)device->l2_bytes * L2_SIZES_IN_A_SWEEP;
}

static bool open_device(const fw_sampler *sampler, device_state *device)
{
    const fw_cuda_driver *cuda = fw_cuda();
    int ordinal = 0;
    cuda->context_current(&device->context);
    device->context_id = fw_context_id(device->context);
    cuda->context_device(&ordinal);
    cuda->device_attribute(&device->multiprocessors, FW_CUDA_ATTRIBUTE_MULTIPROCESSORS, ordinal);
    cuda->device_attribute(&device->l2_bytes, FW_CUDA_ATTRIBUTE_L2_BYTES, ordinal);
    cuda->device_attribute(&device->highest_clock_khz, FW_CUDA_ATTRIBUTE_CLOCK_KHZ, ordinal);
    if (!fw_sampler_cuda(sampler, fw_load_device_kernels(),
                         "loading the timing kernels, which need a CUDA 12 driver or later") ||
        !fw_sampler_cuda(sampler, cuda->memory_allocate(&device->probe, sizeof(fw_clock_probe)),
                         "allocating device memory"))
        return false;

    /* Without room for a sweep the data stays warm, and the result says so. */
    sampler->result->cold =
        !sampler->benchmark.warm && cuda->memory_allocate(&device->sweep, sweep_bytes(device)) == 0;
    return !sampler->result->cold ||
           fw_sampler_cuda(
               sampler,
               cuda->memory_set(device->sweep, 1, sweep_bytes(device), sampler->benchmark.stream),
               "filling the cache sweep");
}

/* Some 20 ms of full load make a card lower its clock, at a moment that differs from run to run. A
 * rest after each long call keeps the burst figure repeatable. */
static double rest_after(double call_seconds)
{
    return call_seconds > DEVICE_BATCH_SECONDS ? fmin(call_seconds, LONGEST_REST_SECONDS) : 0;
}

/* Queues the rest, the restoring of the operands, and then their flush from L2. */
static bool prepare_operands(const fw_sampler *sampler, int64_t count)
{
    const device_state *device = sampler->state;
    if (device->rest_seconds > 0 &&
        !fw_sampler_cuda(sampler, fw_launch_hold(sampler->benchmark.stream, device->rest_seconds),
                         "resting the card"))
        return false;
    return fw_sampler_restore(sampler, count) &&
           (!sampler->result->cold ||
            fw_sampler_cuda(sampler,
                            fw_launch_sweep(sampler->benchmark.stream, device->sweep,
                                            sweep_bytes(device), device->multiprocessors),
                            "flushing the cache"));
}

/* Queued right behind the work, it sees the clock that the work ran at. Waits for the stream. */
static bool probe_clock(const fw_sampler *sampler)
{
    device_state *device = sampler->state;
    const fw_cuda_driver *cuda = fw_cuda();
    void *stream = sampler->benchmark.stream;
    if (device->clock_count == MOST_CLOCK_PROBES)
        return true;
    fw_clock_probe probe = {0};
    int status = fw_launch_clock_probe(stream, device->probe);
    if (status == FW_CUDA_SUCCESS)
        status = cuda->copy_to_host(&probe, device->probe, sizeof probe, stream);
    if (status == FW_CUDA_SUCCESS)
        status = cuda->stream_synchronize(stream);
    if (status == FW_CUDA_SUCCESS)
        fw_sorted_insert(device->clocks_mhz, device->clock_count++,
                         1e3 * (double)probe.cycles / (double)probe.nanoseconds);
    return fw_sampler_cuda(sampler, status, "running the benchmark");
}

/* A few lone calls give the host's view, and what is needed to choose a method: their medians, and
 * the least work that any left on other streams. */
static bool run_pilot(const fw_sampler *sampler, fw_lone_call *typical)
{
    device_state *device = sampler->state;
    double returned[MOST_PILOT_CALLS], stream_done[MOST_PILOT_CALLS];
    double spent = 0;
    size_t count = 0;
    *typical = (fw_lone_call){.elsewhere = INFINITY};
    while (count < MOST_PILOT_CALLS &&
           (spent < PILOT_SECONDS ||
            (count < FW_CALLS_TO_CONFIRM_WORK_ELSEWHERE && fw_left_work_elsewhere(typical)))) {
        fw_lone_call call;
        if (!prepare_operands(sampler, 1) || !fw_sampler_time_lone_call(sampler, &call))
            return false;
        fw_sorted_insert(returned, count, call.returned);
        fw_sorted_insert(stream_done, count++, call.stream_done);
        typical->elsewhere = fmin(typical->elsewhere, call.elsewhere);
        typical->stream_done = fw_median_of_sorted(stream_done, count).median;
        /* The fastest call, lest one that loads a kernel late cut the pilot short. */
        device->rest_seconds = rest_after(stream_done[0]);
        spent = (double)count * (stream_done[0] + device->rest_seconds);
    }
    typical->returned = fw_median_of_sorted(returned, count).median;
    return true;
}

static int64_t device_batch_size(const fw_sampler *sampler, double lone_call_seconds)
{
    const fw_benchmark *benchmark = &sampler->benchmark;
    const device_state *device = sampler->state;
    int64_t most = MOST_DEVICE_BATCH;
    if (benchmark->warm && benchmark->restore) {
        /* The restored copies must stay in L2 together. */
        const int64_t fit =
            benchmark->copy_bytes ? device->l2_bytes / 2 / benchmark->copy_bytes : 1;
        most = fit < most ? fit : most;
    }
    /* Less its launch, which varies with the host, so that short calls always get a full batch. */
    const double call_seconds =
        fmax(lone_call_seconds - LONE_LAUNCH_SECONDS, lone_call_seconds / 3);
    return fw_batch_size(benchmark, call_seconds, DEVICE_BATCH_SECONDS, most);
}

/* For the methods that time one call at a time. */
static bool step_down(const fw_sampler *sampler, fw_method method)
{
    device_state *device = sampler->state;
    sampler->result->method = method;
    sampler->result->batch = 1;
    fw_device_batch_close(&device->batch);
    return fw_device_batch_open(&device->batch, sampler, 1, NULL);
}

static bool choose_method(const fw_sampler *sampler)
{
    device_state *device = sampler->state;
    const fw_benchmark *benchmark = &sampler->benchmark;
    fw_measurement *result = sampler->result;
    fw_lone_call typical;
    if (!run_pilot(sampler, &typical))
        return false;
    result->host_seconds = typical.stream_done;
    if (!benchmark->gpu || fw_left_work_elsewhere(&typical)) {
        fw_warn(
            "the benchmark leaves GPU work %s, so it is timed by waiting for the device, launch "
            "included; set its stream to the one that the work is on",
            benchmark->gpu ? "on another stream" : "running");
        return step_down(sampler, FW_METHOD_SYNC);
    }

    result->batch = device_batch_size(sampler, typical.stream_done);
    const bool legacy_stream = (uintptr_t)benchmark->stream <= 1; /* it cannot be captured */
    void *graph =
        benchmark->capturable && !legacy_stream ? fw_capture_batch(benchmark, result->batch) : NULL;
    if (!fw_device_batch_open(&device->batch, sampler, result->batch, graph))
        return false;
    result->method = graph ? FW_METHOD_GRAPH : FW_METHOD_QUEUED;
    if (result->method == FW_METHOD_QUEUED) {
        device->batch.queue_seconds = typical.returned * (double)result->batch;
        if (typical.returned > LONGEST_QUEUEING_SECONDS)
            return step_down(sampler, FW_METHOD_EVENTS);
    }
    return fw_measure_batch_overhead(&device->batch, &device->overhead);
}

static bool time_batch(const fw_sampler *sampler, double hold_seconds, double *seconds, bool *late)
{
    device_state *device = sampler->state;
    return fw_device_batch_queue(&device->batch, hold_seconds, late) && probe_clock(sampler) &&
           fw_device_batch_read(&device->batch, seconds);
}

/* From an idle stream, or the call's first milliseconds on the host would hide behind the rest. */
static bool sample_blocking_call(const fw_sampler *sampler, double *seconds)
{
    bool late;
    return prepare_operands(sampler, 1) &&
           fw_sampler_cuda(sampler, fw_cuda()->stream_synchronize(sampler->benchmark.stream),
                           "preparing the operands") &&
           time_batch(sampler, 0, seconds, &late);
}

static bool sample_held_batch(const fw_sampler *sampler, double *seconds)
{
    device_state *device = sampler->state;
    for (int misses = 0; misses < MOST_HOLD_MISSES; misses++) {
        bool late;
        if (!prepare_operands(sampler, device->batch.calls) ||
            !time_batch(sampler, fw_device_batch_hold(&device->batch, misses), seconds, &late))
            return false;
        /* A long graph takes long to launch, but the device is at work on its start by then. */
        if (late && !(device->batch.graph && *seconds > 2 * DEVICE_BATCH_SECONDS))
            continue;
        const fw_batch_overhead *overhead = &device->overhead;
        const double period = (*seconds - overhead->fixed_seconds) / (double)device->batch.calls;
        /* Kernels that overlap their launches have no pause to take off. */
        *seconds = fmax(period - overhead->gap_seconds, fmin(period, overhead->empty_seconds));
        return period >= EMPTY_STREAM_SECONDS || step_down(sampler, FW_METHOD_SYNC);
    }
    return step_down(sampler, FW_METHOD_EVENTS);
}

static bool sample_in_context(const fw_sampler *sampler, double *seconds)
{
    if (sampler->result->method == FW_METHOD_SYNC) {
        fw_lone_call call = {0};
        const bool ok = prepare_operands(sampler, 1) && fw_sampler_time_lone_call(sampler, &call) &&
                        probe_clock(sampler);
        *seconds = call.device_done;
        return ok;
    }
    if (sampler->result->method == FW_METHOD_EVENTS)
        return sample_blocking_call(sampler, seconds);
    return sample_held_batch(sampler, seconds);
}

static bool sample_device(fw_sampler *sampler, double *seconds)
{
    const device_state *device = sampler->state;
    fw_context context;
    if (!fw_context_reenter(&context, device->context, device->context_id))
        return fw_sampler_fail(sampler, "the device was reset during the measurement");
    const bool ok = sample_in_context(sampler, seconds);
    fw_context_leave(&context);
    return ok;
}

static void finish_device(fw_sampler *sampler)
{
    device_state *device = sampler->state;
    if (device->clock_count > 0) {
        const double mhz = fw_median_of_sorted(device->clocks_mhz, device->clock_count).median;
        sampler->result->sm_clock_mhz = mhz;
        sampler->result->throttled = mhz < THROTTLED_FRACTION * device->highest_clock_khz * 1e-3;
    }
    fw_context context;
    if (fw_context_reenter(&context, device->context, device->context_id)) {
        fw_device_batch_close(&device->batch);
        if (device->sweep)
            context.cuda->memory_free(device->sweep);
        if (device->probe)
            context.cuda->memory_free(device->probe);
        fw_context_leave(&context);
    }
    free(device);
}

bool fw_device_sampler_start(fw_sampler *sampler)
{
    device_state *device = calloc(1, sizeof *device);
    if (!device)
        return fw_sampler_fail(sampler, "out of memory");
    sampler->state = device;
    sampler->sample = sample_device;
    sampler->finish = finish_device;
    return open_device(sampler, device) && choose_method(sampler);
}
