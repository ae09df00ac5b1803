/* The one timing loop: it warms up, takes samples of one or two benchmarks in turns, and stops. */
#include "base/median.h"
#include "base/warn.h"
#include "clock/clock.h"
#include "gpu/context.h"
#include "gpu/count/shapes.h"
#include "measure/sampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_PRECISION 0.01
#define DEFAULT_BUDGET_SECONDS 0.05
/* The host's samples that end this early are dropped, so a long call is not run once more just to
 * warm up. On a GPU the choice of a method has warmed up. */
#define WARM_UP_SECONDS 2e-3
/* Samples from a shorter span can agree because they shared one passing disturbance. */
#define SHORTEST_SAMPLING_SECONDS 5e-3
#define SHORTEST_DEVICE_SAMPLING_SECONDS 2e-3
#define LONGEST_KERNEL_LOAD_SECONDS 0.5

enum { MOST_SAMPLES = 10000, BUDGETS_FOR_THE_FEWEST = 40 /* past these, one sample must do */ };

/* One benchmark, or two in turns. Every series is ascending. */
typedef struct {
    fw_sampler samplers[2];
    int sides;
    size_t count;
    double seconds[2][MOST_SAMPLES];
    double ratios[MOST_SAMPLES];
} sampling_run;

const char *fw_method_name(fw_method method)
{
    static const char *const names[] = {"host", "graph", "queued", "events", "sync", "traced"};
    return (size_t)method < sizeof names / sizeof *names ? names[method] : "unknown";
}

static fw_measurement nothing_measured(void)
{
    return (fw_measurement){.seconds = NAN,
                            .low_seconds = NAN,
                            .high_seconds = NAN,
                            .confidence = NAN,
                            .min_seconds = NAN,
                            .first_seconds = NAN,
                            .host_seconds = NAN,
                            .sm_clock_mhz = NAN,
                            .streaming_seconds = NAN,
                            .flops = NAN,
                            .bytes = NAN};
}

static bool adopt_benchmark(fw_sampler *sampler, const fw_benchmark *given)
{
    if (!given || !given->run)
        return fw_sampler_fail(sampler, "the benchmark has no run callback");
    if (given->copies < 0 || given->copy_bytes < 0)
        return fw_sampler_fail(sampler, "copies and copy_bytes must not be negative");
    if (given->operands && given->copy_bytes == 0)
        return fw_sampler_fail(sampler, "operands was given without copy_bytes");
    if (!(given->precision >= 0 && given->precision < 1))
        return fw_sampler_fail(sampler, "precision must be a fraction under 1, such as 0.01");
    if (!(given->budget_seconds >= 0 && isfinite(given->budget_seconds)))
        return fw_sampler_fail(sampler, "budget_seconds must be finite and not negative");

    fw_benchmark *benchmark = &sampler->benchmark;
    *benchmark = *given;
    benchmark->gpu = given->gpu || given->stream;
    benchmark->copies = given->copies ? given->copies : 1;
    benchmark->precision = given->precision > 0 ? given->precision : DEFAULT_PRECISION;
    benchmark->budget_seconds =
        given->budget_seconds > 0 ? given->budget_seconds : DEFAULT_BUDGET_SECONDS;
    return true;
}

/* Repeats a host benchmark's call for as long as it seems to leave the device busy. The first call
 * proves nothing either way: loading kernels can hide their work, or look like some. */
static bool look_for_undeclared_gpu_work(const fw_sampler *sampler, fw_lone_call *call)
{
    for (int i = 0; i < FW_CALLS_TO_CONFIRM_WORK_ELSEWHERE; i++) {
        if (!fw_sampler_restore(sampler, 1) || !fw_sampler_time_lone_call(sampler, call))
            return false;
        if (!fw_left_work_elsewhere(call))
            break;
    }
    return true;
}

/* Makes the first call, and chooses the sampler by what it did as well as by what was declared. */
static bool start_sampler(fw_sampler *sampler)
{
    const fw_benchmark *benchmark = &sampler->benchmark;
    fw_context context;
    bool has_context = fw_context_enter_stream(&context, benchmark->stream);
    if (has_context && fw_stream_is_captured(&context, benchmark->stream)) {
        fw_context_leave(&context);
        return fw_sampler_fail(sampler, "the stream is under graph capture");
    }

    fw_lone_call call = {0};
    bool ok = fw_sampler_restore(sampler, 1) && fw_sampler_time_lone_call(sampler, &call);
    sampler->result->first_seconds = call.device_done;
    /* The first call may have been the program's first use of CUDA. */
    has_context = has_context || fw_context_enter_stream(&context, benchmark->stream);

    if (ok && has_context && !benchmark->gpu &&
        (call.returned < LONGEST_KERNEL_LOAD_SECONDS || fw_left_work_elsewhere(&call)))
        ok = look_for_undeclared_gpu_work(sampler, &call);

    const bool on_device = has_context && (benchmark->gpu || fw_left_work_elsewhere(&call));
    if (ok && benchmark->count && !on_device)
        fw_warn("a benchmark's flops and bytes were not counted, since it does not run on a GPU");
    ok = ok &&
         (on_device ? fw_device_sampler_start(sampler, &call) : fw_host_sampler_start(sampler));
    if (has_context)
        fw_context_leave(&context);
    return ok;
}

/* In a pair, the other side has just displaced a warm side's data, so a short batch runs twice. */
static bool sample_side(sampling_run *run, int side, double *seconds)
{
    fw_sampler *sampler = &run->samplers[side];
    if (!sampler->sample(sampler, seconds))
        return false;
    const bool displaced = run->sides == 2 && sampler->benchmark.warm &&
                           *seconds * (double)sampler->result->batch < WARM_UP_SECONDS;
    return !displaced || sampler->sample(sampler, seconds);
}

/* One sample of each side. `comparable` is cleared if a sampler changed its way of measuring. */
static bool take_turn(sampling_run *run, double seconds[2], bool *comparable)
{
    *comparable = true;
    for (int i = 0; i < run->sides; i++) {
        /* A, B, B, A: neither side always follows the other. */
        const int side = run->count % 2 ? run->sides - 1 - i : i;
        const fw_measurement *result = run->samplers[side].result;
        const fw_method method = result->method;
        const int64_t batch = result->batch;
        if (!sample_side(run, side, &seconds[side]))
            return false;
        if (result->method != method || result->batch != batch)
            *comparable = false;
    }
    return true;
}

static void keep_turn(sampling_run *run, const double seconds[2])
{
    for (int side = 0; side < run->sides; side++)
        fw_sorted_insert(run->seconds[side], run->count, seconds[side]);
    if (run->sides == 2)
        fw_sorted_insert(run->ratios, run->count, seconds[0] / seconds[1]);
    run->count++;
}

static bool has_converged(const sampling_run *run)
{
    double precision = run->samplers[0].benchmark.precision;
    for (int side = 0; side < run->sides; side++)
        precision = fmax(precision, run->samplers[side].step_seconds / run->seconds[side][0]);
    return fw_samples_converged(run->sides == 2 ? run->ratios : run->seconds[0], run->count,
                                precision);
}

static bool samples_the_host(const sampling_run *run)
{
    return run->samplers[0].result->method == FW_METHOD_HOST ||
           run->samplers[run->sides - 1].result->method == FW_METHOD_HOST;
}

static bool should_stop(const sampling_run *run, double elapsed)
{
    double budget = 0;
    for (int side = 0; side < run->sides; side++)
        budget += run->samplers[side].benchmark.budget_seconds;
    if (run->count == MOST_SAMPLES || elapsed >= BUDGETS_FOR_THE_FEWEST * budget)
        return true;
    if (elapsed >= budget)
        return run->count >= FW_FEWEST_SAMPLES;
    const double shortest =
        samples_the_host(run) ? SHORTEST_SAMPLING_SECONDS : SHORTEST_DEVICE_SAMPLING_SECONDS;
    return elapsed >= shortest && has_converged(run);
}

static bool take_samples(sampling_run *run)
{
    const double start = fw_clock_seconds() + (samples_the_host(run) ? WARM_UP_SECONDS : 0);
    for (;;) {
        double seconds[2] = {0};
        bool comparable;
        if (!take_turn(run, seconds, &comparable))
            return false;
        const double elapsed = fw_clock_seconds() - start;
        if (!comparable || elapsed < 0) {
            run->count = 0;
            continue;
        }
        keep_turn(run, seconds);
        if (should_stop(run, elapsed))
            return true;
    }
}

static void summarise_side(const sampling_run *run, int side)
{
    fw_measurement *result = run->samplers[side].result;
    const fw_median time = fw_median_of_sorted(run->seconds[side], run->count);
    result->seconds = time.median;
    result->low_seconds = time.low;
    result->high_seconds = time.high;
    result->confidence = fw_median_confidence(run->count);
    result->min_seconds = run->seconds[side][0];
    result->samples = (int64_t)run->count;
    result->converged = has_converged(run);
    /* The lone calls come first, so a card that slows under load can leave them the faster. */
    if (result->method == FW_METHOD_HOST || result->method == FW_METHOD_SYNC ||
        result->host_seconds < time.median)
        result->host_seconds = time.median;
}

/* Leaves each result with nothing but the cause. */
static void void_results(fw_measurement *const results[], int sides)
{
    fw_measurement failed = nothing_measured();
    const fw_measurement *culprit = results[0]->error[0] ? results[0] : results[sides - 1];
    memcpy(failed.error, culprit->error, sizeof failed.error);
    for (int side = 0; side < sides; side++)
        *results[side] = failed;
}

static bool measure_sides(sampling_run *run)
{
    bool ok = true;
    for (int side = 0; ok && side < run->sides; side++)
        ok = start_sampler(&run->samplers[side]);
    ok = ok && take_samples(run);
    for (int side = 0; side < run->sides; side++) {
        fw_sampler *sampler = &run->samplers[side];
        if (ok)
            summarise_side(run, side);
        ok = ok && (!sampler->conclude || sampler->conclude(sampler));
        if (sampler->finish)
            sampler->finish(sampler);
    }
    return ok;
}

static int measure_benchmarks(const fw_benchmark *const benchmarks[],
                              fw_measurement *const results[], int sides, fw_median *ratio)
{
    for (int side = 0; side < sides; side++)
        *results[side] = nothing_measured();
    sampling_run *run = calloc(1, sizeof *run);
    if (!run) {
        fw_sampler_fail(&(fw_sampler){.result = results[0]}, "out of memory");
        void_results(results, sides);
        return -1;
    }
    run->sides = sides;
    bool ok = true;
    for (int side = 0; side < sides; side++) {
        run->samplers[side].result = results[side];
        ok = ok && adopt_benchmark(&run->samplers[side], benchmarks[side]);
    }

    fw_shapes_pause(); /* a pass within a sample would be part of its time */
    ok = ok && measure_sides(run);
    fw_shapes_resume();
    if (!ok)
        void_results(results, sides);
    else if (ratio)
        *ratio = fw_median_of_sorted(run->ratios, run->count);
    free(run);
    return ok ? 0 : -1;
}

int fw_measure(const fw_benchmark *benchmark, fw_measurement *result)
{
    return result ? measure_benchmarks(&benchmark, &result, 1, NULL) : -1;
}

int fw_measure_pair(const fw_benchmark *first, const fw_benchmark *second, fw_comparison *result)
{
    if (!result)
        return -1;
    fw_median ratio = {NAN, NAN, NAN};
    const int status =
        measure_benchmarks((const fw_benchmark *const[]){first, second},
                           (fw_measurement *const[]){&result->first, &result->second}, 2, &ratio);
    result->ratio = ratio.median;
    result->low_ratio = ratio.low;
    result->high_ratio = ratio.high;
    return status;
}
