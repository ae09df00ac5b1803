#include "program/plan/plan.h"

#include <stdlib.h>

#include "common/status_line.h"
#include "driver/routine_names.h"

void fw_bench_plan_init(fw_bench_plan *plan)
{
    *plan = (fw_bench_plan){0};
    fw_results_init(&plan->profile);
}

void fw_bench_plan_free(fw_bench_plan *plan)
{
    free(plan->tasks.items);
    fw_results_free(&plan->profile);
}

void fw_plan_run(fw_bench_plan *plan, const fw_bench_options *options, fw_default_sizes defaults,
                 bool has_gpu)
{
    if (options->words.count || !options->case_files.count)
        fw_plan_routines(plan, options, defaults, has_gpu);
    for (size_t i = 0; i < options->case_files.count; i++)
        fw_plan_file(plan, options->case_files.items[i], options->coverage);
}

void fw_bench_plan_append(fw_bench_plan *plan, fw_task task)
{
    if (plan->tasks.count == FW_MOST_CASES)
        fw_refuse("more than 100,000 cases, the limit of one run");
    fw_task *added = fw_list_grow(&plan->tasks, sizeof *added);
    FW_NEED_MEMORY(added);
    *added = task;
}

void fw_show_progress(const fw_bench_plan *plan, const fw_task *task, const char *where)
{
    char name[FW_CALL_TEXT_SIZE];
    fw_case_string(task->call, name);
    fw_show_status("[%td/%zu] %s, %s", task - plan->tasks.items + 1, plan->tasks.count, name,
                   where);
}
