#include "program/sweep.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/usage.h"
#include "driver/routine_names.h"
#include "driver/time_limit.h"
#include "flopwatch.h"
#include "program/progress.h"
#include "program/report/replay.h"
#include "program/report/table.h"

typedef struct {
    fw_journal *journal;
    const fw_plan *plan;
    const fw_target_list *targets;
    const fw_options *options;
    fw_bench_table table;
    fw_climb *climbs; /* one for each target */
    size_t climbs_left;
    bool cut_short; /* a ladder ended for lack of time */
    double profiled_seconds;
} sweep;

static bool may_run(sweep *self, const fw_task *task, fw_climb *climb)
{
    if (task->rung == 1)
        *climb = fw_climb_start(fw_wtime() - self->journal->start, self->climbs_left--);
    if (task->rung == 0 || fw_climb_goes_on(climb, fw_call_work(task->call)))
        return true;
    self->cut_short |= !climb->ended;
    return false;
}

static fw_case_options engine_options(const sweep *self, const fw_task *task)
{
    fw_case_options options = self->options->engine;
    options.time_transfers = self->table.shows_gpu_gain || task->profiled;
    if (task->profiled && options.budget_seconds == 0)
        options.budget_seconds =
            fw_replay_budget(fw_profiled_seconds(task->profiled) / self->profiled_seconds);
    return options;
}

static void run_on_target(sweep *self, size_t index, const fw_target *target, fw_climb *climb)
{
    const fw_task *task = &self->plan->tasks.items[index];
    const fw_case_options options = engine_options(self, task);
    const bool sustains = fw_target_is_gpu(target) || !fw_gpu_target(self->targets);
    const double sustain_seconds = sustains ? self->options->sustain_seconds : 0;
    fw_show_progress(self->plan, index, target->library);
    if (sustain_seconds > 0 && index > 0 && fw_target_is_gpu(target))
        sleep(1); /* a burst starts from rest, not from the last case's sustained run */

    fw_case record;
    fw_record_init(&fw_case_type, &record);
    fw_journal_begin(self->journal, task->call, target->library);
    const double start = fw_wtime();
    fw_target_run(target, &task->call, &options, sustain_seconds, &record);
    if (task->rung)
        fw_climb_step(climb, fw_call_work(task->call), &record, fw_wtime() - start);
    fw_journal_add(self->journal, &record);
    fw_clear_status();
}

static fw_row_span run_task(sweep *self, size_t index)
{
    const fw_case_list *rows = &self->journal->results.cases;
    fw_row_span span = {.first = rows->count};
    for (size_t i = 0; i < self->targets->count; i++) {
        if (!may_run(self, &self->plan->tasks.items[index], &self->climbs[i]))
            continue;
        run_on_target(self, index, &self->targets->items[i], &self->climbs[i]);
        fw_bench_table_print(&self->table, &self->plan->tasks.items[index],
                             &rows->items[span.first], ++span.count);
    }
    return span;
}

fw_row_span *fw_sweep(fw_journal *journal, const fw_plan *plan, const fw_target_list *targets,
                      const fw_options *options)
{
    sweep self = {.journal = journal,
                  .plan = plan,
                  .targets = targets,
                  .options = options,
                  .climbs = calloc(targets->count, sizeof *self.climbs),
                  .profiled_seconds = fw_profile_seconds(&plan->profile)};
    fw_row_span *spans = calloc(plan->tasks.count, sizeof *spans);
    FW_NEED_MEMORY(spans && self.climbs);
    for (size_t i = 0; i < plan->tasks.count; i++)
        self.climbs_left += plan->tasks.items[i].rung == 1 ? targets->count : 0;

    fw_bench_table_open(&self.table, journal->table, plan, targets, options->sustain_seconds > 0);
    for (size_t i = 0; i < plan->tasks.count; i++)
        spans[i] = run_task(&self, i);
    fw_bench_table_close(&self.table, &journal->results.cases);
    if (self.cut_short)
        fw_journal_print(journal,
                         "Sizes that would take too long were left out; -n runs any size.");
    free(self.climbs);
    return spans;
}
