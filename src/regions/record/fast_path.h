/* The fast paths of begin and end. A pair costs little more than its two clock reads, since:
 *
 * - Programs repeat themselves, so each node remembers which region came next last time. A begin
 *   checks that guess with three word comparisons, and hashes the name only if it was wrong.
 * - All that is unusual sets a bit in `slow_reasons` or `end_tasks`, so one test rules it all out.
 * - Every way out is a tail call, so an entry point saves no registers and needs no stack frame.
 *   That is why all this is inline, and why the rare cases are not. */
#ifndef FW_REGIONS_RECORD_FAST_PATH_H
#define FW_REGIONS_RECORD_FAST_PATH_H

#include "regions/record/slow_path.h"
#include "regions/record/workers.h"

#define FW_RARELY(condition) __builtin_expect(!!(condition), 0)
#define FW_ALWAYS_INLINE static inline __attribute__((always_inline))

/* After a wrong guess. It takes an fw_name in pieces, which travel in registers. */
void fw_begin_by_search(const char *text, size_t length, uint64_t head, uint64_t tail);

/* Where the processor's counter is not trusted, which its origin of 0 says. */
void fw_open_by_system_clock(fw_thread *thread, fw_region_node *node);
void fw_close_by_system_clock(fw_thread *thread, fw_region_node *node);

FW_ALWAYS_INLINE void fw_open_fast(fw_thread *thread, fw_region_node *node)
{
    const uint64_t origin = __atomic_load_n(&fw_internal_counter_origin, __ATOMIC_RELAXED);
    if (FW_RARELY(!origin)) {
        fw_open_by_system_clock(thread, node);
        return;
    }
    fw_node_enter(thread, node);
    fw_node_start(node, fw_internal_counter() - origin);
}

FW_ALWAYS_INLINE void fw_begin_fast(const char *text, size_t length)
{
    fw_thread *thread = fw_this_thread.state;
    fw_region_node *node = fw_this_thread.next_node;
    if (FW_RARELY(FW_LOAD(thread->slow_reasons) || fw_worker_is_signalled(thread))) {
        fw_begin_slowly(text, length);
        return;
    }
    const fw_name name = fw_name_of(text, length);
    if (FW_RARELY(!fw_node_is_named(node, name) || node->parent != thread->current))
        fw_begin_by_search(text, length, name.ends.head, name.ends.tail);
    else
        fw_open_fast(thread, node);
}

FW_ALWAYS_INLINE void fw_end_fast(const char *text, size_t length)
{
    fw_thread *thread = fw_this_thread.state;
    fw_region_node *node = fw_this_thread.open_node;
    const uint64_t origin = __atomic_load_n(&fw_internal_counter_origin, __ATOMIC_RELAXED);
    if (FW_RARELY(FW_LOAD(thread->slow_reasons) | node->end_tasks | FW_LOAD(node->follower_level) ||
                  node != thread->current || (node->outermost && fw_worker_is_signalled(thread)) ||
                  !fw_node_is_named(node, fw_name_of(text, length))))
        fw_end_slowly(text, length);
    else if (FW_RARELY(!origin))
        fw_close_by_system_clock(thread, node);
    else
        fw_node_close(thread, node, fw_internal_counter() - origin);
}

#endif
