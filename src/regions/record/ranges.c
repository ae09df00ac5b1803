#include "regions/record/ranges.h"

#include "flopwatch/regions.h"
#include "regions/record/fast_path.h"

enum { MOST_OUTLASTING = 256 }; /* more are taken to have missed their ends */

/* An open call that has been taken back, to be begun again elsewhere. */
typedef struct {
    const fw_region_node *node;
    uint64_t start;
    uint32_t calls; /* more than one in a recursion */
} withdrawn_call;

const fw_region_node *fw_range_begin(const char *name, size_t length)
{
    fw_begins_range = true;
    fw_begin_fast(name, length);
    fw_begins_range = false;
    const fw_region_node *node = fw_this_thread.state->current;
    if (node->length == length && fw_node_is_named(node, fw_name_of(name, length)))
        return node;
    fw_end_sized(name, length); /* it was left out, or flopwatch is off */
    return NULL;
}

static withdrawn_call withdraw_current_call(fw_thread *thread)
{
    fw_region_node *node = thread->current;
    const withdrawn_call call = {node, FW_LOAD(node->start), 1 + node->recursion};
    fw_thread_move(thread, node->parent, &node->guess_after);
    fw_this_thread.open_node = node->parent;
    FW_INCREASE(node->clock, 2 * call.start - 1);
    FW_STORE(node->calls,
             FW_LOAD(node->calls) > call.calls ? FW_LOAD(node->calls) - call.calls : 0);
    thread->recursion -= node->recursion;
    node->recursion = 0;
    node->end_tasks = 0;
    fw_timeline_close(thread, node, fw_clock_ticks());
    return call;
}

static void begin_call_again(fw_thread *thread, withdrawn_call call)
{
    const fw_region_node *outer = thread->current;
    for (uint32_t i = 0; i < call.calls; i++)
        fw_range_begin(call.node->path->name, call.node->length);
    fw_region_node *node = thread->current;
    if (node == outer || !node->parent)
        return;
    FW_INCREASE(node->clock, 2 * (FW_LOAD(node->start) - call.start));
    FW_STORE(node->start, call.start);
}

/* The regions that outlast a range are not its children, so their open calls move to its parent. */
__attribute__((noinline)) static void end_range_slowly(fw_name name, uint64_t latest)
{
    fw_thread *thread = fw_thread_ready();
    if (!thread)
        return;
    fw_worker_before_end(thread);
    fw_region_node *node = thread->current;
    while (node->parent && !fw_node_is_named(node, name) && !(node->end_tasks & FW_END_GPU))
        node = node->parent;
    if (!fw_node_is_named(node, name) ||
        (node->recursion == 0 && thread->current->depth - node->depth > MOST_OUTLASTING)) {
        fw_end_slowly(name.text, name.length);
        return;
    }
    if (node->recursion > 0) { /* another range of this name keeps the region open */
        thread->recursion--;
        if (--node->recursion == 0)
            node->end_tasks &= ~FW_END_RECURSION;
        return;
    }
    withdrawn_call inner[MOST_OUTLASTING];
    size_t count = 0;
    while (thread->current != node)
        inner[count++] = withdraw_current_call(thread);
    fw_close_current_region(thread, latest);
    while (count > 0)
        begin_call_again(thread, inner[--count]);
}

void fw_range_end(const fw_region_node *range, uint64_t latest)
{
    if (FW_RARELY(range != fw_this_thread.state->current || latest != UINT64_MAX))
        end_range_slowly(fw_call_path_name(range->path), latest);
    else
        fw_end_fast(range->path->name, range->length);
}
