#include "program/plan/plan.h"

#include <stdlib.h>

#include "common/usage.h"

void fw_plan_init(fw_plan *plan)
{
    *plan = (fw_plan){0};
    fw_results_init(&plan->profile);
}

void fw_plan_free(fw_plan *plan)
{
    free(plan->tasks.items);
    fw_results_free(&plan->profile);
}

void fw_plan_run(fw_plan *plan, const fw_options *options, fw_default_sizes defaults, bool has_gpu)
{
    if (options->words.count || !options->case_files.count)
        fw_plan_routines(plan, options, defaults, has_gpu);
    for (size_t i = 0; i < options->case_files.count; i++)
        fw_plan_file(plan, options->case_files.items[i], options->coverage);
}

void fw_plan_append(fw_plan *plan, fw_task task)
{
    if (plan->tasks.count == FW_MOST_CASES)
        fw_refuse("more than 100,000 cases, the limit of one run");
    fw_task *added = fw_list_grow(&plan->tasks, sizeof *added);
    FW_NEED_MEMORY(added);
    *added = task;
}

void fw_task_name(const fw_task *task, char name[FW_CALL_TEXT_SIZE])
{
    fw_call call = task->call;
    fw_call_normalise(&call, NULL);
    fw_call_format(&call, name);
}
