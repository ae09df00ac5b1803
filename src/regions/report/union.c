#include "regions/report/union.h"

#include <stdlib.h>

/* A larger sample is thinned. */
enum { MOST_UNION_INTERVALS = 1 << 16 };

static int by_interval_start(const void *first, const void *second)
{
    const fw_interval *one = first, *other = second;
    return (one->start > other->start) - (one->start < other->start);
}

/* Adds an interval that starts no earlier than those before it. There must be room. Returns the
 * ticks that it adds. */
static inline uint64_t extend_sample(fw_intervals *set, fw_interval next)
{
    fw_interval *after = set->sample.items + set->sample.count;
    if (set->sample.count == 0 || next.start > after[-1].end) {
        *after = next;
        set->sample.count += next.start < next.end;
        return next.end - next.start;
    }
    const uint64_t added = next.end > after[-1].end ? next.end - after[-1].end : 0;
    after[-1].end += added;
    return added;
}

/* Rounds sorted intervals to the set's grain, and joins them. Returns the share that is left. */
static double join_sample(fw_intervals *set)
{
    const size_t count = set->sample.count;
    uint64_t sum = 0, covered = 0;
    set->sample.count = 0;
    for (size_t i = 0; i < count; i++) {
        const fw_interval next = fw_in_whole_grains(set->sample.items[i], set->grain);
        sum += next.end - next.start;
        covered += extend_sample(set, next);
    }
    return sum > 0 ? (double)covered / (double)sum : 1;
}

/* The longer set counts in full. The shorter adds the share of its sampled moments that are new. */
static bool unite_last_parts(fw_union *whole)
{
    fw_intervals *pair = whole->parts.items + whole->parts.count - 2;
    fw_intervals both = {.grain = pair[0].grain > pair[1].grain ? pair[0].grain : pair[1].grain};
    if (!fw_list_reserve(&both.sample, sizeof(fw_interval),
                         pair[0].sample.count + pair[1].sample.count + 1))
        return false;
    uint64_t sums[2] = {0, 0}, covered = 0;
    for (size_t at[2] = {0, 0}; at[0] < pair[0].sample.count || at[1] < pair[1].sample.count;) {
        const bool side = at[0] == pair[0].sample.count ||
                          (at[1] < pair[1].sample.count &&
                           pair[1].sample.items[at[1]].start < pair[0].sample.items[at[0]].start);
        const fw_interval next =
            fw_in_whole_grains(pair[side].sample.items[at[side]++], both.grain);
        sums[side] += next.end - next.start;
        covered += extend_sample(&both, next);
    }
    const bool longer = pair[1].ticks > pair[0].ticks;
    const double new_share =
        sums[!longer] > 0 ? (double)(covered - sums[longer]) / (double)sums[!longer] : 1;
    both.ticks = pair[longer].ticks + new_share * pair[!longer].ticks;
    while (both.sample.count > MOST_UNION_INTERVALS) {
        both.grain *= 2;
        join_sample(&both);
    }
    free(pair[0].sample.items);
    free(pair[1].sample.items);
    pair[0] = both;
    whole->parts.count--;
    return true;
}

bool fw_union_take(fw_union *into, fw_intervals intervals)
{
    if (!(intervals.ticks > 0) || !fw_list_reserve(&into->parts, sizeof intervals, 1)) {
        free(intervals.sample.items);
        return !(intervals.ticks > 0);
    }
    for (size_t i = 1; i < intervals.sample.count; i++)
        if (intervals.sample.items[i].start < intervals.sample.items[i - 1].start)
            qsort(intervals.sample.items, (i = intervals.sample.count), sizeof(fw_interval),
                  by_interval_start);
    intervals.grain += intervals.grain == 0;
    intervals.ticks *= join_sample(&intervals);
    into->parts.items[into->parts.count++] = intervals;

    /* As in a merge sort, only parts of like size are united, so many small sets stay cheap. */
    bool united = true;
    for (const fw_intervals *last = into->parts.items + into->parts.count - 1;
         united && into->parts.count > 1 && 2 * last->sample.count >= last[-1].sample.count; last--)
        united = unite_last_parts(into);
    return united;
}

bool fw_union_measure(fw_union *whole, double *ticks)
{
    while (whole->parts.count > 1)
        if (!unite_last_parts(whole))
            return false;
    *ticks = whole->ticks_alone + (whole->parts.count ? whole->parts.items[0].ticks : 0);
    return true;
}

bool fw_union_add(fw_union *into, fw_union *from)
{
    double ticks;
    if (!fw_union_measure(from, &ticks))
        return false;
    into->ticks_alone += from->ticks_alone;
    if (from->parts.count == 0)
        return true;
    const fw_intervals *set = from->parts.items;
    fw_intervals copy = {.grain = set->grain, .ticks = set->ticks};
    if (!fw_list_reserve(&copy.sample, sizeof(fw_interval), set->sample.count))
        return false;
    for (; copy.sample.count < set->sample.count; copy.sample.count++)
        copy.sample.items[copy.sample.count] = set->sample.items[copy.sample.count];
    return fw_union_take(into, copy);
}

void fw_union_free(fw_union *whole)
{
    for (size_t i = 0; i < whole->parts.count; i++)
        free(whole->parts.items[i].sample.items);
    free(whole->parts.items);
    *whole = (fw_union){0};
}
