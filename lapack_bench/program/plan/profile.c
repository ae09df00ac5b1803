#include "program/plan/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "results/key_index.h"

/* A profile of no more shapes than this is replayed whole. */
enum { FEW_SHAPES = 50 };
enum { MOST_REFERENCES = 16, MOST_THREADS = 4096 };

double fw_profiled_seconds(const fw_case *row)
{
    return isnan(row->total_seconds) ? 0 : row->total_seconds;
}

double fw_profile_seconds(const fw_results *profile)
{
    double total = 0;
    for (size_t i = 0; i < profile->cases.count; i++)
        total += fw_profiled_seconds(&profile->cases.items[i]);
    return total;
}

const char *fw_replay_obstacle(const fw_case *profiled, fw_call *call)
{
    if (profiled->status != FW_STATUS_OK)
        return profiled->reason ? profiled->reason : fw_status_name(profiled->status);
    char error[FW_CALL_ERROR_SIZE];
    if (!fw_call_parse(profiled->name, call, error))
        return "lapack_bench does not run it";
    return fw_case_timed_calls(profiled) > 0 ? NULL : "the profile could not time it";
}

void fw_plan_replay(fw_bench_plan *plan, double coverage)
{
    const fw_case_list *cases = &plan->profile.cases;
    qsort(cases->items, cases->count, sizeof *cases->items, fw_case_compare_heaviest);
    fw_call call;
    double total = 0, covered = 0;
    for (size_t i = 0; i < cases->count; i++)
        if (!fw_replay_obstacle(&cases->items[i], &call))
            total += fw_profiled_seconds(&cases->items[i]);
    const bool takes_all = cases->count <= FEW_SHAPES || coverage == 1;
    for (size_t i = 0; i < cases->count && plan->tasks.count < FW_MOST_CASES; i++) {
        if (!takes_all && plan->tasks.count > 0 && covered >= coverage * total)
            break;
        if (fw_replay_obstacle(&cases->items[i], &call))
            continue;
        fw_bench_plan_append(plan, (fw_task){.call = call, .profiled = &cases->items[i]});
        covered += fw_profiled_seconds(&cases->items[i]);
    }
}

double fw_replay_budget(double share)
{
    /* A case's error moves the sum in proportion to its share, so it is sampled in proportion. */
    const double shared_seconds = 5, least = 0.002, most = 0.5;
    return fmin(fmax(share * shared_seconds, least), most);
}

/* 0 if the profile does not say. */
static int profiled_threads(const fw_case *profiled)
{
    const int64_t count = profiled->library_threads;
    return count > 0 && count <= MOST_THREADS ? (int)count : 0;
}

/* A CPU row of a profile has the library's file in place of its version. */
static const char *file_of(const fw_case *profiled)
{
    const char *file = profiled->library_version;
    return file && *file == '/' ? file : NULL;
}

/* The files of one vendor in one folder are one library, as libblas and liblapack of OpenBLAS are.
 * Without a file to go by, the name must do. */
static bool holds_library(const fw_target *target, const fw_case *profiled)
{
    const bool same_name = fw_same_text(target->info->library, profiled->library);
    const char *file = file_of(profiled);
    if (!file || target->info->gpu)
        return same_name && !target->info->gpu;
    char *own = realpath(target->info->file, NULL);
    const size_t folder = (size_t)(strrchr(file, '/') - file) + 1;
    const bool holds =
        own && (strcmp(own, file) == 0 ||
                (same_name && !strncmp(own, file, folder) && !strchr(own + folder, '/')));
    free(own);
    return holds;
}

/* With `at_its_threads`, only the target that also has the profile's thread count. */
static const fw_target *find_target(const fw_target_list *targets, const fw_case *profiled,
                                    bool at_its_threads)
{
    const int threads = profiled_threads(profiled);
    for (const fw_target *one = targets->items; one < targets->items + targets->count; one++)
        if ((!at_its_threads || !one->threads ||
             one->threads == (threads ? threads : one->default_threads)) &&
            holds_library(one, profiled))
            return one;
    return NULL;
}

static void load_reference(fw_target_list *targets, const fw_run_options *options,
                           const fw_task *task, int threads)
{
    const char *file = file_of(task->profiled);
    char reason[FW_REASON_SIZE] = "it is not on this machine";
    struct stat status;
    /* A library without FFTs of its own runs FFTW's already. */
    if (!file || (targets->count && fw_same_text(task->profiled->library, "FFTW")))
        return;
    if (stat(file, &status) == 0) {
        /* Loading runs its code, and a profile may be anyone's. */
        if (status.st_uid != 0 && status.st_uid != geteuid())
            snprintf(reason, sizeof reason, "it is another user's; name it with --blas");
        else if (fw_add_reference(targets, options, file, threads, reason))
            return;
    }
    fw_note("the profiled library %s is not loaded: %s", file, reason);
}

/* Numbers the libraries of the tasks in the order in which they come. */
static size_t library_number(fw_key_index *seen, const fw_case *profiled)
{
    const char *key[] = {profiled->library, file_of(profiled)};
    fw_key_add(seen, &profiled->library_threads, sizeof profiled->library_threads);
    const int64_t number = fw_key_row(seen, key, 2);
    FW_NEED_MEMORY(number != FW_MISSING);
    return (size_t)number;
}

void fw_add_references(fw_target_list *targets, const fw_run_options *options,
                       const fw_bench_plan *plan)
{
    const fw_task *tasks = plan->tasks.items;
    int threads = 0;
    for (size_t i = 0; !threads && i < plan->tasks.count; i++)
        threads = profiled_threads(tasks[i].profiled);
    for (size_t i = 0; threads && i < targets->count; i++)
        if (!targets->items[i].threads)
            fw_backend_set_threads(targets->items[i].backend, threads);

    fw_key_index seen = {0};
    for (size_t i = 0; i < plan->tasks.count && seen.keys.count < MOST_REFERENCES; i++) {
        const fw_case *profiled = tasks[i].profiled;
        const size_t known = seen.keys.count;
        if (fw_ran_on_gpu(profiled) || library_number(&seen, profiled) < known ||
            find_target(targets, profiled, true))
            continue;
        const int own_threads = profiled_threads(profiled);
        const fw_target *same = find_target(targets, profiled, false);
        if (same)
            fw_add_reference_threads(targets, same, own_threads);
        else
            load_reference(targets, options, &tasks[i], own_threads);
    }
    fw_key_index_free(&seen);
}

void fw_assign_references(fw_bench_plan *plan, const fw_target_list *targets)
{
    for (fw_task *task = plan->tasks.items; task < plan->tasks.items + plan->tasks.count; task++)
        task->reference = fw_ran_on_gpu(task->profiled)
                              ? fw_find_gpu(targets)
                              : find_target(targets, task->profiled, true);
}
