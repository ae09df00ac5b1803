#include <stdlib.h>

#include "common/status_line.h"
#include "driver/heading.h"
#include "driver/roofline.h"
#include "program/cluster/cluster.h"
#include "program/plan/profile.h"
#include "program/table.h"
#include "program/verdict/verdict.h"
#include "results/machine/describe.h"
#include "results/write/verdict.h"

enum { MOST_FAILURES_NAMED = 10 };

typedef struct {
    fw_bench_options options;
    fw_run_results run;
    fw_target_list targets; /* a GPU is the last */
    char why_no_gpu[FW_REASON_SIZE];
    fw_bench_plan plan;
    double profiled_seconds;
    bool replays;
    bool prints_rows; /* a replay has too many */
    size_t failures;
    fw_bench_table table;
    fw_grid grid;
} program;

static void open_targets_and_plan(program *self)
{
    fw_run_options *options = &self->options.common;
    const bool sustains = options->sustain_seconds > 0;
    fw_backend *gpu = fw_open_gpu(options, self->why_no_gpu);
    const fw_default_sizes load = gpu ? FW_SIZES_GPU_LOAD : FW_SIZES_CPU_LOAD;
    fw_plan_run(&self->plan, &self->options, sustains ? load : FW_SIZES_SERIES, gpu != NULL);
    self->replays = self->plan.profile.cases.count > 0;
    self->prints_rows = !self->replays || sustains;

    /* A sustained run is about the card, at sizes that would take a CPU minutes. */
    if (!gpu || fw_asks_for_cpu(options) || (!options->gpu_backend && !sustains))
        fw_add_cpu_targets(&self->targets, options);
    if (self->replays)
        fw_add_references(&self->targets, options, &self->plan);
    if (gpu)
        fw_add_gpu_target(&self->targets, gpu, sustains);
    if (self->replays)
        fw_assign_references(&self->plan, &self->targets);
    fw_record_gpu(&self->run.results.machine, &self->targets);

    if (self->plan.tasks.count * self->targets.count > FW_MOST_CASES)
        fw_refuse("%zu cases on %zu targets are more than 100,000, the limit of one run",
                  self->plan.tasks.count, self->targets.count);
    self->profiled_seconds = fw_profile_seconds(&self->plan.profile);
    /* A program mostly calls a routine on data that it has just used. */
    if (self->replays && !self->options.cold)
        options->engine.warm = true;
}

static void print_heading(const program *self)
{
    const fw_run_results *run = &self->run;
    const fw_target *gpu = fw_find_gpu(&self->targets);
    fw_run_print(run, "lapack_bench (flopwatch) %s", FLOPWATCH_VERSION);
    fw_print_targets(run, &self->targets);
    if (!gpu && *self->why_no_gpu)
        fw_run_print(run, "GPU:     none (%s)", self->why_no_gpu);
    if (gpu && fw_power_limit_watts(gpu->sensors) > 0)
        fw_run_print(run, "Power:   limited to %.0f W", fw_power_limit_watts(gpu->sensors));
    fw_print_method(run, "");
    if (self->prints_rows)
        fputc('\n', run->table);
}

static void prepare_row(void *data, const fw_task *task, const fw_target *target,
                        fw_case_options *options)
{
    program *self = data;
    fw_grid_expect(&self->grid, task, target);
    options->time_transfers = self->table.shows_gpu_gain || task->profiled;
    if (task->profiled && options->budget_seconds == 0)
        options->budget_seconds =
            fw_replay_budget(fw_profiled_seconds(task->profiled) / self->profiled_seconds);
    fw_show_progress(&self->plan, task, target->library);
}

static void show_row(void *data, const fw_task *task, const fw_case *rows, size_t count)
{
    program *self = data;
    const fw_case *row = &rows[count - 1];
    (void)task;
    fw_clear_status();
    if (self->prints_rows)
        fw_bench_table_print(&self->table, rows, count);
    else if (row->status == FW_STATUS_FAILED && self->failures++ < MOST_FAILURES_NAMED)
        fw_run_print(&self->run, "%s on %s failed: %s", row->name, row->library, row->reason);
}

static void conclude(program *self)
{
    fw_verdict verdict;
    fw_record_init(&fw_verdict_type, &verdict);
    if (self->replays) {
        fw_project_replay(&verdict.replay, &self->grid);
    } else {
        fw_summarise_series(&verdict, &self->grid);
        fw_rank_libraries(&verdict, &self->grid);
    }
    fw_run_set_verdict(&self->run, &verdict);
    FW_NEED_MEMORY(fw_write_verdict(self->run.table, &verdict, FW_STYLE_TERMINAL));
    if (!self->prints_rows && !self->options.common.json && !self->options.common.csv)
        fw_run_print(&self->run, "--json or --csv saves all %zu rows.",
                     self->run.results.cases.count);
}

static int run_alone(program *self)
{
    fw_run_results *run = &self->run;
    fw_run_init(run, &self->options.common, "lapack_bench");
    fw_bench_plan_init(&self->plan);
    open_targets_and_plan(self);
    fw_grid_init(&self->grid, &self->plan, &self->targets, &run->results.cases);
    for (size_t i = 0; i < self->targets.count; i++)
        self->targets.items[i].measures_roofs = self->plan.profile.cases.count == 0;
    fw_run_start(run);

    print_heading(self);
    if (self->prints_rows)
        fw_bench_table_open(&self->table, run->table, &self->plan, &self->targets,
                            run->options->sustain_seconds > 0);
    const fw_sweep sweep = {
        run, &self->targets, .repeats = 1, .prepare = prepare_row, .show = show_row, .data = self};
    const bool had_time = fw_run_sweep(&sweep, &self->plan.tasks);
    if (self->prints_rows) {
        fw_bench_table_close(&self->table, &run->results.cases);
        fw_print_roofs(run);
    }
    if (!had_time)
        fw_run_print(run, "Sizes that would take too long were left out; -n runs any size.");
    conclude(self);

    const int status = fw_run_finish(run);
    fw_grid_free(&self->grid);
    fw_bench_plan_free(&self->plan);
    fw_targets_free(&self->targets);
    return status;
}

int main(int argc, char **argv)
{
    static program self; /* the thread that saves a run outlives a refusal */
    fw_name_program(argv[0]);
    fw_read_bench_options(&self.options, argc, argv);
    int status = FW_ONLY_RANK;
    if (fw_launcher_may_have_peers() && !self.options.alone)
        status = fw_check_cluster(&self.options);
    if (status == FW_ONLY_RANK)
        status = run_alone(&self);
    free(self.options.words.items);
    free(self.options.case_files.items);
    fw_run_options_free(&self.options.common);
    return status;
}
