/* Turns the threads' timelines into tracks of a trace. */
#include "clock/clock.h"
#include "regions/gpu/tracks.h"
#include "regions/record/thread.h"

#include <math.h>
#include <stdlib.h>

/* An event, copied so that the thread is not locked while the file is written. */
typedef struct {
    const char *name;
    size_t order;
    double start, end;
    fw_timeline_span gpu;
} trace_call;

typedef struct {
    fw_trace *trace;
    double seconds_per_tick;
    size_t thread;
    trace_call *calls;
    size_t count;
} thread_tracks;

static bool copy_trace_calls(thread_tracks *tracks, fw_thread *thread)
{
    pthread_mutex_lock(&thread->lock);
    tracks->thread = thread->number;
    tracks->count = thread->slow_reasons & FW_SLOW_RESET_DUE ? 0 : thread->timeline.published;
    tracks->calls = calloc(tracks->count + 1, sizeof *tracks->calls);
    const uint64_t now = fw_clock_ticks();
    for (size_t i = 0; tracks->calls && i < tracks->count; i++) {
        const fw_timeline_event *event = &thread->timeline.events.items[i];
        const uint64_t end = FW_LOAD(event->end);
        tracks->calls[i] =
            (trace_call){event->name, i, (double)event->start * tracks->seconds_per_tick,
                         (double)(end < now ? end : now) * tracks->seconds_per_tick, event->gpu};
    }
    pthread_mutex_unlock(&thread->lock);
    return tracks->calls != NULL;
}

static void write_thread_track(const thread_tracks *tracks)
{
    char name[32] = "main thread";
    if (tracks->thread > 0)
        snprintf(name, sizeof name, "thread %zu", tracks->thread);
    const int64_t track = fw_trace_track(tracks->trace, name);
    for (const trace_call *call = tracks->calls; call < tracks->calls + tracks->count; call++)
        fw_trace_slice(tracks->trace, track, call->name, call->start, call->end);
}

static int compare_streams(const trace_call *first, const trace_call *second)
{
    if (first->gpu.device != second->gpu.device)
        return first->gpu.device < second->gpu.device ? -1 : 1;
    return (first->gpu.stream_id > second->gpu.stream_id) -
           (first->gpu.stream_id < second->gpu.stream_id);
}

static int compare_gpu_calls(const void *first_call, const void *second_call)
{
    const trace_call *first = first_call, *second = second_call;
    const int order = compare_streams(first, second);
    return order ? order : (first->order > second->order) - (first->order < second->order);
}

static int64_t add_stream_track(const thread_tracks *tracks, const fw_timeline_span *gpu)
{
    char name[96];
    const int length = snprintf(name, sizeof name, "GPU %d stream %llu", (int)gpu->device,
                                (unsigned long long)gpu->stream_id);
    if (tracks->thread > 0)
        snprintf(name + length, sizeof name - length, " (thread %zu)", tracks->thread);
    return fw_trace_track(tracks->trace, name);
}

typedef struct {
    double host_end;
    double gpu_end;
} enclosing_slice;

/* Rounding must not make slices overlap, so each is kept after its launch, after those before it,
 * and inside those around it. */
static void write_stream_track(const thread_tracks *tracks, const trace_call *call,
                               const trace_call *last, enclosing_slice *stack)
{
    const int64_t track = add_stream_track(tracks, &call->gpu);
    size_t depth = 0;
    double earliest = 0;
    for (; call <= last; call++) {
        while (depth > 0 && stack[depth - 1].host_end <= call->start)
            earliest = fmax(earliest, stack[--depth].gpu_end);
        const double latest = depth > 0 ? stack[depth - 1].gpu_end : INFINITY;
        const double start =
            fmin(fmax(fmax(call->gpu.start_seconds, call->start), earliest), latest);
        const double end = fmin(start + call->gpu.seconds, latest);
        fw_trace_slice(tracks->trace, track, call->name, start, end);
        stack[depth++] = (enclosing_slice){call->end, end};
        earliest = start;
    }
}

static bool write_stream_tracks(thread_tracks *tracks)
{
    size_t count = 0;
    for (size_t i = 0; i < tracks->count; i++)
        if (!isnan(tracks->calls[i].gpu.seconds))
            tracks->calls[count++] = tracks->calls[i];
    qsort(tracks->calls, count, sizeof *tracks->calls, compare_gpu_calls);
    enclosing_slice *stack = calloc(count + 1, sizeof *stack);
    if (!stack)
        return false;
    for (size_t first = 0, last = 0; last < count; last++) {
        if (last + 1 < count && !compare_streams(&tracks->calls[last], &tracks->calls[last + 1]))
            continue;
        write_stream_track(tracks, &tracks->calls[first], &tracks->calls[last], stack);
        first = last + 1;
    }
    free(stack);
    return true;
}

bool fw_timeline_write(fw_trace *trace, double seconds_per_tick)
{
    thread_tracks tracks = {.trace = trace, .seconds_per_tick = seconds_per_tick};
    bool written = true;
    for (fw_thread *thread = fw_threads(); thread && written; thread = thread->next) {
        written = copy_trace_calls(&tracks, thread);
        if (written && tracks.count > 0) {
            write_thread_track(&tracks);
            written = write_stream_tracks(&tracks);
        }
        free(tracks.calls);
    }
    return written && fw_gpu_tracks_write(trace, seconds_per_tick);
}
