#include "results/write/region_notes.h"

#include <math.h>
#include <string.h>

#define NOTICEABLE_TIMER_SHARE 0.05

/* In the order of the FW_NOTE bits. */
static const char *const region_note_texts[] = {
    "Times and rates are those of one process, over the ranks that ran the region. Calls are "
    "summed.",
    "With several threads, the total is the time in which any was inside; imbalance is the longest "
    "one's excess over their mean.",
    "open: not ended yet, and counted up to this report.",
    "missed end: closed by the end of a region around it, or of its thread.",
    "timer: about this much of the time is the timer's own cost.",
    "captured: launches that went into a graph. Their time goes to the region that launches it.",
    "unresolved: launches left out of the GPU time: still running, untraced, or lost.",
    "no rate: not all of its work on the GPU was seen. Without tracing, use fw_gpu_begin or "
    "FLOPWATCH_SYNC=1.",
    ">=: a lower bound, since over 10% of the time may hold no counted work.",
    "if on host: release 0.1.0 could not see whether this work was left running on the GPU.",
    "~: from a nominal flop count; the true one depends on the data.",
};

fw_excerpt fw_regions_heading(const fw_results *results)
{
    const fw_region_summary *summary = &results->region_summary;
    const fw_run *run = &results->run;
    char who[80] = "";
    if (summary->processes > 1)
        snprintf(who, sizeof who, ", %lld processes", (long long)summary->processes);
    else if (run->rank != FW_MISSING && run->ranks > 1)
        snprintf(who, sizeof who, ", rank %lld of %lld", (long long)run->rank,
                 (long long)run->ranks);
    else if (run->rank > 0) /* some launchers do not say how many there are */
        snprintf(who, sizeof who, ", rank %lld", (long long)run->rank);
    const double elapsed = summary->elapsed_seconds / fmax(1, (double)summary->processes);
    fw_excerpt heading;
    snprintf(heading.text, sizeof heading.text, "flopwatch: regions%s%.128s%s%s%s%s",
             run->program ? " of " : "", run->program ? run->program : "", who,
             isnan(elapsed) ? "" : ", ", isnan(elapsed) ? "" : fw_format_seconds(elapsed).text,
             run->interrupted ? " (a snapshot)" : "");
    return heading;
}

typedef struct {
    char text[256];
    unsigned notes;
} region_marks;

static void add_region_mark(region_marks *marks, unsigned note, const char *before,
                            const char *after)
{
    const size_t used = strlen(marks->text);
    snprintf(marks->text + used, sizeof marks->text - used, "%s%s%s", used ? ", " : "", before,
             after);
    marks->notes |= note;
}

static void add_counted_mark(region_marks *marks, unsigned note, int64_t count, const char *what)
{
    if (count > 0)
        add_region_mark(marks, note, fw_format_integer(count).text, what);
}

unsigned fw_region_marks_cell(fw_table *table, const fw_region_record *region)
{
    region_marks marks = {.notes = region->lower_bound ? FW_NOTE_LOWER_BOUND : 0};
    marks.notes |= region->nominal_flops ? FW_NOTE_NOMINAL : 0;
    if (region->open_calls > 0)
        add_region_mark(&marks, FW_NOTE_OPEN, "open", "");
    add_counted_mark(&marks, FW_NOTE_MISSED_END, region->missed_ends,
                     region->missed_ends == 1 ? " missed end" : " missed ends");
    /* Of a GPU region it is the GPU time that matters. */
    const double timer_share = region->overhead_seconds / region->total_seconds;
    if (timer_share > NOTICEABLE_TIMER_SHARE && region->gpu_calls == 0 &&
        region->rate_basis != FW_RATE_GPU)
        add_region_mark(&marks, FW_NOTE_TIMER, "timer ", fw_format_percent(timer_share).text);
    add_counted_mark(&marks, FW_NOTE_CAPTURED, region->captured_calls, " captured");
    add_counted_mark(&marks, FW_NOTE_UNRESOLVED, region->unresolved_calls, " unresolved");
    if (region->rate_basis == FW_RATE_WITHHELD)
        add_region_mark(&marks, FW_NOTE_NO_RATE, "no rate", "");
    if (region->if_on_host)
        add_region_mark(&marks, FW_NOTE_IF_ON_HOST, "if on host", "");
    fw_table_cell(table, marks.text);
    return marks.notes;
}

static void add_counted_note(fw_table *table, const char *what, int64_t count)
{
    if (count > 0)
        fw_table_note(table, "%s: %s.", what, fw_format_integer(count).text);
}

void fw_add_region_notes(fw_table *table, const fw_results *results, unsigned notes)
{
    for (size_t i = 0; i < sizeof region_note_texts / sizeof region_note_texts[0]; i++)
        if (notes >> i & 1)
            fw_table_note(table, "%s", region_note_texts[i]);
    const fw_region_summary *summary = &results->region_summary;
    add_counted_note(table, "Ends that matched no open region", summary->unmatched_ends);
    add_counted_note(table, "Calls left out, for a bad argument or past a limit",
                     summary->dropped_calls);
    add_counted_note(table, "Calls left out of the full trace", summary->dropped_trace_events);
    if (summary->gpu_error)
        fw_table_note(table,
                      "CUDA failed with %s: the GPU's work from then on has no time or rate.",
                      summary->gpu_error);
}
