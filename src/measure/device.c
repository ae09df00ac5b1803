/* Samples on a GPU. It starts with the best method that the benchmark allows, and steps down when
 * the callback turns out to block the host, or to work on another stream. */
#include "base/median.h"
#include "base/warn.h"
#include "clock/clock.h"
#include "gpu/context.h"
#include "gpu/wait.h"
#include "measure/device_card.h"
#include "measure/device_count.h"
#include "measure/device_overhead.h"

#include <math.h>
#include <stdlib.h>

#define WARM_BATCH_SECONDS 1e-3
#define LONE_LAUNCH_SECONDS 20e-6
#define PILOT_SECONDS 2e-3
/* A first call that keeps the device this long stands in for the pilot, which would cost as much
 * again, provided that it turns out to be within this factor of the samples. */
#define LONG_FIRST_CALL_SECONDS 5e-3
#define ORDINARY_FIRST_CALL_FACTOR 1.05
/* A callback that keeps the host longer either blocks it, or has launch gaps too small to matter.
 */
#define LONGEST_QUEUEING_SECONDS 2e-3
/* The card's clock sees a lone call end up to 0.6 us later than CUPTI does, as the driver varies
 * what it puts between kernels. So CUPTI times it, unless it is in a graph and too long for that to
 * count.
 */
#define LONGEST_TRACED_SECONDS 80e-6
#define CUPTI_STEP_SECONDS 33e-9 /* 32 ns, and rounding */
/* A call that spends more than this outside its GPU work does more than launch it and wait. */
#define LONGEST_LAUNCH_AND_WAIT_SECONDS 100e-6

#define STREAMING_RUN_SECONDS 0.3e-3
/* At the memory's rate, this is enough to turn the cache over. */
#define SHORTEST_LEAD_SECONDS 30e-6
/* What a call this long leaves in the cache takes about 1% of its time to write back. */
#define SELF_STREAMING_SECONDS 1e-3

enum {
    MOST_DEVICE_BATCH = 64,
    MOST_PILOT_CALLS = 9,
    MOST_HOLD_MISSES = 4,
    MOST_STREAMING_SAMPLES = 63
};

typedef struct {
    fw_measured_card card;
    fw_device_batch batch;
    fw_batch_overhead overhead;
    double launch_seconds; /* the host's time in one call */
    bool had_pilot, asked_for_tracer, has_tracer;
} device_state;

static bool prepare_operands(const fw_sampler *sampler, int64_t calls)
{
    device_state *device = sampler->state;
    return fw_sampler_restore(sampler, calls) &&
           fw_measured_card_prepare(&device->card, sampler, calls);
}

static bool acquire_tracer(device_state *device)
{
    if (!device->asked_for_tracer)
        device->has_tracer = fw_tracer_acquire() == FW_TRACER_ON;
    device->asked_for_tracer = true;
    return device->has_tracer;
}

/* A few lone calls give the host's view, and what is needed to choose a method: their medians, and
 * the least work that any left on other streams. */
static bool run_pilot(fw_sampler *sampler, fw_lone_call *typical)
{
    device_state *device = sampler->state;
    double returned[MOST_PILOT_CALLS], stream_done[MOST_PILOT_CALLS];
    double spent = 0;
    size_t count = 0;
    *typical = (fw_lone_call){.elsewhere = INFINITY};
    sampler->restore_seconds = INFINITY;
    while (count < MOST_PILOT_CALLS &&
           (spent < PILOT_SECONDS ||
            (count < FW_CALLS_TO_CONFIRM_WORK_ELSEWHERE && fw_left_work_elsewhere(typical)))) {
        const double start = fw_clock_seconds();
        if (!fw_sampler_restore(sampler, 1) ||
            !fw_sampler_cuda(sampler, fw_gpu_wait_device(), "restoring the operands"))
            return false;
        sampler->restore_seconds = fmin(sampler->restore_seconds, fw_clock_seconds() - start);
        fw_lone_call call;
        if (!fw_measured_card_prepare(&device->card, sampler, 1) ||
            !fw_sampler_time_lone_call(sampler, &call))
            return false;
        fw_sorted_insert(returned, count, call.returned);
        fw_sorted_insert(stream_done, count++, call.stream_done);
        typical->elsewhere = fmin(typical->elsewhere, call.elsewhere);
        typical->stream_done = fw_median_of_sorted(stream_done, count).median;
        /* The fastest call, lest one that loads a kernel late cut the pilot short. */
        device->card.call_seconds = stream_done[0];
        spent = (double)count * (stream_done[0] + sampler->restore_seconds);
    }
    device->card.load_seconds = (double)count * device->card.call_seconds;
    typical->returned = fw_median_of_sorted(returned, count).median;
    return true;
}

static int64_t warm_batch_size(const fw_sampler *sampler, double lone_call_seconds)
{
    const fw_benchmark *benchmark = &sampler->benchmark;
    const device_state *device = sampler->state;
    int64_t most = MOST_DEVICE_BATCH;
    if (benchmark->restore) {
        /* The restored copies must stay in L2 together. */
        const int64_t fit =
            benchmark->copy_bytes ? device->card.l2_bytes / 2 / benchmark->copy_bytes : 1;
        most = fit < most ? fit : most;
    }
    /* Less its launch, which varies with the host, so that short calls always get a full batch. */
    const double call_seconds =
        fmax(lone_call_seconds - LONE_LAUNCH_SECONDS, lone_call_seconds / 3);
    return fw_batch_size(sampler, call_seconds, WARM_BATCH_SECONDS, most);
}

/* Replaces the batch. It has no graph if the capture failed. */
static bool open_batch(const fw_sampler *sampler, int64_t lead_calls, int64_t calls, bool capture)
{
    device_state *device = sampler->state;
    fw_device_batch *batch = &device->batch;
    fw_device_batch_close(batch);
    *batch = (fw_device_batch){.sampler = sampler,
                               .stamps = device->card.stamps,
                               .lead_calls = lead_calls,
                               .calls = calls};
    if (capture)
        fw_device_batch_capture(batch);
    const bool opened = fw_device_batch_open(batch);
    if (!batch->graph)
        batch->queue_seconds += device->launch_seconds * (double)(lead_calls + calls);
    return opened;
}

/* To one call at a time, which CUPTI times if it can, and `otherwise` if not. */
static bool step_down(const fw_sampler *sampler, fw_method otherwise)
{
    sampler->result->method = acquire_tracer(sampler->state) ? FW_METHOD_TRACED : otherwise;
    sampler->result->batch = 1;
    return open_batch(sampler, 0, 1, false);
}

static bool choose_method(fw_sampler *sampler, const fw_lone_call *first_call)
{
    device_state *device = sampler->state;
    const fw_benchmark *benchmark = &sampler->benchmark;
    fw_measurement *result = sampler->result;
    fw_lone_call typical = *first_call;
    device->had_pilot = !benchmark->gpu || !benchmark->capturable || benchmark->warm ||
                        typical.stream_done - typical.returned < LONG_FIRST_CALL_SECONDS ||
                        fw_left_work_elsewhere(&typical);
    if (!device->had_pilot)
        device->card.load_seconds = device->card.call_seconds = typical.stream_done;
    else if (!run_pilot(sampler, &typical))
        return false;
    result->host_seconds = typical.stream_done;
    device->launch_seconds = typical.returned;
    if (!benchmark->gpu || fw_left_work_elsewhere(&typical)) {
        result->host_seconds += typical.elsewhere;
        if (!acquire_tracer(device))
            fw_warn("the benchmark leaves GPU work %s, so it is timed by waiting for the device, "
                    "launch included; set its stream to the one that the work is on",
                    benchmark->gpu ? "on another stream" : "running");
        return step_down(sampler, FW_METHOD_SYNC);
    }

    result->batch = benchmark->warm ? warm_batch_size(sampler, typical.stream_done) : 1;
    const bool legacy_stream = (uintptr_t)benchmark->stream <= 1; /* it cannot be captured */
    if (!open_batch(sampler, 0, result->batch, benchmark->capturable && !legacy_stream))
        return false;
    result->method = device->batch.graph ? FW_METHOD_GRAPH : FW_METHOD_QUEUED;
    if (!device->batch.graph && typical.returned > LONGEST_QUEUEING_SECONDS)
        return step_down(sampler, FW_METHOD_EVENTS);
    if (!fw_measure_batch_overhead(&device->batch, &device->overhead))
        return false;
    const bool wants_tracer =
        !benchmark->warm && (!device->batch.graph || typical.stream_done < LONGEST_TRACED_SECONDS);
    return !wants_tracer || !acquire_tracer(device) || open_batch(sampler, 0, 1, false);
}

/* Gives one call's seconds: 0 if its work was not all on the stream, NaN if the stream could not be
 * held. */
static bool time_held_batch(const fw_sampler *sampler, bool traced, double *seconds)
{
    device_state *device = sampler->state;
    fw_device_batch *batch = &device->batch;
    *seconds = NAN;
    for (int misses = 0; misses < MOST_HOLD_MISSES && isnan(*seconds); misses++) {
        fw_call_trace trace = {0};
        fw_batch_time time;
        const bool ok = prepare_operands(sampler, batch->lead_calls + batch->calls) &&
                        fw_device_batch_time(batch, misses, traced ? &trace : NULL, &time);
        const fw_traced_time work = fw_call_trace_read(&trace);
        if (!ok)
            return false;
        if (traced && isnan(work.span_seconds)) { /* as when another thread pauses the tracer */
            device->has_tracer = traced = false;
            if (!open_batch(sampler, 0, 1, sampler->result->method == FW_METHOD_GRAPH))
                return false;
            continue;
        }
        /* A long graph takes long to launch, but the device is at work on its start by then. */
        if (time.late && !(batch->graph && time.seconds > LONGEST_QUEUEING_SECONDS))
            continue;
        fw_measured_card_note_clock(&device->card, time.sm_clock_mhz);
        /* The two clocks' rates may differ a little. */
        if (traced)
            *seconds = work.span_seconds <= 1.01 * time.seconds ? work.busy_seconds : 0;
        else
            *seconds = fw_batch_call_seconds(batch, &device->overhead, time.seconds);
    }
    return true;
}

static bool sample_held_batch(fw_sampler *sampler, double *seconds)
{
    const device_state *device = sampler->state;
    return time_held_batch(sampler, device->has_tracer, seconds) &&
           (*seconds > 0 ||
            step_down(sampler, isnan(*seconds) ? FW_METHOD_EVENTS : FW_METHOD_SYNC));
}

/* From an idle device, or the call's first milliseconds on the host would hide behind the rest. */
static bool sample_lone_call(fw_sampler *sampler, double *seconds)
{
    device_state *device = sampler->state;
    fw_measurement *result = sampler->result;
    fw_batch_time time;
    if (!prepare_operands(sampler, 1) ||
        !fw_sampler_cuda(sampler, fw_gpu_wait_device(), "preparing the operands"))
        return false;
    if (result->method == FW_METHOD_EVENTS) {
        if (!fw_device_batch_time_by_events(&device->batch, &time))
            return false;
        *seconds = time.seconds;
    } else {
        fw_call_trace trace = {0};
        fw_lone_call call = {0};
        if (device->has_tracer)
            fw_call_trace_open(&trace);
        bool ok = fw_sampler_time_lone_call(sampler, &call);
        fw_call_trace_close(&trace);
        ok = ok && fw_device_batch_read_clock(&device->batch, &time);
        const double span = fw_call_trace_read(&trace).span_seconds;
        if (!ok)
            return false;
        const double outside = call.device_done - span;
        const bool all_on_gpu =
            span > 0 && outside < fmax(LONGEST_LAUNCH_AND_WAIT_SECONDS, 0.01 * span);
        *seconds = all_on_gpu ? span : call.device_done;
        if (!(span > 0)) {
            result->method = FW_METHOD_SYNC;
            device->has_tracer = false;
        }
    }
    fw_measured_card_note_clock(&device->card, time.sm_clock_mhz);
    return true;
}

static bool holds_the_stream(fw_method method)
{
    return method == FW_METHOD_GRAPH || method == FW_METHOD_QUEUED;
}

/* The first half of each run is untimed, and leaves the cache as a call finds it in a long run. */
static bool measure_streaming(fw_sampler *sampler, double *streaming_seconds)
{
    device_state *device = sampler->state;
    const fw_benchmark *benchmark = &sampler->benchmark;
    const double seconds = sampler->result->seconds;
    if (seconds >= SELF_STREAMING_SECONDS) {
        *streaming_seconds = seconds;
        return true;
    }
    const double run_seconds = fmax(STREAMING_RUN_SECONDS, 2 * seconds);
    const int64_t calls = fw_batch_size(sampler, seconds, run_seconds, MOST_DEVICE_BATCH);
    const int64_t lead_calls = calls / 2;
    const bool in_graph = sampler->result->method == FW_METHOD_GRAPH;
    if (calls < MOST_DEVICE_BATCH && (double)lead_calls * seconds < SHORTEST_LEAD_SECONDS)
        return true;
    if (!open_batch(sampler, lead_calls, calls - lead_calls, in_graph))
        return false;
    if (in_graph && !device->batch.graph)
        return true;

    const double deadline = fw_clock_seconds() + benchmark->budget_seconds / 2;
    double sorted[MOST_STREAMING_SAMPLES];
    size_t count = 0;
    while (count < MOST_STREAMING_SAMPLES &&
           !fw_samples_converged(sorted, count, benchmark->precision) &&
           (count < FW_FEWEST_SAMPLES || fw_clock_seconds() < deadline)) {
        double sample;
        if (!time_held_batch(sampler, false, &sample))
            return false;
        if (!(sample > 0))
            return true;
        fw_sorted_insert(sorted, count++, sample);
    }
    *streaming_seconds = fw_median_of_sorted(sorted, count).median;
    return true;
}

static bool measure_host_time(fw_sampler *sampler, double *host_seconds)
{
    fw_lone_call typical;
    if (!run_pilot(sampler, &typical))
        return false;
    *host_seconds = fmax(typical.stream_done, sampler->result->seconds);
    return true;
}

/* Takes a step in the card's context. Tracing adds to every kernel, so it pauses unless wanted. */
static bool step_on_device(fw_sampler *sampler, bool traced, bool (*step)(fw_sampler *, double *),
                           double *seconds)
{
    const device_state *device = sampler->state;
    fw_context context;
    if (!fw_context_reenter(&context, device->card.context, device->card.context_id))
        return fw_sampler_fail(sampler, "the device was reset during the measurement");
    if (!traced)
        fw_tracer_pause();
    const bool ok = step(sampler, seconds);
    if (!traced)
        fw_tracer_resume();
    fw_context_leave(&context);
    return ok;
}

static bool sample_device(fw_sampler *sampler, double *seconds)
{
    device_state *device = sampler->state;
    const bool held = holds_the_stream(sampler->result->method);
    const bool ok = step_on_device(sampler, device->has_tracer,
                                   held ? sample_held_batch : sample_lone_call, seconds);
    sampler->step_seconds = device->has_tracer ? CUPTI_STEP_SECONDS : 0;
    if (*seconds > 0)
        device->card.call_seconds = *seconds;
    return ok;
}

/* The call is counted as its rate is timed: in a run of calls if there is a streaming time. */
static bool count_on_device(fw_sampler *sampler, double *flops)
{
    device_state *device = sampler->state;
    const int64_t lead_calls =
        sampler->result->streaming_seconds > 0 ? device->batch.lead_calls : 0;
    return fw_count_device_call(sampler, &device->card, lead_calls + 1, flops,
                                &sampler->result->bytes);
}

static bool conclude_device(fw_sampler *sampler)
{
    const device_state *device = sampler->state;
    fw_measurement *result = sampler->result;
    if (!device->had_pilot && result->host_seconds > ORDINARY_FIRST_CALL_FACTOR * result->seconds &&
        !step_on_device(sampler, false, measure_host_time, &result->host_seconds))
        return false;
    const bool streams =
        result->cold && holds_the_stream(result->method) && sampler->benchmark.copies > 1;
    if (streams && !step_on_device(sampler, false, measure_streaming, &result->streaming_seconds))
        return false;
    fw_measured_card_report_clock(&device->card, result);
    return !sampler->benchmark.count ||
           step_on_device(sampler, false, count_on_device, &result->flops);
}

static void finish_device(fw_sampler *sampler)
{
    device_state *device = sampler->state;
    fw_context context;
    if (fw_context_reenter(&context, device->card.context, device->card.context_id)) {
        fw_device_batch_close(&device->batch);
        fw_measured_card_close(&device->card);
        fw_context_leave(&context);
    }
    if (device->asked_for_tracer)
        fw_tracer_release();
    free(device);
}

bool fw_device_sampler_start(fw_sampler *sampler, const fw_lone_call *first_call)
{
    device_state *device = calloc(1, sizeof *device);
    if (!device)
        return fw_sampler_fail(sampler, "out of memory");
    sampler->state = device;
    sampler->sample = sample_device;
    sampler->conclude = conclude_device;
    sampler->finish = finish_device;
    fw_tracer_pause();
    const bool ok =
        fw_measured_card_open(&device->card, sampler) && choose_method(sampler, first_call);
    fw_tracer_resume();
    return ok;
}
