/* What a report's page opens with. */
#include "commands.h"
#include "page/markup.h"
#include "page/parts.h"
#include "profile/activity.h"
#include "profile/sample_tables.h"
#include "profile/table.h"
#include "results/write/gpu.h"
#include "results/write/region_notes.h"

#include <math.h>
#include <stdlib.h>

static void write_length(FILE *stream, fw_run_length length)
{
    fw_html(stream, "<h2>Where the %s went",
            fw_format_seconds(length.seconds / length.processes).text);
    if (length.processes > 1)
        fw_html(stream, " (mean of %s processes)", fw_format_fixed(length.processes, 0).text);
    fputs("</h2>\n", stream);
}

static void write_activity_bar(FILE *stream, const fw_results *results)
{
    const fw_breakdown *run = &results->breakdown;
    fw_bar_part parts[FW_ACTIVITY_COUNT];
    for (fw_activity each = 0; each < FW_ACTIVITY_COUNT; each++)
        parts[each] = (fw_bar_part){fw_activity_titles[each], fw_activity_colour(each), 0};
    for (size_t i = 0; i < run->activities.count; i++)
        parts[run->activities.items[i].activity].amount += run->activities.items[i].seconds;
    char *heading = fw_breakdown_heading(results);
    fw_write_heading(stream, heading, FW_STYLE_HTML);
    free(heading);
    fw_write_bar(stream, parts, FW_ACTIVITY_COUNT, run->seconds);
}

/* Without samples, only the calls on the host are known. */
static void write_call_bar(FILE *stream, const fw_results *results)
{
    const fw_run_length length = fw_run_length_of(results);
    fw_bar_part parts[FW_ACTIVITY_COUNT + 1] = {
        [FW_ACTIVITY_COUNT] = {"outside the intercepted calls", "grey", length.seconds}};
    for (size_t i = 0; i < results->cases.count; i++) {
        const fw_case *record = &results->cases.items[i];
        const fw_activity each = fw_case_activity(record);
        const double seconds = fw_case_is_on_gpu(record) ? 0 : fmax(0, record->total_seconds);
        parts[each] = (fw_bar_part){fw_activity_titles[each], fw_activity_colour(each),
                                    parts[each].amount + seconds};
        parts[FW_ACTIVITY_COUNT].amount -= seconds;
    }
    write_length(stream, length);
    fw_write_bar(stream, parts, FW_ACTIVITY_COUNT + 1, length.seconds);
}

static int by_self_time(const void *first, const void *second)
{
    return fw_most_self_time_first(first, second);
}

/* By self time, which counts no moment of a thread twice. `flat` has the most first. */
static void write_region_bar(FILE *stream, const fw_results *results, const fw_region_list *flat)
{
    static const char *const colours[] = {"blue", "orange", "purple", "red", "green", "yellow"};
    enum { NAMED = sizeof colours / sizeof colours[0] };
    fw_bar_part parts[NAMED + 2] = {
        [NAMED] = {"other regions", "teal", 0},
        [NAMED + 1] = {FW_OUTSIDE_REGIONS, "grey", results->region_summary.outside_seconds}};
    for (size_t i = 0; i < flat->count; i++) {
        const fw_region_record *region = &flat->items[i];
        if (i < NAMED)
            parts[i] = (fw_bar_part){region->path.name, colours[i], region->self_seconds};
        else
            parts[NAMED].amount += fmax(0, region->self_seconds);
    }
    const fw_region_summary *run = &results->region_summary;
    write_length(stream, (fw_run_length){run->elapsed_seconds, fmax(1, (double)run->processes)});
    fw_write_bar(stream, parts, NAMED + 2, run->elapsed_seconds);
}

static void write_gpu_bar(FILE *stream, const fw_results *results)
{
    const fw_gpu_activity *gpu = &results->gpu;
    const fw_bar_part parts[] = {
        {"kernels", "green", gpu->kernel_seconds},
        {"copying", "purple", gpu->busy_seconds - gpu->kernel_seconds},
        {gpu->dropped_launches > 0 || gpu->untraced_launches > 0 ? "idle or unseen" : "idle",
         "grey", gpu->observed_seconds - gpu->busy_seconds}};
    fw_write_gpu_summary(stream, results, FW_STYLE_HTML);
    if (gpu->observed_seconds > 0 && gpu->devices > 0)
        fw_write_bar(stream, parts, sizeof parts / sizeof parts[0], gpu->observed_seconds);
}

static void write_benchmarks(FILE *stream, const fw_case_list *cases)
{
    fw_bar_part parts[] = {[FW_STATUS_OK] = {"ok", "green", 0},
                           [FW_STATUS_FAILED] = {"failed", "red", 0},
                           [FW_STATUS_SKIPPED] = {"skipped", "grey", 0}};
    const fw_case *fastest = NULL;
    for (const fw_case *record = cases->items; record < cases->items + cases->count; record++) {
        parts[record->status].amount++;
        if (record->gflops > (fastest ? fastest->gflops : 0))
            fastest = record;
    }
    fw_html(stream, "<h2>%s of %s cases are ok</h2>\n",
            fw_format_fixed(parts[FW_STATUS_OK].amount, 0).text,
            fw_format_integer((int64_t)cases->count).text);
    if (parts[FW_STATUS_OK].amount < (double)cases->count)
        fw_write_bar(stream, parts, sizeof parts / sizeof parts[0], NAN);
    if (!fastest)
        return;
    fw_html(stream, "<p>The highest rate is that of <b>%s</b>%s%s: %s%s%s GFLOP/s", fastest->name,
            fastest->library ? " on " : "", fastest->library, fastest->lower_bound ? ">=" : "",
            fastest->nominal_flops ? "~" : "", fw_format_significant(fastest->gflops).text);
    if (fw_case_roofline_share(fastest) > 0)
        fw_html(stream, ", which is %s of its roof",
                fw_format_percent(fw_case_roofline_share(fastest)).text);
    fputs(".</p>\n", stream);
}

void fw_write_answer(FILE *stream, const fw_document *document)
{
    const fw_results *results = document->results;
    const bool benchmarks = results->cases.count > 0 && !fw_is_profile(results);
    fw_region_list flat = {0};
    FW_NEED_MEMORY(fw_regions_by_name(&results->regions, &flat));
    if (flat.count > 0)
        qsort(flat.items, flat.count, sizeof *flat.items, by_self_time);

    fputs("<section class=\"answer\">\n", stream);
    if (benchmarks)
        write_benchmarks(stream, &results->cases);
    if (results->breakdown.ranks > 0 && results->breakdown.seconds > 0)
        write_activity_bar(stream, results);
    else if (flat.count > 0 && results->region_summary.elapsed_seconds > 0)
        write_region_bar(stream, results, &flat);
    else if (fw_is_profile(results) && results->run.wall_seconds > 0)
        write_call_bar(stream, results);
    fw_write_imbalance(stream, results);
    write_gpu_bar(stream, results);
    fw_write_heaviest(stream, document, &flat);
    if (results->run.interrupted)
        fputs("<p class=\"warning\">The run had not finished.</p>\n", stream);
    for (size_t i = 0; i < results->run.notes.count; i++)
        fw_html(stream, "<p class=\"warning\">Note: %s</p>\n", results->run.notes.items[i]);
    fputs("</section>\n", stream);
    fw_list_free(&fw_region_record_type, &flat);
}
