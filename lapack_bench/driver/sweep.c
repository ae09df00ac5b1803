#include "driver/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/routine_names.h"
#include "flopwatch.h"

/* For all series of default sizes together, and for one of them on one target. */
#define RUN_SECONDS 55.0
#define LONGEST_SERIES_SECONDS 10.0
/* A long call is made about this often: first, for the fewest samples, and for the host's time. */
#define CALLS_OF_A_LONG_CASE 5
/* Sampling, eviction and loading kernels, which do not grow with the size. */
#define FIXED_SECONDS 0.15

/* The time left for growing sizes. The last size predicts what the next will take. */
typedef struct {
    double seconds_left;
    double work; /* of the last size; 0 before the first */
    double cost; /* the part of that size's wall time that grows with the work */
    bool ended;  /* by a size that was skipped */
} time_limit;

static time_limit share_of_the_run(const fw_run_results *run, size_t series_left)
{
    /* Most series end well short of their limit, so each may draw on three shares. */
    const double left = RUN_SECONDS - (fw_wtime() - run->start);
    const double share = fmin(3 * left / (double)series_left, left / 2);
    return (time_limit){.seconds_left = fmin(share, LONGEST_SERIES_SECONDS)};
}

static bool has_time_for(const time_limit *limit, const fw_task *task)
{
    return limit->work == 0 ||
           limit->cost * fw_call_work(task->call) / limit->work <= limit->seconds_left;
}

/* For a task that began at `start`, and has just given the last of the rows. */
static void charge(time_limit *limit, const fw_task *task, const fw_case_list *rows, double start)
{
    const fw_case *row = &rows->items[rows->count - 1];
    const double wall_seconds = fw_wtime() - start;
    /* A first call may load kernels or start threads, once. */
    const double loading = fmax(row->first_seconds - row->host_seconds, 0);
    limit->ended = row->status == FW_STATUS_SKIPPED;
    if (limit->ended)
        return;
    limit->seconds_left -= wall_seconds;
    limit->work = fw_call_work(task->call);
    limit->cost = fmax(CALLS_OF_A_LONG_CASE * row->seconds, wall_seconds - loading - FIXED_SECONDS);
}

static void add_row(const fw_sweep *sweep, const fw_task *task, const fw_target *target,
                    bool follows_a_task, time_limit *limit)
{
    fw_run_results *run = sweep->run;
    fw_case_options options = run->options->engine;
    sweep->prepare(sweep->data, task, target, &options);
    const bool sustains = target->info->gpu || !fw_find_gpu(sweep->targets);
    const double sustain_seconds = sustains ? run->options->sustain_seconds : 0;
    if (sustain_seconds > 0 && follows_a_task && target->info->gpu)
        sleep(1); /* a burst starts from rest, not from the last case's sustained run */

    fw_case record;
    fw_record_init(&fw_case_type, &record);
    fw_run_begin_row(run, task->call, target->library);
    const double start = fw_wtime();
    fw_target_run(sweep->targets, target, &task->call, &options, sustain_seconds, &record);
    fw_run_add_row(run, &record);
    charge(limit, task, &run->results.cases, start);
}

bool fw_run_sweep(const fw_sweep *sweep, const fw_task_list *tasks)
{
    const fw_target_list *targets = sweep->targets;
    const fw_case_list *rows = &sweep->run->results.cases;
    time_limit whole = {.seconds_left = sweep->time_limit};
    time_limit *series = calloc(targets->count, sizeof *series);
    FW_NEED_MEMORY(series);
    size_t series_left = 0, done = 0;
    for (size_t i = 0; i < tasks->count; i++)
        series_left += tasks->items[i].position == 1 ? targets->count : 0;

    bool had_time = true;
    for (; done < tasks->count; done++) {
        const fw_task *task = &tasks->items[done];
        if (sweep->time_limit > 0 && !has_time_for(&whole, task))
            break;
        const double start = fw_wtime();
        for (int64_t repeat = 0; repeat < sweep->repeats; repeat++) {
            for (size_t i = 0, first = rows->count; i < targets->count; i++) {
                const fw_target *target = &targets->items[i];
                if (target->is_reference && task->reference && task->reference != target)
                    continue;
                if (task->position == 1)
                    series[i] = share_of_the_run(sweep->run, series_left--);
                if (task->position && (series[i].ended || !has_time_for(&series[i], task))) {
                    had_time &= series[i].ended;
                    continue;
                }
                add_row(sweep, task, target, done > 0, &series[i]);
                sweep->show(sweep->data, task, &rows->items[first], rows->count - first);
            }
        }
        if (sweep->repeats > 1)
            fputc('\n', sweep->run->table);
        charge(&whole, task, rows, start);
    }
    free(series);
    return had_time && done == tasks->count;
}
