#include "regions/record/intervals.h"

#include <math.h>
#include <stdlib.h>

#define NO_GRAIN UINT64_MAX

/* Up to here the longest thread stands for all, being exact where the sample is not. */
#define TOLERABLE_STAGGER 1.1

enum { MOST_STAYS = 128 };

typedef struct fw_row_stay {
    int64_t row;
    uint64_t grain;
    fw_stay stay;
} row_stay;

static atomic_bool stays_are_kept;

void fw_stays_start(void)
{
    if (atomic_exchange(&stays_are_kept, true))
        return;
    for (fw_lane *lane = fw_lanes(); lane; lane = lane->next) {
        pthread_mutex_lock(&lane->lock);
        for (size_t i = 0; i < lane->nodes.count; i++)
            if (FW_PEEK(lane->nodes.items[i]->grain) == NO_GRAIN)
                fw_stays_clear(lane->nodes.items[i]);
        pthread_mutex_unlock(&lane->lock);
    }
}

void fw_stays_clear(fw_region_node *node)
{
    node->stays.count = 0;
    FW_POKE(node->grain, stays_are_kept ? 1 : NO_GRAIN);
}

static fw_stay in_whole_grains(fw_stay stay, uint64_t grain)
{
    return (fw_stay){stay.start & ~(grain - 1), stay.end & ~(grain - 1)};
}

/* There must be room. */
static void append_stay(fw_region_node *node, fw_stay stay)
{
    stay = in_whole_grains(stay, FW_PEEK(node->grain));
    fw_stay *next = node->stays.items + node->stays.count;
    if (node->stays.count > 0 && next[-1].end == stay.start)
        next[-1].end = stay.end;
    else if (stay.start < stay.end)
        node->stays.items[node->stays.count++] = stay;
}

static void double_grain(fw_region_node *node)
{
    const size_t count = node->stays.count;
    FW_POKE(node->grain, 2 * FW_PEEK(node->grain));
    node->stays.count = 0;
    for (size_t i = 0; i < count; i++)
        append_stay(node, node->stays.items[i]);
}

__attribute__((noinline)) void fw_stays_keep(fw_lane *lane, fw_region_node *node, uint64_t start,
                                             uint64_t end)
{
    pthread_mutex_lock(&lane->lock);
    while (node->stays.count == MOST_STAYS)
        double_grain(node);
    if (fw_list_reserve(&node->stays, sizeof(fw_stay), 1))
        append_stay(node, (fw_stay){start, end});
    pthread_mutex_unlock(&lane->lock);
}

bool fw_stays_gather(fw_row_stays *stays, int64_t row, fw_lane *lane, const fw_region_node *node,
                     uint64_t now)
{
    if (!stays_are_kept)
        return true;
    pthread_mutex_lock(&lane->lock);
    const bool is_void = lane->detours & FW_LANE_RESET_DUE;
    const size_t count = is_void ? 0 : node->stays.count;
    const uint64_t grain = is_void ? 1 : FW_PEEK(node->grain);
    const uint64_t start = is_void ? lane->reset_tick : FW_PEEK(node->start);
    const bool gathered = fw_list_reserve(stays, sizeof(row_stay), count + 1);
    for (size_t i = 0; gathered && i < count; i++)
        stays->items[stays->count++] = (row_stay){row, grain, node->stays.items[i]};
    if (gathered && fw_node_is_open(node) && start < now && grain != NO_GRAIN)
        stays->items[stays->count++] = (row_stay){row, grain, {start, now}};
    pthread_mutex_unlock(&lane->lock);
    return gathered;
}

static int by_row_and_start(const void *first, const void *second)
{
    const row_stay *one = first, *other = second;
    if (one->row != other->row)
        return one->row < other->row ? -1 : 1;
    return (one->stay.start > other->stay.start) - (one->stay.start < other->stay.start);
}

/* Of one row's stays: the time that any covers, over their sum. */
static double covered_share(const row_stay *first, const row_stay *end)
{
    uint64_t grain = 1, covered = 0, sum = 0, reached = 0;
    for (const row_stay *kept = first; kept < end; kept++)
        grain = kept->grain > grain ? kept->grain : grain;
    for (const row_stay *kept = first; kept < end; kept++) {
        const fw_stay stay = in_whole_grains(kept->stay, grain);
        sum += stay.end - stay.start;
        if (stay.end > reached) {
            covered += stay.end - (stay.start > reached ? stay.start : reached);
            reached = stay.end;
        }
    }
    return sum > 0 ? (double)covered / (double)sum : 0;
}

void fw_stays_set_wall_times(fw_row_stays *stays, fw_region_list *regions)
{
    if (stays->count == 0)
        return;
    qsort(stays->items, stays->count, sizeof(row_stay), by_row_and_start);
    const row_stay *const last = stays->items + stays->count;
    for (const row_stay *first = stays->items, *end = first; first < last; first = end) {
        while (end < last && end->row == first->row)
            end++;
        fw_region_record *region = &regions->items[first->row];
        const double seconds = covered_share(first, end) * region->thread_seconds;
        if (seconds > TOLERABLE_STAGGER * region->total_seconds)
            region->wall_seconds = seconds;
    }
}
