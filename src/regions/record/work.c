/* What is added to the open region: work, counters and intercepted calls. */
#include "regions/record/work.h"
#include "flopwatch/regions.h"
#include "regions/record/fast_path.h"
#include "regions/record/misuse.h"
#include "regions/settings.h"

#include <math.h>

/* The lane, with a worker that has no open region moved to the main thread's. */
static inline fw_lane *lane_for_adding(void)
{
    fw_lane *lane = fw_thread.lane;
    if (FW_RARELY(FW_PEEK(lane->detours) & (FW_LANE_ABSENT | FW_LANE_RESET_DUE))) {
        lane = fw_lane_ready();
        if (!lane)
            return NULL;
    }
    if (!lane->current->parent && lane->number > 0 && fw_anchor_moved(lane))
        fw_anchor_follow(lane, fw_name_of(NULL, 0));
    return lane;
}

void fw_add_work(fw_lane *lane, fw_region_node *node, fw_work work)
{
    fw_gpu_region *span = lane->gpu.innermost;
    if (span) {
        if (span->status == FW_MARK_CAPTURED)
            return;
        span->work.flops += work.flops;
        span->work.bytes += work.bytes;
    }
    FW_BUMP(node->flops, work.flops);
    FW_BUMP(node->bytes, work.bytes);
}

static void watch_for_launch(fw_region_node *node)
{
    void *context;
    if (node->parent && !(node->end_duties & FW_END_GPU_SPAN))
        node->end_duties |= FW_END_AFTER_LAUNCH;
    else if (!node->parent && fw_cuda_in_use(&context) && context)
        FW_POKE(node->async, true); /* the region is another thread's, whose end cannot check */
}

static void declare_work(fw_work work)
{
    fw_lane *lane = lane_for_adding();
    if (!lane)
        return;
    fw_region_node *node = lane->current;
    const double amount = work.flops + work.bytes;
    if (FW_RARELY(!node->site)) {
        fw_misuse(FW_WORK_OUTSIDE_REGIONS, fw_name_of(NULL, 0));
        return;
    }
    if (FW_RARELY(!(isfinite(amount) && amount >= 0))) {
        FW_POKE(node->lost_work, true);
        fw_misuse(FW_BAD_WORK, fw_site_name(node->site));
        return;
    }
    fw_add_work(lane, node, work);
    if (fw_settings.cuda_installed)
        watch_for_launch(node);
}

void fw_add_flops(double flops)
{
    declare_work((fw_work){.flops = flops});
}

void fw_add_bytes(double bytes)
{
    declare_work((fw_work){.bytes = bytes});
}

void fw_count_named(fw_name name, double amount)
{
    fw_lane *lane = lane_for_adding();
    if (lane && !isfinite(amount)) {
        fw_misuse(FW_BAD_COUNT, name);
        return;
    }
    fw_region_node *node = lane ? fw_node_child(lane, FW_SITE_COUNTER, name) : NULL;
    if (node) {
        FW_BUMP(node->calls, 1);
        FW_BUMP(node->flops, amount);
    }
}

void fw_count(const char *name, double amount)
{
    fw_count_named(fw_name_of_string(name), amount);
}

void fw_internal_host_call(const fw_library_call *call, uint64_t start, uint64_t end)
{
    fw_lane *lane = lane_for_adding();
    if (!lane)
        return;
    const fw_name name = fw_name_of(call->name, call->length);
    fw_region_node *node = fw_node_find(lane, lane->current, FW_SITE_CALL, name);
    if (FW_RARELY(!node)) {
        node = fw_node_child(lane, FW_SITE_CALL, name);
        if (!node)
            return;
    }
    FW_BUMP(node->calls, 1);
    FW_BUMP(node->clock, 2 * (end - start));
    fw_node_note_extremes(node, end - start);
    fw_stays_note(lane, node, start, end);
    fw_add_work(lane, node, (fw_work){call->flops, call->bytes});
    if (FW_RARELY(call->nominal_flops))
        FW_POKE(node->nominal, true);
    if (FW_RARELY(fw_settings.trace_bytes)) {
        FW_POKE(node->start, start);
        fw_timeline_open(lane, node);
        fw_timeline_close(lane, node, end);
    }
}

const fw_region_node *fw_regions_current(void)
{
    const fw_lane *lane = lane_for_adding();
    return lane && lane->current->site ? lane->current : NULL;
}
