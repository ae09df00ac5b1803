#include "profile/table.h"

#include "commands.h"
#include "profile/activity.h"
#include "profile/sample_tables.h"
#include "results/merge.h"
#include "results/write/cases.h"
#include "results/write/gpu.h"

#include <math.h>
#include <stdlib.h>

bool fw_is_profile(const fw_results *results)
{
    for (size_t i = 0; i < results->cases.count; i++)
        if (!fw_case_is_profiled(&results->cases.items[i]))
            return false;
    return results->cases.count > 0 || results->breakdown.ranks > 0;
}

static void add_to_routine(fw_routine_row *row, const fw_case *record)
{
    fw_case *sum = &row->sum;
    row->shapes++;
    sum->calls = fw_sum_of_counts(sum->calls, record->calls);
    sum->untimed_calls = fw_sum_of_counts(sum->untimed_calls, record->untimed_calls);
    sum->total_seconds = fw_sum_of_known(sum->total_seconds, record->total_seconds);
    row->activity = fw_case_activity(record);
    if (row->activity == FW_ACTIVITY_MPI)
        sum->bytes = fw_sum_of_known(sum->bytes, record->bytes * (double)record->calls);
    if (isnan(record->gflops))
        return;
    const double timed = fw_case_timed_calls(record);
    sum->flops += timed * record->flops;
    sum->nominal_flops |= record->nominal_flops;
    row->rated_seconds += timed * record->seconds;
    sum->gflops = fw_giga_rate(sum->flops, row->rated_seconds);
    row->rated_bytes += timed * fmax(0, record->bytes);
    sum->gbytes_per_second = fw_giga_rate(row->rated_bytes, row->rated_seconds);
    sum->lower_bound |= record->lower_bound;
}

fw_routine_rows fw_sum_by_routine(const fw_case_list *cases)
{
    fw_routine_rows rows = {0};
    fw_key_index index = {0};
    for (const fw_case *record = cases->items; record < cases->items + cases->count; record++) {
        char *routine = record->routine ? record->routine : record->name;
        const int64_t row =
            fw_key_row(&index, (const char *[]){routine, record->backend, record->library}, 3);
        FW_NEED_MEMORY(row != FW_MISSING);
        if ((size_t)row >= rows.count) {
            FW_NEED_MEMORY(fw_list_grow(&rows, sizeof(fw_routine_row)));
            rows.items[row].sum = (fw_case){.name = routine,
                                            .backend = record->backend,
                                            .library = record->library,
                                            .total_seconds = NAN,
                                            .bytes = NAN,
                                            .gflops = NAN};
        }
        add_to_routine(&rows.items[row], record);
    }
    fw_key_index_free(&index);
    if (rows.count > 0)
        qsort(rows.items, rows.count, sizeof(fw_routine_row), fw_case_compare_heaviest);
    return rows;
}

static void add_common_columns(fw_table *table, const char *title)
{
    fw_table_column(table, title, FW_COLUMN_LEFT, 0);
    fw_table_column(table, "library", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "calls", 0, 0);
    fw_table_column(table, "untimed", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "total", 0, 0);
    fw_table_column(table, "share", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "GFLOP/s", 0, 0);
}

static void add_common_cells(fw_table *table, const fw_case *record, double wall_seconds)
{
    fw_table_row(table, 0);
    fw_table_cell(table, record->name);
    fw_table_cell(table, record->library);
    fw_table_count(table, record->calls);
    fw_table_count(table, record->untimed_calls > 0 ? record->untimed_calls : FW_MISSING);
    fw_table_cell(table, fw_format_seconds(record->total_seconds).text);
    fw_table_cell(table, fw_format_percent(record->total_seconds / wall_seconds).text);
    fw_case_rate_cell(table, record, record->gflops, record->nominal_flops);
}

static void write_table(fw_table *table, const char *heading, FILE *stream, fw_style style)
{
    fw_write_heading(stream, heading, style);
    FW_NEED_MEMORY(fw_table_write(table, stream, style));
    fw_table_free(table);
}

static void note_totals(fw_table *table, const fw_routine_rows *rows, const fw_run *run)
{
    double seconds = NAN;
    bool untimed = false;
    for (size_t i = 0; i < rows->count; i++) {
        seconds = fw_sum_of_known(seconds, rows->items[i].sum.total_seconds);
        untimed |= rows->items[i].sum.untimed_calls > 0;
    }
    if (seconds >= 0 && run->wall_seconds > 0)
        fw_table_note(table, "%s in these calls: %s of the run's %s%s%s",
                      fw_format_seconds(seconds).text,
                      fw_format_percent(seconds / run->wall_seconds).text,
                      fw_format_seconds(run->wall_seconds).text,
                      run->ranks > 1 && run->rank == FW_MISSING ? " over all ranks" : "",
                      seconds > run->wall_seconds ? ", since calls ran at the same time" : "");
    if (untimed)
        fw_table_note(table, "untimed: captured into a graph, or unread when the process ended");
}

static void write_routines(FILE *stream, const fw_results *results, size_t most, fw_style style)
{
    fw_routine_rows rows = fw_sum_by_routine(&results->cases);
    fw_table table = {0};
    add_common_columns(&table, "routine");
    fw_table_column(&table, "cases", 0, 0);
    fw_table_column(&table, "bytes", FW_COLUMN_OPTIONAL, 0);
    for (size_t i = 0; i < rows.count && i < most; i++) {
        add_common_cells(&table, &rows.items[i].sum, results->run.wall_seconds);
        fw_table_count(&table, rows.items[i].shapes);
        fw_table_cell(&table, fw_format_bytes(rows.items[i].sum.bytes).text);
    }
    if (rows.count > most)
        fw_table_note(&table, "and %zu more; --top shows more", rows.count - most);
    note_totals(&table, &rows, &results->run);
    write_table(&table, "Calls by routine", stream, style);
    free(rows.items);
}

static void add_case_row(fw_table *table, const fw_case *record, double wall_seconds)
{
    add_common_cells(table, record, wall_seconds);
    fw_table_cell(table, fw_format_seconds(record->seconds).text);
    fw_table_cell(table, fw_format_seconds(record->first_seconds).text);
    fw_table_cell(table, record->math_mode);
    if (record->status != FW_STATUS_OK)
        fw_table_cellf(table, "%s%s", record->status == FW_STATUS_FAILED ? "failed: " : "",
                       record->reason ? record->reason : "");
}

static void write_profiled_cases(FILE *stream, const fw_results *results, size_t most,
                                 fw_style style)
{
    const fw_case_list *cases = &results->cases;
    fw_table table = {0};
    add_common_columns(&table, "case");
    fw_table_column(&table, "per call", 0, 0);
    fw_table_column(&table, "first call", 0, 0);
    fw_table_column(&table, "math mode", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    fw_table_column(&table, "note", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    double unshown_seconds = 0;
    for (size_t i = 0; i < cases->count; i++) {
        if (i < most)
            add_case_row(&table, &cases->items[i], results->run.wall_seconds);
        else
            unshown_seconds = fw_sum_of_known(unshown_seconds, cases->items[i].total_seconds);
    }
    if (cases->count > most)
        fw_table_note(&table, "and %zu more, with %s in all; --top shows more", cases->count - most,
                      fw_format_seconds(unshown_seconds).text);
    fw_case_notes(&table, cases);
    write_table(&table, "Calls by case", stream, style);
}

static bool are_calls_heavier(const fw_results *results)
{
    double difference = 0;
    for (size_t i = 0; i < results->cases.count; i++)
        difference = fw_sum_of_known(difference, results->cases.items[i].total_seconds);
    for (size_t i = 0; i < results->functions.count; i++)
        difference -= results->functions.items[i].seconds;
    return difference > 0;
}

void fw_write_profile(FILE *stream, const fw_results *results, size_t most_rows, fw_style style)
{
    const bool calls_first = are_calls_heavier(results);
    fw_write_breakdown(stream, results, style);
    if (style != FW_STYLE_HTML) /* a page opens with it */
        fw_write_gpu_summary(stream, results, style);
    FW_NEED_MEMORY(fw_write_gpu_work(stream, results, most_rows, style));
    if (!calls_first)
        fw_write_functions(stream, results, most_rows, style);
    if (results->cases.count > 0)
        write_routines(stream, results, most_rows > 0 ? most_rows : SIZE_MAX, style);
    if (results->cases.count > 0 && most_rows > 0)
        write_profiled_cases(stream, results, most_rows, style);
    if (calls_first)
        fw_write_functions(stream, results, most_rows, style);
}
