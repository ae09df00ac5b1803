#include "results/write/kernels.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static size_t shared_path_length(const fw_text_list *first, const fw_text_list *second)
{
    size_t length = 0;
    while (length < first->count && length < second->count &&
           fw_same_text(first->items[length], second->items[length]))
        length++;
    return length;
}

/* By region, and within one as in the list. */
static int compare_kernel_places(const void *first_item, const void *second_item)
{
    const fw_kernel_record *first = *(const fw_kernel_record *const *)first_item;
    const fw_kernel_record *second = *(const fw_kernel_record *const *)second_item;
    const size_t shared = shared_path_length(&first->path, &second->path);
    const int order =
        fw_compare_texts(shared < first->path.count ? first->path.items[shared] : NULL,
                         shared < second->path.count ? second->path.items[shared] : NULL);
    return order ? order : (first > second) - (first < second);
}

static int by_most_warp_time(const void *first_item, const void *second_item)
{
    const fw_kernel_record *first = *(const fw_kernel_record *const *)first_item;
    const fw_kernel_record *second = *(const fw_kernel_record *const *)second_item;
    const double own = fmax(0, first->warps.total_seconds);
    const double other = fmax(0, second->warps.total_seconds);
    return own != other ? (own < other ? 1 : -1) : (first > second) - (first < second);
}

/* The numbers of one row, of which each kind has only some. */
typedef struct {
    const char *launches;
    const fw_warp_times *times;
    double share;
    const fw_lanes_record *lanes;
    const char *value;
} kernel_table_row;

static void add_kernel_columns(fw_table *table)
{
    static const char *const numbers[] = {"launches", "warp visits", "total", "+/-",   "mean",
                                          "min",      "max",         "share", "lanes", "value"};
    fw_table_column(table, "name", FW_COLUMN_LEFT, 0);
    fw_table_column(table, "kind", FW_COLUMN_LEFT, 0);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        fw_table_column(table, numbers[i], FW_COLUMN_OPTIONAL, 0);
}

static void add_kernel_time_cells(fw_table *table, const kernel_table_row *row)
{
    const fw_warp_times none = {0}, *times = row->times ? row->times : &none;
    const double error = times->error_seconds / times->total_seconds;
    fw_table_cell(table, row->times ? fw_format_seconds(times->total_seconds).text : "");
    fw_table_cell(table, times->error_seconds > 0 ? fw_format_percent(error).text : "");
    const double seconds[] = {times->total_seconds / (double)times->count, times->min_seconds,
                              times->max_seconds};
    for (size_t i = 0; i < sizeof seconds / sizeof seconds[0]; i++)
        fw_table_cell(table, row->times ? fw_format_seconds(seconds[i]).text : "");
    fw_table_cell(table, row->times && !row->launches ? fw_format_percent(row->share).text : "");
}

static void add_kernel_table_row(fw_table *table, size_t depth, const char *name, const char *kind,
                                 kernel_table_row row)
{
    fw_table_row(table, depth);
    fw_table_cell(table, name);
    fw_table_cell(table, kind);
    fw_table_cell(table, row.launches ? row.launches : "");
    if (row.times || row.lanes)
        fw_table_count(table, row.times ? row.times->count : row.lanes->count);
    else
        fw_table_cell(table, "");
    add_kernel_time_cells(table, &row);
    fw_table_cell(table, row.lanes ? fw_format_percent(row.lanes->utilisation).text : "");
    fw_table_cell(table, row.value ? row.value : "");
}

static void add_kernel_rows(fw_table *table, const fw_kernel_record *kernel)
{
    const size_t depth = kernel->path.count;
    add_kernel_table_row(table, depth, kernel->name, "kernel",
                         (kernel_table_row){.launches = fw_format_integer(kernel->launches).text,
                                            .times = &kernel->warps});
    for (size_t i = 0; i < kernel->phases.count; i++) {
        const fw_phase_record *phase = &kernel->phases.items[i];
        add_kernel_table_row(table, depth + 1, phase->name, "phase",
                             (kernel_table_row){.times = &phase->times, .share = phase->share});
    }
    for (size_t i = 0; i < kernel->lanes.count; i++) {
        const fw_lanes_record *lanes = &kernel->lanes.items[i];
        add_kernel_table_row(table, depth + 1, lanes->name, "lanes",
                             (kernel_table_row){.lanes = lanes});
    }
    for (size_t i = 0; i < kernel->counters.count; i++) {
        const fw_kernel_counter_record *counter = &kernel->counters.items[i];
        add_kernel_table_row(table, depth + 1, counter->name, "counter",
                             (kernel_table_row){.value = fw_format_integer(counter->value).text});
    }
}

static void add_kernel_notes(fw_table *table, const fw_kernel_record *kernel)
{
    for (size_t i = 0; i < kernel->phases.count; i++)
        if (kernel->phases.items[i].early_exits)
            fw_table_note(table,
                          "%s: part of a warp jumped out of \"%s\" %" PRId64
                          " times. Only lanes that reached its end are timed.",
                          kernel->name, kernel->phases.items[i].name,
                          kernel->phases.items[i].early_exits);
    if (kernel->untimed_warps)
        fw_table_note(table,
                      "%s: a sample stands for %" PRId64
                      " short warps. +/- is its error in the total, at 95%% confidence.",
                      kernel->name, kernel->untimed_warps);
    if (kernel->dropped_names)
        fw_table_note(table, "%s: %" PRId64 " more names did not fit, and are left out.",
                      kernel->name, kernel->dropped_names);
    if (kernel->dropped_blocks)
        fw_table_note(table,
                      "%s: the timeline was full, and lacks %" PRId64 " of %" PRId64 " blocks.",
                      kernel->name, kernel->dropped_blocks, kernel->timeline_blocks);
    if (kernel->incomplete)
        fw_table_note(table, "%s: incomplete. Some results could not be kept or read back.",
                      kernel->name);
}

static void fill_kernel_table(fw_table *table, const fw_kernel_record *const *kernels, size_t count)
{
    add_kernel_columns(table);
    for (size_t i = 0; i < count; i++) {
        const fw_text_list *path = &kernels[i]->path;
        for (size_t depth = i ? shared_path_length(path, &kernels[i - 1]->path) : 0;
             depth < path->count; depth++)
            add_kernel_table_row(table, depth, path->items[depth], "region", (kernel_table_row){0});
        add_kernel_rows(table, kernels[i]);
    }
    fw_table_note(table, "Times are those of warps, which run side by side.");
    for (size_t i = 0; i < count; i++)
        add_kernel_notes(table, kernels[i]);
}

bool fw_write_kernels(FILE *stream, const fw_results *results, size_t top, fw_style style)
{
    const size_t count = results->kernels.count;
    if (count == 0)
        return true;
    typedef const fw_kernel_record *kernel_pointer;
    kernel_pointer *sorted = calloc(count, sizeof(kernel_pointer));
    if (!sorted)
        return false;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &results->kernels.items[i];
    const size_t shown = top > 0 && top < count ? top : count;
    qsort((void *)sorted, count, sizeof(kernel_pointer), by_most_warp_time);
    qsort((void *)sorted, shown, sizeof(kernel_pointer), compare_kernel_places);

    fw_table table = {0};
    fill_kernel_table(&table, sorted, shown);
    double rest_seconds = 0;
    for (size_t i = shown; i < count; i++)
        rest_seconds += fmax(0, sorted[i]->warps.total_seconds);
    if (shown < count)
        fw_table_note(&table, "and %s more kernels, with %s in all. " FW_HOW_TO_SEE_MORE,
                      fw_format_integer((int64_t)(count - shown)).text,
                      fw_format_seconds(rest_seconds).text);
    fw_write_heading(stream, "Inside kernels", style);
    const bool written = fw_table_write(&table, stream, style);
    fw_table_free(&table);
    free((void *)sorted);
    return written;
}
