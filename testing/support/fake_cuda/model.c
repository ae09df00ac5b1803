#include "model.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

fake_cuda_state fake_cuda = {.launch_ns = 3000,
                             .latency_ns = 4000,
                             .event_ns = 1300,
                             .graph_start_ns = 2000,
                             .sm_mhz = FAKE_CUDA_HIGHEST_MHZ,
                             .most_allocation_bytes = UINT64_MAX};

_Atomic bool initialised;
_Thread_local fake_context *context_stack[MOST_PUSHED];
_Thread_local int stack_top, capture_mode;
static pthread_mutex_t driver_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

int lock_driver(void)
{
    return pthread_mutex_lock(&driver_lock);
}

void unlock_driver(const int *locked)
{
    (void)locked;
    pthread_mutex_unlock(&driver_lock);
}

int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

void sleep_until(int64_t ns)
{
    pthread_mutex_unlock(&driver_lock);
    const struct timespec end = {.tv_sec = ns / 1000000000, .tv_nsec = ns % 1000000000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
    pthread_mutex_lock(&driver_lock);
}

static int64_t later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

fake_context *current(void)
{
    return context_stack[stack_top];
}

int usable(const fake_context *owner)
{
    return !owner ? FW_CUDA_INVALID_CONTEXT : !owner->active ? FW_CUDA_CONTEXT_IS_DESTROYED : 0;
}

object *make(fake_context *owner, object_kind kind)
{
    object **list = kind == STREAM ? &owner->streams : &owner->objects;
    object *made = calloc(1, sizeof *made);
    *made = (object){.next = *list, .kind = kind, .context = owner};
    fake_cuda.live_events += kind == EVENT;
    fake_cuda.live_allocations += kind == MEMORY;
    fake_cuda.live_graphs += kind == GRAPH;
    return *list = made;
}

object *alive(void *handle, object_kind kind)
{
    object *found = handle;
    if (!found || found->dead || found->kind != kind) {
        fprintf(stderr, "fake CUDA driver: a dead or wrong handle was used\n");
        abort();
    }
    return found;
}

int destroy(void *handle, object_kind kind)
{
    ENTER();
    object *doomed = alive(handle, kind);
    doomed->dead = true;
    free(doomed->memory);
    fake_cuda.live_events -= kind == EVENT;
    fake_cuda.live_allocations -= kind == MEMORY;
    fake_cuda.live_graphs -= kind == GRAPH;
    return 0;
}

int find_stream(void *handle, object **stream)
{
    if ((uintptr_t)handle <= 2)
        TRY(usable(current()));
    *stream = (uintptr_t)handle <= 2 ? current()->legacy : alive(handle, STREAM);
    return 0;
}

bool in_step(const object *a, const object *b)
{
    const object *legacy = a->context->legacy;
    return a == b || (a == legacy && b->blocking) || (b == legacy && a->blocking);
}

int64_t done_ns(const fake_context *owner, const object *stream)
{
    int64_t ns = 0;
    for (const object *other = owner->streams; other; other = other->next)
        if (!stream || in_step(stream, other))
            ns = later(ns, other->ns);
    return ns;
}

int spoil_captures(const fake_context *owner, const object *stream, bool whole_context)
{
    const bool unsafe = capture_mode == CAPTURE_MODE_GLOBAL;
    int status = 0;
    for (object *other = owner->streams; other; other = other->next)
        if (other->capturing && (whole_context || (stream && in_step(stream, other)) ||
                                 (unsafe && other->capture_is_global))) {
            other->capture_spoilt = true;
            status = CAPTURE_UNSUPPORTED;
        }
    return status;
}

int64_t queue_work(object *stream, int64_t latency_ns, int64_t ns)
{
    const int64_t start = later(done_ns(stream->context, stream), now_ns() + latency_ns);
    if (stream->capturing)
        stream->captured_ns += ns;
    else
        stream->ns = start + ns;
    return start;
}

void report_work(object *stream, fake_cuda_work work)
{
    if (!fake_cuda.tool)
        return;
    work.device = stream->context->device;
    for (const object *older = stream; older; older = older->next)
        work.stream++;
    if (stream->capturing) {
        work.start_ns = stream->captured_ns - (work.end_ns - work.start_ns);
        work.end_ns = stream->captured_ns;
        stream->nodes = realloc(stream->nodes, ++stream->node_count * sizeof work);
        stream->nodes[stream->node_count - 1] = work;
    } else if (stream->context->error) {
        work.end_ns = INT64_MAX;
    }
    fake_cuda.tool->on_work(stream->capturing ? NULL : &work);
}
