#include "program/cluster/cluster.h"

#include <math.h>
#include <stdlib.h>

#include "common/status_line.h"
#include "driver/heading.h"
#include "driver/routine_names.h"
#include "program/cluster/peers.h"
#include "program/cluster/ranks.h"
#include "program/cluster/table.h"
#include "program/plan/plan.h"
#include "results/machine/describe.h"

/* A passing disturbance must not condemn a rank, so a case in which one lags is run again. */
enum { MOST_ROUNDS = 3 };

typedef struct {
    const fw_bench_options *options;
    fw_ranks ranks;
    fw_run_results run; /* rank 0's */
    fw_results own;     /* this rank's machine, and its best row of the current case */
    fw_text_list cards; /* on rank 0, the UUID of each rank's GPU, or "" */
    fw_bench_plan plan;
    fw_target_list targets;
    const fw_backend_type *gpu_backend;
    bool checks_gpus;
    char why_no_gpu[FW_REASON_SIZE]; /* of a rank that lacks the GPU that it should have */
    int turn, turns;                 /* ranks that share a card use it one after another */
} cluster;

/* A rank whose card is missing or broken stays in the job, to be named in the table. */
static void open_targets(cluster *self)
{
    const fw_run_options *options = &self->options->common;
    int cards;
    self->gpu_backend = fw_choose_gpu_backend(options, &cards, self->why_no_gpu);
    self->checks_gpus = fw_ranks_max(cards) > 0;
    if (!self->checks_gpus && (options->gpu_backend || options->device != FW_MISSING))
        fw_refuse("no rank has a GPU: %s", self->why_no_gpu);
    if (!self->checks_gpus || fw_asks_for_cpu(options))
        fw_add_cpu_targets(&self->targets, options);
    /* A BLAS takes every processor that it may use, so ranks that the launcher bound to the same
     * ones would time their struggle for them. */
    const int64_t share = self->own.machine.cpu_threads / fw_ranks_on_own_processors();
    for (size_t i = 0; i < self->targets.count && !options->threads.count; i++) {
        fw_backend *library = self->targets.items[i].backend;
        if (fw_backend_describe(library)->threads > share)
            fw_backend_set_threads(library, share > 1 ? (int)share : 1);
    }
    if (!self->checks_gpus)
        return;

    const int64_t device =
        options->device == FW_MISSING && cards ? self->ranks.local_rank % cards : options->device;
    fw_backend *gpu = cards ? self->gpu_backend->open_gpu((int)device, self->why_no_gpu) : NULL;
    if (gpu)
        fw_add_gpu_target(&self->targets, gpu, true);
    fw_record_gpu(&self->own.machine, &self->targets);
    const int turn = fw_ranks_turn(gpu ? fw_backend_describe(gpu)->uuid : "");
    self->turn = gpu ? turn : 0;
    self->turns = (int)fw_ranks_max(self->turn) + 1;
}

static void refuse_unless_equal(size_t count, const char *what)
{
    if (fw_ranks_max((int64_t)count) != -fw_ranks_max(-(int64_t)count))
        fw_refuse("the ranks differ in their number of %s", what);
}

static void make_plan(cluster *self)
{
    for (size_t i = 0; i < self->options->case_files.count; i++)
        if (fw_same_text(self->options->case_files.items[i], "-"))
            fw_refuse("--cases -: only rank 0 has stdin; give a file that every rank can read");
    fw_plan_run(&self->plan, self->options,
                self->checks_gpus ? FW_SIZES_GPU_LOAD : FW_SIZES_CPU_LOAD, self->checks_gpus);
    if (self->plan.profile.cases.count)
        fw_refuse("a profile is replayed by one process, not under mpirun");
    refuse_unless_equal(self->plan.tasks.count, "cases");
    refuse_unless_equal(fw_cpu_target_count(&self->targets), "libraries and thread counts");
    if (self->plan.tasks.count * (fw_cpu_target_count(&self->targets) + self->checks_gpus) *
            self->ranks.count >
        FW_MOST_CASES)
        fw_refuse("the cases of all ranks are more than 100,000, the limit of one run");
}

static void measure(const cluster *self, const fw_task *task, const fw_target *target, fw_case *row)
{
    if (!target) {
        char name[FW_CALL_TEXT_SIZE], reason[FW_REASON_SIZE + 16];
        fw_case_string(task->call, name);
        snprintf(reason, sizeof reason, "no GPU: %s", self->why_no_gpu);
        FW_NEED_MEMORY(
            fw_set_text(&row->name, name) &&
            fw_set_text(&row->backend, self->gpu_backend ? self->gpu_backend->name : NULL) &&
            fw_case_set_status(row, FW_STATUS_FAILED, reason));
        return;
    }
    const bool sustains = target->info->gpu || !self->checks_gpus;
    fw_target_run(&self->targets, target, &task->call, &self->options->common.engine,
                  sustains ? self->options->common.sustain_seconds : 0, row);
    if (!target->info->gpu)
        FW_NEED_MEMORY(fw_set_text(&row->device, self->own.machine.cpu));
}

/* All ranks start together, as in a real job, where they share power, cooling and memory. A rank
 * keeps its fastest round, but never forgets a failure. */
static void run_round(cluster *self, const fw_task *task, const fw_target *target, int round)
{
    const int turns = !target || target->info->gpu ? self->turns : 1;
    fw_case *best = &self->own.cases.items[0], row;
    fw_record_init(&fw_case_type, &row);
    for (int turn = 0; turn < turns; turn++) {
        if (turns == 1 || turn == self->turn)
            measure(self, task, target, &row);
        fw_ranks_max(0);
    }
    row.rank = self->ranks.rank;
    FW_NEED_MEMORY(fw_set_text(&row.host, self->own.machine.host));
    if (round == 0 || row.status == FW_STATUS_FAILED ||
        fw_judged_seconds(&row) < fw_judged_seconds(best))
        FW_NEED_MEMORY(fw_record_copy(&fw_case_type, best, &row));
    fw_record_free(&fw_case_type, &row);
}

/* On rank 0: judges the round, and moves its rows to the run unless another is to follow. */
static bool settle_round(cluster *self, fw_results *all, bool is_last)
{
    const size_t count = self->ranks.count;
    fw_case *rows = calloc(count, sizeof *rows);
    fw_rank_outcome *outcomes = calloc(count, sizeof *outcomes);
    FW_NEED_MEMORY(rows && outcomes);
    for (size_t rank = 0; rank < count; rank++) {
        rows[rank] = all[rank].cases.items[0];
        if (!fw_same_text(rows[rank].name, rows[0].name))
            fw_refuse("rank %zu has the case '%s' where rank 0 has '%s'", rank, rows[rank].name,
                      rows[0].name);
    }
    const bool settled =
        fw_judge_peers(rows, count, self->options->slow_fraction, outcomes) == 0 || is_last;
    for (size_t rank = 0; rank < count; rank++) {
        if (settled)
            fw_run_add_row(&self->run, &all[rank].cases.items[0]);
        fw_results_free(&all[rank]);
    }
    free(outcomes);
    free(rows);
    free(all);
    return settled;
}

static void run_case(cluster *self, const fw_task *task, const fw_target *target)
{
    for (int round = 0, settled = 0; !settled; round++) {
        if (self->ranks.rank == 0)
            fw_show_progress(&self->plan, task, round ? "again" : "on every rank");
        run_round(self, task, target, round);
        fw_results *all = fw_ranks_gather(&self->own);
        settled = (int)fw_ranks_max(all && settle_round(self, all, round == MOST_ROUNDS - 1));
    }
}

/* An index may not find a card: under Slurm, each rank sees its own as GPU 0. */
static void gather_cards(cluster *self)
{
    fw_results *all = fw_ranks_gather(&self->own);
    for (int rank = 0; all && rank < self->ranks.count; rank++) {
        const fw_machine *machine = &all[rank].machine;
        FW_NEED_MEMORY(
            fw_texts_add(&self->cards, machine->gpus.count ? machine->gpus.items[0].uuid : ""));
        fw_results_free(&all[rank]);
    }
    free(all);
}

static void start_run(cluster *self)
{
    fw_run_results *run = &self->run;
    fw_run_init(run, &self->options->common, "lapack_bench");
    run->results.run.rank = FW_MISSING;
    run->results.run.ranks = self->ranks.count;
    fw_record_gpu(&run->results.machine, &self->targets);
    fw_run_start(run);

    fw_run_print(run,
                 "lapack_bench (flopwatch) %s: a check of %d ranks. Rank 0 has:", FLOPWATCH_VERSION,
                 self->ranks.count);
    fw_print_targets(run, &self->targets);
    fw_print_method(run, "");
    if (self->turns > 1)
        fw_run_print(run, "Up to %d ranks share a GPU, and take turns on it.", self->turns);
    fputc('\n', run->table);
}

int fw_check_cluster(const fw_bench_options *options)
{
    /* Asked first, since MPI_Init adds variables of its own. */
    const bool may_be_alone = fw_launcher_ranks() == FW_MISSING && fw_launcher_rank() == 0;
    static cluster self; /* the thread that saves a run outlives a refusal */
    self = (cluster){.options = options, .ranks = fw_ranks_join(), .turns = 1};
    if (self.ranks.count == 1 && may_be_alone) {
        fw_ranks_leave();
        return FW_ONLY_RANK;
    }
    if (self.ranks.count == 1)
        fw_refuse("the launcher started several ranks, but MPI sees one: use the launcher of the "
                  "MPI that this program was built with, or --alone");
    fw_results_init(&self.own);
    fw_describe_machine(&self.own.machine);
    static char name[128]; /* it starts every message, to say which host lacks a file or library */
    const char *host = self.own.machine.host;
    snprintf(name, sizeof name, "lapack_bench, rank %d on %s", self.ranks.rank, host ? host : "?");
    fw_name_program(name);
    fw_bench_plan_init(&self.plan);
    open_targets(&self);
    gather_cards(&self);
    FW_NEED_MEMORY(fw_list_add(&fw_case_type, &self.own.cases));
    make_plan(&self);
    if (self.ranks.rank == 0)
        start_run(&self);
    fw_ranks_max(0);

    for (size_t index = 0; index < self.plan.tasks.count; index++) {
        const fw_task *task = &self.plan.tasks.items[index];
        for (size_t i = 0; i < fw_cpu_target_count(&self.targets); i++)
            run_case(&self, task, &self.targets.items[i]);
        if (self.checks_gpus)
            run_case(&self, task, fw_find_gpu(&self.targets));
    }
    int status = FW_EXIT_FINE;
    if (self.ranks.rank == 0) {
        fw_clear_status();
        const int outcome = fw_print_cluster_table(&self.run, &self.cards, options->slow_fraction);
        status = fw_run_finish(&self.run);
        status = status == FW_EXIT_FINE ? outcome : status;
    }
    fw_bench_plan_free(&self.plan);
    fw_targets_free(&self.targets);
    fw_results_free(&self.own);
    fw_texts_free(&self.cards);
    fw_ranks_leave();
    return status;
}
