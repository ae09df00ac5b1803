#include "results/write/gpu.h"

#include "results/readable_name.h"
#include "results/write/counts.h"
#include "results/write/region_notes.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { KERNEL_NAME_WIDTH = FW_TABLE_WIDEST_COLUMN, REGION_PATH_WIDTH = 32, REGIONS_IN_A_CELL = 2 };

/* A sentence or a cell. What does not fit is left out. */
typedef struct {
    char text[1024];
} gpu_line;

__attribute__((format(printf, 2, 3))) static void add_to_gpu_line(gpu_line *line,
                                                                  const char *format, ...)
{
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

static void add_gpu_state(gpu_line *line, const char *label, double seconds,
                          const fw_gpu_activity *gpu)
{
    seconds = seconds < 0 ? 0 : seconds; /* a difference, rounded */
    add_to_gpu_line(line, "%s %s (%s)", label,
                    fw_format_seconds(seconds / fmax(1, (double)gpu->devices)).text,
                    fw_format_percent(seconds / gpu->observed_seconds).text);
}

static void write_gpu_states(FILE *stream, const fw_results *results, fw_style style)
{
    const fw_gpu_activity *gpu = &results->gpu;
    const double processes = fmax(1, (double)results->region_summary.processes);
    const bool incomplete = gpu->dropped_launches > 0 || gpu->untraced_launches > 0;
    gpu_line heading = {""}, line = {""};
    add_to_gpu_line(&heading, "The GPU was busy for %s%s of %s", incomplete ? "at least " : "",
                    fw_format_percent(gpu->busy_seconds / gpu->observed_seconds).text,
                    fw_format_seconds(gpu->observed_seconds / fmax(1, (double)gpu->devices)).text);
    fw_write_heading(stream, heading.text, style);
    add_gpu_state(&line, "Kernels", gpu->kernel_seconds, gpu);
    add_gpu_state(&line, ", copying", gpu->busy_seconds - gpu->kernel_seconds, gpu);
    add_gpu_state(&line, incomplete ? ", idle or unseen" : ", idle",
                  gpu->observed_seconds - gpu->busy_seconds, gpu);
    if (gpu->waiting_seconds > 0)
        add_to_gpu_line(&line, "; %s waited %s for it", processes > 1 ? "a process" : "the host",
                        fw_format_seconds(gpu->waiting_seconds / processes).text);
    add_to_gpu_line(&line, ".");
    fw_write_paragraph(stream, line.text, style);
    if (gpu->devices > 1) {
        line = (gpu_line){""};
        add_to_gpu_line(&line, "These are means over %s devices%s. Kernels and copies are summed.",
                        fw_format_integer(gpu->devices).text,
                        processes > 1 ? ", each counted for every process that used it" : "");
        fw_write_paragraph(stream, line.text, style);
    }
}

static void write_missing_launches(FILE *stream, const char *cause, int64_t count, fw_style style)
{
    gpu_line line = {""};
    add_to_gpu_line(&line, "Launches left out, %s %s.", cause, fw_format_integer(count).text);
    if (count > 0)
        fw_write_paragraph(stream, line.text, style);
}

void fw_write_gpu_summary(FILE *stream, const fw_results *results, fw_style style)
{
    const fw_gpu_activity *gpu = &results->gpu;
    const bool traced =
        gpu->observed_seconds > 0 && (gpu->devices > 0 || gpu->dropped_launches > 0);
    if (traced) {
        write_gpu_states(stream, results, style);
        write_missing_launches(stream, "since CUPTI dropped records: up to", gpu->dropped_launches,
                               style);
        write_missing_launches(
            stream, "since they ran while tracing was paused:", gpu->untraced_launches, style);
    }
    if (gpu->not_traced) {
        gpu_line line = {""};
        add_to_gpu_line(&line, "%s GPU's work was not traced, since %s.",
                        traced ? "The rest of the" : "The", gpu->not_traced);
        if (!traced && style == FW_STYLE_TERMINAL)
            putc('\n', stream);
        fw_write_paragraph(stream, line.text, style);
    }
}

/* As many of a path's last names as fit, and at least one. */
static void add_share_path(gpu_line *line, const fw_text_list *path)
{
    if (path->count == 0) {
        add_to_gpu_line(line, FW_OUTSIDE_REGIONS);
        return;
    }
    size_t first = path->count - 1, width = strlen(path->items[first]);
    while (first > 0 && (width += strlen(path->items[first - 1]) + 1) <= REGION_PATH_WIDTH)
        first--;
    for (size_t i = first; i < path->count; i++)
        add_to_gpu_line(line, "%s%.200s",
                        i > first   ? "/"
                        : first > 0 ? ".../"
                                    : "",
                        path->items[i]);
}

static void add_regions_cell(fw_table *table, const fw_results *results,
                             const fw_gpu_share_list *shares, double seconds)
{
    const bool unnamed =
        results->regions.count == 0 && shares->count == 1 && shares->items[0].path.count == 0;
    gpu_line cell = {""};
    for (size_t i = 0; !unnamed && i < shares->count && i < REGIONS_IN_A_CELL; i++) {
        add_to_gpu_line(&cell, "%s", i > 0 ? ", " : "");
        add_share_path(&cell, &shares->items[i].path);
        if (shares->count > 1)
            add_to_gpu_line(&cell, " %s",
                            fw_format_percent(shares->items[i].seconds / seconds).text);
    }
    if (shares->count > REGIONS_IN_A_CELL)
        add_to_gpu_line(&cell, ", %s more",
                        fw_format_integer((int64_t)(shares->count - REGIONS_IN_A_CELL)).text);
    fw_table_cell(table, cell.text);
}

static void add_gpu_columns(fw_table *table, const char *name, const char *count)
{
    fw_table_column(table, name, FW_COLUMN_LEFT, 0);
    fw_table_column(table, count, 0, 0);
    fw_table_column(table, "time", 0, 0);
    fw_table_column(table, "share", 0, 0);
}

static void add_gpu_row(fw_table *table, const fw_gpu_activity *gpu, const char *name,
                        int64_t count, double seconds)
{
    fw_table_row(table, 0);
    fw_table_cell(table, name);
    fw_table_count(table, count);
    fw_table_cell(table, fw_format_seconds(seconds).text);
    fw_table_cell(table, fw_format_percent(seconds / gpu->busy_seconds).text);
}

static bool finish_gpu_table(fw_table *table, FILE *stream, const char *heading, fw_style style)
{
    fw_write_heading(stream, heading, style);
    const bool written = fw_table_write(table, stream, style);
    fw_table_free(table);
    return written;
}

static bool add_gpu_kernel_row(fw_table *table, const fw_results *results,
                               const fw_gpu_kernel *kernel)
{
    char *name = fw_shorten_name(kernel->name, KERNEL_NAME_WIDTH);
    if (!name)
        return false;
    add_gpu_row(table, &results->gpu, name, kernel->launches, kernel->seconds);
    free(name);
    const double launches = kernel->launches > 0 ? (double)kernel->launches : NAN;
    fw_table_cell(table, fw_format_seconds(kernel->seconds / launches).text);
    fw_table_cell(table, fw_format_seconds(kernel->max_seconds).text);
    add_regions_cell(table, results, &kernel->regions, kernel->seconds);
    return true;
}

static void add_other_kernels_row(fw_table *table, const fw_gpu_activity *gpu, size_t first)
{
    int64_t launches = 0;
    double seconds = 0;
    for (size_t i = first; i < gpu->kernels.count; i++) {
        launches = fw_sum_of_counts(launches, gpu->kernels.items[i].launches);
        seconds += gpu->kernels.items[i].seconds;
    }
    gpu_line name = {""};
    add_to_gpu_line(&name, "(%s more)",
                    fw_format_integer((int64_t)(gpu->kernels.count - first)).text);
    add_gpu_row(table, gpu, name.text, launches, seconds);
    fw_table_note(table, "To see more, save a JSON file and run: flopwatch report --top N FILE");
}

static bool gpu_work_overlaps(const fw_gpu_activity *gpu)
{
    const double printed_step = 0.001;
    double seconds = 0;
    for (size_t i = 0; i < gpu->kernels.count; i++)
        seconds += gpu->kernels.items[i].seconds;
    for (size_t i = 0; i < gpu->copies.count; i++)
        seconds += gpu->copies.items[i].seconds;
    return seconds / gpu->busy_seconds > 1 + printed_step;
}

static bool write_gpu_kernels(FILE *stream, const fw_results *results, size_t top, fw_style style)
{
    const fw_gpu_activity *gpu = &results->gpu;
    fw_table table = {0};
    add_gpu_columns(&table, "kernel", "launches");
    fw_table_column(&table, "mean", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(&table, "longest", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(&table, "launched in", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    bool added = true;
    for (size_t i = 0; added && i < gpu->kernels.count && i < top; i++)
        added = add_gpu_kernel_row(&table, results, &gpu->kernels.items[i]);
    if (gpu->kernels.count > top)
        add_other_kernels_row(&table, gpu, top);
    if (gpu_work_overlaps(gpu))
        fw_table_note(&table, "Shares are of the GPU's busy time. Some work ran side by side, so "
                              "with the copies' they pass 100%%.");
    return finish_gpu_table(&table, stream, "GPU kernels", style) && added;
}

static bool write_gpu_copies(FILE *stream, const fw_results *results, fw_style style)
{
    const fw_gpu_copy_list *copies = &results->gpu.copies;
    fw_table table = {0};
    add_gpu_columns(&table, "direction", "copies");
    fw_table_column(&table, "bytes", 0, 0);
    fw_table_column(&table, "GB/s", 0, 0);
    fw_table_column(&table, "launched in", FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL, 0);
    bool pageable = false;
    for (const fw_gpu_copy *copy = copies->items; copy < copies->items + copies->count; copy++) {
        add_gpu_row(&table, &results->gpu, fw_gpu_copy_name(copy), copy->copies, copy->seconds);
        fw_table_cell(&table, fw_format_bytes(copy->bytes).text);
        fw_table_cell(&table, fw_format_significant(copy->gbytes_per_second).text);
        add_regions_cell(&table, results, &copy->regions, copy->seconds);
        pageable |= copy->pageable;
    }
    if (pageable)
        fw_table_note(&table,
                      "pageable: the host's memory was not pinned, which slows a large copy "
                      "and can block the host.");
    return finish_gpu_table(&table, stream, "GPU copies", style);
}

bool fw_write_gpu_work(FILE *stream, const fw_results *results, size_t top, fw_style style)
{
    return (results->gpu.kernels.count == 0 || write_gpu_kernels(stream, results, top, style)) &&
           (results->gpu.copies.count == 0 || write_gpu_copies(stream, results, style)) &&
           fw_write_counts(stream, results, top, style);
}
