/* Shows verdicts to people. */
#include "commands.h"
#include "compare/verdicts.h"
#include "results/write/table.h"

#include <math.h>
#include <stdlib.h>

static void add_columns(fw_table *table)
{
    const unsigned optional_left = FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL;
    fw_table_column(table, "case or region", FW_COLUMN_LEFT, 0);
    fw_table_column(table, "on", optional_left, 0);
    fw_table_column(table, "library", optional_left, 0);
    fw_table_column(table, "threads", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "cache", optional_left, 0);
    fw_table_column(table, "base", 0, 0);
    fw_table_column(table, "new", 0, 0);
    fw_table_column(table, "runs", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "new/base", 0, 0);
    fw_table_column(table, "interval", optional_left, 0);
    fw_table_column(table, "verdict", FW_COLUMN_LEFT, 0);
}

static int by_importance(const void *first, const void *second)
{
    static const int weights[FW_VERDICT_KINDS] = {[FW_VERDICT_FAILED] = 5,
                                                  [FW_VERDICT_SLOWER] = 4,
                                                  [FW_VERDICT_MISSING] = 3,
                                                  [FW_VERDICT_FASTER] = 2,
                                                  [FW_VERDICT_INCONCLUSIVE] = 1};
    const fw_verdict_row *a = *(const fw_verdict_row *const *)first;
    const fw_verdict_row *b = *(const fw_verdict_row *const *)second;
    const double one = fmax(0, fabs(a->new_seconds - a->base_seconds));
    const double other = fmax(0, fabs(b->new_seconds - b->base_seconds));
    if (weights[a->verdict] != weights[b->verdict])
        return weights[b->verdict] - weights[a->verdict];
    return one != other ? (one < other ? 1 : -1) : (a > b) - (a < b);
}

fw_verdict_order fw_order_verdicts(const fw_verdicts *verdicts)
{
    typedef const fw_verdict_row *row_pointer;
    fw_verdict_order order = {0};
    FW_NEED_MEMORY(fw_list_reserve(&order, sizeof(row_pointer), verdicts->rows.count + 1));
    for (size_t i = 0; i < verdicts->rows.count; i++)
        if (verdicts->rows.items[i].verdict != FW_VERDICT_LIGHT)
            order.items[order.count++] = &verdicts->rows.items[i];
    qsort((void *)order.items, order.count, sizeof(row_pointer), by_importance);
    return order;
}

fw_number fw_format_ratio(double ratio)
{
    if (isinf(ratio))
        return (fw_number){"any"};
    return ratio < 10 && ratio >= 0.1 ? fw_format_fixed(ratio, 3) : fw_format_significant(ratio);
}

static void add_row(fw_table *table, const fw_verdicts *verdicts, const fw_verdict_row *row)
{
    fw_table_row(table, 0);
    fw_table_cell(table, row->name);
    fw_table_cell(table, row->backend);
    fw_table_cell(table, row->library);
    fw_table_count(table, row->threads);
    fw_table_cell(table, row->cache);
    fw_table_cell(table, fw_format_seconds(row->base_seconds).text);
    fw_table_cell(table, fw_format_seconds(row->new_seconds).text);
    if (isnan(row->ratio) ||
        (row->base_runs == verdicts->base_runs && row->new_runs == verdicts->new_runs))
        fw_table_cell(table, "");
    else
        fw_table_cellf(table, "%lld, %lld", (long long)row->base_runs, (long long)row->new_runs);
    fw_table_cell(table, fw_format_ratio(row->ratio).text);
    if (isnan(row->low_ratio))
        fw_table_cell(table, NULL);
    else
        fw_table_cellf(table, "%s to %s", fw_format_ratio(row->low_ratio).text,
                       fw_format_ratio(row->high_ratio).text);
    fw_table_outcome(table, fw_verdict_names[row->verdict], row->reason);
}

static void add_summary(fw_table *table, const fw_verdicts *verdicts)
{
    char *counts = NULL;
    for (fw_compare_verdict verdict = 0; verdict < FW_VERDICT_KINDS; verdict++) {
        size_t count = fw_count_verdicts(verdicts, verdict);
        char part[48];
        snprintf(part, sizeof part, "%zu %s", count, fw_verdict_names[verdict]);
        if (count)
            fw_append_text(&counts, ", ", part);
    }
    fw_table_note(table, "%s. Runs: %lld and %lld%s. Minimum effect %g%%, joint confidence %g%%.",
                  counts, (long long)verdicts->base_runs, (long long)verdicts->new_runs,
                  verdicts->interleaved ? ", interleaved" : "", 100 * verdicts->min_effect,
                  100 * verdicts->confidence);
    free(counts);
}

bool fw_write_verdicts(FILE *stream, const fw_verdicts *verdicts, size_t top, fw_style style)
{
    fw_table table = {0};
    add_columns(&table);
    const fw_verdict_order order = fw_order_verdicts(verdicts);
    if (order.count > top) {
        for (size_t i = 0; i < top; i++)
            add_row(&table, verdicts, order.items[i]);
        fw_table_note(&table, "and %zu more; --top shows more", order.count - top);
    }
    for (size_t i = 0; order.count <= top && i < verdicts->rows.count; i++)
        if (verdicts->rows.items[i].verdict != FW_VERDICT_LIGHT)
            add_row(&table, verdicts, &verdicts->rows.items[i]);
    free((void *)order.items);
    for (size_t i = 0; i < verdicts->differences.count; i++)
        fw_table_note(&table, "%s", verdicts->differences.items[i]);
    if (fw_count_verdicts(verdicts, FW_VERDICT_LIGHT))
        fw_table_note(
            &table,
            "Light regions, under %g%% of the run, are left out; --min-share 0 judges them.",
            100 * verdicts->min_share);
    add_summary(&table, verdicts);
    bool written = fw_table_write(&table, stream, style);
    fw_table_free(&table);
    return written;
}

void fw_advise(const fw_verdicts *verdicts)
{
    size_t unsure = fw_count_verdicts(verdicts, FW_VERDICT_INCONCLUSIVE);
    if (unsure && verdicts->base_runs == 1 && verdicts->new_runs == 1)
        fw_note("warning: %zu inconclusive, since one run on each side cannot show how much "
                "processes differ. Give each side a folder of repeated runs, or let flopwatch make "
                "them: flopwatch compare --run 'CMD_A' 'CMD_B'",
                unsure);
    else if (unsure)
        fw_note("warning: %zu inconclusive, since the runs vary too much for an effect of %g%%. "
                "Make more runs (%s), use a quieter machine, or raise --min-effect",
                unsure, 100 * verdicts->min_effect,
                verdicts->interleaved ? "raise --max-runs and --max-time, or --runs"
                                      : "best interleaved, by compare --run");
    if (fw_count_verdicts(verdicts, FW_VERDICT_NEW) +
            fw_count_verdicts(verdicts, FW_VERDICT_SKIPPED) +
            fw_count_verdicts(verdicts, FW_VERDICT_LIGHT) ==
        verdicts->rows.count)
        fw_note("warning: nothing of weight is timed on both sides, so nothing was compared");
    if (!verdicts->interleaved && fw_count_verdicts(verdicts, FW_VERDICT_SLOWER))
        fw_note("the two sides ran at different times; if the machine's load may have changed, "
                "confirm with: flopwatch compare --run 'CMD_A' 'CMD_B'");
}
