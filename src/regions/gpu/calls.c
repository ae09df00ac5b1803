/* Calls that are the GPU's: those of fw_gpu_begin(), and those that the profiler intercepts. */
#include "base/warn.h"
#include "clock/clock.h"
#include "gpu/wait.h"
#include "regions/record/thread.h"
#include "regions/settings.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    fw_call_sink *sink;
    void *data;
    double host_seconds;
} traced_call;

fw_node_gpu *fw_node_gpu_of(fw_thread *thread, fw_region_node *node)
{
    if (!node->gpu) {
        pthread_mutex_lock(&thread->lock);
        node->gpu = calloc(1, sizeof *node->gpu);
        pthread_mutex_unlock(&thread->lock);
    }
    return node->gpu;
}

fw_gpu_totals fw_node_gpu_read(const fw_region_node *node)
{
    const fw_node_gpu *gpu = node->gpu;
    if (!gpu)
        return (fw_gpu_totals){0};
    const int64_t pending = gpu->pending_launches; /* first, since they may yet become unseen */
    return (fw_gpu_totals){.gpu_calls = gpu->gpu_calls,
                           .pieces = gpu->pieces,
                           .captured_launches = gpu->captured_launches,
                           .unresolved_launches = pending + gpu->unseen_launches,
                           .waiting_ticks = gpu->waiting_ticks,
                           .captured_beside_work = gpu->captured_beside_work,
                           .spans = gpu->spans.totals};
}

void fw_node_gpu_reset(fw_region_node *node)
{
    fw_node_gpu *gpu = node->gpu;
    if (!gpu)
        return;
    gpu->gpu_calls = gpu->pieces = gpu->captured_launches = 0;
    gpu->unseen_launches = gpu->waiting_ticks = 0;
    gpu->captured_beside_work = false;
    gpu->spans.totals = (fw_span_totals){0};
}

void fw_gpu_totals_add(fw_gpu_totals *into, const fw_gpu_totals *from)
{
    into->gpu_calls += from->gpu_calls;
    into->pieces += from->pieces;
    into->captured_launches += from->captured_launches;
    into->unresolved_launches += from->unresolved_launches;
    into->waiting_ticks += from->waiting_ticks;
    into->captured_beside_work |= from->captured_beside_work;
    into->spans.seconds += from->spans.seconds;
    into->spans.work.flops += from->spans.work.flops;
    into->spans.work.bytes += from->spans.work.bytes;
    into->spans.timed += from->spans.timed;
    into->spans.captured += from->spans.captured;
    into->spans.unresolved += from->spans.unresolved;
}

static bool stream_is_under_capture(void *stream)
{
    fw_context context;
    if (!fw_context_enter_stream(&context, stream))
        return false;
    const bool captured = fw_stream_is_captured(&context, stream);
    fw_context_leave(&context);
    return captured;
}

/* The work of a captured call is not done now, so until its end none is counted. */
static void note_capture(fw_thread *thread, fw_region_node *node)
{
    thread->gpu.captured_calls++;
    node->end_tasks |= FW_END_GPU_CAPTURE;
}

bool fw_gpu_call_begin(fw_thread *thread, fw_region_node *node, void *stream)
{
    fw_node_gpu *gpu = fw_settings.cuda_installed ? fw_node_gpu_of(thread, node) : NULL;
    if (!gpu)
        return false;
    FW_INCREASE(gpu->gpu_calls, 1); /* even before CUDA starts, which it may do in this call */
    if (fw_tracer_status() != FW_TRACER_ON) {
        const fw_mark_status status = fw_span_begin(thread, node, stream);
        if (status == FW_MARK_CAPTURED)
            note_capture(thread, node);
        return status != FW_MARK_NO_GPU;
    }
    if (fw_tracer_sees_capture() && stream_is_under_capture(stream))
        note_capture(thread, node);
    if (node->path->kind != FW_PATH_CALL)
        return true;
    gpu->batch = fw_gpu_batch_begin(false);
    if (gpu->batch)
        node->end_tasks |= FW_END_GPU_BATCH;
    return gpu->batch != NULL;
}

/* A span inside a host region, or on another stream, needs events and so a node of its own. */
bool fw_gpu_call_may_recurse(const fw_thread *thread, const void *stream)
{
    void *context;
    if (thread->current->end_tasks & FW_END_GPU_SPAN)
        return thread->current->gpu->spans.stream == stream;
    return fw_tracer_status() == FW_TRACER_ON || !fw_cuda_in_use(&context);
}

void fw_gpu_call_recurse(fw_thread *thread)
{
    if (thread->current->gpu)
        FW_INCREASE(thread->current->gpu->gpu_calls, 1);
}

static void finish_traced_call(void *data, const fw_gpu_batch_result *result)
{
    traced_call *call = data;
    const double seconds = (double)result->busy_ticks * fw_clock_seconds_per_tick();
    const fw_call_timing timing = {.gpu_seconds =
                                       result->captured || result->incomplete ? NAN : seconds,
                                   .host_seconds = call->host_seconds,
                                   .captured = result->captured,
                                   .traced = true};
    call->sink(call->data, &timing);
    free(call);
}

void fw_gpu_call_end(fw_thread *thread, fw_region_node *node, uint64_t now, fw_call_sink *sink,
                     void *data)
{
    if (node->end_tasks & FW_END_GPU_CAPTURE)
        thread->gpu.captured_calls--;
    if (node->end_tasks & FW_END_GPU_SPAN)
        fw_span_end(thread, node, now, sink, data);
    if (node->end_tasks & FW_END_GPU_BATCH) {
        traced_call *call = sink ? malloc(sizeof *call) : NULL;
        if (call)
            *call = (traced_call){
                sink, data, (double)(now - FW_LOAD(node->start)) * fw_clock_seconds_per_tick()};
        fw_gpu_batch_end(node->gpu->batch, call ? finish_traced_call : NULL, call);
    }
}

/* Without the tracer only the streams of open regions can be asked: others may be destroyed. */
static bool capture_is_known(const fw_thread *thread, void *stream)
{
    for (const fw_node_spans *open = thread->gpu.innermost; open; open = open->enclosing)
        if (stream_is_under_capture(fw_span_live_stream(open)))
            return true;
    return fw_tracer_sees_capture() || stream_is_under_capture(stream) ||
           stream_is_under_capture(NULL);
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
