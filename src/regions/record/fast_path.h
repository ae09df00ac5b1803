/* The fast paths of begin and end, inline so that each entry point is one function with no frame.
 */
#ifndef FW_REGIONS_RECORD_FAST_PATH_H
#define FW_REGIONS_RECORD_FAST_PATH_H

#include "regions/record/slow_path.h"
#include "regions/record/workers.h"

#define FW_RARELY(condition) __builtin_expect(!!(condition), 0)
#define FW_ALWAYS_INLINE static inline __attribute__((always_inline))

/* After a wrong guess. */
void fw_begin_by_search(const char *text, size_t length, uint64_t head, uint64_t tail);

/* Where the counter is not trusted. As last calls, these spare the fast paths a frame. */
void fw_open_by_system_clock(fw_lane *lane, fw_region_node *node);
void fw_close_by_system_clock(fw_lane *lane, fw_region_node *node);

FW_ALWAYS_INLINE void fw_open_fast(fw_lane *lane, fw_region_node *node)
{
    const uint64_t origin = __atomic_load_n(&fw_internal_counter_origin, __ATOMIC_RELAXED);
    if (FW_RARELY(!origin)) {
        fw_open_by_system_clock(lane, node);
        return;
    }
    fw_lane_enter(lane, node);
    fw_node_start(node, fw_internal_counter() - origin);
}

FW_ALWAYS_INLINE void fw_begin_fast(const char *text, size_t length)
{
    fw_lane *lane = fw_thread.lane;
    fw_region_node *node = fw_thread.next_node;
    if (FW_RARELY(FW_PEEK(lane->detours))) {
        fw_begin_slowly(text, length);
        return;
    }
    const fw_name name = fw_name_of(text, length);
    if (FW_RARELY(!fw_node_is_named(node, name) || node->parent != lane->current))
        fw_begin_by_search(text, length, name.ends.head, name.ends.tail);
    else if (FW_RARELY(node->outermost && fw_anchor_moved(lane)))
        fw_begin_slowly(text, length);
    else
        fw_open_fast(lane, node);
}

FW_ALWAYS_INLINE void fw_end_fast(const char *text, size_t length)
{
    fw_lane *lane = fw_thread.lane;
    fw_region_node *node = fw_thread.open_node;
    const uint64_t origin = __atomic_load_n(&fw_internal_counter_origin, __ATOMIC_RELAXED);
    if (FW_RARELY(FW_PEEK(lane->detours) | node->end_duties || node != lane->current ||
                  !fw_node_is_named(node, fw_name_of(text, length))))
        fw_end_slowly(text, length);
    else if (FW_RARELY(!origin))
        fw_close_by_system_clock(lane, node);
    else
        fw_lane_close(lane, node, fw_internal_counter() - origin);
}

#endif
