#include "program/verdict/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t task;
    const char *family;
    int64_t size; /* the largest dimension */
    int group;    /* orders the families, and the sizes by their digits */
} entry;

static entry entry_of(const fw_bench_plan *plan, size_t task)
{
    enum { MOST_DIGITS = 20, BATCHED = 100 };
    fw_call call = plan->tasks.items[task].call;
    fw_call_normalise(&call, NULL);
    const fw_family family = fw_routines[call.routine].family;
    const bool batched = call.batch > 1 && family != FW_FAMILY_FFT;
    const int64_t side = call.m > call.n ? call.m : call.n, size = call.k > side ? call.k : side;
    const int digits = (int)strlen(fw_format_integer(size).text);
    return (entry){task, batched ? "batched" : fw_family_name(family), size,
                   (batched ? BATCHED : (int)family) * MOST_DIGITS + digits};
}

static int by_group(const void *first, const void *second)
{
    return ((const entry *)first)->group - ((const entry *)second)->group;
}

/* Means are comparable only over the same cases: those of every target that takes part. */
static bool all_ran(const fw_grid *grid, size_t task, const fw_speed_up_list *targets)
{
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].wins != FW_MISSING && !fw_grid_row(grid, task, i))
            return false;
    return true;
}

static bool wins_clearly(const fw_grid *grid, size_t task, size_t target, size_t target_count)
{
    const fw_case *own = fw_grid_row(grid, task, target);
    for (size_t i = 0; i < target_count; i++) {
        const fw_case *other = i == target ? NULL : fw_grid_row(grid, task, i);
        if (other &&
            fmax(own->high_seconds, own->seconds) >= fmin(other->low_seconds, other->seconds))
            return false;
    }
    return true;
}

/* A target takes part, with no wins yet, if it ran any of the cases. Returns how many do. */
static size_t enter_targets(fw_standing *standing, const fw_grid *grid, const entry *entries,
                            size_t count)
{
    size_t taking_part = 0;
    for (size_t target = 0; target < fw_cpu_target_count(grid->targets); target++) {
        fw_target_speed_up *one = fw_list_add(&fw_target_speed_up_type, &standing->targets);
        FW_NEED_MEMORY(one);
        one->target = fw_name_target(&grid->targets->items[target]);
        const char *library = NULL;
        for (size_t i = 0; i < count; i++) {
            const fw_case *row = fw_grid_row(grid, entries[i].task, target);
            if (row && !(library && strstr(one->target, library)))
                library = row->library;
        }
        if (!library)
            continue;
        taking_part++;
        one->wins = 0;
        one->speed_up = 0;
        FW_NEED_MEMORY(fw_set_text(&one->library, strstr(one->target, library) ? NULL : library));
    }
    return taking_part;
}

/* Until the last case is in, a speed-up holds the sum of its logarithms. */
static void count_case(fw_standing *standing, const fw_grid *grid, const entry *one)
{
    const fw_case *first = NULL;
    for (size_t target = 0; target < standing->targets.count; target++) {
        const fw_case *row = fw_grid_row(grid, one->task, target);
        if (!row)
            continue;
        first = first ? first : row;
        standing->targets.items[target].speed_up +=
            log(fw_caller_seconds(first) / fw_caller_seconds(row));
        standing->targets.items[target].wins +=
            wins_clearly(grid, one->task, target, standing->targets.count);
    }
    if (standing->cases++ == 0 || one->size < standing->smallest)
        standing->smallest = one->size;
    if (one->size > standing->largest)
        standing->largest = one->size;
}

static void add_standing(fw_verdict *verdict, const fw_grid *grid, const char *family,
                         const entry *entries, size_t count)
{
    fw_standing *standing = fw_list_add(&fw_standing_type, &verdict->standings);
    FW_NEED_MEMORY(standing && fw_set_text(&standing->family, family));
    const bool is_contested = enter_targets(standing, grid, entries, count) > 1;
    for (size_t i = 0; is_contested && i < count; i++)
        if (all_ran(grid, entries[i].task, &standing->targets))
            count_case(standing, grid, &entries[i]);
    if (standing->cases == 0) {
        fw_record_free(&fw_standing_type, standing);
        verdict->standings.count--;
        return;
    }
    for (size_t i = 0; i < standing->targets.count; i++) {
        double *speed_up = &standing->targets.items[i].speed_up;
        *speed_up = exp(*speed_up / (double)standing->cases);
    }
}

void fw_rank_libraries(fw_verdict *verdict, const fw_grid *grid)
{
    const size_t count = grid->plan->tasks.count;
    entry *entries = calloc(count, sizeof *entries);
    FW_NEED_MEMORY(entries);
    for (size_t i = 0; i < count; i++)
        entries[i] = entry_of(grid->plan, i);
    qsort(entries, count, sizeof *entries, by_group);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].group == entries[first].group)
            end++;
        add_standing(verdict, grid, entries[first].family, &entries[first], end - first);
    }
    if (verdict->standings.count > 1)
        add_standing(verdict, grid, "all", entries, count);
    free(entries);
}
