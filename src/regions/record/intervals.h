/* When a thread was in a region, so that a report can tell whether its threads ran together.
 *
 * Time is cut into grains, and a node keeps only the calls that pass from one grain to another. Its
 * grain doubles whenever it has kept too many. All threads cut at the same ticks, so they sample
 * the same moments, in bounded memory and without writing anything shared. */
#ifndef FW_REGIONS_RECORD_INTERVALS_H
#define FW_REGIONS_RECORD_INTERVALS_H

#include "regions/record/thread.h"

/* Starts keeping intervals, in every thread. Until there is a worker, none are needed. */
void fw_intervals_start(void);

/* For a new node, and at a reset. Needs the thread's lock. */
void fw_intervals_clear(fw_region_node *node);

void fw_intervals_keep(fw_thread *thread, fw_region_node *node, uint64_t start, uint64_t end);

static inline void fw_intervals_note(fw_thread *thread, fw_region_node *node, uint64_t start,
                                     uint64_t end)
{
    if (__builtin_expect((start ^ end) >= FW_LOAD(node->grain), 0))
        fw_intervals_keep(thread, node, start, end);
}

/* The intervals of all threads, by the row of a report. All zeros at first. */
typedef FW_LIST(struct fw_row_interval) fw_row_intervals;

/* Adds a node's intervals, with its open call up to `now`. False without memory. */
bool fw_intervals_gather(fw_row_intervals *intervals, int64_t row, fw_thread *thread,
                         const fw_region_node *node, uint64_t now);

/* Sets wall_seconds in the rows whose threads were staggered. */
void fw_intervals_set_wall_times(fw_row_intervals *intervals, fw_region_list *regions);

#endif
