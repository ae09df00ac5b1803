#include "driver/sustain.h"

#include <math.h>

#include "common/usage.h"
#include "flopwatch.h"

/* fw_measure() lets the card rest, since it gives the burst rate. Here calls are queued back to
 * back, in timed groups, and the host waits only for the oldest group. */
#define GROUP_SECONDS 2e-3
#define QUEUED_SECONDS 20e-3
#define SHORTEST_POINT_SECONDS 0.05
enum { MOST_QUEUED_GROUPS = 128, MOST_POINTS = 400 };

typedef struct {
    const fw_benchmark *benchmark;
    fw_gpu_timer timers[MOST_QUEUED_GROUPS]; /* a ring; on the CPU they read the host's clock */
    int64_t ring_size;
    int64_t group_calls;
    int64_t groups_queued;
    int64_t calls_queued;
} load;

static load plan_load(const fw_benchmark *benchmark, double call_seconds)
{
    /* Restoring is not timed, so a call that needs it is a group of its own. */
    const double calls = benchmark->restore ? 1 : ceil(GROUP_SECONDS / call_seconds);
    const double groups = fmax(QUEUED_SECONDS / (calls * call_seconds), 2);
    return (load){.benchmark = benchmark,
                  .ring_size = benchmark->gpu || benchmark->stream
                                   ? (int64_t)fmin(groups, MOST_QUEUED_GROUPS)
                                   : 1,
                  .group_calls = (int64_t)calls};
}

/* Keeps the device busy until a time. Returns the mean time of a call, or NaN after an error. */
static double run_until(load *self, double end)
{
    const fw_benchmark *benchmark = self->benchmark;
    const int64_t copies = benchmark->warm || benchmark->copies < 1 ? 1 : benchmark->copies;
    double seconds = 0, groups = 0;
    while (groups == 0 || fw_wtime() < end) {
        fw_gpu_timer *timer = &self->timers[self->groups_queued++ % self->ring_size];
        int error = benchmark->restore
                        ? benchmark->restore(benchmark->data, self->calls_queued % copies)
                        : 0;
        fw_gpu_timer_start(timer, benchmark->stream);
        for (int64_t i = 0; i < self->group_calls && !error; i++)
            error = benchmark->run(benchmark->data, self->calls_queued++ % copies);
        fw_gpu_timer_stop(timer);
        if (error)
            return NAN;
        if (self->groups_queued < self->ring_size)
            continue;
        seconds += fw_gpu_timer_seconds(&self->timers[self->groups_queued % self->ring_size]);
        groups++;
    }
    return seconds / (groups * (double)self->group_calls);
}

/* Means over the points of the second half, weighted by the time that each covers. */
static void summarise(fw_sustained *sustained)
{
    const fw_sustained_point *points = sustained->points.items;
    const double end = points[sustained->points.count - 1].at_seconds;
    double span = 0, gflops = 0, mhz = 0, watts = 0;
    for (size_t i = 0; i < sustained->points.count; i++) {
        const double start = fmax(i ? points[i - 1].at_seconds : 0, end / 2);
        const double weight = points[i].at_seconds - start;
        if (weight <= 0)
            continue;
        span += weight;
        gflops += weight * points[i].gflops;
        mhz += weight * points[i].sm_clock_mhz;
        watts += weight * points[i].power_watts;
    }
    sustained->duration_seconds = end;
    sustained->gflops = gflops / span;
    sustained->sm_clock_mhz = mhz / span;
    sustained->power_watts = watts / span;
}

/* Checks the result again, and keeps the sustained figures only if all went well. */
static void conclude(fw_job *job, fw_case *record, bool had_error, int64_t throttle_reasons)
{
    fw_case again;
    fw_record_init(&fw_case_type, &again);
    fw_job_measure(job, &again);
    if (again.status == FW_STATUS_FAILED || had_error) {
        char reason[FW_REASON_SIZE];
        snprintf(reason, sizeof reason, "in the sustained run: %s",
                 again.status == FW_STATUS_FAILED ? again.reason : "a call returned an error");
        FW_NEED_MEMORY(fw_case_set_status(record, FW_STATUS_FAILED, reason));
        fw_list_free(&fw_sustained_point_type, &record->sustained.points);
    } else {
        summarise(&record->sustained);
        fw_set_throttle_text(&record->sustained.throttle_reasons, throttle_reasons);
    }
    fw_record_free(&fw_case_type, &again);
}

void fw_sustain(fw_job *job, fw_sensors *sensors, double seconds, fw_case *record)
{
    load busy = plan_load(fw_job_benchmark(job), record->seconds);
    const double point_seconds = fmax(seconds / MOST_POINTS, SHORTEST_POINT_SECONDS);
    int64_t reasons = -1;
    fw_sensors_take(sensors);
    const double start = fw_wtime();
    double call_seconds = 0;
    for (double elapsed = 0; elapsed < seconds && !isnan(call_seconds);) {
        call_seconds = run_until(&busy, start + elapsed + point_seconds);
        elapsed = fw_wtime() - start;
        const fw_reading reading = fw_sensors_take(sensors);
        if (elapsed > seconds / 2)
            reasons = fw_join_reasons(reasons, reading.throttle_reasons);
        fw_sustained_point *point =
            fw_list_add(&fw_sustained_point_type, &record->sustained.points);
        FW_NEED_MEMORY(point);
        *point = (fw_sustained_point){elapsed, fw_giga_rate(record->flops, call_seconds),
                                      reading.sm_clock_mhz, reading.watts};
    }
    fw_stream_wtime(busy.benchmark->stream);
    for (int64_t i = 0; i < busy.ring_size; i++)
        fw_gpu_timer_reset(&busy.timers[i]);

    conclude(job, record, isnan(call_seconds), reasons);
}
