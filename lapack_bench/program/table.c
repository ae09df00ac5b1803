#include "program/table.h"

#include <math.h>
#include <string.h>

#include "driver/routine_names.h"
#include "program/verdict/grid.h"
#include "results/write/verdict.h"

static size_t wider(size_t width, const char *text)
{
    return fw_text_width(text) > width ? fw_text_width(text) : width;
}

static void lay_out(fw_case_layout *layout, const fw_bench_plan *plan,
                    const fw_target_list *targets)
{
    for (size_t i = 0; i < plan->tasks.count; i++) {
        const fw_task *task = &plan->tasks.items[i];
        const fw_family family = fw_routines[task->call.routine].family;
        char name[FW_CALL_TEXT_SIZE];
        fw_case_string(task->call, name);
        layout->case_width = wider(layout->case_width, name);
        if (family != FW_FAMILY_TRANSFER)
            layout->columns |= FW_SHOW_GFLOPS;
        if (!fw_family_is_dense(family))
            layout->columns |= FW_SHOW_GBYTES;
    }
    for (size_t i = 0; i < targets->count; i++) {
        const fw_target *target = &targets->items[i];
        layout->library_width = wider(layout->library_width, target->library);
        if (!target->info->gpu)
            layout->columns |= FW_SHOW_THREADS;
    }
    if (fw_find_gpu(targets)) {
        layout->library_width = wider(layout->library_width, "cuSOLVER");
        layout->columns |= FW_SHOW_HOST_TIME | FW_SHOW_CLOCK;
    }
}

void fw_bench_table_open(fw_bench_table *self, FILE *stream, const fw_bench_plan *plan,
                         const fw_target_list *targets, bool sustained)
{
    const size_t cpu_targets = fw_cpu_target_count(targets);
    *self =
        (fw_bench_table){.layout.columns = FW_SHOW_LIBRARY | FW_SHOW_INTERVAL | FW_SHOW_METHOD |
                                           FW_SHOW_ROOFLINE | (sustained ? FW_SHOW_SUSTAINED : 0),
                         .stream = stream,
                         .shows_cpu_gain = cpu_targets > 1,
                         .shows_gpu_gain = cpu_targets > 0 && cpu_targets < targets->count};
    lay_out(&self->layout, plan, targets);

    fw_case_columns(&self->table, &self->layout);
    if (self->shows_cpu_gain || self->shows_gpu_gain)
        fw_table_column(&self->table, "speed-up", 0, 0);
    if (self->shows_gpu_gain)
        fw_table_column(&self->table, "+transfers", 0, 0);
    fw_table_column(&self->table, "error", 0, 7);
    fw_table_column(&self->table, "status", FW_COLUMN_LEFT, 0);
    FW_NEED_MEMORY(fw_table_print_new(&self->table, self->stream));
}

static double fastest_cpu_seconds(const fw_case *rows, size_t count)
{
    double fastest = NAN;
    for (size_t i = 0; i < count; i++)
        if (!fw_ran_on_gpu(&rows[i]))
            fastest = fmin(fastest, fw_caller_seconds(&rows[i]));
    return fastest;
}

void fw_bench_table_print(fw_bench_table *self, const fw_case *rows, size_t count)
{
    const fw_case *row = &rows[count - 1];
    fw_case_row(&self->table, &self->layout, row);
    const bool on_gpu = fw_ran_on_gpu(row);
    double baseline = on_gpu ? fastest_cpu_seconds(rows, count) : fw_caller_seconds(&rows[0]);
    if (count == 1)
        baseline = NAN;
    if (self->shows_cpu_gain || self->shows_gpu_gain)
        fw_table_cell(&self->table, fw_format_gain(baseline / fw_caller_seconds(row)).text);
    if (self->shows_gpu_gain)
        fw_table_cell(
            &self->table,
            fw_format_gain(baseline / (fw_caller_seconds(row) + row->transfer_seconds)).text);
    fw_table_cell(&self->table, fw_format_scientific(row->residual, 1).text);
    fw_table_outcome(&self->table, fw_status_name(row->status), row->reason);
    FW_NEED_MEMORY(fw_table_print_new(&self->table, self->stream));
}

void fw_bench_table_close(fw_bench_table *self, const fw_case_list *rows)
{
    fw_table *table = &self->table;
    fw_case_notes(table, rows);
    if (self->layout.columns & FW_SHOW_HOST_TIME)
        fw_table_note(table, "On the GPU, time is device time in a short burst, and host time is "
                             "one call from launch to completion.");
    if (self->layout.columns & FW_SHOW_SUSTAINED)
        fw_table_note(table, "sustained: GFLOP/s over the second half of a run of calls back to "
                             "back: launch gaps count, and the caches are not flushed.");
    if (self->shows_cpu_gain)
        fw_table_note(table, "speed-up on the CPU: over the case's first row.");
    if (self->shows_gpu_gain)
        fw_table_note(table, "speed-up on the GPU: over the fastest CPU row, from host time; "
                             "+transfers adds the copies from and to pinned memory.");
    FW_NEED_MEMORY(fw_table_print_new(&self->table, self->stream));
    fw_table_free(table);
}
