#include <stdlib.h>

#include "base/number.h"
#include "common/usage.h"
#include "driver/roofline.h"
#include "program/cluster/cluster.h"
#include "program/report/replay.h"
#include "program/report/summary.h"
#include "results/machine/describe.h"

typedef struct {
    fw_options options;
    fw_journal journal;
    fw_target_list targets;
    fw_plan plan;
    char why_no_gpu[FW_REASON_SIZE];
} program;

static void open_targets(program *self)
{
    const fw_options *options = &self->options;
    const fw_backend_choice chosen = options->backends;
    fw_backend *gpu = NULL;
    if (chosen.cuda || !chosen.cpu)
        gpu = fw_open_gpu(options->device, chosen.cuda, self->why_no_gpu);
    /* A sustained run is about the card, at sizes that would take a CPU minutes. */
    if (!gpu || fw_asks_for_cpu(options) || (!chosen.cuda && options->sustain_seconds == 0))
        fw_add_cpu_targets(&self->targets, options);
    if (!gpu)
        return;
    fw_add_gpu_target(&self->targets, gpu, options->sustain_seconds > 0);
    fw_record_gpu(&self->journal.results.machine, fw_backend_describe(gpu));
    self->journal.results.machine.gpus.items[0].power_limit_watts =
        fw_power_limit_watts(fw_gpu_target(&self->targets)->sensors);
}

static void make_plan(program *self)
{
    const bool has_gpu = fw_gpu_target(&self->targets) != NULL;
    const fw_default_sizes load = has_gpu ? FW_SIZES_GPU_LOAD : FW_SIZES_CPU_LOAD;
    fw_plan_run(&self->plan, &self->options,
                self->options.sustain_seconds > 0 ? load : FW_SIZES_LADDER, has_gpu);
    if (self->plan.tasks.count * self->targets.count > FW_MOST_CASES)
        fw_refuse("%zu cases on %zu targets are more than 100,000, the limit of one run",
                  self->plan.tasks.count, self->targets.count);
    /* A program mostly calls a routine on data that it has just used. */
    if (self->plan.profile.cases.count && !self->options.cold)
        self->options.engine.warm = true;
}

static void print_roofs(const fw_journal *journal, const fw_backend_info *gpu)
{
    const double watts = journal->results.machine.gpus.items[0].power_limit_watts;
    fw_journal_print(journal, "Roofs:   %s GFLOP/s in FP64, %s in FP32, %s GB/s",
                     fw_format_fixed(fw_peak_gflops(gpu, FW_PRECISION_D), 0).text,
                     fw_format_fixed(fw_peak_gflops(gpu, FW_PRECISION_S), 0).text,
                     fw_format_fixed(fw_peak_gbytes_per_second(gpu), 0).text);
    if (watts > 0)
        fw_journal_print(journal, "Power:   limited to %.0f W", watts);
}

static void print_heading(const program *self)
{
    const fw_journal *journal = &self->journal;
    const fw_target *gpu = fw_gpu_target(&self->targets);
    fw_journal_print(journal, "lapack_bench (flopwatch) %s", FLOPWATCH_VERSION);
    fw_print_targets(journal, &self->targets);
    if (gpu)
        print_roofs(journal, fw_backend_describe(gpu->backend));
    else if (*self->why_no_gpu)
        fw_journal_print(journal, "GPU:     none (%s)", self->why_no_gpu);
    fw_print_method(journal, "", &self->options.engine);
    fputc('\n', journal->table);
}

static int run_alone(program *self, int argc, char **argv)
{
    fw_journal_init(&self->journal, self->options.paths, "lapack_bench", argc, argv);
    self->journal.results.run.seed = (int64_t)self->options.engine.seed;
    fw_plan_init(&self->plan);
    open_targets(self);
    make_plan(self);
    fw_journal_open(&self->journal);

    print_heading(self);
    fw_row_span *spans = fw_sweep(&self->journal, &self->plan, &self->targets, &self->options);
    if (self->plan.profile.cases.count)
        fw_print_projections(&self->journal, &self->plan, spans);
    else
        fw_print_summary(&self->journal, &self->plan, &self->targets, spans);
    free(spans);

    const int status = fw_journal_close(&self->journal);
    fw_plan_free(&self->plan);
    fw_targets_free(&self->targets);
    return status;
}

int main(int argc, char **argv)
{
    static program self; /* the journal's thread outlives a refusal */
    fw_name_program(argv[0]);
    fw_read_options(&self.options, argc, argv);
    const bool is_a_rank = fw_launcher_ranks() > 1 && !self.options.alone;
    const int status =
        is_a_rank ? fw_check_cluster(&self.options, argc, argv) : run_alone(&self, argc, argv);
    fw_options_free(&self.options);
    return status;
}
