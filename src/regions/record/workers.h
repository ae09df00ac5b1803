/* Where a worker's outermost regions hang: under the main thread's innermost region.
 *
 * The main thread often does a share of the parallel work itself. Its regions are then no parents
 * for the workers', but the same rows. A path is known to be such shared work if the main thread
 * first opens it in an OpenMP parallel region, or if a worker's outermost region is the same. */
#ifndef FW_REGIONS_RECORD_WORKERS_H
#define FW_REGIONS_RECORD_WORKERS_H

#include "base/linkage.h"
#include "clock/clock.h"
#include "regions/record/intervals.h"

/* Alone in its cache lines, which workers only read while the main thread does shared work. */
typedef struct {
    _Alignas(128) fw_region_node *_Atomic node;
} fw_main_region_line;
extern FW_HIDDEN fw_main_region_line fw_main_region;

/* Sets the part that a new node plays. */
void fw_workers_place_node(const fw_thread *thread, fw_region_node *node);

/* Moves a worker with no open region to the main thread's. `name` is the region to come, or empty.
 */
void fw_worker_follow_main(fw_thread *thread, fw_name name);

/* Marks the shared work that shows only in hindsight. Needs the thread's lock. */
void fw_worker_review_parents(const fw_thread *thread);

static inline bool fw_main_region_moved(const fw_thread *thread)
{
    return FW_LOAD(fw_main_region.node) != thread->seen_main_region;
}

/* Opens a child of the current node, but for its start: the clock is read after this, and before
 * fw_node_close(), so that the bookkeeping stays outside the region. */
static inline void fw_node_enter(fw_thread *thread, fw_region_node *node)
{
    thread->current = fw_this_thread.open_node = node;
    thread->guess = &node->guess_inside;
    FW_INCREASE(node->calls, 1);
    fw_this_thread.next_node = node->guess_inside;
    if (FW_LOAD(node->adopts_workers))
        atomic_store_explicit(&fw_main_region.node, node, memory_order_release);
}

static inline void fw_node_open(fw_thread *thread, fw_region_node *node)
{
    fw_node_enter(thread, node);
    fw_node_start(node, fw_clock_ticks());
}

static inline void fw_node_close(fw_thread *thread, fw_region_node *node, uint64_t now)
{
    thread->current = fw_this_thread.open_node = node->parent;
    thread->guess = &node->guess_after;
    fw_node_stop(node, now);
    fw_this_thread.next_node = node->guess_after;
    if (FW_LOAD(node->adopts_workers))
        atomic_store_explicit(&fw_main_region.node, node->parent, memory_order_release);
    fw_intervals_note(thread, node, FW_LOAD(node->start), now);
}

#endif
