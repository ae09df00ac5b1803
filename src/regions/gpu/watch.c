/* Whether a region's host time covers its work, or only the launch of it. */
#include "base/warn.h"
#include "clock/clock.h"
#include "gpu/context.h"
#include "gpu/wait.h"
#include "regions/record/thread.h"
#include "regions/settings.h"

#include <math.h>

/* An event that was recorded just before the end takes a moment to pass even on an idle GPU. A long
 * call may be prolonged by a trifle to see that. */
#define GRACE_SHARE 0.02
#define LONGEST_GRACE_SECONDS 20e-6
enum { MOST_GRACE_POLLS = 200 };

/* Asking the driver costs about a microsecond, so of many short calls only some are checked. */
#define ALWAYS_CHECKED_SECONDS 100e-6
enum { FIRST_CHECKED_CALLS = 16, CHECKED_CALL_PERIOD = 61 };

/* Nothing shows whether a non-blocking stream is busy. So beside CUDA a call is taken for a launch
 * if it is as short as one, or faster than the machine's processors could be. */
#define LONGEST_LAUNCH_SECONDS 20e-6
#define MOST_PROCESSOR_FLOPS 150e9
#define MOST_PROCESSOR_BYTES 100e9

void *fw_span_live_stream(const fw_node_spans *region)
{
    const bool alive = region->status == FW_MARK_OK
                           ? fw_context_id(region->start.context) == region->start.context_id
                           : region->status == FW_MARK_CAPTURED;
    return alive ? region->stream : NULL;
}

static bool capture_is_seen_from(void *stream)
{
    fw_context context;
    if (!fw_context_enter_stream(&context, stream))
        return false;
    const bool captured =
        fw_stream_is_captured(&context, stream) || fw_stream_is_captured(&context, NULL);
    fw_context_leave(&context);
    return captured;
}

/* Only the streams of open regions can be asked: any other may have been destroyed. */
static bool capture_is_known(const fw_thread *thread, void *stream)
{
    for (const fw_node_spans *open = thread->gpu.innermost; open; open = open->enclosing)
        if (capture_is_seen_from(fw_span_live_stream(open)))
            return true;
    return capture_is_seen_from(stream);
}

void fw_sync_device(const fw_thread *thread, void *stream)
{
    static atomic_bool warned;
    if (capture_is_known(thread, stream))
        return;
    if (fw_gpu_wait_device() == FW_CUDA_STREAM_CAPTURE_UNSUPPORTED &&
        !atomic_exchange(&warned, true))
        fw_warn("the wait of FLOPWATCH_SYNC=1 broke a graph capture that it could not see: put "
                "fw_gpu_begin on the captured stream around the capture");
    if (!fw_stream_is_default(stream))
        fw_gpu_wait_stream(stream); /* it may be another device's */
}

static bool stream_is_idle(const fw_context *context, void *stream)
{
    if (fw_stream_is_captured(context, stream))
        return false;
    const int mode = fw_capture_relax(context->cuda);
    const int status = context->cuda->stream_query(stream);
    fw_capture_restore(context->cuda, mode);
    return status == FW_CUDA_SUCCESS || status == FW_CUDA_CONTEXT_IS_DESTROYED;
}

/* The legacy stream is busy while any stream is, but for the non-blocking ones. */
static bool known_streams_are_idle(const fw_thread *thread, const fw_context *context)
{
    for (const fw_node_spans *open = thread->gpu.innermost; open; open = open->enclosing)
        if (!stream_is_idle(context, fw_span_live_stream(open)))
            return false;
    return stream_is_idle(context, NULL);
}

/* `context` is NULL if only the spans matter. */
static bool work_has_finished(fw_thread *thread, const fw_region_node *node,
                              const fw_context *context)
{
    return (!(node->end_tasks & FW_END_AFTER_GPU) || fw_spans_read(thread, FW_LOAD(node->start))) &&
           (!context || known_streams_are_idle(thread, context));
}

/* Each call is judged alone, so that a slow first launch does not cover for the others. */
static void weigh_call(fw_region_node *node, double seconds)
{
    const fw_work all = {FW_LOAD(node->flops), FW_LOAD(node->bytes)};
    const fw_work work = {all.flops - node->weighed.flops, all.bytes - node->weighed.bytes};
    const double processor_seconds = (double)fw_settings.processors * seconds;
    node->weighed = all;
    if (seconds < LONGEST_LAUNCH_SECONDS || work.flops > MOST_PROCESSOR_FLOPS * processor_seconds ||
        work.bytes > MOST_PROCESSOR_BYTES * processor_seconds) {
        FW_INCREASE(node->launched_flops, work.flops);
        FW_INCREASE(node->launched_bytes, work.bytes);
    }
}

static bool is_sampled_call(const fw_region_node *node, double seconds)
{
    const uint64_t calls = FW_LOAD(node->calls);
    return seconds > ALWAYS_CHECKED_SECONDS || calls <= FIRST_CHECKED_CALLS ||
           calls % CHECKED_CALL_PERIOD == 0;
}

uint64_t fw_check_work_finished(fw_thread *thread, fw_region_node *node, uint64_t now)
{
    if (node->end_tasks & FW_END_GPU_SPAN)
        return now; /* its events cover the work */
    fw_context context = {0};
    if (node->end_tasks & FW_END_AFTER_LAUNCH)
        context.cuda = fw_cuda_in_use(&context.handle);
    if (!context.handle && !(node->end_tasks & FW_END_AFTER_GPU))
        return now;

    const double tick_seconds = fw_clock_seconds_per_tick();
    const double seconds = (double)(now - FW_LOAD(node->start)) * tick_seconds;
    if (context.handle) {
        FW_STORE(node->beside_cuda, true);
        weigh_call(node, seconds);
        if (node->parent->parent)
            node->parent->end_tasks |= FW_END_AFTER_LAUNCH;
    }
    if (FW_LOAD(node->async))
        return now;
    const fw_context *launcher = context.handle && is_sampled_call(node, seconds) ? &context : NULL;
    const double grace = fmin(GRACE_SHARE * seconds, LONGEST_GRACE_SECONDS);
    uint64_t end = now;
    for (int polls = 0; !work_has_finished(thread, node, launcher); polls++) {
        end = fw_clock_ticks();
        if ((double)(end - now) * tick_seconds >= grace || polls == MOST_GRACE_POLLS) {
            FW_STORE(node->async, true);
            return now;
        }
    }
    return end;
}
