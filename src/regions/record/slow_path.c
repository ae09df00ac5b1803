#include "regions/record/slow_path.h"

#include "flopwatch/regions.h"
#include "regions/nvtx.h"
#include "regions/record/misuse.h"
#include "regions/record/work.h"
#include "regions/record/workers.h"
#include "regions/settings.h"

/* The node to open, or NULL if the call is only counted: as a recursion, or as left out. */
static fw_region_node *choose_node(fw_thread *thread, fw_name name, bool may_recurse)
{
    fw_worker_follow(thread, FW_PATH_REGION, name, UINT64_MAX);
    fw_region_node *current = thread->current, *node = NULL;
    const bool recurses = may_recurse && fw_node_is_named(current, name);
    /* A loop that misses its end looks like a recursion. The regions inside it go on. */
    if (current->depth + (recurses ? thread->recursion : 0) >= FW_MAX_DEPTH) {
        fw_misuse(FW_TOO_DEEP, name);
    } else if (recurses) {
        FW_INCREASE(current->calls, 1);
        current->end_tasks |= FW_END_RECURSION;
        current->recursion++;
        thread->recursion++;
        return NULL;
    } else {
        node = fw_node_child(thread, FW_PATH_REGION, name);
    }
    if (node)
        *thread->guess = node;
    else if (fw_skipped_add(&thread->skipped, name, current->depth))
        thread->slow_reasons |= FW_SLOW_SKIPPING;
    return node;
}

static void open_observed(fw_thread *thread, fw_region_node *node)
{
    if (fw_settings.nvtx)
        fw_nvtx_push(node->path->name);
    fw_node_open(thread, node);
    fw_timeline_open(thread, node);
}

void fw_begin_slowly(const char *text, size_t length)
{
    fw_thread *thread = fw_thread_ready();
    fw_region_node *node = thread ? choose_node(thread, fw_name_of(text, length), true) : NULL;
    if (!node)
        return;
    if (fw_settings.sync)
        fw_sync_device(thread, NULL);
    open_observed(thread, node);
}

void fw_gpu_begin_sized(const char *name, size_t length, void *stream)
{
    fw_thread *thread = fw_thread_ready();
    if (!thread)
        return;
    const fw_name begun = fw_name_of(name, name ? length : 0);
    const bool may_recurse =
        fw_node_is_named(thread->current, begun) && fw_gpu_call_may_recurse(thread, stream);
    fw_region_node *node = choose_node(thread, begun, may_recurse);
    if (!node && may_recurse)
        fw_gpu_call_recurse(thread);
    if (!node)
        return;
    if (fw_settings.sync)
        fw_sync_device(thread, stream);
    fw_gpu_call_begin(thread, node, stream);
    open_observed(thread, node);
}

static void close_current(fw_thread *thread, uint64_t latest, fw_call_sink *sink, void *data)
{
    fw_region_node *node = thread->current;
    const bool has_span = node->end_tasks & FW_END_GPU_SPAN;
    uint64_t now = fw_clock_ticks();
    if (node->end_tasks & FW_END_GPU)
        fw_gpu_call_end(thread, node, now, sink, data);
    if (fw_settings.sync) {
        fw_sync_device(thread, has_span ? fw_span_live_stream(&node->gpu->spans) : NULL);
        now = fw_clock_ticks();
    }
    if (latest < now)
        now = latest > FW_LOAD(node->start) ? latest : FW_LOAD(node->start);
    fw_worker_before_close(thread, node, now);
    thread->recursion -= node->recursion;
    node->recursion = 0;
    node->end_tasks = 0;
    fw_node_close(thread, node, now);
    fw_timeline_close(thread, node, now);
    if (fw_settings.nvtx)
        fw_nvtx_pop();
    if (FW_LOAD(thread->slow_reasons) & FW_SLOW_UNREAD_SPANS)
        fw_spans_poll(thread, has_span, now);
}

void fw_close_current_region(fw_thread *thread, uint64_t latest)
{
    close_current(thread, latest, NULL, NULL);
}

void fw_close_missed_regions(fw_thread *thread, const fw_region_node *until, uint64_t latest)
{
    for (fw_region_node *node; (node = thread->current) != until && node->depth > 0;) {
        if (!node->parent) {
            fw_thread_move(thread, node->link->below, &node->link->below->guess_inside);
            continue;
        }
        FW_INCREASE(node->missed_ends, 1 + node->recursion);
        fw_misuse(FW_MISSED_END, fw_call_path_name(node->path));
        close_current(thread, latest, NULL, NULL);
    }
}

static void end_named_region(fw_thread *thread, fw_name name)
{
    fw_region_node *node = thread->current;
    while (node && !fw_node_is_named(node, name))
        node = node->parent ? node->parent : node->link->below;
    if (!node) {
        fw_misuse(name.length ? FW_UNMATCHED_END : FW_END_WITHOUT_NAME, name);
        return;
    }
    fw_close_missed_regions(thread, node, UINT64_MAX);
    if (node->recursion == 0) {
        close_current(thread, UINT64_MAX, NULL, NULL);
        return;
    }
    thread->recursion--;
    if (--node->recursion == 0)
        node->end_tasks &= ~FW_END_RECURSION;
}

static void forget_skipped_inside(fw_thread *thread, int depth)
{
    if (!fw_skipped_trim(&thread->skipped, depth))
        thread->slow_reasons &= ~FW_SLOW_SKIPPING;
}

void fw_end_slowly(const char *text, size_t length)
{
    fw_thread *thread = fw_thread_ready();
    if (!thread)
        return;
    fw_worker_before_end(thread);
    const fw_name name = fw_name_of(text, length);
    const bool skipping = FW_LOAD(thread->slow_reasons) & FW_SLOW_SKIPPING;
    if (!skipping || !fw_skipped_take(&thread->skipped, name, thread->current->depth))
        end_named_region(thread, name);
    if (skipping)
        forget_skipped_inside(thread, thread->current->depth);
}

void fw_close_all_regions(fw_thread *thread)
{
    fw_close_missed_regions(thread, NULL, UINT64_MAX);
    forget_skipped_inside(thread, -1);
}

bool fw_internal_gpu_call_begin(const fw_library_call *call, void *stream)
{
    fw_thread *thread = fw_thread_ready();
    if (!thread)
        return false;
    fw_worker_follow(thread, FW_PATH_CALL, fw_name_of(call->name, call->length), UINT64_MAX);
    fw_region_node *node =
        fw_node_child(thread, FW_PATH_CALL, fw_name_of(call->name, call->length));
    if (!node || !fw_gpu_call_begin(thread, node, stream))
        return false;
    open_observed(thread, node);
    return true;
}

void fw_internal_gpu_call_end(const fw_library_call *call, fw_call_sink *sink, void *data)
{
    fw_thread *thread = fw_thread_ready();
    fw_region_node *node = thread ? thread->current : NULL;
    while (node && node->parent && node->path->kind != FW_PATH_CALL)
        node = node->parent;
    if (!node || !node->parent)
        return;
    fw_close_missed_regions(thread, node, UINT64_MAX);
    fw_add_work(thread, node, (fw_work){call->flops, call->bytes});
    if (call->nominal_flops)
        FW_STORE(node->nominal, true);
    close_current(thread, UINT64_MAX, sink, data);
}
