#include "regions/report/report.h"

#include "base/safe/section.h"
#include "base/safe/streams.h"
#include "base/warn.h"
#include "flopwatch/regions.h"
#include "flopwatch/timers.h"
#include "regions/job/bare_report.h"
#include "regions/job/rank_files.h"
#include "regions/platform.h"
#include "regions/process.h"
#include "regions/record/paths.h"
#include "regions/report/collect.h"
#include "regions/report/trace_report.h"
#include "regions/settings.h"
#include "results/machine/describe.h"
#include "results/write/gpu.h"
#include "results/write/kernels.h"
#include "results/write/regions.h"
#include "results/write/save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Under the reports' lock: the calls that flopwatch-mpi has reported for this rank, whether a
 * snapshot has failed, which is said once, and whether the last report has been begun. */
static int64_t merged_calls = FW_MISSING;
static bool snapshot_has_failed;
static atomic_bool last_report_begun;

static bool write_report_tables(FILE *stream, const fw_results *results, size_t top)
{
    const fw_region_view view = {.top = top};
    fw_write_gpu_summary(stream, results, FW_STYLE_TERMINAL);
    return fw_write_regions(stream, results, &view, FW_STYLE_TERMINAL) &&
           fw_write_gpu_work(stream, results, FW_DEFAULT_TOP, FW_STYLE_TERMINAL) &&
           fw_write_kernels(stream, results, top, FW_STYLE_TERMINAL);
}

/* A file gets every region. */
static bool write_text_report(FILE *stream, const fw_results *results)
{
    return write_report_tables(stream, results, 0);
}

static fw_results_writer *const report_writers[] = {[FW_FORMAT_TEXT] = write_text_report,
                                                    [FW_FORMAT_JSON] = fw_write_json,
                                                    [FW_FORMAT_CSV] = fw_write_regions_csv,
                                                    [FW_FORMAT_TRACE] = fw_write_trace_report};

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

/* Through a buffer, since stderr has none and a table is written in small pieces. A descriptor that
 * may hold the program's data is left alone, and the text goes to a file. */
static bool print_with(fw_results_writer *writer, const fw_results *results)
{
    if (fw_standard_state(STDERR_FILENO) == FW_STREAM_REUSED)
        return save_report_part(results, &(fw_destination){.path = "flopwatch.txt", .taken = true},
                                "", writer, fw_settings.rank, NULL);
    const int descriptor = fw_standard_descriptor(STDERR_FILENO);
    FILE *stream = descriptor < 0 ? NULL : fw_stream_open(descriptor);
    if (!stream && descriptor >= 0)
        close(descriptor);
    const bool written = stream && writer(stream, results);
    return stream && fw_stream_close(stream) == 0 && written;
}

/* A writer fails only for lack of memory. */
static bool write_text_or_bare_report(FILE *stream, const fw_results *results)
{
    return write_report_tables(stream, results, FW_DEFAULT_REGION_ROWS) ||
           fw_write_bare_report(stream, NULL);
}

static bool print_report(const fw_results *results)
{
    return print_with(write_text_or_bare_report, results);
}

/* To the files among the destinations, and with `to_streams` to the rest. */
static bool deliver_report(const fw_results *results, const fw_destination *destinations,
                           size_t count, int64_t rank, bool to_streams)
{
    bool saved = true, to_stderr = false;
    for (size_t i = 0; i < count; i++) {
        const fw_destination *to = &destinations[i];
        if (!to_streams && !fw_destination_is_file(to))
            continue;
        if (to->path)
            saved &= save_report(results, to, rank, "the report follows as text");
        else
            to_stderr = true;
    }
    return (to_stderr || !saved ? print_report(results) : true) && saved;
}

static bool collect_report(fw_results *results)
{
    fw_results_init(results);
    fw_describe_machine(&results->machine);
    fw_describe_run(&results->run);
    if (!fw_collect_results(results))
        return false;
    results->run.wall_seconds = fw_regions_elapsed_seconds();
    if (fw_gpu_error())
        fw_set_text(&results->region_summary.gpu_error, fw_gpu_error_name());
    return true;
}

static bool warn_unless_collected(bool collected)
{
    if (!collected)
        fw_warn("there is not enough memory for the report");
    return collected;
}

/* False if there was no memory to collect the results. */
static bool report_to(const fw_destination *destination, bool *delivered)
{
    fw_results results;
    fw_reports_lock();
    fw_regions_settle(true);
    const bool collected = collect_report(&results);
    *delivered = collected && deliver_report(&results, destination, 1, fw_settings.rank, true);
    fw_reports_unlock();
    fw_results_free(&results);
    return collected;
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
    bool delivered;
    if (!report_to(&destination, &delivered)) {
        fw_safe_begin(); /* which has memory in reserve */
        warn_unless_collected(report_to(&destination, &delivered));
        fw_safe_end();
    }
    return delivered ? 0 : -1;
}

/* Intercepted calls alone are for the profiler to report. */
bool fw_report_is_due(void)
{
    return !last_report_begun && (fw_program_has_paths() || fw_contributors());
}

bool fw_report_will_be_printed(void)
{
    bool to_stderr = !fw_settings.outputs_given;
    for (size_t i = 0; i < fw_settings.outputs.count; i++)
        to_stderr |= !fw_settings.outputs.items[i].path;
    return to_stderr && fw_report_is_due();
}

void fw_report_flush_streams(void)
{
    fw_standard_flush(STDERR_FILENO);
    for (size_t i = 0; i < fw_settings.outputs.count; i++) {
        const fw_destination *to = &fw_settings.outputs.items[i];
        if (to->path && !fw_destination_is_file(to))
            fw_standard_flush(STDOUT_FILENO);
    }
}

/* Those of the program's own regions, counters and kernels. */
static int64_t count_reported_calls(const fw_results *results)
{
    int64_t calls = (int64_t)results->region_summary.counters.count;
    for (size_t i = 0; i < results->regions.count; i++)
        calls += results->regions.items[i].intercepted ? 0 : results->regions.items[i].calls;
    for (size_t i = 0; i < results->kernels.count; i++)
        calls += 1 + results->kernels.items[i].launches;
    return calls;
}

static void deliver_last_report(const fw_results *results, const char *signal_name)
{
    const bool merged = count_reported_calls(results) == merged_calls;
    bool speaks = !merged && fw_settings.rank <= 0;
    if (fw_settings.rank != FW_MISSING && !fw_trace_has_job_clock())
        fw_rank_files_mention_traces(false);
    if (!merged && fw_settings.rank != FW_MISSING && !fw_rank_files_save(results))
        speaks = true;
    const bool prints = speaks && !fw_settings.outputs_given;
    if (signal_name && prints)
        fw_warn("stopped by %s", signal_name);
    deliver_report(results, fw_settings.outputs.items, fw_settings.outputs.count, fw_settings.rank,
                   speaks);
    if (prints)
        print_report(results);
}

void fw_report_last(const char *signal_name)
{
    const bool due = fw_report_is_due();
    last_report_begun = true;
    if (!due) {
        if (!fw_program_has_paths() && !fw_contributors())
            fw_rank_files_clear();
        return;
    }
    if (fw_settings.outputs_given && fw_settings.outputs.count == 0)
        return;
    fw_results results;
    fw_reports_lock();
    if (!warn_unless_collected(collect_report(&results))) {
        fw_results_free(&results);
        fw_results_init(&results);
        print_with(fw_write_bare_report, NULL);
    } else if (!signal_name || count_reported_calls(&results) > 0) { /* not a pool's idle worker */
        results.run.interrupted = signal_name != NULL;
        deliver_last_report(&results, signal_name);
    }
    fw_reports_unlock();
    fw_results_free(&results);
}

void fw_report_snapshot(bool read_gpu)
{
    fw_reports_lock();
    if (!fw_report_is_due()) {
        fw_reports_unlock();
        return;
    }
    fw_results results;
    if (read_gpu)
        fw_regions_settle(false);
    const bool collected = warn_unless_collected(collect_report(&results));
    results.run.interrupted = true;
    for (size_t i = 0; collected && i < fw_settings.outputs.count; i++) {
        const fw_destination *to = &fw_settings.outputs.items[i];
        if (fw_destination_is_file(to))
            snapshot_has_failed |= !save_report(&results, to, fw_settings.rank,
                                                snapshot_has_failed ? NULL : "a snapshot is lost");
    }
    fw_reports_unlock();
    fw_results_free(&results);
}

/* Under the reports' lock. A forked child must not write its parent's file. */
static char *profiler_snapshot_path;
static _Atomic int64_t profiler_snapshot_process;

static bool save_profiler_snapshot(void)
{
    fw_results results;
    const bool collected = collect_report(&results);
    results.run.interrupted = true;
    const bool saved =
        collected && fw_save_results(profiler_snapshot_path, fw_write_json, &results) == 0;
    fw_results_free(&results);
    return saved;
}

void fw_name_profiler_snapshot(const char *path)
{
    fw_reports_lock();
    profiler_snapshot_process = fw_set_text(&profiler_snapshot_path, path) ? fw_process_id() : 0;
    fw_reports_unlock();
}

int fw_report_to_profiler(const char *path)
{
    if (!fw_regions_start())
        return 0;
    fw_reports_lock();
    fw_regions_settle(false);
    fw_name_profiler_snapshot(path);
    const bool saved = fw_profiler_has_snapshot() && save_profiler_snapshot();
    fw_reports_unlock();
    return saved ? 0 : -1;
}

bool fw_profiler_has_snapshot(void)
{
    return profiler_snapshot_process == fw_process_id();
}

void fw_renew_profiler_snapshot(void)
{
    fw_reports_lock();
    if (fw_profiler_has_snapshot())
        save_profiler_snapshot();
    fw_reports_unlock();
}

bool fw_internal_collect(fw_results *results)
{
    if (!fw_regions_start()) {
        fw_results_init(results);
        return true;
    }
    fw_reports_lock();
    fw_regions_settle(true);
    const bool collected = warn_unless_collected(collect_report(results));
    fw_reports_unlock();
    return collected;
}

bool fw_internal_has_unmerged(const fw_results *results)
{
    const int64_t calls = count_reported_calls(results);
    fw_reports_lock();
    const bool unmerged = calls > 0 && calls != merged_calls;
    fw_reports_unlock();
    return unmerged;
}

void fw_internal_note_merged(const fw_results *results)
{
    fw_reports_lock();
    merged_calls = count_reported_calls(results);
    fw_reports_unlock();
}

/* Traces are merged after the job, and a name with "%p" is meant for one process. */
static bool deliver_last_merge(const fw_results *results)
{
    bool delivered = fw_settings.outputs_given || print_report(results);
    for (size_t i = 0; i < fw_settings.outputs.count; i++) {
        fw_destination to = fw_settings.outputs.items[i];
        to.taken = false;
        if (to.format != FW_FORMAT_TRACE && !(to.path && strstr(to.path, "%p")))
            delivered &= deliver_report(results, &to, 1, FW_MISSING, true);
    }
    return delivered;
}

int fw_internal_report_merged(const fw_results *results, const char *path, bool last)
{
    if (!fw_regions_start())
        return 0;
    fw_destination destination = destination_of_path(path);
    const bool is_trace = destination.format == FW_FORMAT_TRACE;
    if (is_trace) {
        fw_warn("each rank writes its own trace, which `flopwatch trace` merges; the report "
                "follows as text");
        destination = destination_of_path(NULL);
    }
    fw_reports_lock();
    const bool reported = last ? deliver_last_merge(results)
                               : deliver_report(results, &destination, 1, FW_MISSING, true);
    fw_reports_unlock();
    return reported && !is_trace ? 0 : -1;
}
