/* When a thread was in a region, so that a report can tell whether its threads ran together.
 *
 * Time is cut into grains, and a node keeps only the calls that pass from one grain to another. Its
 * grain doubles whenever it has kept too many. All threads cut at the same ticks, so they sample
 * the same moments, in bounded memory and without writing anything shared. */
#ifndef FW_REGIONS_RECORD_INTERVALS_H
#define FW_REGIONS_RECORD_INTERVALS_H

#include "regions/record/thread.h"

/* Starts keeping stays, in every lane. Until there is a worker, none are needed. */
void fw_stays_start(void);

/* For a new node, and at a reset. Needs the lane's lock. */
void fw_stays_clear(fw_region_node *node);

void fw_stays_keep(fw_lane *lane, fw_region_node *node, uint64_t start, uint64_t end);

static inline void fw_stays_note(fw_lane *lane, fw_region_node *node, uint64_t start, uint64_t end)
{
    if (__builtin_expect((start ^ end) >= FW_PEEK(node->grain), 0))
        fw_stays_keep(lane, node, start, end);
}

/* The stays of all threads, by the row of a report. All zeros at first. */
typedef FW_LIST(struct fw_row_stay) fw_row_stays;

/* Adds a node's stays, with its open call up to `now`. False without memory. */
bool fw_stays_gather(fw_row_stays *stays, int64_t row, fw_lane *lane, const fw_region_node *node,
                     uint64_t now);

/* Sets wall_seconds in the rows whose threads were staggered. */
void fw_stays_set_wall_times(fw_row_stays *stays, fw_region_list *regions);

#endif
