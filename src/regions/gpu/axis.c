#include "regions/gpu/axis.h"

#include "clock/clock.h"
#include "gpu/context.h"

#include <math.h>
#include <stdlib.h>

/* The two clocks drift apart by microseconds in this time, and an interval is only a float. */
#define AXIS_LIFE_SECONDS 0.25

/* The stream may be held up, by a hardware queue that it shares or by another process's time slice.
 * Only the first reference is worth making the program wait. */
#define AXIS_FIRST_PATIENCE_SECONDS 0.05
#define AXIS_PATIENCE_SECONDS 100e-6

typedef struct fw_gpu_axis {
    struct fw_gpu_axis *next;
    uint64_t context_id;
    void *stream;
    fw_gpu_mark reference;
    double reference_seconds;
    double tried_seconds;
} gpu_axis;

static gpu_axis *find_axis(const fw_lane *lane, uint64_t context_id)
{
    gpu_axis *axis = lane->gpu.axes;
    while (axis && axis->context_id != context_id)
        axis = axis->next;
    return axis;
}

static gpu_axis *add_axis(fw_lane *lane, const fw_context *context, uint64_t context_id)
{
    gpu_axis *axis = malloc(sizeof *axis);
    if (!axis)
        return NULL;
    *axis =
        (gpu_axis){.next = lane->gpu.axes, .context_id = context_id, .tried_seconds = -INFINITY};
    lane->gpu.axes = axis;
    const int mode = fw_capture_relax(context->cuda);
    if (context->cuda->stream_create(&axis->stream, FW_CUDA_STREAM_NON_BLOCKING))
        axis->tried_seconds = INFINITY;
    fw_capture_restore(context->cuda, mode);
    return axis;
}

/* The host's time when it last saw the mark still ahead, or NaN if it was not reached in time. */
static double watch_mark_pass(const fw_gpu_mark *mark, double recorded, double patience)
{
    for (double ahead = recorded; ahead - recorded < patience;) {
        const double now = fw_clock_seconds();
        const fw_mark_status status = fw_mark_reached(mark, false);
        if (status != FW_MARK_PENDING)
            return status == FW_MARK_OK ? ahead : NAN;
        ahead = now;
    }
    return NAN;
}

static void take_reference(fw_lane *lane, gpu_axis *axis, double patience)
{
    fw_gpu_mark mark;
    const double recorded = fw_clock_seconds();
    if (fw_mark_record(&lane->gpu.pool, axis->stream, &mark) != FW_MARK_OK)
        return;
    const double passed = watch_mark_pass(&mark, recorded, patience);
    fw_mark_release(&lane->gpu.pool, isnan(passed) ? &mark : &axis->reference);
    if (isnan(passed))
        return;
    axis->reference = mark;
    axis->reference_seconds = passed;
}

void fw_gpu_axis_refresh(fw_lane *lane, void *stream)
{
    fw_context context;
    if (!fw_context_enter_stream(&context, stream))
        return;
    const uint64_t context_id = fw_context_id(context.handle);
    gpu_axis *axis = find_axis(lane, context_id);
    if (!axis && context_id)
        axis = add_axis(lane, &context, context_id);
    const double now = fw_clock_seconds();
    if (axis && now - axis->tried_seconds > AXIS_LIFE_SECONDS) {
        fw_gpu_read_spans(lane, 0); /* while the reference is still near them */
        if (isinf(axis->tried_seconds))
            take_reference(lane, axis, AXIS_FIRST_PATIENCE_SECONDS);
        take_reference(lane, axis, AXIS_PATIENCE_SECONDS);
        axis->tried_seconds = now;
    }
    fw_context_leave(&context);
}

double fw_gpu_axis_seconds(const fw_lane *lane, const fw_gpu_mark *mark)
{
    const gpu_axis *axis = find_axis(lane, mark->context_id);
    double since = NAN;
    if (!axis || fw_mark_seconds(&axis->reference, mark, false, &since) != FW_MARK_OK)
        return NAN;
    return axis->reference_seconds + since;
}
