/* When a thread was in a region, and when a GPU ran its work, so that a report can find the time in
 * which any of them was.
 *
 * A log keeps every interval until it is full. Then it cuts time into grains, and keeps only the
 * intervals that pass from one grain to another: a sample of moments, which thins as the grain
 * doubles. All logs cut at the same ticks, so they can be compared, although no thread writes
 * anything shared. */
#ifndef FW_REGIONS_RECORD_INTERVALS_H
#define FW_REGIONS_RECORD_INTERVALS_H

#include "regions/record/thread.h"

/* In ticks. */
typedef struct {
    uint64_t start;
    uint64_t end;
} fw_interval;

/* Intervals that are rounded to a grain, which is a power of two, and their exact length. */
typedef struct {
    FW_LIST(fw_interval) sample;
    uint64_t grain;
    double ticks;
} fw_intervals;

static inline fw_interval fw_in_whole_grains(fw_interval interval, uint64_t grain)
{
    return (fw_interval){interval.start & ~(grain - 1), interval.end & ~(grain - 1)};
}

/* Has every thread keep intervals. None are needed before there is a second thread or a GPU. */
void fw_intervals_start(void);
bool fw_intervals_are_kept(void);

/* For the thread itself, under its lock: when it learns of that; for a new node, and at a reset. */
void fw_intervals_begin_keeping(fw_thread *thread);
void fw_intervals_clear(fw_region_node *node);

void fw_intervals_keep(fw_region_node *node, uint64_t start, uint64_t end);

/* Two ticks lie in different grains if they differ in a bit that is worth a grain or more. */
static inline void fw_intervals_note(fw_region_node *node, uint64_t start, uint64_t end)
{
    if (__builtin_expect((start ^ end) >= FW_LOAD(node->grain), 0))
        fw_intervals_keep(node, start, end);
}

/* Notes that a GPU ran work of the node. From any thread, in any order; intervals may overlap. */
void fw_node_add_gpu_interval(const fw_region_node *node, int device, uint64_t start, uint64_t end);

/* For any thread: fills in zeroed intervals, but for their `ticks`, with those that had ended by
 * tick `until`. False without memory. */
bool fw_node_read_intervals(const fw_region_node *node, uint64_t until, fw_intervals *intervals);

/* For any thread: hands over each device's intervals. False if `take` is, or without memory. */
typedef bool fw_gpu_intervals_taker(void *data, int device, fw_intervals intervals);
bool fw_node_read_gpu_intervals(const fw_region_node *node, fw_gpu_intervals_taker *take,
                                void *data);

#endif
