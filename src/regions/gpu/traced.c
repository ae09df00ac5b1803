/* Regions as the tracer's client. An owner is a node, or NULL outside all regions. */
#include "clock/clock.h"
#include "gpu/count/shapes.h"
#include "gpu/trace/card_names.h"
#include "regions/gpu/count_table.h"
#include "regions/gpu/tracks.h"
#include "regions/gpu/work_table.h"
#include "regions/record/intervals.h"
#include "regions/settings.h"

/* What was launched before this tick is forgotten. */
static _Atomic uint64_t gpu_reset_tick;

static _Atomic int64_t dropped_launches, untraced_launches, all_waiting_ticks;

/* Under the tracer's lock. */
static fw_gpu_busy all_gpu_work, all_gpu_kernels;

static void *open_node_as_owner(void)
{
    fw_region_node *node = (fw_region_node *)fw_regions_current();
    return node && fw_node_gpu_of(fw_this_thread.state, node) ? node : NULL;
}

static void *note_launch(void)
{
    fw_intervals_start();
    fw_region_node *node = open_node_as_owner();
    if (node)
        node->gpu->pending_launches++;
    return node;
}

static void note_launch_outcome(void *owner, uint64_t launched, fw_launch_outcome outcome)
{
    fw_node_gpu *gpu = owner ? ((fw_region_node *)owner)->gpu : NULL;
    if (outcome == FW_LAUNCH_CAPTURED && gpu) {
        gpu->captured_launches++;
        /* This outcome comes on the launching thread. */
        if (!fw_this_thread.state->gpu.captured_calls)
            gpu->captured_beside_work = true;
    } else if ((outcome == FW_LAUNCH_LOST || outcome == FW_LAUNCH_UNTRACED) &&
               launched >= gpu_reset_tick) {
        atomic_fetch_add(outcome == FW_LAUNCH_LOST ? &dropped_launches : &untraced_launches, 1);
        if (gpu)
            gpu->unseen_launches++;
    }
    if (gpu)
        gpu->pending_launches--;
}

static void note_gpu_work(void *owner, const fw_gpu_work *work)
{
    const fw_region_node *node = owner;
    if ((work->launched ? work->launched : work->start) < gpu_reset_tick)
        return;
    fw_gpu_busy_add(&all_gpu_work, work);
    if (work->kind == FW_WORK_KERNEL)
        fw_gpu_busy_add(&all_gpu_kernels, work);
    fw_work_table_add(node, work);
    if (work->kind == FW_WORK_KERNEL && fw_settings.count)
        fw_count_table_add(node, work);
    if (fw_settings.trace_bytes)
        fw_gpu_tracks_add(node, work);
    if (node) {
        node->gpu->pieces++;
        fw_node_add_gpu_interval(node, (int)work->device, work->start, work->end);
    }
}

static void note_gpu_wait(void *owner, uint64_t start, uint64_t end)
{
    const fw_region_node *node = owner;
    if (start < gpu_reset_tick)
        return;
    all_waiting_ticks += (int64_t)(end - start);
    if (node)
        node->gpu->waiting_ticks += (int64_t)(end - start);
}

void fw_regions_gpu_start(void)
{
    static const fw_tracer_client client = {note_launch, note_launch_outcome, note_gpu_work,
                                            open_node_as_owner, note_gpu_wait};
    if (fw_settings.count)
        fw_shapes_enable();
    fw_tracer_set_client(&client);
    fw_tracer_acquire();
}

void fw_regions_gpu_settle(bool wait)
{
    fw_tracer_flush(wait);
    fw_spans_settle(wait);
}

void fw_regions_gpu_reset(void)
{
    fw_tracer_lock();
    gpu_reset_tick = fw_clock_ticks();
    dropped_launches = untraced_launches = all_waiting_ticks = 0;
    fw_gpu_busy_clear(&all_gpu_work);
    fw_gpu_busy_clear(&all_gpu_kernels);
    fw_work_table_clear();
    fw_count_table_clear();
    fw_gpu_tracks_clear();
    fw_tracer_unlock();
}

bool fw_regions_gpu_is_unseen(void)
{
    if (!fw_cuda() || fw_tracer_status() == FW_TRACER_ON || fw_tracer_status() == FW_TRACER_FORKED)
        return false;
    void *context;
    const int status = fw_cuda()->context_current(&context);
    return status == FW_CUDA_SUCCESS || status == FW_CUDA_DEINITIALIZED;
}

static void summarise_gpu_activity(fw_gpu_activity *activity, double seconds_per_tick)
{
    uint64_t to = fw_tracer_delivered_tick();
    activity->devices = 0;
    for (const fw_gpu_busy *device = &all_gpu_work; device; device = device->next) {
        activity->devices += device->last_end > 0;
        to = device->last_end > to ? device->last_end : to;
    }
    const uint64_t started = fw_tracer_start_tick(), reset = gpu_reset_tick;
    const uint64_t from = started > reset ? started : reset;
    const uint64_t observed = to > from ? to - from : 0;
    activity->observed_seconds =
        (double)observed * seconds_per_tick * (double)(activity->devices ? activity->devices : 1);
    activity->busy_seconds = (double)fw_gpu_busy_ticks(&all_gpu_work) * seconds_per_tick;
    activity->kernel_seconds = (double)fw_gpu_busy_ticks(&all_gpu_kernels) * seconds_per_tick;
    activity->waiting_seconds = (double)all_waiting_ticks * seconds_per_tick;
    activity->dropped_launches = dropped_launches;
    activity->untraced_launches = untraced_launches;
}

static bool list_used_cards(fw_machine *machine)
{
    bool listed = true;
    for (const fw_gpu_busy *card = &all_gpu_work; listed && card && card->last_end;
         card = card->next)
        listed = fw_machine_add_gpu(machine, card->device, fw_kept_card_name(card->device));
    return listed;
}

bool fw_regions_gpu_collect(fw_results *results, fw_collection *collection)
{
    if (fw_regions_gpu_is_unseen() && !fw_set_text(&results->gpu.not_traced, fw_tracer_obstacle()))
        return false;
    if (!fw_tracer_start_tick())
        return true;
    const double seconds_per_tick = fw_clock_seconds_per_tick();
    fw_tracer_lock();
    const bool has_cards = list_used_cards(&results->machine);
    summarise_gpu_activity(&results->gpu, seconds_per_tick);
    const bool collected =
        fw_work_table_collect(results, collection, seconds_per_tick) &&
        (!fw_settings.count || fw_count_table_collect(results, collection, seconds_per_tick));
    fw_tracer_unlock();
    return has_cards && collected && fw_gpu_finish(&results->gpu);
}
