#include "results/write/counts.h"

#include "results/readable_name.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNTED_NAME_WIDTH = 48 };

/* A unit that did under this part of the flops is not named. */
#define LEAST_NAMED_PART 0.01

/* A kernel, or else a region. */
typedef struct {
    const char *name;
    const fw_text_list *path;
    int64_t launches;
    double seconds;
    double declared_flops;
    const fw_counted *counted;
} counted_row;

static double seconds_to_save(const fw_counted *counted)
{
    const double seconds = counted->seconds - counted->roof_seconds;
    return seconds < 0 ? 0 : seconds;
}

/* A kernel without a roof ranks by its time, after the others. */
static int by_seconds_to_save(const void *first, const void *second)
{
    const counted_row *a = first, *b = second;
    const double one = fmax(seconds_to_save(a->counted), -1);
    const double other = fmax(seconds_to_save(b->counted), -1);
    if (one != other)
        return one < other ? 1 : -1;
    return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static void add_precision_cell(fw_table *table, const fw_counted *counted)
{
    char text[FW_UNIT_COUNT * sizeof "FP64 tensor 100.0%, "] = "";
    for (fw_unit unit = 0; unit < FW_UNIT_COUNT; unit++) {
        const double part = counted->unit_flops[unit] / counted->flops;
        const bool alone = part > 1 - LEAST_NAMED_PART;
        const size_t used = strlen(text);
        if (part >= LEAST_NAMED_PART)
            snprintf(text + used, sizeof text - used, "%s%s%s%.6s", used ? ", " : "",
                     fw_unit_name(unit), alone ? "" : " ",
                     alone ? "" : fw_format_percent(part).text);
    }
    fw_table_cell(table, *text ? text : NULL);
}

static bool add_counted_name(fw_table *table, const counted_row *row)
{
    char path[4 * COUNTED_NAME_WIDTH] = "";
    const size_t count = row->path ? row->path->count : 0, first = count > 2 ? count - 2 : 0;
    for (size_t i = first; i < count; i++)
        snprintf(path + strlen(path), sizeof path - strlen(path), "%s%.80s",
                 i > first   ? "/"
                 : first > 0 ? ".../"
                             : "",
                 row->path->items[i]);
    char *name = row->path ? NULL : fw_shorten_name(row->name, COUNTED_NAME_WIDTH);
    fw_table_cell(table, row->path ? path : name);
    free(name);
    return row->path || name;
}

/* Returns whether the count holds for all the row's launches. */
static bool add_counted_cells(fw_table *table, const counted_row *row)
{
    static const char *const bounds[] = {NULL, "memory", "arithmetic"};
    const fw_counted *counted = row->counted;
    const bool whole = counted->launches == row->launches;
    /* Rounded down, so that a part never reads as all. */
    const double part = fmin(floor(1000 * counted->seconds / row->seconds), 999) / 1000;
    fw_table_cell(table, fw_format_seconds(row->seconds).text);
    fw_table_cell(table, whole                   ? "all"
                         : counted->launches > 0 ? fw_format_percent(part).text
                                                 : "none");
    fw_table_cell(table, fw_format_scientific(whole ? counted->flops : NAN, 3).text);
    fw_table_cell(table, fw_format_scientific(row->declared_flops, 3).text);
    fw_table_cell(table, fw_format_significant(counted->gflops).text);
    fw_table_cell(table, fw_format_significant(counted->gbytes_per_second).text);
    fw_table_cell(table, fw_format_significant(counted->intensity).text);
    fw_table_cell(table, bounds[counted->bound]);
    fw_table_cell(table, fw_format_percent(counted->roof_share).text);
    fw_table_cell(table, fw_format_seconds(seconds_to_save(counted)).text);
    add_precision_cell(table, counted);
    return whole;
}

static void add_counted_columns(fw_table *table, const char *name)
{
    fw_table_column(table, name, FW_COLUMN_LEFT, 0);
    fw_table_column(table, "time", 0, 0);
    fw_table_column(table, "counted", 0, 0);
    fw_table_column(table, "flops", 0, 0);
    fw_table_column(table, "declared", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "GFLOP/s", 0, 0);
    fw_table_column(table, "GB/s", 0, 0);
    fw_table_column(table, "flops/byte", 0, 0);
    fw_table_column(table, "bound by", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "of roof", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "to save", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(table, "precision", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
}

static bool write_counted_rows(FILE *stream, counted_row *rows, size_t count, size_t top,
                               fw_style style)
{
    const bool of_kernels = !rows[0].path;
    qsort(rows, count, sizeof *rows, by_seconds_to_save);
    fw_table table = {0};
    add_counted_columns(&table, of_kernels ? "kernel" : "region");
    bool written = true, whole = true;
    double unlisted_seconds = 0;
    for (size_t i = 0; written && i < count && i < top; i++) {
        fw_table_row(&table, 0);
        written = add_counted_name(&table, &rows[i]);
        whole &= add_counted_cells(&table, &rows[i]);
    }
    for (size_t i = top; i < count; i++)
        if (!(rows[i].counted->launches > 0))
            unlisted_seconds += rows[i].seconds;
    if (count > top)
        fw_table_note(&table, "%s more are not listed.",
                      fw_format_integer((int64_t)(count - top)).text);
    if (of_kernels && unlisted_seconds > 0)
        fw_table_note(&table, "Those of them that have no count took %s.",
                      fw_format_seconds(unlisted_seconds).text);
    if (of_kernels && !whole)
        fw_table_note(&table, "counted: the part of the time that the rates are for. A count needs "
                              "three launches with the same grid, work and length, outside "
                              "graphs; on tensor cores, more.");
    fw_write_heading(stream,
                     of_kernels ? "Counted kernels, by the time that reaching the roof would save"
                                : "Counted kernels in each region",
                     style);
    written = written && fw_table_write(&table, stream, style);
    fw_table_free(&table);
    return written;
}

static bool write_counted_tables(FILE *stream, const fw_gpu_activity *gpu, size_t top,
                                 fw_style style)
{
    const fw_counted_region_list *regions = &gpu->counting.regions;
    counted_row *rows = calloc(gpu->kernels.count + regions->count, sizeof *rows);
    if (!rows)
        return false;
    for (size_t i = 0; i < gpu->kernels.count; i++) {
        const fw_gpu_kernel *kernel = &gpu->kernels.items[i];
        rows[i] = (counted_row){kernel->name,    NULL, kernel->launches,
                                kernel->seconds, NAN,  &kernel->counted};
    }
    bool written = write_counted_rows(stream, rows, gpu->kernels.count, top, style);
    for (size_t i = 0; i < regions->count; i++) {
        const fw_counted_region *region = &regions->items[i];
        rows[i] = (counted_row){NULL,
                                &region->path,
                                region->launches,
                                region->seconds,
                                region->declared_flops,
                                &region->counted};
    }
    if (written && regions->count > 0)
        written = write_counted_rows(stream, rows, regions->count, top, style);
    free(rows);
    return written;
}

bool fw_write_counts(FILE *stream, const fw_results *results, size_t top, fw_style style)
{
    const fw_gpu_activity *gpu = &results->gpu;
    const fw_counting *counting = &gpu->counting;
    const bool has_tables = gpu->kernels.count > 0 && counting->passes != FW_MISSING &&
                            (counting->passes > 0 || !counting->obstacle);
    char line[512];
    if (has_tables && !write_counted_tables(stream, gpu, top, style))
        return false;
    if ((counting->passes > 0 || counting->obstacle) && style == FW_STYLE_TERMINAL)
        putc('\n', stream);
    if (counting->passes > 0) {
        snprintf(
            line, sizeof line,
            "Counting %s launches took %s, which is in the host's times and not in the kernels'.",
            fw_format_integer(counting->passes).text, fw_format_seconds(counting->seconds).text);
        fw_write_paragraph(stream, line, style);
    }
    if (counting->obstacle) {
        snprintf(line, sizeof line, "%s flops and bytes were not counted, since %s.",
                 counting->passes > 0 ? "Some" : "The GPU's", counting->obstacle);
        fw_write_paragraph(stream, line, style);
    }
    return true;
}
