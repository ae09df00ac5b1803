#include "clock/clock.h"
#include "gpu/context.h"
#include "regions/gpu/axis.h"
#include "regions/platform.h"
#include "regions/record/thread.h"
#include "regions/settings.h"

#include <math.h>
#include <stdlib.h>

/* What a pair of events reads beyond the work between them, and the share of a launch's host time
 * that the GPU spends between kernels that are already queued. */
#define EVENT_PAIR_SECONDS 3e-6
#define QUEUED_LAUNCH_SHARE 0.25

/* A report gives up on a stream that makes no progress for this long: it may be held for good. */
#define SETTLE_PATIENCE_SECONDS 30.0
#define SETTLE_PAUSE_SECONDS 1e-4

/* Asking about an event in flight costs the host up to 2 us. So spans are read at most this often,
 * and of calls shorter than this only some ask whether they were queued. */
#define POLL_SECONDS 100e-6
enum { SHORT_CALLS_TO_A_QUESTION = 17 };

/* One question to the driver serves a batch. */
enum { SPANS_TO_A_BATCH = 16, FEWEST_SPANS_TO_SWEEP = 64 };

typedef struct fw_gpu_span {
    struct fw_gpu_span *next;
    fw_gpu_region *region;
    const void *stream; /* only to compare: it may have been destroyed */
    fw_gpu_mark start;
    fw_gpu_mark stop;
    fw_work work;
    fw_call_timing timing;
    uint64_t start_tick;
    uint64_t resets;
    size_t trace_event;
    fw_call_sink *sink;
    void *sink_data;
} gpu_span;

bool fw_gpu_span_is_needless(const fw_lane *lane, const fw_region_node *node, const void *stream)
{
    void *context;
    return lane->gpu.innermost && node->gpu == lane->gpu.innermost ? node->gpu->stream == stream
                                                                   : !fw_cuda_in_use(&context);
}

static void tally_span(fw_lane *lane, const gpu_span *span)
{
    fw_gpu_tally *tally = &span->region->tally;
    if (span->timing.captured) {
        tally->captured++;
    } else if (!isnan(span->timing.gpu_seconds)) {
        tally->unresolved--;
        tally->timed++;
        tally->seconds += span->timing.gpu_seconds;
        tally->gap_seconds += span->timing.gap_seconds;
        tally->work.flops += span->work.flops;
        tally->work.bytes += span->work.bytes;
        if (span->trace_event)
            fw_timeline_place(lane, span->trace_event, fw_gpu_axis_seconds(lane, &span->start),
                              span->timing.gpu_seconds);
    }
}

static void finish_span(fw_lane *lane, gpu_span *span)
{
    span->timing.gap_seconds = fmin(span->timing.gap_seconds, span->timing.gpu_seconds);
    if (span->resets == lane->resets)
        tally_span(lane, span);
    if (span->sink)
        span->sink(span->sink_data, &span->timing);
    fw_mark_release(&lane->gpu.pool, &span->start);
    fw_mark_release(&lane->gpu.pool, &span->stop);
}

static void remove_span(fw_lane *lane, gpu_span **link, gpu_span *previous)
{
    gpu_span *span = *link;
    *link = span->next;
    if (!span->next)
        lane->gpu.newest = previous;
    lane->gpu.pending--;
    finish_span(lane, span);
    free(span);
}

/* False if it has not finished. With `vouched`, a later span of its stream has. */
static bool read_span(fw_mark_reader *reader, gpu_span *span, bool vouched)
{
    fw_mark_status status = vouched ? FW_MARK_OK : fw_mark_reader_reach(reader, &span->stop, false);
    if (status == FW_MARK_OK)
        status =
            fw_mark_reader_seconds(reader, &span->start, &span->stop, &span->timing.gpu_seconds);
    return status != FW_MARK_PENDING;
}

bool fw_gpu_read_spans(fw_lane *lane, uint64_t since)
{
    bool finished = true;
    pthread_mutex_lock(&lane->lock);
    fw_mark_reader reader = {0};
    gpu_span *previous = NULL;
    for (gpu_span **link = &lane->gpu.oldest; *link;) {
        if (read_span(&reader, *link, false)) {
            remove_span(lane, link, previous);
        } else {
            previous = *link;
            finished &= previous->start_tick < since;
            link = &previous->next;
        }
    }
    fw_mark_reader_close(&reader);
    lane->gpu.sweep_at = 2 * lane->gpu.pending + FEWEST_SPANS_TO_SWEEP;
    pthread_mutex_unlock(&lane->lock);
    return finished;
}

/* A batch is in one stream. The newest span, which was queued only just now, ends none. */
static const gpu_span *last_of_batch(const gpu_span *last)
{
    for (int count = 1; count < SPANS_TO_A_BATCH; count++) {
        const gpu_span *next = last->next;
        if (!next || !next->next || next->stream != last->stream ||
            next->stop.context_id != last->stop.context_id)
            break;
        last = next;
    }
    return last;
}

static bool read_batch(fw_lane *lane, fw_mark_reader *reader, const gpu_span *last)
{
    const fw_mark_status status = fw_mark_reader_reach(reader, &last->stop, false);
    if (status == FW_MARK_PENDING)
        return false;
    for (bool more = true; more;) {
        more = lane->gpu.oldest != last;
        if (!read_span(reader, lane->gpu.oldest, status == FW_MARK_OK))
            return false;
        remove_span(lane, &lane->gpu.oldest, NULL);
    }
    return true;
}

/* Usually the oldest spans finish first. The occasional sweep is for a stream that lags. */
static void read_oldest_spans(fw_lane *lane, bool in_batches)
{
    fw_mark_reader reader = {0};
    for (bool more = true; more && lane->gpu.oldest;)
        more = read_batch(lane, &reader,
                          in_batches ? last_of_batch(lane->gpu.oldest) : lane->gpu.oldest);
    fw_mark_reader_close(&reader);
    if (lane->gpu.pending > lane->gpu.sweep_at)
        fw_gpu_read_spans(lane, 0);
}

void fw_gpu_poll(fw_lane *lane, bool had_span, uint64_t now)
{
    uint64_t *due = had_span ? &lane->gpu.next_poll_after_span : &lane->gpu.next_poll_after_host;
    if (now < *due)
        return;
    *due = now + (uint64_t)(POLL_SECONDS / fw_clock_seconds_per_tick());
    pthread_mutex_lock(&lane->lock);
    read_oldest_spans(lane, had_span);
    if (!lane->gpu.oldest)
        lane->detours &= ~FW_LANE_UNREAD;
    pthread_mutex_unlock(&lane->lock);
}

bool fw_gpu_span_begin(fw_lane *lane, fw_region_node *node, void *stream)
{
    if (!fw_settings.cuda_installed)
        return false;
    pthread_mutex_lock(&lane->lock);
    if (!node->gpu)
        node->gpu = calloc(1, sizeof *node->gpu);
    fw_gpu_region *region = node->gpu;
    if (region) {
        if (fw_settings.trace_bytes)
            fw_gpu_axis_refresh(lane, stream);
        region->status = fw_mark_record(&lane->gpu.pool, stream, &region->start);
        region->resets = lane->resets;
    }
    pthread_mutex_unlock(&lane->lock);
    if (!region || region->status == FW_MARK_NO_GPU)
        return false;
    fw_regions_settle_at_exit();
    region->stream = stream;
    region->work = (fw_work){0, 0};
    region->other_streams = false;
    region->enclosing = lane->gpu.innermost;
    lane->gpu.innermost = region;
    node->end_duties |= FW_END_GPU_SPAN;
    return true;
}

/* In the start's context: a default stream is another stream once the thread changes device. */
static fw_mark_status record_span_stop(fw_lane *lane, gpu_span *span)
{
    fw_context context;
    if (!fw_context_reenter(&context, span->start.context, span->start.context_id))
        return FW_MARK_LOST;
    const fw_mark_status status = fw_mark_record_in(
        &lane->gpu.pool, &context, span->start.context_id, span->region->stream, &span->stop);
    if (span->trace_event && span->resets == lane->resets)
        fw_timeline_name_stream(lane, span->trace_event, &context, span->region->stream);
    fw_context_leave(&context);
    return status;
}

/* If the GPU has not reached the start by now, it will find all the work queued. Otherwise it may
 * have waited for the host throughout. */
static double possible_gap_seconds(const gpu_span *span)
{
    fw_gpu_region *region = span->region;
    if (region->other_streams)
        return INFINITY;
    const bool has_rate = span->sink || span->work.flops > 0 || span->work.bytes > 0;
    const bool is_long = span->timing.host_seconds > POLL_SECONDS;
    if (has_rate && (is_long || region->calls_until_asking-- == 0)) {
        region->was_queued = fw_mark_reached(&span->start, false) == FW_MARK_PENDING;
        region->calls_until_asking = is_long ? 0 : SHORT_CALLS_TO_A_QUESTION - 1;
    }
    return EVENT_PAIR_SECONDS +
           span->timing.host_seconds * (region->was_queued ? QUEUED_LAUNCH_SHARE : 1);
}

static bool queue_span(fw_lane *lane, const gpu_span *span)
{
    gpu_span *queued = malloc(sizeof *queued);
    if (!queued)
        return false;
    *queued = *span;
    queued->timing.gap_seconds = possible_gap_seconds(span);
    *(lane->gpu.newest ? &lane->gpu.newest->next : &lane->gpu.oldest) = queued;
    lane->gpu.newest = queued;
    lane->gpu.pending++;
    lane->detours |= FW_LANE_UNREAD;
    return true;
}

/* The enclosing span's events cover this one's work only if they are in the same stream. */
static void pass_work_outwards(const fw_gpu_region *region)
{
    fw_gpu_region *enclosing = region->enclosing;
    if (!enclosing)
        return;
    if (enclosing->stream == region->stream &&
        enclosing->start.context_id == region->start.context_id) {
        enclosing->work.flops += region->work.flops;
        enclosing->work.bytes += region->work.bytes;
        enclosing->other_streams |= region->other_streams;
    } else {
        enclosing->other_streams |= region->work.flops > 0 || region->work.bytes > 0;
    }
}

void fw_gpu_span_end(fw_lane *lane, fw_region_node *node, uint64_t now, fw_call_sink *sink,
                     void *data)
{
    fw_gpu_region *region = node->gpu;
    const uint64_t start_tick = FW_PEEK(node->start);
    gpu_span span = {.region = region,
                     .stream = region->stream,
                     .start = region->start,
                     .work = region->work,
                     .timing.gpu_seconds = NAN,
                     .start_tick = start_tick,
                     .resets = region->resets,
                     .trace_event = node->trace_event,
                     .sink = sink,
                     .sink_data = data};
    pthread_mutex_lock(&lane->lock);
    const fw_mark_status status =
        region->status == FW_MARK_OK ? record_span_stop(lane, &span) : region->status;
    span.timing.host_seconds = (double)(now - start_tick) * fw_clock_seconds_per_tick();
    span.timing.captured = status == FW_MARK_CAPTURED;
    if (!span.timing.captured)
        region->tally.unresolved++; /* until it is read; for good if it began before a reset */
    if (status != FW_MARK_OK || !queue_span(lane, &span))
        finish_span(lane, &span);
    pthread_mutex_unlock(&lane->lock);

    pass_work_outwards(region);
    lane->gpu.innermost = region->enclosing;
    for (fw_region_node *outer = node->parent;
         outer->parent && !(outer->end_duties & FW_END_AFTER_GPU); outer = outer->parent)
        outer->end_duties |= FW_END_AFTER_GPU;
}

void fw_gpu_abandon_spans(fw_lane *lane)
{
    pthread_mutex_lock(&lane->lock);
    while (lane->gpu.oldest)
        remove_span(lane, &lane->gpu.oldest, NULL);
    pthread_mutex_unlock(&lane->lock);
}

static size_t spans_begun_before(fw_lane *lane, uint64_t tick)
{
    size_t count = 0;
    pthread_mutex_lock(&lane->lock);
    for (const gpu_span *span = lane->gpu.oldest; span; span = span->next)
        count += span->start_tick <= tick;
    pthread_mutex_unlock(&lane->lock);
    return count;
}

/* Polls rather than blocks, so that the lane's thread can go on queueing work. */
static void wait_for_spans(fw_lane *lane, uint64_t tick)
{
    size_t left = spans_begun_before(lane, tick);
    for (double waited = 0; left > 0 && waited < SETTLE_PATIENCE_SECONDS;) {
        const double pause = SETTLE_PAUSE_SECONDS + waited / 16;
        fw_pause(pause);
        fw_gpu_read_spans(lane, 0);
        const size_t still = spans_begun_before(lane, tick);
        waited = still < left ? 0 : waited + pause;
        left = still;
    }
}

void fw_gpu_settle(bool wait)
{
    const uint64_t now = fw_clock_ticks();
    for (fw_lane *lane = fw_lanes(); lane; lane = lane->next) {
        fw_gpu_read_spans(lane, 0);
        if (wait)
            wait_for_spans(lane, now);
    }
}
