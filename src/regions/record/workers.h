/* Where a worker's outermost regions hang: under the anchor, the main thread's innermost region.
 *
 * The main thread often does a share of the parallel work itself. Its regions are then no parents
 * for the workers', but the same rows. A site is known to be such shared work if the main thread
 * first opens it in an OpenMP parallel region, or if a worker's outermost region is the same. */
#ifndef FW_REGIONS_RECORD_WORKERS_H
#define FW_REGIONS_RECORD_WORKERS_H

#include "base/linkage.h"
#include "clock/clock.h"
#include "regions/record/intervals.h"

/* Alone in its cache lines, which workers only read while the main thread does shared work. */
typedef struct {
    _Alignas(128) fw_region_node *_Atomic node;
} fw_anchor_line;
extern FW_HIDDEN fw_anchor_line fw_anchor;

/* Sets the part that a new node plays. */
void fw_anchor_place_node(const fw_lane *lane, fw_region_node *node);

/* Moves a worker with no open region to the anchor. `name` is the region to come, or empty. */
void fw_anchor_follow(fw_lane *lane, fw_name name);

/* Marks the shared work that shows only in hindsight. Needs the lane's lock. */
void fw_anchor_review(const fw_lane *lane);

static inline bool fw_anchor_moved(const fw_lane *lane)
{
    return FW_PEEK(fw_anchor.node) != lane->seen_anchor;
}

/* Opens a child of the current node, but for its start: the clock is read after this, and before
 * fw_lane_close(), so that the bookkeeping stays outside the region. */
static inline void fw_lane_enter(fw_lane *lane, fw_region_node *node)
{
    lane->current = fw_thread.open_node = node;
    lane->guess = &node->guess_inside;
    FW_BUMP(node->calls, 1);
    fw_thread.next_node = node->guess_inside;
    if (FW_PEEK(node->anchors))
        atomic_store_explicit(&fw_anchor.node, node, memory_order_release);
}

static inline void fw_lane_open(fw_lane *lane, fw_region_node *node)
{
    fw_lane_enter(lane, node);
    fw_node_start(node, fw_clock_ticks());
}

static inline void fw_lane_close(fw_lane *lane, fw_region_node *node, uint64_t now)
{
    lane->current = fw_thread.open_node = node->parent;
    lane->guess = &node->guess_after;
    fw_node_stop(node, now);
    fw_thread.next_node = node->guess_after;
    if (FW_PEEK(node->anchors))
        atomic_store_explicit(&fw_anchor.node, node->parent, memory_order_release);
    fw_stays_note(lane, node, FW_PEEK(node->start), now);
}

#endif
