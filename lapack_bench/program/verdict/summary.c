#include "program/verdict/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/usage.h"
#include "driver/routine_names.h"

/* One size of a series: calls that differ only in their dimensions. */
typedef struct {
    char series[FW_CALL_TEXT_SIZE];
    size_t series_start; /* the first task of the series, which orders the summary */
    size_t task;
    fw_call call;
    double work;
} point;

/* Copies either the dimensions of a case string, or all its other words but the strides. */
static void copy_words(fw_call call, bool dimensions, char text[FW_CALL_TEXT_SIZE])
{
    char name[FW_CALL_TEXT_SIZE];
    fw_case_string(call, name);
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
static size_t gather_points(point *points, const fw_bench_plan *plan)
{
    size_t count = 0;
    for (size_t i = 0; i < plan->tasks.count; i++) {
        point *next = &points[count];
        *next = (point){.task = i, .call = plan->tasks.items[i].call};
        if (!fw_call_normalise(&next->call, NULL))
            continue;
        next->work = fw_call_work(next->call);
        copy_words(next->call, false, next->series);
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

/* For free(); NULL for no point. */
static char *name_size(const point *size)
{
    if (!size)
        return NULL;
    const fw_call *call = &size->call;
    const bool is_square = (!call->m || call->m == call->n) && (!call->k || call->k == call->n);
    if (is_square && fw_routines[call->routine].family != FW_FAMILY_FFT)
        return fw_new_text("n=%s", fw_format_integer(call->n).text);
    char text[FW_CALL_TEXT_SIZE];
    copy_words(*call, true, text);
    return fw_new_text("%s", text);
}

/* The smallest size from which the GPU wins at every larger size that ran on both. */
static fw_crossover find_crossover(const fw_grid *grid, const point *sizes, size_t count,
                                   bool with_transfers)
{
    const size_t cpus = fw_cpu_target_count(grid->targets);
    const point *wins_from = NULL, *last_loss = NULL;
    for (const point *size = sizes; cpus < grid->targets->count && size < sizes + count; size++) {
        const fw_case *gpu = fw_grid_row(grid, size->task, cpus);
        if (!gpu)
            continue;
        double fastest = NAN;
        for (size_t target = 0; target < cpus; target++)
            fastest = fmin(fastest, fw_caller_seconds(fw_grid_row(grid, size->task, target)));
        const double gain =
            fastest / (fw_caller_seconds(gpu) + (with_transfers ? gpu->transfer_seconds : 0));
        if (gain <= 1) {
            last_loss = size;
            wins_from = NULL;
        } else if (gain > 1 && !wins_from) {
            wins_from = size;
        }
    }
    return (fw_crossover){name_size(last_loss), name_size(wins_from)};
}

static void find_best_rate(fw_best_rate *best, const fw_grid *grid, const point *sizes,
                           size_t count, bool on_gpu)
{
    const bool in_bytes = !fw_family_is_dense(fw_routines[sizes->call.routine].family);
    double *best_rate = in_bytes ? &best->gbytes_per_second : &best->gflops;
    const point *best_size = NULL;
    const fw_case *best_row = NULL;
    for (const point *size = sizes; size < sizes + count; size++) {
        for (size_t target = 0; target < grid->targets->count; target++) {
            const fw_case *row = fw_grid_row(grid, size->task, target);
            if (!row || fw_ran_on_gpu(row) != on_gpu)
                continue;
            const double rate = in_bytes ? row->gbytes_per_second : row->gflops;
            if (rate > fmax(*best_rate, 0)) {
                *best_rate = rate;
                best_size = size;
                best_row = row;
            }
        }
    }
    if (!best_row)
        return;
    best->target = fw_name_row_target(best_row);
    best->size = name_size(best_size);
    best->nominal_flops = best_row->nominal_flops;
}

static void add_series(fw_verdict *verdict, const fw_grid *grid, const point *sizes, size_t count)
{
    fw_series_summary *series = fw_list_add(&fw_series_summary_type, &verdict->series);
    FW_NEED_MEMORY(series && fw_set_text(&series->routine, sizes->series));
    find_best_rate(&series->cpu, grid, sizes, count, false);
    find_best_rate(&series->gpu, grid, sizes, count, true);
    series->crossover = find_crossover(grid, sizes, count, false);
    series->crossover_with_transfers = find_crossover(grid, sizes, count, true);
}

void fw_summarise_series(fw_verdict *verdict, const fw_grid *grid)
{
    point *points = calloc(grid->plan->tasks.count, sizeof *points);
    FW_NEED_MEMORY(points);
    const size_t count = gather_points(points, grid->plan);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && points[end].series_start == points[first].series_start)
            end++;
        if (points[end - 1].work > points[first].work)
            add_series(verdict, grid, &points[first], end - first);
    }
    free(points);
}
