#include "regions/record/slow_path.h"

#include "flopwatch/regions.h"
#include "regions/nvtx.h"
#include "regions/record/misuse.h"
#include "regions/record/work.h"
#include "regions/record/workers.h"
#include "regions/settings.h"

static void skip_region(fw_lane *lane, fw_name name)
{
    if (fw_skipped_add(&lane->skipped, name, lane->current->depth))
        lane->detours |= FW_LANE_SKIPPING;
}

/* The node to open, or NULL if the call is only counted: as a recursion, or as left out. */
static fw_region_node *choose_node(fw_lane *lane, fw_name name, bool may_recurse)
{
    fw_anchor_follow(lane, name);
    fw_region_node *current = lane->current, *node = NULL;
    const bool recurses = may_recurse && fw_node_is_named(current, name);
    /* A loop that misses its end looks like a recursion. The regions inside it go on. */
    if (current->depth + (recurses ? lane->recursion : 0) >= FW_MAX_DEPTH) {
        fw_misuse(FW_TOO_DEEP, name);
    } else if (recurses) {
        FW_BUMP(current->calls, 1);
        current->end_duties |= FW_END_RECURSION;
        current->recursion++;
        lane->recursion++;
        return NULL;
    } else {
        node = fw_node_child(lane, FW_SITE_REGION, name);
    }
    if (node)
        *lane->guess = node;
    else
        skip_region(lane, name);
    return node;
}

static void open_observed(fw_lane *lane, fw_region_node *node)
{
    if (fw_settings.nvtx)
        fw_nvtx_push(node->site->name);
    fw_lane_open(lane, node);
    fw_timeline_open(lane, node);
}

void fw_begin_slowly(const char *text, size_t length)
{
    fw_lane *lane = fw_lane_ready();
    fw_region_node *node = lane ? choose_node(lane, fw_name_of(text, length), true) : NULL;
    if (!node)
        return;
    if (fw_settings.sync)
        fw_gpu_drain(lane, NULL);
    open_observed(lane, node);
}

void fw_gpu_begin_sized(const char *name, size_t length, void *stream)
{
    fw_lane *lane = fw_lane_ready();
    if (!lane)
        return;
    const fw_name begun = fw_name_of(name, name ? length : 0);
    const bool may_recurse = fw_node_is_named(lane->current, begun) &&
                             fw_gpu_span_is_needless(lane, lane->current, stream);
    fw_region_node *node = choose_node(lane, begun, may_recurse);
    if (!node)
        return;
    if (fw_settings.sync)
        fw_gpu_drain(lane, stream);
    fw_gpu_span_begin(lane, node, stream);
    open_observed(lane, node);
}

static void close_current(fw_lane *lane, fw_call_sink *sink, void *data)
{
    fw_region_node *node = lane->current;
    const bool has_span = node->end_duties & FW_END_GPU_SPAN;
    uint64_t now = fw_clock_ticks();
    if (has_span)
        fw_gpu_span_end(lane, node, now, sink, data);
    if (fw_settings.sync) {
        fw_gpu_drain(lane, has_span ? fw_gpu_live_stream(node->gpu) : NULL);
        now = fw_clock_ticks();
    }
    if (node->end_duties & (FW_END_AFTER_GPU | FW_END_AFTER_LAUNCH))
        now = fw_gpu_check_finished(lane, node, now);
    lane->recursion -= node->recursion;
    node->recursion = 0;
    node->end_duties = 0;
    fw_lane_close(lane, node, now);
    fw_timeline_close(lane, node, now);
    if (fw_settings.nvtx)
        fw_nvtx_pop();
    if (FW_PEEK(lane->detours) & FW_LANE_UNREAD)
        fw_gpu_poll(lane, has_span, now);
}

static void close_missed(fw_lane *lane, const fw_region_node *until)
{
    while (lane->current != until && lane->current->parent) {
        FW_BUMP(lane->current->missed_ends, 1 + lane->current->recursion);
        fw_misuse(FW_MISSED_END, fw_site_name(lane->current->site));
        close_current(lane, NULL, NULL);
    }
}

static void end_named_region(fw_lane *lane, fw_name name)
{
    fw_region_node *node = lane->current;
    while (node && !fw_node_is_named(node, name))
        node = node->parent;
    if (!node) {
        fw_misuse(name.length ? FW_UNMATCHED_END : FW_END_WITHOUT_NAME, name);
        return;
    }
    close_missed(lane, node);
    if (node->recursion == 0) {
        close_current(lane, NULL, NULL);
        return;
    }
    lane->recursion--;
    if (--node->recursion == 0)
        node->end_duties &= ~FW_END_RECURSION;
}

static void forget_skipped_inside(fw_lane *lane, int depth)
{
    if (!fw_skipped_trim(lane->skipped, depth))
        lane->detours &= ~FW_LANE_SKIPPING;
}

void fw_end_slowly(const char *text, size_t length)
{
    fw_lane *lane = fw_lane_ready();
    if (!lane)
        return;
    const fw_name name = fw_name_of(text, length);
    const bool skipping = FW_PEEK(lane->detours) & FW_LANE_SKIPPING;
    if (!skipping || !fw_skipped_take(lane->skipped, name, lane->current->depth))
        end_named_region(lane, name);
    if (skipping)
        forget_skipped_inside(lane, lane->current->depth);
}

void fw_close_all_regions(fw_lane *lane)
{
    close_missed(lane, NULL);
    if (lane->skipped)
        forget_skipped_inside(lane, -1);
}

bool fw_internal_gpu_call_begin(const fw_library_call *call, void *stream)
{
    fw_lane *lane = fw_lane_ready();
    if (!lane)
        return false;
    fw_anchor_follow(lane, fw_name_of(NULL, 0));
    fw_region_node *node = fw_node_child(lane, FW_SITE_CALL, fw_name_of(call->name, call->length));
    if (!node || !fw_gpu_span_begin(lane, node, stream))
        return false;
    open_observed(lane, node);
    return true;
}

void fw_internal_gpu_call_end(const fw_library_call *call, fw_call_sink *sink, void *data)
{
    fw_lane *lane = fw_lane_ready();
    fw_region_node *node = lane ? lane->current : NULL;
    while (node && node->parent && node->site->kind != FW_SITE_CALL)
        node = node->parent;
    if (!node || !node->parent)
        return;
    close_missed(lane, node);
    fw_add_work(lane, node, (fw_work){call->flops, call->bytes});
    if (call->nominal_flops)
        FW_POKE(node->nominal, true);
    close_current(lane, sink, data);
}
