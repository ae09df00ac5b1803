/* The loop over sizes: every task on every target, within the time that there is. */
#ifndef FW_DRIVER_SWEEP_H
#define FW_DRIVER_SWEEP_H

#include "driver/run_results.h"
#include "driver/targets.h"

typedef struct {
    fw_call call;
    /* Its place, from 1, in a series of default sizes, which ends on a target where it gets too
     * slow. 0 for a size that the user gave. */
    int position;
    const fw_case *profiled;    /* the row of the profile that it replays, or NULL */
    const fw_target *reference; /* the target that has that row's library, or NULL */
} fw_task;

typedef FW_LIST(fw_task) fw_task_list;

typedef struct {
    fw_run_results *run;
    const fw_target_list *targets;
    int64_t repeats;   /* of each task */
    double time_limit; /* seconds for all the tasks; 0 for none */

    /* Before each row; it may change the options. */
    void (*prepare)(void *data, const fw_task *task, const fw_target *target,
                    fw_case_options *options);
    /* After each row, with the `count` rows that this repeat of the task has so far. */
    void (*show)(void *data, const fw_task *task, const fw_case *rows, size_t count);
    void *data;
} fw_sweep;

/* Adds the rows to the run. False if a size was left out for lack of time. */
bool fw_run_sweep(const fw_sweep *sweep, const fw_task_list *tasks);

#endif
