#include "regions/record/intervals.h"

#include <math.h>
#include <stdlib.h>

#define NO_GRAIN UINT64_MAX

/* Up to here the longest thread stands for all, being exact where the sample is not. */
#define TOLERABLE_STAGGER 1.1

enum { MOST_INTERVALS = 128 };

typedef struct fw_row_interval {
    int64_t row;
    uint64_t grain;
    fw_interval interval;
} row_interval;

static atomic_bool intervals_are_kept;

void fw_intervals_start(void)
{
    if (atomic_exchange(&intervals_are_kept, true))
        return;
    for (fw_thread *thread = fw_threads(); thread; thread = thread->next) {
        pthread_mutex_lock(&thread->lock);
        for (size_t i = 0; i < thread->nodes.count; i++)
            if (FW_LOAD(thread->nodes.items[i]->grain) == NO_GRAIN)
                fw_intervals_clear(thread->nodes.items[i]);
        pthread_mutex_unlock(&thread->lock);
    }
}

void fw_intervals_clear(fw_region_node *node)
{
    node->intervals.count = 0;
    FW_STORE(node->grain, intervals_are_kept ? 1 : NO_GRAIN);
}

static fw_interval in_whole_grains(fw_interval interval, uint64_t grain)
{
    return (fw_interval){interval.start & ~(grain - 1), interval.end & ~(grain - 1)};
}

/* There must be room. */
static void append_interval(fw_region_node *node, fw_interval interval)
{
    interval = in_whole_grains(interval, FW_LOAD(node->grain));
    fw_interval *next = node->intervals.items + node->intervals.count;
    if (node->intervals.count > 0 && next[-1].end == interval.start)
        next[-1].end = interval.end;
    else if (interval.start < interval.end)
        node->intervals.items[node->intervals.count++] = interval;
}

static void double_grain(fw_region_node *node)
{
    const size_t count = node->intervals.count;
    FW_STORE(node->grain, 2 * FW_LOAD(node->grain));
    node->intervals.count = 0;
    for (size_t i = 0; i < count; i++)
        append_interval(node, node->intervals.items[i]);
}

__attribute__((noinline)) void fw_intervals_keep(fw_thread *thread, fw_region_node *node,
                                                 uint64_t start, uint64_t end)
{
    pthread_mutex_lock(&thread->lock);
    while (node->intervals.count == MOST_INTERVALS)
        double_grain(node);
    if (fw_list_reserve(&node->intervals, sizeof(fw_interval), 1))
        append_interval(node, (fw_interval){start, end});
    pthread_mutex_unlock(&thread->lock);
}

bool fw_intervals_gather(fw_row_intervals *intervals, int64_t row, fw_thread *thread,
                         const fw_region_node *node, uint64_t now)
{
    if (!intervals_are_kept)
        return true;
    pthread_mutex_lock(&thread->lock);
    const bool is_void = thread->slow_reasons & FW_SLOW_RESET_DUE;
    const size_t count = is_void ? 0 : node->intervals.count;
    const uint64_t grain = is_void ? 1 : FW_LOAD(node->grain);
    const uint64_t start = is_void ? thread->reset_tick : FW_LOAD(node->start);
    const bool gathered = fw_list_reserve(intervals, sizeof(row_interval), count + 1);
    for (size_t i = 0; gathered && i < count; i++)
        intervals->items[intervals->count++] = (row_interval){row, grain, node->intervals.items[i]};
    if (gathered && fw_node_is_open(node) && start < now && grain != NO_GRAIN)
        intervals->items[intervals->count++] = (row_interval){row, grain, {start, now}};
    pthread_mutex_unlock(&thread->lock);
    return gathered;
}

static int by_row_and_start(const void *first, const void *second)
{
    const row_interval *one = first, *other = second;
    if (one->row != other->row)
        return one->row < other->row ? -1 : 1;
    return (one->interval.start > other->interval.start) -
           (one->interval.start < other->interval.start);
}

/* Of one row's intervals: the time that any covers, over their sum. */
static double covered_share(const row_interval *first, const row_interval *end)
{
    uint64_t grain = 1, covered = 0, sum = 0, reached = 0;
    for (const row_interval *kept = first; kept < end; kept++)
        grain = kept->grain > grain ? kept->grain : grain;
    for (const row_interval *kept = first; kept < end; kept++) {
        const fw_interval interval = in_whole_grains(kept->interval, grain);
        sum += interval.end - interval.start;
        if (interval.end > reached) {
            covered += interval.end - (interval.start > reached ? interval.start : reached);
            reached = interval.end;
        }
    }
    return sum > 0 ? (double)covered / (double)sum : 0;
}

void fw_intervals_set_wall_times(fw_row_intervals *intervals, fw_region_list *regions)
{
    if (intervals->count == 0)
        return;
    qsort(intervals->items, intervals->count, sizeof(row_interval), by_row_and_start);
    const row_interval *const last = intervals->items + intervals->count;
    for (const row_interval *first = intervals->items, *end = first; first < last; first = end) {
        while (end < last && end->row == first->row)
            end++;
        fw_region_record *region = &regions->items[first->row];
        const double seconds = covered_share(first, end) * region->thread_seconds;
        if (seconds > TOLERABLE_STAGGER * region->total_seconds)
            region->wall_seconds = seconds;
    }
}
