#include "regions/report/trace_report.h"

#include "clock/clock.h"
#include "regions/job/rank_files.h"
#include "regions/platform.h"
#include "regions/process.h"
#include "regions/report/timeline.h"
#include "regions/settings.h"

#include <math.h>
#include <time.h>

enum { CALENDAR_TRIES = 5 };

/* Under the reports' lock. */
static fw_trace_clock job_clock = {.job_offset = NAN, .job_error = NAN, .job_time = NAN};

bool fw_internal_keeps_trace(void)
{
    return fw_regions_start() && fw_settings.trace_bytes > 0;
}

void fw_internal_set_job_clock(double offset, double error, double time)
{
    if (!fw_regions_start())
        return;
    fw_reports_lock();
    job_clock = (fw_trace_clock){.job_offset = offset, .job_error = error, .job_time = time};
    if (fw_settings.rank == 0)
        fw_rank_files_mention_traces(true);
    fw_reports_unlock();
}

bool fw_trace_has_job_clock(void)
{
    return !isnan(job_clock.job_offset);
}

/* A delay between the two readings can only lower the result. */
static double read_calendar_offset(void)
{
    double offset = -INFINITY;
    for (int i = 0; i < CALENDAR_TRIES; i++) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        offset =
            fmax(offset, (double)now.tv_sec + ((double)now.tv_nsec * 1e-9 - fw_clock_seconds()));
    }
    return offset;
}

bool fw_write_trace_report(FILE *stream, const fw_results *results)
{
    const fw_run *run = &results->run;
    char name[128];
    snprintf(name, sizeof name, run->rank == FW_MISSING ? "%s" : "%s, rank %lld",
             run->program ? run->program : "program", (long long)run->rank);
    fw_trace_clock clock = job_clock;
    const double seconds_per_tick = fw_clock_calibrate(&clock.origin);
    fw_monotonic_clock_name(clock.name, sizeof clock.name);
    clock.rank = run->rank;
    clock.ranks = run->ranks;
    clock.end = fw_clock_seconds();
    clock.calendar_offset = read_calendar_offset();

    fw_trace trace;
    fw_trace_open(&trace, stream, fw_process_id(), name);
    fw_trace_origin(&trace, &clock);
    const bool written = fw_timeline_write(&trace, seconds_per_tick);
    for (const fw_contributor *source = fw_contributors(); source; source = source->next)
        if (source->trace)
            source->trace(&trace, seconds_per_tick);
    fw_trace_close(&trace);
    return written;
}
