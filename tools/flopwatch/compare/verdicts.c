#include "compare/verdicts.h"

#include "base/number.h"
#include "commands.h"
#include "compare/ratio.h"

#include <math.h>
#include <stdlib.h>

/* A few runs say little of the noise between processes. Only a factor beyond what identical
 * processes differ by on a busy machine then counts as a change. */
#define FEW_RUNS_FACTOR 1.5
/* The samples of a CPU benchmark are short enough to fall wholly within a busy spell. */
#define FEW_RUNS_FACTOR_CPU_CASE 3.0
/* A time that is no median of samples also takes in any stall of the process. */
#define STALL_SECONDS 0.15
/* This counts whatever the spread. It leaves a tenfold change room for its own noise. */
#define GROSS_FACTOR 8.0
/* Among many light regions some lose the processor for a few time slices: a gross factor. */
#define TIME_SLICES_SECONDS 0.05

const char *const fw_verdict_names[] = {"same",    "faster", "slower",  "inconclusive", "failed",
                                        "missing", "new",    "skipped", "light",        NULL};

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
    FW_FIELD(fw_verdicts, min_share, NONE, NUMBER),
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

/* The times of one side's runs, ascending. */
typedef struct {
    double *seconds;
    size_t count;
    double light_seconds; /* the limit of a light region on that side, or NaN */
} run_times;

/* Whether runs that are too few for their ranks lie further apart than noise could put them. */
static bool is_grossly_slower(const fw_timed_item *item, run_times slow, run_times fast,
                              double ratio)
{
    const fw_case *base = item->sides[FW_BASE].record, *new = item->sides[FW_NEW].record;
    const double slowest_fast = fast.seconds[fast.count - 1];
    double factor = FEW_RUNS_FACTOR;
    if (item->is_region || fw_case_is_profiled(base) || base->calls == 1)
        factor += STALL_SECONDS / slowest_fast;
    else if (!fw_case_is_on_gpu(base))
        factor = FEW_RUNS_FACTOR_CPU_CASE;
    /* A run that was unsteady in itself proves less. fmax() passes over a missing interval. */
    factor *= fmax(1, base->high_seconds / base->low_seconds) *
              fmax(1, new->high_seconds / new->low_seconds);
    const bool slight = slowest_fast == FW_UNRESOLVED_SECONDS ||
                        (item->is_region && slowest_fast < fast.light_seconds);
    const bool gross = ratio >= GROSS_FACTOR && (!slight || slow.seconds[0] > TIME_SLICES_SECONDS);
    return slow.seconds[0] > slowest_fast * (gross ? 1 : factor);
}

static void judge_ratio(const fw_timed_item *item, run_times base, run_times new, fw_ratio ratio,
                        double min_effect, fw_verdict_row *row)
{
    double above = 1 + min_effect, below = 1 / above;
    row->ratio = ratio.ratio;
    row->low_ratio = ratio.low;
    row->high_ratio = ratio.high;
    const bool few = !ratio.by_ranks;
    if (ratio.ratio >= above &&
        (ratio.low > 1 || (few && is_grossly_slower(item, new, base, ratio.ratio))))
        row->verdict = FW_VERDICT_SLOWER;
    else if (ratio.ratio <= below &&
             (ratio.high < 1 || (few && is_grossly_slower(item, base, new, 1 / ratio.ratio))))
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
    else if (!item->may_vanish &&
             (is_timed(item, FW_BASE) || (base && base->status == FW_STATUS_FAILED)))
        row->verdict = FW_VERDICT_MISSING;
    else
        row->verdict = FW_VERDICT_SKIPPED;

    if (row->verdict == FW_VERDICT_NEW && base && base->status != FW_STATUS_OK)
        row->reason = fw_new_text("%s before", fw_status_name(base->status));
    else if (row->verdict == FW_VERDICT_MISSING && new)
        row->reason = fw_new_text("skipped now: %s", new->reason ? new->reason : "it has no time");
    else if (item->may_vanish && !new)
        row->reason = fw_new_text("not launched now");
    else if (new)
        FW_NEED_MEMORY(fw_set_text(&row->reason, new->reason));
}

static void add_row(fw_timed_item *item, fw_verdicts *verdicts)
{
    const fw_case *record = item->sides[item->sides[FW_BASE].record ? FW_BASE : FW_NEW].record;
    fw_verdict_row *row = fw_list_add(&fw_verdict_row_type, &verdicts->rows);
    FW_NEED_MEMORY(row && fw_set_text(&row->name, record->name) &&
                   fw_set_text(&row->backend, record->backend) &&
                   fw_set_text(&row->library, record->library) &&
                   fw_set_text(&row->cache, record->cache));
    row->threads = record->threads;
    row->is_region = item->is_region;

    size_t counts[2];
    double *medians[] = {&row->base_seconds, &row->new_seconds};
    for (fw_side side = FW_BASE; side <= FW_NEW; side++) {
        double *seconds = fw_item_run_times(item, side, &counts[side]);
        if (is_timed(item, side))
            *medians[side] = fw_median_of(seconds, counts[side]);
        free(seconds);
    }
    row->base_runs = (int64_t)counts[FW_BASE];
    row->new_runs = (int64_t)counts[FW_NEW];
}

static void judge_paired(fw_timed_item *item, double risk, const double limits[2],
                         const fw_verdicts *verdicts, fw_verdict_row *row)
{
    run_times base = {.light_seconds = limits[FW_BASE]}, new = {.light_seconds = limits[FW_NEW]};
    base.seconds = fw_item_run_times(item, FW_BASE, &base.count);
    new.seconds = fw_item_run_times(item, FW_NEW, &new.count);
    const fw_ratio ratio = fw_ratio_of(base.seconds, base.count, new.seconds, new.count, risk);
    judge_ratio(item, base, new, ratio, verdicts->min_effect, row);
    if (!verdicts->interleaved)
        allow_for_load(base.seconds[0], new.seconds[0], row);
    note_other_work(item, row);
    free(base.seconds);
    free(new.seconds);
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
    const bool in_base = item->sides[FW_BASE].times.count, in_new = item->sides[FW_NEW].times.count;
    /* Only the runner times a whole command, and not every file says how long its run was. */
    if (item->is_whole)
        return item->kept && in_base && in_new;
    return item->kept && (in_base || in_new || !item->is_region);
}

/* The median time of a side's whole runs, whatever the filter; NaN if its files do not say. */
static double run_seconds(fw_timings *timings, fw_side side)
{
    for (size_t i = 0; i < timings->items.count; i++) {
        fw_timed_item *item = &timings->items.items[i];
        if (item->is_whole && item->is_region && is_timed(item, side)) {
            size_t count;
            double *seconds = fw_item_run_times(item, side, &count);
            const double median = fw_median_of(seconds, count);
            free(seconds);
            return median;
        }
    }
    return NAN;
}

/* A case is never light: it is there to be judged. */
static bool is_light(const fw_timed_item *item, const fw_verdict_row *row, const double limits[2])
{
    return item->is_region && !item->is_whole &&
           (!row->base_runs || row->base_seconds < limits[FW_BASE]) &&
           (!row->new_runs || row->new_seconds < limits[FW_NEW]);
}

void fw_judge(fw_timings *timings, int looks, fw_verdicts *verdicts)
{
    fw_timed_item *const items = timings->items.items, *const end = items + timings->items.count;
    fw_list_free(&fw_verdict_row_type, &verdicts->rows);
    verdicts->base_runs = timings->runs[FW_BASE];
    verdicts->new_runs = timings->runs[FW_NEW];
    const double limits[] = {verdicts->min_share * run_seconds(timings, FW_BASE),
                             verdicts->min_share * run_seconds(timings, FW_NEW)};
    size_t pairs = 0;
    for (fw_timed_item *item = items; item < end; item++) {
        if (!is_judged(item))
            continue;
        add_row(item, verdicts);
        fw_verdict_row *row = &verdicts->rows.items[verdicts->rows.count - 1];
        if (is_light(item, row, limits)) {
            row->verdict = FW_VERDICT_LIGHT;
            row->ratio = row->new_seconds / row->base_seconds;
            row->settled = true;
        } else if (is_timed(item, FW_BASE) && is_timed(item, FW_NEW)) {
            pairs++;
        } else {
            judge_unpaired(item, row);
        }
    }
    /* Bonferroni's division, which holds however the cases and looks depend on each other. */
    const double risk = (1 - verdicts->confidence) / fmax(1, (double)pairs) / looks;
    fw_verdict_row *row = verdicts->rows.items;
    for (fw_timed_item *item = items; item < end; item++) {
        if (!is_judged(item))
            continue;
        if (!row->settled)
            judge_paired(item, risk, limits, verdicts, row);
        row++;
    }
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
