#include "compare/verdicts.h"

#include "base/number.h"
#include "commands.h"
#include "compare/ratio.h"

#include <math.h>
#include <stdlib.h>

/* One run on each side says nothing of the noise between processes. Only a factor beyond what
 * identical processes differ by on a busy machine then counts as a change. */
#define LONE_RUN_FACTOR_CPU 3.0
#define LONE_RUN_FACTOR_GPU 1.5
/* A time that is no median of samples also takes in any stall of the process. */
#define LONE_RUN_STALL_SECONDS 0.1

const char *const fw_verdict_names[] = {
    "same", "faster", "slower", "inconclusive", "failed", "missing", "new", "skipped", NULL};

static const fw_field row_fields[] = {
    FW_FIELD(fw_verdict_row, name, NONE, TEXT),
    FW_FIELD_AS("region", fw_verdict_row, is_region, NONE, FLAG, .flags = FW_ALWAYS),
    FW_FIELD(fw_verdict_row, backend, NONE, TEXT),
    FW_FIELD(fw_verdict_row, library, NONE, TEXT),
    FW_FIELD(fw_verdict_row, threads, NONE, INTEGER),
    FW_FIELD(fw_verdict_row, cache, NONE, TEXT),
    FW_FIELD(fw_verdict_row, base_seconds, NONE, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_verdict_row, new_seconds, NONE, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_verdict_row, base_runs, NONE, INTEGER),
    FW_FIELD(fw_verdict_row, new_runs, NONE, INTEGER),
    FW_FIELD(fw_verdict_row, ratio, NONE, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_verdict_row, low_ratio, NONE, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_verdict_row, high_ratio, NONE, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_verdict_row, verdict, NONE, CHOICE, .flags = FW_ALWAYS,
             .choices = fw_verdict_names),
    FW_FIELD(fw_verdict_row, reason, NONE, TEXT),
};
const fw_record_type fw_verdict_row_type = FW_RECORD_TYPE(fw_verdict_row, row_fields);

static const fw_field verdicts_fields[] = {
    FW_FIELD(fw_verdicts, min_effect, NONE, NUMBER),
    FW_FIELD(fw_verdicts, confidence, NONE, NUMBER),
    FW_FIELD(fw_verdicts, base_runs, NONE, INTEGER),
    FW_FIELD(fw_verdicts, new_runs, NONE, INTEGER),
    FW_FIELD(fw_verdicts, interleaved, NONE, FLAG, .flags = FW_ALWAYS),
    FW_FIELD(fw_verdicts, differences, NONE, TEXTS, .flags = FW_ALWAYS),
    FW_FIELD_AS("verdicts", fw_verdicts, rows, NONE, LIST, .flags = FW_ALWAYS,
                .type = &fw_verdict_row_type),
};
const fw_record_type fw_verdicts_type = FW_RECORD_TYPE(fw_verdicts, verdicts_fields);

static bool is_timed(const fw_timed_item *item, fw_side side)
{
    return item->sides[side].times.count && item->sides[side].record->status != FW_STATUS_FAILED;
}

/* Stands in for the interval that one run on each side cannot give. */
static fw_ratio lone_run_bounds(const fw_timed_item *item, const fw_verdict_row *row)
{
    const fw_case *base = item->sides[FW_BASE].record, *new = item->sides[FW_NEW].record;
    bool is_sum = item->is_region || fw_case_is_profiled(base) || base->calls == 1;
    double factor =
        fw_same_text(base->backend, "cuda") && !is_sum ? LONE_RUN_FACTOR_GPU : LONE_RUN_FACTOR_CPU;
    if (is_sum && fabs(row->new_seconds - row->base_seconds) < LONE_RUN_STALL_SECONDS)
        factor = INFINITY;
    /* A run that was unsteady in itself proves less. fmax() passes over a missing interval. */
    factor *= fmax(1, base->high_seconds / base->low_seconds) *
              fmax(1, new->high_seconds / new->low_seconds);
    return (fw_ratio){row->ratio, row->ratio / factor, row->ratio * factor, false};
}

static void judge_ratio(const fw_timed_item *item, fw_ratio ratio, double min_effect,
                        fw_verdict_row *row)
{
    double above = 1 + min_effect, below = 1 / above;
    row->ratio = ratio.ratio;
    row->low_ratio = ratio.low;
    row->high_ratio = ratio.high;
    if (isnan(ratio.low))
        ratio = lone_run_bounds(item, row);
    if (ratio.low > 1 && ratio.ratio >= above)
        row->verdict = FW_VERDICT_SLOWER;
    else if (ratio.high < 1 && ratio.ratio <= below)
        row->verdict = FW_VERDICT_FASTER;
    else if (ratio.low >= below && ratio.high <= above)
        row->verdict = FW_VERDICT_SAME;
    else
        row->verdict = FW_VERDICT_INCONCLUSIVE;
    row->settled = ratio.by_ranks &&
                   (row->verdict == FW_VERDICT_SAME || ratio.low > above || ratio.high < below);
}

/* Runs that were not interleaved may have met different loads. Load only ever slows a run, so a
 * change is believed only if even the slower side's fastest run is behind the other's median. */
static void allow_for_load(double fastest_base, double fastest_new, fw_verdict_row *row)
{
    if ((row->verdict == FW_VERDICT_SLOWER && fastest_new <= row->base_seconds) ||
        (row->verdict == FW_VERDICT_FASTER && fastest_base <= row->new_seconds)) {
        row->verdict = FW_VERDICT_INCONCLUSIVE;
        row->reason = fw_new_text("the load may have changed");
        row->settled = false;
    }
}

/* The ratio is one of times, which misleads if a name now stands for another problem. */
static void note_other_work(const fw_timed_item *item, fw_verdict_row *row)
{
    if (isnan(row->ratio))
        return;
    double factor = item->sides[FW_NEW].record->flops / item->sides[FW_BASE].record->flops;
    if (!(fabs(factor - 1) > 1e-3))
        return;
    char *note = fw_new_text("with %s times the flops", fw_format_significant(factor).text);
    fw_append_text(&row->reason, "; ", note);
    free(note);
}

static void judge_unpaired(const fw_timed_item *item, fw_verdict_row *row)
{
    const fw_case *base = item->sides[FW_BASE].record, *new = item->sides[FW_NEW].record;
    row->settled = true;
    if (new &&new->status == FW_STATUS_FAILED)
        row->verdict = FW_VERDICT_FAILED;
    else if (is_timed(item, FW_NEW))
        row->verdict = FW_VERDICT_NEW;
    else if (is_timed(item, FW_BASE) || (base && base->status == FW_STATUS_FAILED))
        row->verdict = FW_VERDICT_MISSING;
    else
        row->verdict = FW_VERDICT_SKIPPED;

    if (row->verdict == FW_VERDICT_NEW && base && base->status != FW_STATUS_OK)
        row->reason = fw_new_text("%s before", fw_status_name(base->status));
    else if (row->verdict == FW_VERDICT_MISSING && new)
        row->reason = fw_new_text("skipped now: %s", new->reason ? new->reason : "it has no time");
    else if (new)
        FW_NEED_MEMORY(fw_set_text(&row->reason, new->reason));
}

static void judge_item(fw_timed_item *item, double risk, fw_verdicts *verdicts)
{
    const fw_case *record = item->sides[item->sides[FW_BASE].record ? FW_BASE : FW_NEW].record;
    fw_verdict_row *row = fw_list_add(&fw_verdict_row_type, &verdicts->rows);
    FW_NEED_MEMORY(row && fw_set_text(&row->name, record->name) &&
                   fw_set_text(&row->backend, record->backend) &&
                   fw_set_text(&row->library, record->library) &&
                   fw_set_text(&row->cache, record->cache));
    row->threads = record->threads;
    row->is_region = item->is_region;

    size_t base_count, new_count;
    double *base = fw_item_run_times(item, FW_BASE, &base_count);
    double *new = fw_item_run_times(item, FW_NEW, &new_count);
    row->base_runs = (int64_t)base_count;
    row->new_runs = (int64_t)new_count;
    if (is_timed(item, FW_BASE))
        row->base_seconds = fw_median_of(base, base_count);
    if (is_timed(item, FW_NEW))
        row->new_seconds = fw_median_of(new, new_count);
    if (is_timed(item, FW_BASE) && is_timed(item, FW_NEW))
        judge_ratio(item, fw_ratio_of(base, base_count, new, new_count, risk), verdicts->min_effect,
                    row);
    else
        judge_unpaired(item, row);
    if (!verdicts->interleaved)
        allow_for_load(base[0], new[0], row);
    note_other_work(item, row);
    free(base);
    free(new);
}

static char *key_hint(const char *key, const char *base, const char *new)
{
    return fw_new_text("its %s differs (%s -> %s); --ignore %s pairs them", key,
                       base ? base : "none", new ? new : "none", key);
}

static char *missing_reason(const fw_verdict_row *base, const fw_verdict_row *new)
{
    if (new->verdict != FW_VERDICT_NEW)
        return fw_new_text("%s now", fw_verdict_names[new->verdict]);
    if (!fw_same_text(base->backend, new->backend))
        return key_hint("backend", base->backend, new->backend);
    if (!fw_same_text(base->library, new->library))
        return key_hint("library", base->library, new->library);
    if (base->threads != new->threads)
        return key_hint("threads", fw_format_integer(base->threads).text,
                        fw_format_integer(new->threads).text);
    return key_hint("cache", base->cache, new->cache);
}

/* A case that is missing only because it now has another library, say, gets a hint. */
static void explain_missing(fw_verdicts *verdicts)
{
    fw_key_index names = {0};
    FW_LIST(const fw_verdict_row *) unpaired = {0};
    fw_verdict_row *const end = verdicts->rows.items + verdicts->rows.count;
    for (fw_verdict_row *row = verdicts->rows.items; row < end; row++) {
        if (row->is_region || row->base_runs || row->verdict == FW_VERDICT_MISSING)
            continue;
        int64_t at = fw_key_row(&names, (const char *[]){row->name}, 1);
        FW_NEED_MEMORY(at != FW_MISSING && fw_list_reserve(&unpaired, sizeof(void *), 1));
        if ((size_t)at == unpaired.count)
            unpaired.items[unpaired.count++] = row;
    }
    for (fw_verdict_row *row = verdicts->rows.items; row < end; row++) {
        if (row->is_region || row->verdict != FW_VERDICT_MISSING || row->reason)
            continue;
        size_t at = (size_t)fw_key_row(&names, (const char *[]){row->name}, 1);
        if (at < unpaired.count)
            row->reason = missing_reason(row, unpaired.items[at]);
    }
    free((void *)unpaired.items);
    fw_key_index_free(&names);
}

static bool is_judged(const fw_timed_item *item)
{
    bool has_time = item->sides[FW_BASE].times.count || item->sides[FW_NEW].times.count;
    return item->kept && (has_time || !item->is_region);
}

void fw_judge(fw_timings *timings, int looks, fw_verdicts *verdicts)
{
    fw_timed_item *items = timings->items.items;
    size_t pairs = 0;
    for (size_t i = 0; i < timings->items.count; i++)
        pairs += items[i].kept && is_timed(&items[i], FW_BASE) && is_timed(&items[i], FW_NEW);
    /* Bonferroni's division, which holds however the cases and looks depend on each other. */
    double risk = (1 - verdicts->confidence) / fmax(1, (double)pairs) / looks;

    fw_list_free(&fw_verdict_row_type, &verdicts->rows);
    verdicts->base_runs = timings->runs[FW_BASE];
    verdicts->new_runs = timings->runs[FW_NEW];
    for (size_t i = 0; i < timings->items.count; i++)
        if (is_judged(&items[i]))
            judge_item(&items[i], risk, verdicts);
    if (fw_count_verdicts(verdicts, FW_VERDICT_MISSING))
        explain_missing(verdicts);
}

size_t fw_count_verdicts(const fw_verdicts *verdicts, fw_compare_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < verdicts->rows.count; i++)
        count += verdicts->rows.items[i].verdict == verdict;
    return count;
}
