#include "program/report/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/usage.h"
#include "driver/routine_names.h"
#include "program/report/advice.h"
#include "results/write/table.h"

/* One size of a series: calls that differ only in their dimensions. */
typedef struct {
    char series[FW_CALL_TEXT_SIZE];
    size_t series_start; /* the first task of the series, which orders the summary */
    size_t task;
    fw_call call;
    double work;
    const fw_case *rows;
    size_t row_count;
} point;

/* Copies either the dimensions of a case string, or all its other words but the strides. */
static void copy_words(const char *name, bool dimensions, char text[FW_CALL_TEXT_SIZE])
{
    size_t used = 0;
    *text = '\0';
    for (const char *word = name; *word; word += strspn(word, " ")) {
        const int length = (int)strcspn(word, " ");
        if ((word[1] == '=') == dimensions && strncmp(word, "ld", 2) != 0)
            used += snprintf(text + used, FW_CALL_TEXT_SIZE - used, "%s%.*s", used ? " " : "",
                             length, word);
        word += length;
    }
}

static int by_series_name(const void *first, const void *second)
{
    const point *one = first, *other = second;
    const int order = strcmp(one->series, other->series);
    return order ? order : (one->task > other->task) - (one->task < other->task);
}

static int by_series_then_work(const void *first, const void *second)
{
    const point *one = first, *other = second;
    if (one->series_start != other->series_start)
        return one->series_start < other->series_start ? -1 : 1;
    return (one->work > other->work) - (one->work < other->work);
}

/* Returns how many points there are: series in the order of the run, each by growing work. */
static size_t gather_points(point *points, const fw_case *rows, const fw_bench_plan *plan,
                            const fw_row_span *spans)
{
    size_t count = 0;
    for (size_t i = 0; i < plan->tasks.count; i++) {
        point *next = &points[count];
        *next = (point){.task = i,
                        .call = plan->tasks.items[i].call,
                        .rows = rows + spans[i].first,
                        .row_count = spans[i].count};
        if (!next->row_count || !fw_call_normalise(&next->call, NULL))
            continue;
        next->work = fw_call_work(next->call);
        copy_words(next->rows->name, false, next->series);
        count += next->work > 0;
    }
    qsort(points, count, sizeof *points, by_series_name);
    for (size_t i = 0; i < count; i++) {
        const bool continues = i > 0 && strcmp(points[i].series, points[i - 1].series) == 0;
        points[i].series_start = continues ? points[i - 1].series_start : points[i].task;
    }
    qsort(points, count, sizeof *points, by_series_then_work);
    return count;
}

static void add_size_cell(fw_table *table, const char *before, const point *size, const char *after)
{
    const fw_call *call = &size->call;
    char text[FW_CALL_TEXT_SIZE];
    if ((!call->m || call->m == call->n) && (!call->k || call->k == call->n))
        snprintf(text, sizeof text, "n=%s", fw_format_integer(call->n).text);
    else
        copy_words(size->rows->name, true, text);
    fw_table_cellf(table, "%s%s%s", before, text, after);
}

/* The smallest size from which the GPU wins at every larger size that ran on both. */
static void add_crossover_cell(fw_table *table, const point *sizes, size_t count,
                               bool with_transfers)
{
    const point *wins_from = NULL, *last_loss = NULL;
    for (const point *size = sizes; size < sizes + count; size++) {
        const fw_case *gpu = &size->rows[size->row_count - 1];
        if (!fw_ran_on_gpu(gpu))
            continue;
        const double gain = fw_fastest_cpu_seconds(size->rows, size->row_count) /
                            (fw_caller_seconds(gpu) + (with_transfers ? gpu->transfer_seconds : 0));
        if (gain <= 1) {
            last_loss = size;
            wins_from = NULL;
        } else if (gain > 1 && !wins_from) {
            wins_from = size;
        }
    }
    if (wins_from)
        add_size_cell(table, "", wins_from, last_loss ? "" : " or less");
    else if (last_loss)
        add_size_cell(table, "not by ", last_loss, "");
    else
        fw_table_cell(table, NULL);
}

/* Returns the row with the best rate, or NULL. */
static const fw_case *add_best_cells(fw_table *table, const point *sizes, size_t count, bool on_gpu)
{
    const fw_family family = fw_routines[sizes->call.routine].family;
    const bool in_bytes = !fw_family_is_dense(family);
    const point *best_size = NULL;
    const fw_case *best_row = NULL;
    double best = 0;
    for (const point *size = sizes; size < sizes + count; size++) {
        for (const fw_case *row = size->rows; row < size->rows + size->row_count; row++) {
            const double rate = in_bytes ? row->gbytes_per_second : row->gflops;
            if (fw_ran_on_gpu(row) == on_gpu && rate > best) {
                best = rate;
                best_size = size;
                best_row = row;
            }
        }
    }
    if (!best_size) {
        fw_table_cell(table, NULL);
        fw_table_cell(table, NULL);
        return NULL;
    }
    fw_table_cellf(table, "%s%s %s", best_row->nominal_flops ? "~" : "",
                   fw_format_significant(best).text, in_bytes ? "   GB/s" : "GFLOP/s");
    add_size_cell(table, "", best_size, "");
    return best_row;
}

static void add_series(fw_table *table, const point *sizes, size_t count, bool names_library)
{
    fw_table_row(table, 0);
    fw_table_cell(table, sizes->series);
    const fw_case *best_on_cpu = add_best_cells(table, sizes, count, false);
    char library[FW_TARGET_NAME_SIZE] = "";
    if (best_on_cpu && names_library)
        fw_name_target(best_on_cpu, library);
    fw_table_cell(table, library);
    add_best_cells(table, sizes, count, true);
    add_crossover_cell(table, sizes, count, false);
    add_crossover_cell(table, sizes, count, true);
}

void fw_print_summary(fw_run_results *run, const fw_bench_plan *plan, const fw_target_list *targets,
                      const fw_row_span *spans)
{
    point *points = calloc(plan->tasks.count, sizeof *points);
    FW_NEED_MEMORY(points);
    const size_t count = gather_points(points, run->results.cases.items, plan, spans);
    const size_t cpu_targets = fw_cpu_target_count(targets);

    fw_table table = {0};
    const unsigned right = FW_COLUMN_OPTIONAL, left = FW_COLUMN_OPTIONAL | FW_COLUMN_LEFT;
    fw_table_column(&table, "routine", left, 0);
    fw_table_column(&table, "best on the CPU", right, 0);
    fw_table_column(&table, "at", left, 0);
    fw_table_column(&table, "with", left, 0);
    fw_table_column(&table, "best on the GPU", right, 0);
    fw_table_column(&table, "at", left, 0);
    fw_table_column(&table, "GPU wins from", left, 0);
    fw_table_column(&table, "with transfers", left, 0);
    bool has_series = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && points[end].series_start == points[first].series_start)
            end++;
        if (points[end - 1].work > points[first].work) {
            add_series(&table, &points[first], end - first, cpu_targets > 1);
            has_series = true;
        }
    }
    if (cpu_targets && fw_find_gpu(targets))
        fw_table_note(&table, "GPU wins from: of the sizes that ran on both, the smallest from "
                              "which its host time stays below the CPU's.");
    if (has_series) {
        fputc('\n', run->table);
        FW_NEED_MEMORY(fw_table_write(&table, run->table, FW_STYLE_TERMINAL));
    }
    fw_table_free(&table);
    free(points);
}
