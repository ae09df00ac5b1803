#include "program/cluster/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/usage.h"
#include "program/cluster/peers.h"
#include "results/write/cases.h"
#include "results/write/verdict.h"

/* Of more ranks than this, the table shows only the median one and those at fault. */
enum { FEW_RANKS = 16 };

static fw_case_layout choose_layout(const fw_case_list *rows)
{
    fw_case_layout layout = {FW_SHOW_HOST | FW_SHOW_DEVICE | FW_SHOW_GFLOPS | FW_SHOW_GBYTES |
                                 FW_SHOW_INTERVAL | FW_SHOW_CLOCK | FW_SHOW_SUSTAINED,
                             0, 0};
    /* Another library is the usual reason for a slow host. */
    for (size_t i = 1; i < rows->count; i++) {
        const fw_case *row = &rows->items[i], *before = row - 1;
        if (row->rank == 0 || !row->library_version || !before->library_version)
            continue;
        if (!fw_same_text(row->library_version, before->library_version) ||
            !fw_same_text(row->library, before->library))
            layout.columns |= FW_SHOW_LIBRARY | FW_SHOW_LIBRARY_VERSION;
        if (row->threads != before->threads)
            layout.columns |= FW_SHOW_THREADS;
        if (!fw_same_text(row->math_mode, before->math_mode))
            layout.columns |= FW_SHOW_MATH_MODE;
    }
    return layout;
}

static void add_row(fw_table *table, const fw_case_layout *layout, const fw_case *row,
                    fw_rank_outcome outcome)
{
    static const char *const words[] = {[FW_RANK_FINE] = "ok",
                                        [FW_RANK_SLOW] = "SLOW",
                                        [FW_RANK_NOISY] = "too noisy to tell",
                                        [FW_RANK_FAILED] = "failed",
                                        [FW_RANK_SKIPPED] = "skipped",
                                        [FW_RANK_ALONE] = "ok, but without a peer"};
    fw_case_row(table, layout, row);
    fw_table_count(table, row->device_index);
    fw_table_cell(table, row->sustained.throttle_reasons ? NULL : row->throttle_reasons);
    fw_table_cell(table, outcome.is_median ? "median" : fw_format_gain(outcome.time_ratio).text);
    fw_table_outcome(table, words[outcome.status], row->reason);
}

static void print_table(const fw_run_results *run, size_t ranks, const fw_rank_outcome *outcomes)
{
    const fw_case_list *rows = &run->results.cases;
    const fw_case_layout layout = choose_layout(rows);
    fw_table table = {0};
    fw_case_columns(&table, &layout);
    fw_table_column(&table, "GPU", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(&table, "throttled by", FW_COLUMN_OPTIONAL | FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "time/peers", 0, 0);
    fw_table_column(&table, "status", FW_COLUMN_LEFT, 0);
    for (size_t i = 0; i < rows->count; i++) {
        const fw_rank_outcome outcome = outcomes[i];
        const bool is_news =
            outcome.status == FW_RANK_SKIPPED ? i % ranks == 0 : outcome.status != FW_RANK_FINE;
        if (ranks <= FEW_RANKS || outcome.is_median || is_news)
            add_row(&table, &layout, &rows->items[i], outcome);
    }
    fw_case_notes(&table, rows);
    if (ranks > FEW_RANKS)
        fw_table_note(&table, "Ranks that keep up with the median one are only in the files.");
    FW_NEED_MEMORY(fw_table_write(&table, run->table, FW_STYLE_TERMINAL));
    fw_table_free(&table);
}

/* The row of a rank's worst fault, or FW_MISSING. A failure is worse than any lag. */
static int64_t worst_row(const fw_rank_outcome *outcomes, size_t count, size_t ranks, size_t rank)
{
    int64_t worst = FW_MISSING;
    for (size_t i = rank; i < count; i += ranks) {
        if (outcomes[i].status == FW_RANK_FAILED)
            return (int64_t)i;
        if (outcomes[i].status == FW_RANK_SLOW &&
            (worst == FW_MISSING || outcomes[i].time_ratio > outcomes[worst].time_ratio))
            worst = (int64_t)i;
    }
    return worst;
}

static void name_fault(fw_run_results *run, const fw_case *row, const char *uuid,
                       fw_rank_outcome outcome)
{
    char card[96] = "", what[320], line[1024];
    if (row->device_index != FW_MISSING)
        snprintf(card, sizeof card, ", GPU %" PRId64 " (%s)", row->device_index, uuid);
    if (outcome.status == FW_RANK_SLOW)
        snprintf(what, sizeof what, "%s as long as its peers",
                 fw_format_gain(outcome.time_ratio).text);
    else
        snprintf(what, sizeof what, "%s", row->reason ? row->reason : "no reason given");
    snprintf(line, sizeof line, "%s: %s%s, rank %" PRId64 ": %s: %s",
             outcome.status == FW_RANK_SLOW ? "Slow" : "Failed", row->host ? row->host : "?", card,
             row->rank, row->name, what);
    fw_run_print(run, "%s", line);
    fw_run_note(run, line);
}

int fw_print_cluster_table(fw_run_results *run, const fw_text_list *cards, double slow_fraction)
{
    const size_t ranks = cards->count;
    const fw_case_list *rows = &run->results.cases;
    fw_rank_outcome *outcomes = calloc(rows->count, sizeof *outcomes);
    FW_NEED_MEMORY(outcomes);
    for (size_t first = 0; first < rows->count; first += ranks)
        fw_judge_peers(&rows->items[first], ranks, slow_fraction, &outcomes[first]);
    print_table(run, ranks, outcomes);

    size_t faulty = 0;
    fputc('\n', run->table);
    for (size_t rank = 0; rank < ranks; rank++) {
        const int64_t worst = worst_row(outcomes, rows->count, ranks, rank);
        if (worst != FW_MISSING)
            name_fault(run, &rows->items[worst], cards->items[rank], outcomes[worst]);
        faulty += worst != FW_MISSING;
    }
    free(outcomes);
    bool any_was_timed = false;
    for (size_t i = 0; i < rows->count; i++)
        any_was_timed |= !isnan(fw_judged_seconds(&rows->items[i]));
    if (!faulty && !any_was_timed) {
        fw_note("no rank timed any case, so nothing was checked");
        return FW_EXIT_BAD_INPUT;
    }
    fw_run_print(run,
                 "%zu of %zu ranks clearly took over %g%% longer than their peers, or went wrong.",
                 faulty, ranks, 100 * slow_fraction);
    return faulty ? FW_EXIT_FAILED : FW_EXIT_FINE;
}
