#include "regions/record/misuse.h"
#include "regions/record/thread.h"
#include "regions/settings.h"

#include <math.h>
#include <stdlib.h>

/* An event's bytes in the file apart from its name, which also exceed its bytes in memory. */
enum { TRACE_EVENT_BYTES = 100, TRACE_CREDIT_BYTES = 16384, JSON_ESCAPE_BYTES = 6 };

/* What is left of the trace's size. Threads take it in portions, so as not to contend for it. */
static _Atomic int64_t trace_allowance;

void fw_timeline_renew_allowance(void)
{
    trace_allowance = fw_settings.trace_bytes;
}

size_t fw_regions_trace_room(void)
{
    const int64_t room = trace_allowance;
    return room > 0 ? (size_t)room : 0;
}

int64_t fw_timeline_cost(const char *name)
{
    int64_t bytes = TRACE_EVENT_BYTES;
    for (const char *at = name; *at; at++)
        bytes += *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\' ? 1 : JSON_ESCAPE_BYTES;
    return bytes;
}

bool fw_timeline_pay(int64_t *credit, int64_t bytes)
{
    if (*credit < bytes) {
        const int64_t portion = bytes + TRACE_CREDIT_BYTES;
        if (FW_LOAD(trace_allowance) < portion ||
            atomic_fetch_sub(&trace_allowance, portion) < portion)
            return false;
        *credit += portion;
    }
    *credit -= bytes;
    return true;
}

static bool make_room_for_event(fw_thread *thread)
{
    if (thread->timeline.events.count < thread->timeline.events.capacity)
        return true;
    pthread_mutex_lock(&thread->lock);
    const bool made = fw_list_reserve(&thread->timeline.events, sizeof(fw_timeline_event), 1);
    pthread_mutex_unlock(&thread->lock);
    return made;
}

void fw_timeline_open(fw_thread *thread, fw_region_node *node)
{
    if (!fw_settings.trace_bytes)
        return;
    fw_timeline *timeline = &thread->timeline;
    node->trace_event = 0;
    const int64_t slices = node->end_tasks & FW_END_GPU_SPAN ? 2 : 1;
    if (!fw_timeline_pay(&timeline->credit, slices * fw_timeline_cost(node->path->name)) ||
        !make_room_for_event(thread)) {
        fw_misuse(FW_TRACE_FULL, fw_name_of(NULL, 0));
        return;
    }
    node->trace_event = ++timeline->events.count;
    timeline->events.items[node->trace_event - 1] =
        (fw_timeline_event){.name = node->path->name,
                            .start = FW_LOAD(node->start),
                            .end = FW_STILL_OPEN,
                            .gpu.seconds = NAN};
    atomic_store_explicit(&timeline->published, node->trace_event, memory_order_release);
}

void fw_timeline_close(fw_thread *thread, fw_region_node *node, uint64_t now)
{
    if (node->trace_event)
        FW_STORE(thread->timeline.events.items[node->trace_event - 1].end, now);
    node->trace_event = 0;
}

void fw_timeline_name_stream(fw_thread *thread, size_t event, const fw_context *context,
                             void *stream)
{
    int device = 0;
    unsigned long long id = (uintptr_t)stream;
    context->cuda->context_device(&device);
    context->cuda->stream_id(stream, &id);
    thread->timeline.events.items[event - 1].gpu.device = device;
    thread->timeline.events.items[event - 1].gpu.stream_id = id;
}

void fw_timeline_place(fw_thread *thread, size_t event, double start_seconds, double seconds)
{
    thread->timeline.events.items[event - 1].gpu.start_seconds = start_seconds;
    thread->timeline.events.items[event - 1].gpu.seconds = (float)seconds;
}

void fw_timeline_restart(fw_thread *thread)
{
    free(thread->timeline.events.items);
    thread->timeline = (fw_timeline){0};
    for (size_t i = 0; i < thread->nodes.count; i++)
        if (fw_node_is_open(thread->nodes.items[i]))
            fw_timeline_open(thread, thread->nodes.items[i]);
}
