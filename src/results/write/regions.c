/* The region tree, the flat view and the counters, as tables. */
#include "results/write/regions.h"

#include "results/write/region_notes.h"

#include <math.h>
#include <stdlib.h>

/* What the columns depend on. */
typedef struct {
    fw_table table;
    const fw_results *results;
    bool merged;   /* it holds several processes */
    bool threaded; /* some region ran in several threads */
    bool has_gpu;
    unsigned notes; /* that its rows need */
} region_table;

static double region_processes(const fw_region_record *region)
{
    return region->ranks > 0 ? (double)region->ranks : 1;
}

static bool region_is_threaded(const fw_region_record *region)
{
    return (double)region->threads > region_processes(region);
}

static region_table start_region_table(const fw_results *results)
{
    region_table table = {.results = results, .merged = results->region_summary.processes > 1};
    for (size_t i = 0; i < results->regions.count; i++) {
        const fw_region_record *region = &results->regions.items[i];
        table.merged |= region->ranks > 1;
        table.threaded |= region_is_threaded(region);
        table.has_gpu |= !isnan(region->gpu_seconds);
    }
    return table;
}

static bool finish_region_table(region_table *table, FILE *stream, const char *heading,
                                fw_style style)
{
    fw_write_heading(stream, heading, style);
    const bool written = fw_table_write(&table->table, stream, style);
    fw_table_free(&table->table);
    return written;
}

/* The titles end with NULL. */
static void add_region_columns(region_table *table, unsigned flags, const char *const *titles)
{
    for (; *titles; titles++)
        fw_table_column(&table->table, *titles, flags, 0);
}
#define REGION_COLUMNS(table, flags, ...)                                                          \
    add_region_columns(table, flags, (const char *const[]){__VA_ARGS__, NULL})

static void region_seconds_cell(region_table *table, double seconds)
{
    fw_table_cell(&table->table, fw_format_seconds(seconds).text);
}

static void region_share_cell(region_table *table, double seconds)
{
    const double share = seconds / table->results->region_summary.elapsed_seconds;
    fw_table_cell(&table->table, fw_format_percent(share).text);
}

static void region_rate_cell(region_table *table, const fw_region_record *region, double rate,
                             bool nominal)
{
    fw_table_cellf(&table->table, "%s%s%s", region->lower_bound && !isnan(rate) ? ">=" : "",
                   nominal && !isnan(rate) ? "~" : "", fw_format_significant(rate).text);
}

static void add_work_columns(region_table *table)
{
    REGION_COLUMNS(table, FW_COLUMN_OPTIONAL, "GPU time", "waiting", "GFLOP/s", "GB/s", "rate by");
}

static void add_work_cells(region_table *table, const fw_region_record *region)
{
    static const char *const bases[FW_RATE_WITHHELD + 1] = {
        [FW_RATE_HOST] = "host", [FW_RATE_GPU] = "GPU", [FW_RATE_MIXED] = "both"};
    region_seconds_cell(table, region->gpu_seconds / region_processes(region));
    region_seconds_cell(table, region->waiting_seconds > 0
                                   ? region->waiting_seconds / region_processes(region)
                                   : NAN);
    region_rate_cell(table, region, region->gflops, region->nominal_flops);
    region_rate_cell(table, region, region->gbytes_per_second, false);
    fw_table_cell(&table->table, table->has_gpu ? bases[region->rate_basis] : NULL);
}

static void add_tree_columns(region_table *table)
{
    REGION_COLUMNS(table, FW_COLUMN_LEFT, "region");
    if (table->merged)
        REGION_COLUMNS(table, 0, "calls", "mean/rank", "share", "self/rank", "ranks", "min/rank",
                       "max/rank", "slowest rank");
    else
        REGION_COLUMNS(table, 0, "calls", "total", "share", "self", "min call", "max call");
    REGION_COLUMNS(table, FW_COLUMN_OPTIONAL, "threads", "longest", "thread sum", "imbalance");
    add_work_columns(table);
    REGION_COLUMNS(table, FW_COLUMN_OPTIONAL | FW_COLUMN_LEFT, "notes");
}

static void add_thread_cells(region_table *table, const fw_region_record *region)
{
    const double processes = region_is_threaded(region) ? region_processes(region) : NAN;
    const double threads = (double)region->threads / processes;
    const double imbalance = region->longest_thread_seconds * threads / region->thread_seconds - 1;
    fw_table_cell(&table->table, fw_format_fixed(threads, threads == round(threads) ? 0 : 1).text);
    region_seconds_cell(table, region->longest_thread_seconds / processes);
    region_seconds_cell(table, region->thread_seconds / processes);
    fw_table_cell(&table->table, fw_format_percent(imbalance < 0 ? 0 : imbalance).text);
}

static void add_tree_row(region_table *table, const fw_region_record *region, size_t depth)
{
    fw_table_row(&table->table, depth);
    fw_table_cell(&table->table, region->path.name);
    fw_table_count(&table->table, region->calls);
    region_seconds_cell(table, region->total_seconds / region_processes(region));
    region_share_cell(table, region->total_seconds);
    region_seconds_cell(table, region->self_seconds / region_processes(region));
    if (table->merged) {
        fw_table_count(&table->table, region->ranks);
        region_seconds_cell(table, region->rank_min_seconds);
        region_seconds_cell(table, region->rank_max_seconds);
        fw_table_count(&table->table, region->slowest_rank);
    } else {
        region_seconds_cell(table, region->min_seconds);
        region_seconds_cell(table, region->max_seconds);
    }
    add_thread_cells(table, region);
    add_work_cells(table, region);
    table->notes |= fw_region_marks_cell(&table->table, region);
}

static void add_outside_row(region_table *table)
{
    const fw_region_summary *summary = &table->results->region_summary;
    if (isnan(summary->outside_seconds))
        return;
    fw_table_row(&table->table, 0);
    fw_table_cell(&table->table, FW_OUTSIDE_REGIONS);
    fw_table_cell(&table->table, "");
    region_seconds_cell(table, summary->outside_seconds / fmax(1, (double)summary->processes));
    region_share_cell(table, summary->outside_seconds);
}

static const fw_region_record *selected_region(const fw_region_selection *selection, size_t row)
{
    return &selection->regions->items[selection->visits[row].index];
}

static void add_rest_cells(region_table *table, size_t depth, size_t count, int64_t calls)
{
    fw_table_row(&table->table, depth);
    fw_table_cellf(&table->table, "(%s more)", fw_format_integer((int64_t)count).text);
    fw_table_count(&table->table, calls);
}

/* For what is left out under a region, or with FW_MISSING among the roots. */
static void add_rest_row(region_table *table, const fw_region_selection *rows, int64_t parent,
                         size_t depth)
{
    const fw_region_rest *rest =
        &rows->rests[parent == FW_MISSING ? rows->regions->count : (size_t)parent];
    if (rest->count == 0)
        return;
    const double processes = parent == FW_MISSING
                                 ? fmax(1, (double)table->results->region_summary.processes)
                                 : region_processes(&rows->regions->items[parent]);
    add_rest_cells(table, depth, rest->count, rest->calls);
    region_seconds_cell(table, rest->seconds / processes);
    region_share_cell(table, rest->seconds);
}

/* Ends a row's subtree, and those around it that the next row is outside of. */
static void add_rest_rows(region_table *table, const fw_region_selection *rows, size_t row)
{
    const size_t next_depth = row + 1 < rows->count ? rows->visits[row + 1].depth : 0;
    int64_t region = (int64_t)rows->visits[row].index;
    for (size_t depth = rows->visits[row].depth + 1; depth > next_depth; depth--) {
        add_rest_row(table, rows, region, depth);
        region = rows->regions->items[region].path.parent;
    }
    if (row + 1 == rows->count)
        add_rest_row(table, rows, FW_MISSING, 0);
}

static bool write_region_tree(FILE *stream, const fw_results *results,
                              const fw_region_selection *rows, fw_style style)
{
    region_table table = start_region_table(results);
    add_tree_columns(&table);
    for (size_t i = 0; i < rows->count; i++) {
        add_tree_row(&table, selected_region(rows, i), rows->visits[i].depth);
        if (rows->left_out > 0)
            add_rest_rows(&table, rows, i);
    }
    add_outside_row(&table);
    if (rows->left_out > 0)
        fw_table_note(&table.table, "The %s lightest regions are summed. " FW_HOW_TO_SEE_MORE,
                      fw_format_integer((int64_t)rows->left_out).text);
    fw_add_region_notes(&table.table, results,
                        table.notes | (table.merged ? FW_NOTE_MERGED : 0) |
                            (table.threaded ? FW_NOTE_THREADED : 0));
    return finish_region_table(
        &table, stream, style == FW_STYLE_HTML ? "Regions" : fw_regions_heading(results).text,
        style);
}

static void add_flat_row(region_table *table, const fw_region_record *region)
{
    fw_table_row(&table->table, 0);
    fw_table_cell(&table->table, region->path.name);
    fw_table_count(&table->table, region->calls);
    region_seconds_cell(table, region->total_seconds / region_processes(region));
    region_seconds_cell(table, region->self_seconds / region_processes(region));
    region_share_cell(table, region->self_seconds);
    add_work_cells(table, region);
}

/* Only self times add up, since one name's total may hold another's. */
static void add_flat_rest_row(region_table *table, const fw_region_selection *rows, size_t first)
{
    int64_t calls = 0;
    double seconds = 0;
    for (size_t i = first; i < rows->count; i++) {
        calls = fw_sum_of_counts(calls, selected_region(rows, i)->calls);
        seconds = fw_sum_of_known(seconds, selected_region(rows, i)->self_seconds);
    }
    add_rest_cells(table, 0, rows->count - first, calls);
    fw_table_cell(&table->table, "");
    region_seconds_cell(table, seconds / fmax(1, (double)table->results->region_summary.processes));
    region_share_cell(table, seconds);
}

static bool write_flat_regions(FILE *stream, const fw_results *results, fw_region_view view,
                               fw_style style)
{
    fw_region_list flat = {0};
    fw_region_selection rows = {0};
    const size_t top = view.top ? view.top : SIZE_MAX;
    view.top = 0;
    view.order = view.order ? view.order : fw_most_self_time_first;
    bool written =
        fw_regions_by_name(&results->regions, &flat) && fw_select_regions(&rows, &flat, &view);
    if (written) {
        region_table table = start_region_table(results);
        REGION_COLUMNS(&table, FW_COLUMN_LEFT, "name");
        REGION_COLUMNS(&table, 0, "calls", table.merged ? "mean/rank" : "total",
                       table.merged ? "self/rank" : "self", "self share");
        add_work_columns(&table);
        for (size_t i = 0; i < rows.count && i < top; i++)
            add_flat_row(&table, selected_region(&rows, i));
        if (rows.count > top)
            add_flat_rest_row(&table, &rows, top);
        written = finish_region_table(&table, stream, "By name", style);
    }
    free(rows.visits);
    fw_list_free(&fw_region_record_type, &flat);
    return written;
}

/* `room` is the number of rows that the table may still take. */
static void add_counter_rows(fw_table *table, const char *region, const fw_counter_list *counters,
                             int64_t calls, size_t *room)
{
    for (size_t i = 0; i<counters->count && * room> 0; i++, --*room) {
        const double value = counters->items[i].value;
        fw_table_row(table, 0);
        fw_table_cell(table, region);
        fw_table_cell(table, counters->items[i].name);
        fw_table_cell(table, value == round(value) ? fw_format_fixed(value, 0).text
                                                   : fw_format_significant(value).text);
        fw_table_cell(table, fw_format_significant(calls > 0 ? value / (double)calls : NAN).text);
    }
}

static bool write_region_counters(FILE *stream, const fw_results *results,
                                  const fw_region_selection *rows, size_t top, fw_style style)
{
    size_t room = top ? top : SIZE_MAX;
    region_table table = {0};
    REGION_COLUMNS(&table, FW_COLUMN_LEFT, "region", "counter");
    REGION_COLUMNS(&table, 0, "sum", "per call");
    size_t counters = results->region_summary.counters.count;
    for (size_t i = 0; i < rows->count; i++) {
        const fw_region_record *region = selected_region(rows, i);
        add_counter_rows(&table.table, region->path.name, &region->counters, region->calls, &room);
        counters += region->counters.count;
    }
    add_counter_rows(&table.table, FW_OUTSIDE_REGIONS, &results->region_summary.counters, 0, &room);
    if (top && counters > top)
        fw_table_note(&table.table, "and %s more. " FW_HOW_TO_SEE_MORE,
                      fw_format_integer((int64_t)(counters - top)).text);
    if (counters > 0)
        return finish_region_table(&table, stream, "Counters", style);
    fw_table_free(&table.table);
    return true;
}

static int by_most_total_time(const fw_region_record *first, const fw_region_record *second)
{
    const double own = fmax(0, first->total_seconds), other = fmax(0, second->total_seconds);
    return (own < other) - (own > other);
}

bool fw_write_regions(FILE *stream, const fw_results *results, const fw_region_view *view,
                      fw_style style)
{
    const fw_region_view shown = view ? *view : (fw_region_view){0};
    fw_region_view tree = shown;
    if (style == FW_STYLE_HTML && !tree.order) /* a page shows only its first rows at once */
        tree.order = by_most_total_time;
    fw_region_selection rows;
    const bool written =
        fw_select_regions(&rows, &results->regions, &tree) &&
        (results->regions.count == 0 || (write_region_tree(stream, results, &rows, style) &&
                                         write_flat_regions(stream, results, shown, style))) &&
        write_region_counters(stream, results, &rows, shown.top, style);
    free(rows.visits);
    free(rows.rests);
    return written;
}
