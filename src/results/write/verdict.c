#include "results/write/verdict.h"

#include <math.h>
#include <string.h>

enum { VERDICT_LEFT = FW_COLUMN_OPTIONAL | FW_COLUMN_LEFT, VERDICT_RIGHT = FW_COLUMN_OPTIONAL };
enum { VERDICT_LINE_SIZE = 1024 };

fw_number fw_format_gain(double ratio)
{
    fw_number number = fw_format_fixed(ratio, ratio >= 100    ? 0
                                              : ratio >= 10   ? 1
                                              : ratio >= 0.1  ? 2
                                              : ratio >= 0.01 ? 3
                                                              : 5);
    const size_t length = strlen(number.text);
    if (isfinite(ratio))
        snprintf(number.text + length, sizeof number.text - length, "x");
    return number;
}

/* Frees the table, and writes it if it has rows. */
static bool finish_verdict_table(FILE *stream, const char *heading, fw_table *table, size_t rows,
                                 fw_style style)
{
    if (rows)
        fw_write_heading(stream, heading, style);
    const bool written = !rows || fw_table_write(table, stream, style);
    fw_table_free(table);
    return written;
}

static void best_rate_cells(fw_table *table, const fw_best_rate *best)
{
    if (best->gflops > 0)
        fw_table_cellf(table, "%s%s GFLOP/s", best->nominal_flops ? "~" : "",
                       fw_format_significant(best->gflops).text);
    else if (best->gbytes_per_second > 0)
        fw_table_cellf(table, "%s    GB/s", fw_format_significant(best->gbytes_per_second).text);
    else
        fw_table_cell(table, NULL);
    fw_table_cell(table, best->size);
}

static void crossover_cell(fw_table *table, const fw_crossover *crossover)
{
    if (crossover->wins_from)
        fw_table_cellf(table, "%s%s", crossover->wins_from, crossover->loses_at ? "" : " or less");
    else if (crossover->loses_at)
        fw_table_cellf(table, "not by %s", crossover->loses_at);
    else
        fw_table_cell(table, NULL);
}

static bool write_series_summaries(FILE *stream, const fw_verdict *verdict, fw_style style)
{
    fw_table table = {0};
    fw_table_column(&table, "routine", VERDICT_LEFT, 0);
    fw_table_column(&table, "best on the CPU", VERDICT_RIGHT, 0);
    fw_table_column(&table, "at", VERDICT_LEFT, 0);
    fw_table_column(&table, "with", VERDICT_LEFT, 0);
    fw_table_column(&table, "best on the GPU", VERDICT_RIGHT, 0);
    fw_table_column(&table, "at", VERDICT_LEFT, 0);
    fw_table_column(&table, "GPU wins from", VERDICT_LEFT, 0);
    fw_table_column(&table, "with transfers", VERDICT_LEFT, 0);
    bool has_crossover = false;
    for (size_t i = 0; i < verdict->series.count; i++) {
        const fw_series_summary *series = &verdict->series.items[i];
        fw_table_row(&table, 0);
        fw_table_cell(&table, series->routine);
        best_rate_cells(&table, &series->cpu);
        fw_table_cell(&table, verdict->standings.count ? series->cpu.target : NULL);
        best_rate_cells(&table, &series->gpu);
        crossover_cell(&table, &series->crossover);
        crossover_cell(&table, &series->crossover_with_transfers);
        has_crossover |= series->crossover.loses_at || series->crossover.wins_from;
    }
    if (has_crossover)
        fw_table_note(&table, "GPU wins from: of the sizes that ran on both, the smallest from "
                              "which its host time stays below the CPU's.");
    return finish_verdict_table(stream, "Best rates", &table, verdict->series.count, style);
}

static void speed_up_columns(fw_table *table, const fw_speed_up_list *targets)
{
    for (size_t i = 0; i < targets->count; i++)
        fw_table_column(table, targets->items[i].target, 0, 0);
}

/* A file may hold rows whose targets are not the titles'. */
static void speed_up_cells(fw_table *table, const fw_speed_up_list *titles,
                           const fw_speed_up_list *targets)
{
    for (size_t i = 0; i < titles->count; i++) {
        const fw_target_speed_up *one = i < targets->count ? &targets->items[i] : NULL;
        if (!one || !fw_same_text(one->target, titles->items[i].target))
            fw_table_cell(table, NULL);
        else if (one->wins == FW_MISSING)
            fw_table_cell(table, fw_format_gain(one->speed_up).text);
        else
            fw_table_cellf(table, "%s%s%s, wins %s", one->library ? one->library : "",
                           one->library ? ": " : "", fw_format_gain(one->speed_up).text,
                           fw_format_integer(one->wins).text);
    }
}

static bool write_standings(FILE *stream, const fw_verdict *verdict, fw_style style)
{
    if (!verdict->standings.count)
        return true;
    const fw_speed_up_list *titles = &verdict->standings.items[0].targets;
    fw_table table = {0};
    fw_table_column(&table, "family", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "sizes", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "cases", 0, 0);
    speed_up_columns(&table, titles);
    for (size_t i = 0; i < verdict->standings.count; i++) {
        const fw_standing *standing = &verdict->standings.items[i];
        fw_table_row(&table, 0);
        fw_table_cell(&table, standing->family);
        if (standing->smallest == standing->largest)
            fw_table_count(&table, standing->largest);
        else
            fw_table_cellf(&table, "%s to %s", fw_format_integer(standing->smallest).text,
                           fw_format_integer(standing->largest).text);
        fw_table_count(&table, standing->cases);
        speed_up_cells(&table, titles, &standing->targets);
    }
    fw_table_note(&table,
                  "The geometric mean of the speed-up over the first, on the cases that all "
                  "ran. A case whose intervals overlap has no winner.");
    return finish_verdict_table(stream, "Libraries", &table, verdict->standings.count, style);
}

/* A time of the profile, as a share of its run; or of its calls, where those overlapped. */
static fw_number replay_share(const fw_replay *replay, double seconds)
{
    return fw_format_percent(
        seconds / (isnan(replay->wall_seconds) ? replay->call_seconds : replay->wall_seconds));
}

/* Moving to the GPU is judged with its transfers, which the program would have to make. */
static double full_seconds(const fw_projection *projection)
{
    return fmax(projection->seconds, projection->seconds_with_transfers);
}

static void write_replay_answer(FILE *stream, const fw_replay *replay, fw_style style)
{
    const fw_projection *best = NULL;
    for (size_t i = 0; i < replay->projections.count; i++) {
        const fw_projection *one = &replay->projections.items[i];
        if (one->target && (!best || full_seconds(one) < full_seconds(best)))
            best = one;
    }
    const char *before = replay->profiled_on ? replay->profiled_on : "the profiled library";
    if (!best) {
        fw_write_paragraph(
            stream,
            "There is nothing to compare with: --blas adds a library, and --threads a count.",
            style);
        return;
    }
    char line[VERDICT_LINE_SIZE];
    const double saving = replay->replayed_seconds - full_seconds(best);
    const bool whole = !isnan(replay->wall_seconds);
    const double base = whole ? replay->wall_seconds : replay->replayed_seconds;
    if (saving > fmax(best->error_seconds, 0))
        snprintf(line, sizeof line, "On %.300s, the %s would run %s as fast as on %.300s%s.",
                 best->target, whole ? "program" : "replayed calls",
                 fw_format_gain(base / (base - saving)).text, before,
                 best->seconds_with_transfers > best->seconds ? ", transfers included" : "");
    else
        snprintf(line, sizeof line, "Nothing that was tried is clearly faster than %.300s%s.",
                 before, best->seconds_with_transfers > 0 ? ", once transfers are paid" : "");
    fw_write_paragraph(stream, line, style);
}

static void write_replay_coverage(FILE *stream, const fw_replay *replay, fw_style style)
{
    char line[VERDICT_LINE_SIZE];
    const double left_out = fmax(replay->call_seconds - replay->replayed_seconds, 0);
    const int length = snprintf(
        line, sizeof line, "Replayed %s of %s cases, which took %s: %s of the ",
        fw_format_integer(replay->replayed_cases).text, fw_format_integer(replay->cases).text,
        fw_format_seconds(replay->replayed_seconds).text,
        replay_share(replay, replay->replayed_seconds).text);
    if (isnan(replay->wall_seconds))
        snprintf(line + length, sizeof line - length, "time in calls.");
    else
        snprintf(line + length, sizeof line - length,
                 "run's %s. Not replayed: %s in other calls, and %s outside calls.",
                 fw_format_seconds(replay->wall_seconds).text, replay_share(replay, left_out).text,
                 replay_share(replay, replay->wall_seconds - replay->call_seconds).text);
    fw_write_paragraph(stream, line, style);
    snprintf(line, sizeof line, "The profile could not time %s calls, which are left out.",
             fw_format_integer(replay->untimed_calls).text);
    if (replay->untimed_calls > 0)
        fw_write_paragraph(stream, line, style);
    snprintf(line, sizeof line,
             "Calls of %s could not be replayed on the library that was profiled. They are "
             "compared with the profile, so the replay's own error stays in.",
             fw_format_seconds(replay->unreferenced_seconds).text);
    if (replay->unreferenced_seconds > 0)
        fw_write_paragraph(stream, line, style);
}

static void projected_cells(fw_table *table, const fw_replay *replay, double seconds)
{
    const double saving = replay->replayed_seconds - seconds;
    fw_table_cell(table, fw_format_seconds(seconds).text);
    fw_table_cellf(table, "%s%s", saving < 0 ? "-" : "", fw_format_seconds(fabs(saving)).text);
}

static bool write_projections(FILE *stream, const fw_replay *replay, fw_style style)
{
    static const char *const titles[] = {"calls take",       "saving",         "+/-",
                                         "program speed-up", "with transfers", "saving",
                                         "program speed-up"};
    fw_table table = {0};
    fw_table_column(&table, "on", FW_COLUMN_LEFT, 0);
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        fw_table_column(&table, titles[i], VERDICT_RIGHT, 0);
    for (size_t i = 0; i < replay->projections.count; i++) {
        const fw_projection *one = &replay->projections.items[i];
        fw_table_row(&table, 0);
        fw_table_cell(&table, one->target ? one->target : "the fastest for each case");
        projected_cells(&table, replay, one->seconds);
        fw_table_cell(&table, fw_format_seconds(one->error_seconds).text);
        fw_table_cell(&table, fw_format_gain(one->speed_up).text);
        projected_cells(&table, replay, one->seconds_with_transfers);
        fw_table_cell(&table, fw_format_gain(one->speed_up_with_transfers).text);
        if (one->target && one->unchanged_cases > 0)
            fw_table_note(&table, "%s could not run %s of the cases, which keep their %s.",
                          one->target, fw_format_integer(one->unchanged_cases).text,
                          fw_format_seconds(one->unchanged_seconds).text);
    }
    return finish_verdict_table(stream, "Projection", &table, replay->projections.count, style);
}

static bool write_replayed_cases(FILE *stream, const char *heading, const fw_replay *replay,
                                 const fw_replayed_case_list *cases, fw_style style)
{
    if (!cases->count)
        return true;
    fw_table table = {0};
    fw_table_column(&table, "case", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "calls", 0, 0);
    fw_table_column(&table, "profiled", 0, 0);
    fw_table_column(&table, "share", 0, 0);
    fw_table_column(&table, "replayed", VERDICT_RIGHT, 0);
    speed_up_columns(&table, &cases->items[0].targets);
    fw_table_column(&table, "reason", VERDICT_LEFT, 0);
    for (const fw_replayed_case *one = cases->items; one < cases->items + cases->count; one++) {
        fw_table_row(&table, 0);
        fw_table_cell(&table, one->name);
        fw_table_count(&table, one->calls);
        fw_table_cell(&table, fw_format_seconds(one->seconds).text);
        fw_table_cell(&table, replay_share(replay, one->seconds).text);
        fw_table_cell(&table, fw_format_seconds(one->reference_seconds).text);
        speed_up_cells(&table, &cases->items[0].targets, &one->targets);
        fw_table_cell(&table, one->reason);
    }
    return finish_verdict_table(stream, heading, &table, cases->count, style);
}

static bool write_replay(FILE *stream, const fw_replay *replay, fw_style style)
{
    if (!replay->cases)
        return true;
    fw_write_heading(stream, "Replay", style);
    write_replay_answer(stream, replay, style);
    write_replay_coverage(stream, replay, style);
    return write_projections(stream, replay, style) &&
           write_replayed_cases(stream, "Heaviest cases", replay, &replay->heaviest, style) &&
           write_replayed_cases(stream, "Heaviest calls that were not replayed", replay,
                                &replay->left_out, style);
}

bool fw_write_verdict(FILE *stream, const fw_verdict *verdict, fw_style style)
{
    return write_replay(stream, &verdict->replay, style) &&
           write_series_summaries(stream, verdict, style) &&
           write_standings(stream, verdict, style);
}
