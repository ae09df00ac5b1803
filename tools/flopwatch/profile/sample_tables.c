#include "profile/sample_tables.h"

#include "commands.h"
#include "results/write/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FUNCTIONS_A_REGION = 3, WIDEST_NAME = 48, BAR_WIDTH = 30 };

const char *const fw_activity_titles[FW_ACTIVITY_COUNT] = {
    [FW_ACTIVITY_OWN] = "own code",
    [FW_ACTIVITY_BLAS] = "BLAS and LAPACK",
    [FW_ACTIVITY_FFT] = "FFT",
    [FW_ACTIVITY_MPI] = "MPI",
    [FW_ACTIVITY_GPU_WAIT] = "waiting for the GPU",
    [FW_ACTIVITY_OTHER] = "other libraries",
    [FW_ACTIVITY_ASLEEP] = "asleep or in I/O"};

static void finish_table(fw_table *table, const char *heading, FILE *stream, fw_style style)
{
    fw_write_heading(stream, heading, style);
    FW_NEED_MEMORY(fw_table_write(table, stream, style));
    fw_table_free(table);
}

static void add_time_columns(fw_table *table)
{
    fw_table_column(table, "time", 0, 0);
    fw_table_column(table, "share", 0, 0);
}

/* The mean over the ranks. */
static void add_time_cells(fw_table *table, double seconds, const fw_breakdown *run)
{
    fw_table_cell(table, fw_format_seconds(seconds / (double)run->ranks).text);
    fw_table_cell(table, fw_format_percent(seconds / run->seconds).text);
}

static void add_activity_row(fw_table *table, const fw_activity_record *row,
                             const fw_breakdown *run)
{
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', (size_t)lround(fmin(row->seconds / run->seconds, 1) * BAR_WIDTH));
    fw_table_row(table, 0);
    fw_table_cell(table, fw_activity_titles[row->activity]);
    add_time_cells(table, row->seconds, run);
    fw_table_cell(table, run->ranks > 1 ? fw_format_seconds(row->rank_min_seconds).text : "");
    fw_table_cell(table, run->ranks > 1 ? fw_format_seconds(row->rank_max_seconds).text : "");
    fw_table_cell(table, bar);
}

static void note_threads(fw_table *table, const fw_breakdown *run)
{
    const double ranks = (double)run->ranks;
    fw_table_note(table, "%s cores were busy on average%s; threads waited %s for a free core",
                  fw_format_fixed(run->cpu_seconds / run->seconds, 2).text,
                  run->ranks > 1 ? " in each rank" : "",
                  fw_format_seconds(run->ready_seconds / ranks).text);
    if (run->threads > run->ranks)
        fw_table_note(table, "%lld threads ran for %s on average, and the busiest for %s",
                      (long long)run->threads,
                      fw_format_seconds(run->thread_cpu_seconds / (double)run->threads).text,
                      fw_format_seconds(run->busiest_thread_seconds).text);
}

char *fw_breakdown_heading(const fw_results *results)
{
    const fw_breakdown *run = &results->breakdown;
    const fw_number time = fw_format_seconds(run->seconds / (double)run->ranks);
    if (run->ranks > 1)
        return fw_new_text("Where the %s went (mean of %lld %s)", time.text, (long long)run->ranks,
                           results->run.ranks > 1 ? "ranks" : "runs");
    if (results->run.ranks > 1 && results->run.rank != FW_MISSING)
        return fw_new_text("Where the %s went (rank %lld)", time.text,
                           (long long)results->run.rank);
    return fw_new_text("Where the %s went", time.text);
}

static bool has_samples(const fw_results *results)
{
    return results->breakdown.ranks > 0 && results->breakdown.seconds > 0;
}

void fw_write_breakdown(FILE *stream, const fw_results *results, fw_style style)
{
    const fw_breakdown *run = &results->breakdown;
    if (!has_samples(results))
        return;
    fw_table table = {0};
    fw_table_column(&table, "activity", FW_COLUMN_LEFT, 0);
    add_time_columns(&table);
    fw_table_column(&table, "least", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(&table, "most", FW_COLUMN_OPTIONAL, 0);
    if (style != FW_STYLE_HTML) /* a page draws its own bars */
        fw_table_column(&table, "", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    for (size_t i = 0; i < run->activities.count; i++)
        if (run->activities.items[i].seconds > 0)
            add_activity_row(&table, &run->activities.items[i], run);
    note_threads(&table, run);
    char *heading = fw_breakdown_heading(results);
    finish_table(&table, style == FW_STYLE_HTML ? "Activities" : heading, stream, style);
    free(heading);
}

/* C++ names can fill a screen. The results file has them whole. */
static void add_name_cell(fw_table *table, const char *name)
{
    const char *end = name;
    for (int width = 0; *end && width < WIDEST_NAME; width++)
        fw_next_character(&end);
    fw_table_cellf(table, "%.*s%s", (int)(end - name), name, *end ? "..." : "");
}

static void note_unnamed(fw_table *table, const fw_results *results)
{
    double seconds = 0;
    const char *library = NULL; /* of the heaviest */
    for (size_t i = 0; i < results->functions.count; i++) {
        const fw_function_record *function = &results->functions.items[i];
        if (!function->unnamed || !strstr(function->name, "+0x"))
            continue;
        seconds += function->seconds;
        library = library ? library : function->library;
    }
    if (library)
        fw_table_note(table, "%s of the run is in stripped code, as in %s; debug symbols name it",
                      fw_format_percent(seconds / results->breakdown.seconds).text, library);
}

static void write_heaviest(FILE *stream, const fw_results *results, size_t most, fw_style style)
{
    const fw_function_list *functions = &results->functions;
    fw_table table = {0};
    fw_table_column(&table, "procedure", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "library", FW_COLUMN_LEFT, 0);
    add_time_columns(&table);
    fw_table_column(&table, "source", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    double unshown_seconds = 0;
    for (size_t i = 0; i < functions->count; i++) {
        const fw_function_record *function = &functions->items[i];
        if (i >= most) {
            unshown_seconds += function->seconds;
            continue;
        }
        fw_table_row(&table, 0);
        add_name_cell(&table, function->name);
        fw_table_cell(&table, function->library);
        add_time_cells(&table, function->seconds, &results->breakdown);
        if (function->file && function->line != FW_MISSING)
            fw_table_cellf(&table, "%s:%lld", basename(function->file), (long long)function->line);
    }
    if (functions->count > most)
        fw_table_note(&table, "and %zu more, with %s of the run; --top shows more",
                      functions->count - most,
                      fw_format_percent(unshown_seconds / results->breakdown.seconds).text);
    note_unnamed(&table, results);
    finish_table(&table, "Procedures, outside the intercepted calls", stream, style);
}

/* A function's time in one region. */
typedef struct {
    const fw_function_record *function;
    const fw_function_region *part;
    int64_t region;
    double region_seconds;
} region_row;

typedef FW_LIST(region_row) region_rows;

static int compare_region_rows(const void *first, const void *second)
{
    const region_row *a = first, *b = second;
    if (a->region_seconds != b->region_seconds)
        return a->region_seconds > b->region_seconds ? -1 : 1;
    if (a->region != b->region)
        return a->region < b->region ? -1 : 1;
    return (a->part->seconds < b->part->seconds) - (a->part->seconds > b->part->seconds);
}

/* The heaviest region first, and in each the heaviest function. */
static region_rows sort_by_region(const fw_function_list *functions)
{
    region_rows rows = {0};
    FW_LIST(double) totals = {0};
    fw_key_index index = {0};
    for (size_t i = 0; i < functions->count; i++) {
        const fw_function_record *function = &functions->items[i];
        for (size_t j = 0; j < function->regions.count; j++) {
            const fw_function_region *part = &function->regions.items[j];
            const int64_t region =
                fw_key_row(&index, (const char *const *)part->path.items, part->path.count);
            FW_NEED_MEMORY(
                region != FW_MISSING && fw_list_grow(&rows, sizeof(region_row)) &&
                ((size_t)region < totals.count || fw_list_grow(&totals, sizeof(double))));
            rows.items[rows.count - 1] = (region_row){function, part, region, 0};
            totals.items[region] += part->seconds;
        }
    }
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i].region_seconds = totals.items[rows.items[i].region];
    if (rows.count > 0)
        qsort(rows.items, rows.count, sizeof *rows.items, compare_region_rows);
    fw_key_index_free(&index);
    free(totals.items);
    return rows;
}

static void add_path_cell(fw_table *table, const fw_text_list *path)
{
    char *text = NULL;
    for (size_t i = 0; i < path->count; i++)
        fw_append_text(&text, "/", path->items[i]);
    fw_table_cell(table, text);
    free(text);
}

static void write_by_region(FILE *stream, const fw_results *results, size_t most, fw_style style)
{
    const region_rows rows = sort_by_region(&results->functions);
    if (rows.count == 0)
        return;
    fw_table table = {0};
    fw_table_column(&table, "region", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "procedure", FW_COLUMN_LEFT, 0);
    add_time_columns(&table);
    size_t shown = 0, place = 0, unshown_regions = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const region_row *row = &rows.items[i];
        place = i > 0 && row[-1].region == row->region ? place + 1 : 0;
        unshown_regions += place == 0 && shown >= most;
        if (shown >= most || place >= FUNCTIONS_A_REGION)
            continue;
        shown++;
        fw_table_row(&table, 0);
        if (place == 0 || style == FW_STYLE_HTML) /* whose rows can be sorted */
            add_path_cell(&table, &row->part->path);
        else
            fw_table_cell(&table, "");
        add_name_cell(&table, row->function->name);
        add_time_cells(&table, row->part->seconds, &results->breakdown);
    }
    if (unshown_regions > 0)
        fw_table_note(&table, "and %zu more regions; --top shows more", unshown_regions);
    finish_table(&table, "Procedures by region", stream, style);
    free(rows.items);
}

void fw_write_functions(FILE *stream, const fw_results *results, size_t most, fw_style style)
{
    if (!has_samples(results) || results->functions.count == 0 || most == 0)
        return;
    /* A merge leaves them in any order. The copies share their texts. */
    fw_results sorted = *results;
    const size_t size = results->functions.count * sizeof(fw_function_record);
    FW_NEED_MEMORY(sorted.functions.items = malloc(size));
    memcpy(sorted.functions.items, results->functions.items, size);
    fw_sort_functions(&sorted.functions);
    write_heaviest(stream, &sorted, most, style);
    write_by_region(stream, &sorted, most, style);
    free(sorted.functions.items);
}
