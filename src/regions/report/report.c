#include "regions/report/report.h"

#include "base/warn.h"
#include "clock/clock.h"
#include "flopwatch/regions.h"
#include "flopwatch/timers.h"
#include "regions/platform.h"
#include "regions/process.h"
#include "regions/record/paths.h"
#include "regions/report/collect.h"
#include "regions/report/timeline.h"
#include "regions/settings.h"
#include "results/machine/describe.h"
#include "results/write/gpu.h"
#include "results/write/kernels.h"
#include "results/write/regions.h"
#include "results/write/save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Under the reports' lock: whether flopwatch-mpi has reported for this rank, and whether a snapshot
 * has failed, which is said once. */
static bool ranks_were_merged;
static bool snapshot_has_failed;

static bool write_text_report(FILE *stream, const fw_results *results)
{
    fw_write_gpu_summary(stream, results, FW_STYLE_TERMINAL);
    return fw_write_regions(stream, results, NULL, FW_STYLE_TERMINAL) &&
           fw_write_gpu_work(stream, results, FW_DEFAULT_TOP, FW_STYLE_TERMINAL) &&
           fw_write_kernels(stream, results, FW_STYLE_TERMINAL);
}

static bool write_trace_report(FILE *stream, const fw_results *results)
{
    const fw_run *run = &results->run;
    char name[128];
    snprintf(name, sizeof name, run->rank == FW_MISSING ? "%s" : "%s, rank %lld",
             run->program ? run->program : "program", (long long)run->rank);
    const double seconds_per_tick = fw_clock_seconds_per_tick();
    fw_trace trace;
    fw_trace_open(&trace, stream, fw_process_id(), name);
    const bool written = fw_timeline_write(&trace, seconds_per_tick);
    for (const fw_contributor *source = fw_contributors(); source; source = source->next)
        if (source->trace)
            source->trace(&trace, seconds_per_tick);
    fw_trace_close(&trace);
    return written;
}

static fw_results_writer *const report_writers[] = {[FW_FORMAT_TEXT] = write_text_report,
                                                    [FW_FORMAT_JSON] = fw_write_json,
                                                    [FW_FORMAT_CSV] = fw_write_regions_csv,
                                                    [FW_FORMAT_TRACE] = write_trace_report};

/* Through a buffer, since stderr has none and a table is written in small pieces. */
static bool print_report(const fw_results *results)
{
    FILE *buffered = fw_buffered_stderr();
    const bool written = write_text_report(buffered ? buffered : stderr, results);
    if (buffered)
        fclose(buffered);
    return written;
}

/* `consequence` ends the warning; with NULL there is none. */
static bool save_report_part(const fw_results *results, const fw_destination *destination,
                             const char *part, fw_results_writer *writer, int64_t rank,
                             const char *consequence)
{
    const int64_t pid = destination->taken ? fw_process_id() : fw_child_pid();
    char *name = fw_destination_name(destination, rank, pid, part);
    const int error = name ? fw_save_results(name, writer, results) : ENOMEM;
    if (error && consequence)
        fw_warn("cannot write %s: %s; %s", fw_text_excerpt(name ? name : destination->path).text,
                strerror(error), consequence);
    free(name);
    return !error;
}

/* CSV holds one table, so the others get files of their own. */
static bool save_report(const fw_results *results, const fw_destination *to, int64_t rank,
                        const char *consequence)
{
    return save_report_part(results, to, "", report_writers[to->format], rank, consequence) &&
           (to->format != FW_FORMAT_CSV || results->gpu.devices == 0 ||
            save_report_part(results, to, ".gpu", fw_write_gpu_csv, rank, consequence)) &&
           (to->format != FW_FORMAT_CSV || results->kernels.count == 0 ||
            save_report_part(results, to, ".kernels", fw_write_kernels_csv, rank, consequence));
}

static bool deliver_report(const fw_results *results, const fw_destination *destinations,
                           size_t count, int64_t rank)
{
    bool saved = true, to_stderr = false;
    for (const fw_destination *to = destinations; to < destinations + count; to++) {
        if (rank > 0 && !fw_destination_is_file(to))
            continue;
        if (to->path)
            saved &= save_report(results, to, rank, "the report follows as text");
        else
            to_stderr = true;
    }
    return (to_stderr || !saved ? print_report(results) : true) && saved;
}

static bool collect_report(fw_results *results, bool wait)
{
    fw_results_init(results);
    fw_regions_settle(wait);
    fw_describe_machine(&results->machine);
    fw_describe_run(&results->run);
    if (!fw_collect_results(results)) {
        fw_warn("there is not enough memory for the report");
        return false;
    }
    results->run.wall_seconds = fw_regions_elapsed_seconds();
    if (fw_gpu_error())
        fw_set_text(&results->region_summary.gpu_error, fw_gpu_error_name());
    return true;
}

static int report_to(const fw_destination *destinations, size_t count)
{
    fw_results results;
    fw_reports_lock();
    const bool reported = collect_report(&results, true) &&
                          deliver_report(&results, destinations, count, fw_rank_among_several());
    fw_reports_unlock();
    fw_results_free(&results);
    return reported ? 0 : -1;
}

static fw_destination destination_of_path(const char *path)
{
    return path && *path ? (fw_destination){.path = path, .format = fw_format_of_path(path)}
                         : (fw_destination){0};
}

int fw_report(const char *path)
{
    if (!fw_regions_start())
        return 0;
    const fw_destination destination = destination_of_path(path);
    if (destination.format == FW_FORMAT_TRACE && !fw_settings.trace_bytes)
        fw_warn("the trace is empty: one is kept only if FLOPWATCH_OUTPUT names a .trace.json "
                "file, or FLOPWATCH_TRACE_MIB is set");
    return report_to(&destination, 1);
}

/* Intercepted calls alone are for the profiler to report. */
static bool program_is_instrumented(void)
{
    return fw_program_has_paths() || fw_contributors();
}

void fw_report_at_exit(void)
{
    fw_reports_lock();
    const bool prints =
        !fw_settings.outputs_given && !ranks_were_merged && fw_rank_among_several() <= 0;
    if (program_is_instrumented() && fw_settings.outputs.count > 0)
        report_to(fw_settings.outputs.items, fw_settings.outputs.count);
    else if (program_is_instrumented() && prints)
        report_to(&(fw_destination){0}, 1);
    fw_reports_unlock();
}

void fw_report_snapshot(void)
{
    fw_results results;
    fw_reports_lock();
    const bool collected = collect_report(&results, false) && program_is_instrumented();
    results.run.interrupted = true;
    for (size_t i = 0; collected && i < fw_settings.outputs.count; i++) {
        const fw_destination *to = &fw_settings.outputs.items[i];
        if (fw_destination_is_file(to))
            snapshot_has_failed |= !save_report(&results, to, fw_rank_among_several(),
                                                snapshot_has_failed ? NULL : "a snapshot is lost");
    }
    fw_reports_unlock();
    fw_results_free(&results);
}

bool fw_internal_collect(fw_results *results)
{
    if (!fw_regions_start()) {
        fw_results_init(results);
        return true;
    }
    fw_reports_lock();
    const bool collected = collect_report(results, true);
    fw_reports_unlock();
    return collected;
}

int fw_internal_report_merged(const fw_results *results, const char *path)
{
    if (!fw_regions_start())
        return 0;
    fw_destination destination = destination_of_path(path);
    const bool is_trace = results && destination.format == FW_FORMAT_TRACE;
    if (is_trace) {
        fw_warn("traces are not merged: each rank writes its own; the report follows as text");
        destination = destination_of_path(NULL);
    }
    fw_reports_lock();
    ranks_were_merged = true;
    const bool reported = !results || deliver_report(results, &destination, 1, FW_MISSING);
    fw_reports_unlock();
    return reported && !is_trace ? 0 : -1;
}
