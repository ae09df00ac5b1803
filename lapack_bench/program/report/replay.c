#include "program/report/replay.h"

#include <inttypes.h>
#include <math.h>

#include "common/usage.h"
#include "program/report/advice.h"
#include "results/write/table.h"

double fw_profiled_seconds(const fw_case *row)
{
    return isnan(row->total_seconds) ? 0 : row->total_seconds;
}

double fw_profiled_call_seconds(const fw_case *row)
{
    return isnan(row->seconds) ? row->total_seconds / fw_case_timed_calls(row) : row->seconds;
}

double fw_profile_seconds(const fw_results *profile)
{
    double total = 0;
    for (size_t i = 0; i < profile->cases.count; i++)
        total += fw_profiled_seconds(&profile->cases.items[i]);
    return total;
}

double fw_replay_budget(double share)
{
    /* A case's error moves the sum in proportion to its share, so it is sampled in proportion. */
    const double shared_seconds = 5, least = 0.002, most = 0.5;
    return fmin(fmax(share * shared_seconds, least), most);
}

/* What the replayed calls would take on one target. */
typedef struct {
    double profiled_seconds; /* what they did take */
    double seconds;          /* with the data where each call needs it */
    double transfer_seconds; /* of the calls that move between host and GPU; NaN if unknown */
    size_t unchanged_cases;  /* skipped or failed there, so counted as they were profiled */
    /* What first calls cost beyond typical ones, as loading kernels does. */
    double profiled_start_up; /* which a shape that was called once does not show */
    double replayed_start_up;
} projected_time;

static projected_time staying_put(const fw_case *profiled)
{
    const double before = fw_profiled_seconds(profiled);
    const double extra =
        fmin(fmax(profiled->first_seconds - fw_profiled_call_seconds(profiled), 0), before);
    return (projected_time){before, before - extra, .profiled_start_up = extra};
}

/* One case on one target, without start-up. The GPU's row measured its transfers. */
static projected_time estimate_case(const fw_case *profiled, const fw_case *rows, size_t count,
                                    size_t target)
{
    const fw_case *row = &rows[target];
    const double calls = fw_case_timed_calls(profiled);
    projected_time there = staying_put(profiled);
    if (isnan(fw_caller_seconds(row))) {
        there.unchanged_cases = 1;
        return there;
    }
    there.seconds = calls * fw_caller_seconds(row);
    if (fw_ran_on_gpu(row) != fw_ran_on_gpu(profiled))
        there.transfer_seconds = calls * rows[count - 1].transfer_seconds;
    there.replayed_start_up = fmax(row->first_seconds - fw_caller_seconds(row), 0);
    return there;
}

static projected_time estimate_fastest(const fw_case *profiled, const fw_case *rows, size_t count)
{
    projected_time fastest = staying_put(profiled);
    double with_transfers = fastest.seconds;
    for (size_t target = 0; target < count; target++) {
        const projected_time there = estimate_case(profiled, rows, count, target);
        with_transfers = fmin(with_transfers, there.seconds + there.transfer_seconds);
        if (there.seconds < fastest.seconds)
            fastest = there;
    }
    fastest.transfer_seconds = with_transfers - fastest.seconds;
    return fastest;
}

/* `target` is an index among a task's rows, or FW_MISSING for the fastest choice for each case,
 * staying put included. */
static projected_time project(const fw_bench_plan *plan, const fw_case *rows,
                              const fw_row_span *spans, int64_t target)
{
    projected_time sum = {0};
    for (size_t i = 0; i < plan->tasks.count; i++) {
        const fw_case *profiled = plan->tasks.items[i].profiled, *own = rows + spans[i].first;
        const projected_time one = target == FW_MISSING
                                       ? estimate_fastest(profiled, own, spans[i].count)
                                       : estimate_case(profiled, own, spans[i].count, target);
        sum.profiled_seconds += one.profiled_seconds;
        sum.seconds += one.seconds;
        sum.transfer_seconds += one.transfer_seconds;
        sum.unchanged_cases += one.unchanged_cases;
        sum.profiled_start_up += one.profiled_start_up;
        sum.replayed_start_up += one.replayed_start_up;
    }
    /* Start-up falls on whichever case comes first, so only its totals can be compared. */
    sum.seconds += fmax(sum.profiled_start_up, sum.replayed_start_up);
    if (target == FW_MISSING) { /* where start-up outweighs the gain, nothing moves */
        sum.seconds = fmin(sum.seconds, sum.profiled_seconds);
        sum.transfer_seconds = fmin(sum.transfer_seconds, sum.profiled_seconds - sum.seconds);
    }
    return sum;
}

/* The program's own time, summed over its ranks; or NaN where its calls overlapped, so that theirs
 * is not a part of it. */
static double program_seconds(const fw_results *profile)
{
    const double wall = profile->run.wall_seconds;
    return fw_profile_seconds(profile) <= wall ? wall : NAN;
}

static void add_outcome_cells(fw_table *table, double before, double after, double wall)
{
    const double saving = before - after;
    fw_table_cell(table, fw_format_seconds(after).text);
    fw_table_cellf(table, "%s%s", saving < 0 ? "-" : "", fw_format_seconds(fabs(saving)).text);
    fw_table_cell(table, fw_format_gain(wall / (wall - saving)).text);
}

static void add_projection(fw_run_results *run, fw_table *table, const char *where,
                           projected_time projection, double wall, bool shows_transfers)
{
    const double with_transfers = projection.seconds + projection.transfer_seconds;
    fw_table_row(table, 0);
    fw_table_cell(table, where);
    add_outcome_cells(table, projection.profiled_seconds, projection.seconds, wall);
    add_outcome_cells(table, projection.profiled_seconds, shows_transfers ? with_transfers : NAN,
                      wall);
    if (projection.unchanged_cases)
        fw_table_note(table, "%s could not run %zu of the cases, which keep their profiled time.",
                      where, projection.unchanged_cases);

    char note[512];
    snprintf(note, sizeof note, "replay on %s: calls of %s would take %s, or %s with transfers",
             where, fw_format_seconds(projection.profiled_seconds).text,
             fw_format_seconds(projection.seconds).text, fw_format_seconds(with_transfers).text);
    fw_run_note(run, note);
}

/* Tasks are in the order of the profile's cases, heaviest first. */
static void print_cases_left_out(const fw_run_results *run, const fw_bench_plan *plan,
                                 double seconds)
{
    enum { MOST_NAMED = 5 };
    const fw_case_list *cases = &plan->profile.cases;
    fw_run_print(run,
                 "Left out, being light, wrong or not in the catalogue: %zu, of %s in all. "
                 "The heaviest:",
                 cases->count - plan->tasks.count, fw_format_seconds(seconds).text);
    for (size_t i = 0, task = 0; i < cases->count && i - task < MOST_NAMED; i++) {
        const fw_case *row = &cases->items[i];
        if (task < plan->tasks.count && plan->tasks.items[task].profiled == row)
            task++;
        else
            fw_run_print(run, "  %8s  %s%s%s", fw_format_seconds(row->total_seconds).text,
                         row->name, row->reason ? ": " : "", row->reason ? row->reason : "");
    }
}

static void print_coverage(fw_run_results *run, const fw_bench_plan *plan, double replayed_seconds)
{
    const fw_results *profile = &plan->profile;
    const double total = fw_profile_seconds(profile);
    int64_t untimed = 0;
    for (size_t i = 0; i < profile->cases.count; i++)
        untimed = fw_sum_of_counts(untimed, profile->cases.items[i].untimed_calls);

    char line[256];
    snprintf(line, sizeof line, "Replayed %zu of %zu cases: %s, which is %s of the time in calls.",
             plan->tasks.count, profile->cases.count, fw_format_seconds(replayed_seconds).text,
             fw_format_percent(replayed_seconds / total).text);
    fw_run_print(run, "%s", line);
    fw_run_note(run, line);
    if (plan->tasks.count < profile->cases.count)
        print_cases_left_out(run, plan, fmax(total - replayed_seconds, 0));
    if (untimed > 0)
        fw_run_print(run, "Left out: %" PRId64 " calls that the profile could not time.", untimed);
    if (!isnan(program_seconds(profile)))
        fw_run_print(run, "The whole program took %s%s.",
                     fw_format_seconds(program_seconds(profile)).text,
                     profile->run.ranks > 1 ? ", summed over its ranks" : "");
}

/* Whether nearly all of the replayed time was profiled on this same target. */
static bool was_profiled_on(const fw_bench_plan *plan, const fw_case *rows,
                            const fw_row_span *spans, size_t target)
{
    double here = 0, all = 0;
    for (size_t i = 0; i < plan->tasks.count; i++) {
        const fw_case *then = plan->tasks.items[i].profiled, *now = &rows[spans[i].first + target];
        all += fw_profiled_seconds(then);
        if (fw_same_text(then->library, now->library))
            here += fw_profiled_seconds(then);
    }
    return here > 0.99 * all;
}

void fw_print_projections(fw_run_results *run, const fw_bench_plan *plan, const fw_row_span *spans)
{
    static const char *const titles[] = {"calls take",     "saving", "program speed-up",
                                         "with transfers", "saving", "program speed-up"};
    const fw_case *rows = run->results.cases.items;
    const size_t targets = spans[0].count;
    const bool has_gpu = fw_ran_on_gpu(&rows[targets - 1]);
    const double wall = program_seconds(&plan->profile);
    const projected_time fastest = project(plan, rows, spans, FW_MISSING);
    fputc('\n', run->table);
    print_coverage(run, plan, fastest.profiled_seconds);

    fw_table table = {0};
    fw_table_column(&table, "projected on", FW_COLUMN_LEFT, 0);
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        fw_table_column(&table, titles[i], FW_COLUMN_OPTIONAL, 0);
    for (size_t target = 0; target < targets; target++) {
        char where[FW_TARGET_NAME_SIZE];
        fw_name_target(&rows[target], where);
        add_projection(run, &table, where, project(plan, rows, spans, (int64_t)target), wall,
                       has_gpu);
        const char *library = rows[target].library;
        if (was_profiled_on(plan, rows, spans, target) &&
            (target == 0 || !fw_same_text(library, rows[target - 1].library)))
            fw_table_note(&table,
                          "The profile was made on %s too. With the same build and threads, its "
                          "saving is the replay's error: trust only savings well beyond it.",
                          fw_ran_on_gpu(&rows[target]) ? where : library);
    }
    if (targets > 1)
        add_projection(run, &table, "the fastest for each case", fastest, wall, has_gpu);
    fputc('\n', run->table);
    FW_NEED_MEMORY(fw_table_write(&table, run->table, FW_STYLE_TERMINAL));
    fw_table_free(&table);
}
