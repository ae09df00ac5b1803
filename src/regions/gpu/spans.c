#include "clock/clock.h"
#include "gpu/clock.h"
#include "regions/platform.h"
#include "regions/record/thread.h"
#include "regions/settings.h"

#include <math.h>
#include <stdlib.h>

/* A report gives up on a stream that makes no progress for this long: it may be held for good. */
#define SETTLE_PATIENCE_SECONDS 30.0
#define SETTLE_PAUSE_SECONDS 1e-4

/* Asking about an event in flight costs the host up to 2 us, so spans are read at most this often.
 */
#define POLL_SECONDS 100e-6

/* One question to the driver serves a batch. */
enum { SPANS_TO_A_BATCH = 16, FEWEST_SPANS_TO_SWEEP = 64 };

typedef struct fw_span {
    struct fw_span *next;
    fw_node_spans *region;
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

static void read_finished_spans(fw_thread *thread);

/* An interval between events is only a float, so the clocks are aligned this often. */
#define ALIGNMENT_LIFE_SECONDS 0.25

/* The stream may be held up, by a hardware queue that it shares or by another process's time slice.
 * Only the first alignment is worth making the program wait. */
#define FIRST_ALIGNMENT_PATIENCE_SECONDS 0.05
#define ALIGNMENT_PATIENCE_SECONDS 100e-6

typedef struct fw_span_clock {
    uint64_t context_id;
    void *idle_stream;
    fw_gpu_clock clock;
    double tried_seconds;
} span_clock;

static span_clock *find_span_clock(const fw_thread *thread, uint64_t context_id)
{
    for (size_t i = 0; i < thread->gpu.clocks.count; i++)
        if (thread->gpu.clocks.items[i].context_id == context_id)
            return &thread->gpu.clocks.items[i];
    return NULL;
}

static void align_span_clock(fw_thread *thread, void *stream)
{
    fw_context context;
    if (!fw_context_enter_stream(&context, stream))
        return;
    const uint64_t context_id = fw_context_id(context.handle);
    span_clock *own = find_span_clock(thread, context_id);
    if (!own && context_id && (own = fw_list_grow(&thread->gpu.clocks, sizeof *own))) {
        const int mode = fw_capture_relax(context.cuda);
        const int failed =
            context.cuda->stream_create(&own->idle_stream, FW_CUDA_STREAM_NON_BLOCKING);
        fw_capture_restore(context.cuda, mode);
        own->context_id = context_id;
        own->tried_seconds = failed ? INFINITY : -INFINITY;
        if (!failed)
            fw_gpu_clock_align_by_event(&own->clock, &thread->gpu.pool, own->idle_stream,
                                        FIRST_ALIGNMENT_PATIENCE_SECONDS);
    }
    const double now = fw_clock_seconds();
    if (own && now - own->tried_seconds > ALIGNMENT_LIFE_SECONDS) {
        read_finished_spans(thread); /* while the last alignment is still near them */
        fw_gpu_clock_align_by_event(&own->clock, &thread->gpu.pool, own->idle_stream,
                                    ALIGNMENT_PATIENCE_SECONDS);
        own->tried_seconds = now;
    }
    fw_context_leave(&context);
}

static double span_start_on_host(const fw_thread *thread, const gpu_span *span)
{
    const span_clock *own = find_span_clock(thread, span->start.context_id);
    return own ? fw_gpu_clock_mark_to_host(&own->clock, &span->start, fw_clock_seconds_per_tick())
               : NAN;
}

static void add_span_to_totals(fw_thread *thread, const gpu_span *span)
{
    fw_span_totals *totals = &span->region->totals;
    if (span->timing.captured) {
        totals->captured++;
    } else if (!isnan(span->timing.gpu_seconds)) {
        totals->unresolved--;
        totals->timed++;
        totals->seconds += span->timing.gpu_seconds;
        totals->work.flops += span->work.flops;
        totals->work.bytes += span->work.bytes;
        if (span->trace_event)
            fw_timeline_place(thread, span->trace_event, span_start_on_host(thread, span),
                              span->timing.gpu_seconds);
    }
}

static void finish_span(fw_thread *thread, gpu_span *span)
{
    if (span->resets == thread->resets)
        add_span_to_totals(thread, span);
    if (span->sink)
        span->sink(span->sink_data, &span->timing);
    fw_mark_release(&thread->gpu.pool, &span->start);
    fw_mark_release(&thread->gpu.pool, &span->stop);
}

static void remove_span(fw_thread *thread, gpu_span **link, gpu_span *previous)
{
    gpu_span *span = *link;
    *link = span->next;
    if (!span->next)
        thread->gpu.newest = previous;
    thread->gpu.pending--;
    finish_span(thread, span);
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

/* Never waits. Any thread may call it. */
static void read_finished_spans(fw_thread *thread)
{
    pthread_mutex_lock(&thread->lock);
    fw_mark_reader reader = {0};
    gpu_span *previous = NULL;
    for (gpu_span **link = &thread->gpu.oldest; *link;) {
        if (read_span(&reader, *link, false)) {
            remove_span(thread, link, previous);
        } else {
            previous = *link;
            link = &previous->next;
        }
    }
    fw_mark_reader_close(&reader);
    thread->gpu.sweep_at = 2 * thread->gpu.pending + FEWEST_SPANS_TO_SWEEP;
    pthread_mutex_unlock(&thread->lock);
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

static bool read_batch(fw_thread *thread, fw_mark_reader *reader, const gpu_span *last)
{
    const fw_mark_status status = fw_mark_reader_reach(reader, &last->stop, false);
    if (status == FW_MARK_PENDING)
        return false;
    for (bool more = true; more;) {
        more = thread->gpu.oldest != last;
        if (!read_span(reader, thread->gpu.oldest, status == FW_MARK_OK))
            return false;
        remove_span(thread, &thread->gpu.oldest, NULL);
    }
    return true;
}

/* Usually the oldest spans finish first. The occasional sweep is for a stream that lags. */
static void read_oldest_spans(fw_thread *thread, bool in_batches)
{
    fw_mark_reader reader = {0};
    for (bool more = true; more && thread->gpu.oldest;)
        more = read_batch(thread, &reader,
                          in_batches ? last_of_batch(thread->gpu.oldest) : thread->gpu.oldest);
    fw_mark_reader_close(&reader);
    if (thread->gpu.pending > thread->gpu.sweep_at)
        read_finished_spans(thread);
}

void fw_spans_poll(fw_thread *thread, bool had_span, uint64_t now)
{
    uint64_t *due =
        had_span ? &thread->gpu.next_poll_after_span : &thread->gpu.next_poll_after_host;
    if (now < *due)
        return;
    *due = now + (uint64_t)(POLL_SECONDS / fw_clock_seconds_per_tick());
    pthread_mutex_lock(&thread->lock);
    read_oldest_spans(thread, had_span);
    if (!thread->gpu.oldest)
        thread->slow_reasons &= ~FW_SLOW_UNREAD_SPANS;
    pthread_mutex_unlock(&thread->lock);
}

fw_mark_status fw_span_begin(fw_thread *thread, fw_region_node *node, void *stream)
{
    fw_node_spans *region = &node->gpu->spans;
    pthread_mutex_lock(&thread->lock);
    if (fw_settings.trace_bytes)
        align_span_clock(thread, stream);
    region->status = fw_mark_record(&thread->gpu.pool, stream, &region->start);
    region->resets = thread->resets;
    pthread_mutex_unlock(&thread->lock);
    if (region->status == FW_MARK_NO_GPU)
        return FW_MARK_NO_GPU;
    fw_regions_settle_at_exit();
    region->stream = stream;
    region->work = (fw_work){0, 0};
    region->enclosing = thread->gpu.innermost;
    thread->gpu.innermost = region;
    node->end_tasks |= FW_END_GPU_SPAN;
    return region->status;
}

void *fw_span_live_stream(const fw_node_spans *region)
{
    const bool alive = region->status == FW_MARK_OK
                           ? fw_context_id(region->start.context) == region->start.context_id
                           : region->status == FW_MARK_CAPTURED;
    return alive ? region->stream : NULL;
}

/* In the start's context: a default stream is another stream once the thread changes device. */
static fw_mark_status record_span_stop(fw_thread *thread, gpu_span *span)
{
    fw_context context;
    if (!fw_context_reenter(&context, span->start.context, span->start.context_id))
        return FW_MARK_LOST;
    const fw_mark_status status = fw_mark_record_in(
        &thread->gpu.pool, &context, span->start.context_id, span->region->stream, &span->stop);
    if (span->trace_event && span->resets == thread->resets)
        fw_timeline_name_stream(thread, span->trace_event, &context, span->region->stream);
    fw_context_leave(&context);
    return status;
}

static bool queue_span(fw_thread *thread, const gpu_span *span)
{
    gpu_span *queued = malloc(sizeof *queued);
    if (!queued)
        return false;
    *queued = *span;
    *(thread->gpu.newest ? &thread->gpu.newest->next : &thread->gpu.oldest) = queued;
    thread->gpu.newest = queued;
    thread->gpu.pending++;
    thread->slow_reasons |= FW_SLOW_UNREAD_SPANS;
    return true;
}

/* The enclosing span's events cover this one's work only if they are in the same stream. */
static void pass_work_outwards(const fw_node_spans *region)
{
    fw_node_spans *enclosing = region->enclosing;
    if (!enclosing)
        return;
    if (enclosing->stream == region->stream &&
        enclosing->start.context_id == region->start.context_id) {
        enclosing->work.flops += region->work.flops;
        enclosing->work.bytes += region->work.bytes;
    }
}

void fw_span_end(fw_thread *thread, fw_region_node *node, uint64_t now, fw_call_sink *sink,
                 void *data)
{
    fw_node_spans *region = &node->gpu->spans;
    const uint64_t start_tick = FW_LOAD(node->start);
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
    pthread_mutex_lock(&thread->lock);
    const fw_mark_status status =
        region->status == FW_MARK_OK ? record_span_stop(thread, &span) : region->status;
    span.timing.host_seconds = (double)(now - start_tick) * fw_clock_seconds_per_tick();
    span.timing.captured = status == FW_MARK_CAPTURED;
    if (!span.timing.captured)
        region->totals.unresolved++; /* until it is read; for good if it began before a reset */
    if (status != FW_MARK_OK || !queue_span(thread, &span))
        finish_span(thread, &span);
    pthread_mutex_unlock(&thread->lock);

    pass_work_outwards(region);
    thread->gpu.innermost = region->enclosing;
}

void fw_spans_abandon(fw_thread *thread)
{
    pthread_mutex_lock(&thread->lock);
    while (thread->gpu.oldest)
        remove_span(thread, &thread->gpu.oldest, NULL);
    pthread_mutex_unlock(&thread->lock);
}

static size_t spans_begun_before(fw_thread *thread, uint64_t tick)
{
    size_t count = 0;
    pthread_mutex_lock(&thread->lock);
    for (const gpu_span *span = thread->gpu.oldest; span; span = span->next)
        count += span->start_tick <= tick;
    pthread_mutex_unlock(&thread->lock);
    return count;
}

/* Polls rather than blocks, so that the thread can go on queueing work. */
static void wait_for_spans(fw_thread *thread, uint64_t tick)
{
    size_t left = spans_begun_before(thread, tick);
    for (double waited = 0; left > 0 && waited < SETTLE_PATIENCE_SECONDS;) {
        const double pause = SETTLE_PAUSE_SECONDS + waited / 16;
        fw_pause(pause);
        read_finished_spans(thread);
        const size_t still = spans_begun_before(thread, tick);
        waited = still < left ? 0 : waited + pause;
        left = still;
    }
}

void fw_spans_settle(bool wait)
{
    const uint64_t now = fw_clock_ticks();
    for (fw_thread *thread = fw_threads(); thread; thread = thread->next) {
        read_finished_spans(thread);
        if (wait)
            wait_for_spans(thread, now);
    }
}
