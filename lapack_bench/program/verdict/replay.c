/* A case's time in the profile is scaled by how a target compares with the case's reference: its
 * replay on the library that was profiled. Whatever makes a replay differ from the program, such as
 * its data, then acts on both sides. */
#include "program/verdict/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "program/plan/profile.h"
#include "results/record_merge.h"

enum { HEAVIEST_REPLAYED = 10, HEAVIEST_LEFT_OUT = 5 };

typedef struct {
    const fw_case *profiled;
    const fw_case *reference; /* or NULL */
    double steady_seconds;    /* of its calls in the profile, less any start-up */
    double call_seconds;      /* of one call, for a target's to be divided by */
} replayed_task;

typedef struct {
    const fw_grid *grid;
    replayed_task *tasks;
    size_t count;
    double start_up;           /* in the profile's calls; it stays, wherever they run */
    double reference_start_up; /* in the references' */
} replay_run;

/* FFTW is no target: it comes with any library that has no FFT of its own. */
static const fw_case *find_reference(const fw_grid *grid, size_t index)
{
    const fw_task *task = &grid->plan->tasks.items[index];
    for (size_t target = 0; target < grid->targets->count; target++) {
        const fw_case *row = fw_grid_row(grid, index, target);
        if (row && (task->reference ? task->reference == &grid->targets->items[target]
                                    : fw_routines[task->call.routine].family == FW_FAMILY_FFT &&
                                          fw_same_text(row->library, task->profiled->library)))
            return row;
    }
    return NULL;
}

/* What a first call cost beyond the later ones and their scatter, as loading kernels does. */
static double start_up_of(const fw_case *row)
{
    return row ? fmax(row->first_seconds - fmax(row->host_seconds, row->high_seconds), 0) : 0;
}

static void read_tasks(replay_run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        const fw_case *profiled = run->grid->plan->tasks.items[i].profiled;
        const fw_case *reference = find_reference(run->grid, i);
        const double total = fw_profiled_seconds(profiled), calls = fw_case_timed_calls(profiled);
        const double steady = fmin(profiled->seconds * calls, total);
        /* On a GPU, both the profile's time and the reference's are the device's. */
        run->tasks[i] = (replayed_task){profiled, reference, steady,
                                        reference ? reference->seconds : steady / calls};
        run->start_up += total - steady;
        run->reference_start_up += start_up_of(reference);
    }
    /* A shape that was called once hides its start-up, which the references show only as a sum. */
    for (replayed_task *task = run->tasks; task < run->tasks + run->count; task++) {
        const double calls = fw_case_timed_calls(task->profiled);
        const double hidden = fmin(task->steady_seconds - calls * task->call_seconds,
                                   run->reference_start_up - run->start_up);
        if (hidden > 0 && calls <= fmax((double)task->profiled->first_calls, 1)) {
            task->steady_seconds -= hidden;
            run->start_up += hidden;
        }
    }
}

/* How many times as long the task takes in this row; NaN without one. */
static double time_ratio(const replayed_task *task, const fw_case *row)
{
    return row && row == task->reference ? 1 : fw_caller_seconds(row) / task->call_seconds;
}

static double relative_error(const fw_case *row)
{
    return row ? fmax((row->high_seconds - row->low_seconds) / 2 / row->seconds, 0) : 0;
}

typedef struct {
    double seconds;
    double with_transfers; /* of the calls that change sides; NaN if those are not known */
    double variance;
    double start_up;
} estimate;

static estimate staying_put(const replayed_task *task)
{
    return (estimate){task->steady_seconds, task->steady_seconds, 0, start_up_of(task->reference)};
}

static estimate estimate_task(const replay_run *run, size_t index, size_t target)
{
    const replayed_task *task = &run->tasks[index];
    const fw_case *row = fw_grid_row(run->grid, index, target);
    const double seconds = task->steady_seconds * time_ratio(task, row);
    if (!row || row == task->reference || !isfinite(seconds))
        return staying_put(task);
    double transfers = 0;
    if (fw_ran_on_gpu(row) != fw_ran_on_gpu(task->profiled)) {
        const fw_case *last = fw_grid_row(run->grid, index, run->grid->targets->count - 1);
        transfers = last ? fw_case_timed_calls(task->profiled) * last->transfer_seconds : NAN;
    }
    const double error = seconds * hypot(relative_error(row), relative_error(task->reference));
    return (estimate){seconds, seconds + transfers, error * error, start_up_of(row)};
}

static estimate estimate_fastest(const replay_run *run, size_t index)
{
    estimate fastest = staying_put(&run->tasks[index]);
    double with_transfers = fastest.with_transfers;
    for (size_t target = 0; target < run->grid->targets->count; target++) {
        if (run->grid->targets->items[target].is_reference)
            continue;
        const estimate there = estimate_task(run, index, target);
        with_transfers = fmin(with_transfers, there.with_transfers);
        if (there.seconds < fastest.seconds)
            fastest = there;
    }
    fastest.with_transfers = with_transfers;
    return fastest;
}

/* `target` is FW_MISSING for the fastest choice for each case, staying put included. */
static void add_projection(fw_replay *replay, const replay_run *run, int64_t target)
{
    const bool mixes = target == FW_MISSING;
    fw_projection *projection = fw_list_add(&fw_projection_type, &replay->projections);
    FW_NEED_MEMORY(projection);
    projection->target = mixes ? NULL : fw_name_target(&run->grid->targets->items[target]);
    estimate sum = {0};
    for (size_t i = 0; i < run->count; i++) {
        const estimate one = mixes ? estimate_fastest(run, i) : estimate_task(run, i, target);
        sum.seconds += one.seconds;
        sum.with_transfers += one.with_transfers;
        sum.variance += one.variance;
        sum.start_up += one.start_up;
        if (!mixes && !fw_grid_row(run->grid, i, target)) {
            projection->unchanged_cases++;
            projection->unchanged_seconds += fw_profiled_seconds(run->tasks[i].profiled);
        }
    }
    /* Start-up falls on whichever case comes first, so only its totals can be compared. */
    const double start_up =
        run->start_up + fmax(sum.start_up - fmax(run->start_up, run->reference_start_up), 0);
    const double most = mixes ? replay->replayed_seconds : INFINITY;
    const double rest = replay->wall_seconds - replay->replayed_seconds;
    projection->seconds = fmin(sum.seconds + start_up, most);
    projection->error_seconds = sqrt(sum.variance);
    projection->speed_up = replay->wall_seconds / (rest + projection->seconds);
    if (fw_find_gpu(run->grid->targets) && !isnan(sum.with_transfers)) {
        projection->seconds_with_transfers = fmin(sum.with_transfers + start_up, most);
        projection->speed_up_with_transfers =
            replay->wall_seconds / (rest + projection->seconds_with_transfers);
    }
}

/* Whether moving the program to the target would change anything. */
static bool is_a_choice(const replay_run *run, size_t target)
{
    if (run->grid->targets->items[target].is_reference)
        return false;
    bool is_a_reference = false;
    for (size_t i = 0; i < run->count; i++) {
        const fw_case *row = fw_grid_row(run->grid, i, target);
        if (row && row != run->tasks[i].reference)
            return true;
        is_a_reference |= row != NULL;
    }
    return !is_a_reference;
}

static void add_heaviest(fw_replay *replay, const replay_run *run, size_t index)
{
    const replayed_task *task = &run->tasks[index];
    fw_replayed_case *record = fw_list_add(&fw_replayed_case_type, &replay->heaviest);
    FW_NEED_MEMORY(record && fw_set_text(&record->name, task->profiled->name));
    record->calls = task->profiled->calls;
    record->seconds = fw_profiled_seconds(task->profiled);
    if (task->reference)
        record->reference_seconds = fw_case_timed_calls(task->profiled) * task->call_seconds;
    for (size_t target = 0; target < run->grid->targets->count; target++) {
        if (!is_a_choice(run, target))
            continue;
        fw_target_speed_up *one = fw_list_add(&fw_target_speed_up_type, &record->targets);
        FW_NEED_MEMORY(one);
        one->target = fw_name_target(&run->grid->targets->items[target]);
        one->speed_up = 1 / time_ratio(task, fw_grid_row(run->grid, index, target));
    }
}

static int by_seconds(const void *first, const void *second)
{
    const fw_replayed_case *one = first, *other = second;
    return (one->seconds < other->seconds) - (one->seconds > other->seconds);
}

/* Tasks are in the order of the profile's cases. */
static void add_left_out(fw_replay *replay, const fw_bench_plan *plan)
{
    fw_replayed_case_list *list = &replay->left_out;
    fw_merge_index index = {0};
    for (size_t i = 0, task = 0; i < plan->profile.cases.count; i++) {
        const fw_case *row = &plan->profile.cases.items[i];
        if (task < plan->tasks.count && plan->tasks.items[task].profiled == row) {
            task++;
            continue;
        }
        fw_call call;
        const char *obstacle = fw_replay_obstacle(row, &call);
        fw_replayed_case record;
        fw_record_init(&fw_replayed_case_type, &record);
        record.name = fw_new_text("%.*s", (int)strcspn(row->name, " "), row->name);
        record.reason = fw_new_text("%s", obstacle ? obstacle : "light; see --cover");
        record.calls = row->calls;
        record.seconds = fw_profiled_seconds(row);
        FW_NEED_MEMORY(fw_list_merge(&index, &fw_replayed_case_type, list, &record));
        fw_record_free(&fw_replayed_case_type, &record);
    }
    fw_merge_index_free(&index);
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_seconds);
    while (list->count > HEAVIEST_LEFT_OUT)
        fw_record_free(&fw_replayed_case_type, &list->items[--list->count]);
}

static void describe_profile(fw_replay *replay, const replay_run *run)
{
    const fw_results *profile = &run->grid->plan->profile;
    replay->cases = (int64_t)profile->cases.count;
    replay->call_seconds = fw_profile_seconds(profile);
    if (replay->call_seconds <= profile->run.wall_seconds)
        replay->wall_seconds = profile->run.wall_seconds;
    for (size_t i = 0; i < profile->cases.count; i++)
        replay->untimed_calls =
            fw_sum_of_counts(replay->untimed_calls, profile->cases.items[i].untimed_calls);

    fw_key_index named = {0};
    replay->replayed_cases = (int64_t)run->count;
    for (const replayed_task *task = run->tasks; task < run->tasks + run->count; task++) {
        const double seconds = fw_profiled_seconds(task->profiled);
        replay->replayed_seconds += seconds;
        if (task->reference)
            replay->reference_seconds += fw_case_timed_calls(task->profiled) * task->call_seconds;
        else
            replay->unreferenced_seconds += seconds;
        const char *library = task->profiled->library;
        const size_t known = named.keys.count;
        if (library && known < HEAVIEST_LEFT_OUT &&
            fw_key_row(&named, &library, 1) == (int64_t)known) {
            char *name = task->reference && known == 0 ? fw_name_row_target(task->reference) : NULL;
            fw_append_text(&replay->profiled_on, " and ", name ? name : library);
            free(name);
        }
    }
    fw_key_index_free(&named);
}

void fw_project_replay(fw_replay *replay, const fw_grid *grid)
{
    replay_run run = {.grid = grid, .count = grid->plan->tasks.count};
    FW_NEED_MEMORY(run.tasks = calloc(run.count, sizeof *run.tasks));
    read_tasks(&run);
    describe_profile(replay, &run);
    for (size_t target = 0; target < grid->targets->count; target++)
        if (is_a_choice(&run, target))
            add_projection(replay, &run, (int64_t)target);
    if (replay->projections.count)
        add_projection(replay, &run, FW_MISSING);
    for (size_t i = 0; i < run.count && i < HEAVIEST_REPLAYED; i++)
        add_heaviest(replay, &run, i);
    add_left_out(replay, grid->plan);
    free(run.tasks);
}
