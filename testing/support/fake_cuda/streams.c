/* Streams, and the events, kernels and graphs that go into them. */
#include "model.h"

#include "gpu/count/launch_key.h"

#include <string.h>

enum { OTHER_KERNEL_NS = 1000, STAMP_LEAD_NS = 100 };

/* Declares `queue`, the object of the entry point's `stream`. */
#define ENTER_STREAM()                                                                             \
    ENTER();                                                                                       \
    object *queue;                                                                                 \
    TRY(find_stream(stream, &queue))

int cuStreamCreate(void **stream, unsigned flags)
{
    ENTER();
    TRY(usable(current()));
    object *made = *stream = make(current(), STREAM);
    made->blocking = flags != FW_CUDA_STREAM_NON_BLOCKING;
    return 0;
}

int cuStreamDestroy_v2(void *stream)
{
    return destroy(stream, STREAM);
}

int cuStreamGetCtx(void *stream, void **context)
{
    ENTER_STREAM();
    *context = queue->context;
    return 0;
}

int cuStreamGetId(void *stream, unsigned long long *id)
{
    ENTER_STREAM();
    *id = 1000 * queue->context->id;
    for (; queue; queue = queue->next)
        ++*id;
    return 0;
}

int cuStreamQuery(void *stream)
{
    ENTER_STREAM();
    TRY(spoil_captures(queue->context, queue, false));
    return done_ns(queue->context, queue) > now_ns() ? FW_CUDA_NOT_READY : queue->context->error;
}

int wait_for_stream(void *stream)
{
    ENTER_STREAM();
    TRY(spoil_captures(queue->context, queue, false));
    fake_cuda.stream_waits++;
    sleep_until(done_ns(queue->context, queue));
    return queue->context->error;
}

int cuStreamSynchronize(void *stream)
{
    RETURN_TRACED(wait_for_stream(stream));
}

int cuStreamIsCapturing(void *stream, int *status)
{
    ENTER_STREAM();
    for (const object *other = queue->context->streams; other; other = other->next)
        if (other != queue && other->capturing && in_step(queue, other))
            return FW_CUDA_STREAM_CAPTURE_IMPLICIT;
    *status = queue->capturing;
    return 0;
}

int cuThreadExchangeStreamCaptureMode(int *mode)
{
    const int previous = capture_mode;
    capture_mode = *mode;
    *mode = previous;
    return 0;
}

static int begin_capture(void *stream, int mode)
{
    ENTER_STREAM();
    if (queue == queue->context->legacy)
        return CAPTURE_UNSUPPORTED;
    queue->capturing = true;
    queue->capture_is_global = mode == CAPTURE_MODE_GLOBAL;
    queue->capture_spoilt = false;
    queue->captured_ns = 0;
    queue->node_count = 0;
    queue->captured_stamps = (fake_stamps){0};
    queue->dirty = false;
    return 0;
}

int cuStreamBeginCapture_v2(void *stream, int mode)
{
    RETURN_TRACED(begin_capture(stream, mode));
}

static int end_capture(void *stream, void **graph)
{
    ENTER_STREAM();
    queue->capturing = false;
    if (queue->capture_spoilt)
        return CAPTURE_INVALIDATED;
    object *made = *graph = make(queue->context, GRAPH);
    made->ns = queue->captured_ns;
    made->nodes = queue->nodes;
    made->node_count = queue->node_count;
    made->captured_stamps = queue->captured_stamps;
    queue->nodes = NULL;
    return 0;
}

int cuStreamEndCapture(void *stream, void **graph)
{
    RETURN_TRACED(end_capture(stream, graph));
}

int cuGraphInstantiateWithFlags(void **executable, void *graph, unsigned long long flags)
{
    (void)flags;
    ENTER();
    const object *source = alive(graph, GRAPH);
    object *made = *executable = make(source->context, GRAPH);
    made->ns = source->ns;
    made->nodes = source->nodes;
    made->node_count = source->node_count;
    made->captured_stamps = source->captured_stamps;
    return 0;
}

int cuGraphUpload(void *executable, void *stream)
{
    ENTER_STREAM();
    return alive(executable, GRAPH)->context == queue->context ? 0 : INVALID_HANDLE;
}

/* Writes an fw_stamp. */
static void write_stamp(fake_stamp stamp, int64_t origin_ns)
{
    const int64_t values[] = {origin_ns + stamp.start_ns + STAMP_LEAD_NS,
                              STAMP_LEAD_NS * fake_cuda.sm_mhz / 1000, stamp.counted_ns,
                              stamp.counted_ns * fake_cuda.sm_mhz / 1000};
    memcpy(stamp.address, values, sizeof values);
}

static int launch_graph(void *executable, void *stream)
{
    ENTER_STREAM();
    sleep_until(now_ns() + fake_cuda.launch_ns);
    const object *graph = alive(executable, GRAPH);
    const int64_t start_ns =
        queue_work(queue, fake_cuda.latency_ns, fake_cuda.graph_start_ns + graph->ns);
    for (int i = 0; i < graph->captured_stamps.count; i++)
        write_stamp(graph->captured_stamps.items[i], start_ns + fake_cuda.graph_start_ns);
    for (size_t i = 0; i < graph->node_count; i++) {
        fake_cuda_work work = graph->nodes[i];
        work.stream = 0;
        work.start_ns += start_ns + fake_cuda.graph_start_ns;
        work.end_ns += start_ns + fake_cuda.graph_start_ns;
        report_work(queue, work);
    }
    return queue->context->error;
}

int cuGraphLaunch(void *executable, void *stream)
{
    RETURN_TRACED(launch_graph(executable, stream));
}

int cuGraphDestroy(void *graph)
{
    return destroy(graph, GRAPH);
}

int cuGraphExecDestroy(void *executable)
{
    return destroy(executable, GRAPH);
}

int cuEventCreate(void **event, unsigned flags)
{
    (void)flags;
    ENTER();
    TRY(usable(current()));
    if (fake_cuda.no_memory_for_events)
        return FW_CUDA_OUT_OF_MEMORY;
    fake_cuda.events_made++;
    *event = make(current(), EVENT);
    return 0;
}

int cuEventDestroy_v2(void *event)
{
    return destroy(event, EVENT);
}

int cuEventRecord(void *event, void *stream)
{
    ENTER_STREAM();
    object *mark = alive(event, EVENT);
    if (mark->context != queue->context)
        return INVALID_HANDLE;
    queue->capture_spoilt |= queue->capturing; /* legal, but it could never be read */
    mark->ns = queue_work(queue, 0, fake_cuda.event_ns);
    return queue->context->error;
}

static int event_status(void *event)
{
    const object *mark = alive(event, EVENT);
    TRY(spoil_captures(mark->context, NULL, false));
    return mark->ns > now_ns() ? FW_CUDA_NOT_READY : mark->context->error;
}

int cuEventQuery(void *event)
{
    ENTER();
    fake_cuda.event_queries++;
    return event_status(event);
}

static int wait_for_event(void *event)
{
    ENTER();
    const object *mark = alive(event, EVENT);
    TRY(spoil_captures(mark->context, NULL, false));
    fake_cuda.event_waits++;
    sleep_until(mark->ns);
    return mark->context->error;
}

int cuEventSynchronize(void *event)
{
    RETURN_TRACED(wait_for_event(event));
}

int cuEventElapsedTime(float *milliseconds, void *start, void *stop)
{
    ENTER();
    TRY(event_status(start));
    TRY(event_status(stop));
    *milliseconds = (float)(1e-6 * (double)(alive(stop, EVENT)->ns - alive(start, EVENT)->ns));
    return 0;
}

/* NOLINTBEGIN(readability-non-const-parameter): the driver's signature */
int cuLibraryLoadData(void **library, const void *code, int *jit_options, void **jit_values,
                      unsigned jit_count, int *options, void **values, unsigned count)
/* NOLINTEND(readability-non-const-parameter) */
{
    (void)jit_options, (void)jit_values, (void)jit_count, (void)options, (void)values, (void)count;
    ENTER();
    *library = (void *)code;
    return 0;
}

/* A kernel's handle is its name, which the caller must keep. */
int cuLibraryGetKernel(void **kernel, void *library, const char *name)
{
    *kernel = (void *)name;
    return strstr(library, name) ? 0 : INVALID_HANDLE;
}

static int64_t run_kernel(const char *name, void **arguments, object *queue)
{
    const bool spins = strcmp(name, "test_spin") == 0;
    const int64_t write_back_ns = spins && queue->dirty ? fake_cuda.write_back_ns : 0;
    queue->dirty = spins || (queue->dirty && strcmp(name, "fw_sweep") != 0);
    if (spins || strcmp(name, "fw_hold") == 0)
        return write_back_ns + (*(const int64_t *)arguments[0] ?: OTHER_KERNEL_NS);
    if (strcmp(name, "fw_stamp") == 0)
        return STAMP_LEAD_NS + *(const int64_t *)arguments[1];
    if (strcmp(name, "test_fault") == 0)
        queue->context->error = ILLEGAL_ADDRESS;
    return OTHER_KERNEL_NS;
}

static void queue_stamp(object *queue, void **arguments, int64_t start_ns)
{
    const fake_stamp stamp = {*(void **)arguments[0], start_ns, *(const int64_t *)arguments[1]};
    if (queue->capturing)
        queue->captured_stamps.items[queue->captured_stamps.count++] = stamp;
    else
        write_stamp(stamp, 0);
}

static int launch_kernel(const char *kernel, void *stream, void **arguments)
{
    ENTER_STREAM();
    TRY(queue->context->error);
    sleep_until(now_ns() + fake_cuda.launch_ns);
    const int64_t ns = run_kernel(kernel, arguments, queue);
    const int64_t start_ns = queue_work(queue, fake_cuda.latency_ns, ns);
    report_work(queue,
                (fake_cuda_work){.kernel = kernel, .start_ns = start_ns, .end_ns = start_ns + ns});
    if (strcmp(kernel, "fw_stamp") == 0)
        queue_stamp(queue, arguments, queue->capturing ? queue->captured_ns - ns : start_ns);
    if (!queue->capturing)
        queue->ns += fake_cuda.gap_ns;
    if (fake_cuda.on_launch)
        fake_cuda.on_launch(kernel, arguments, start_ns);
    return 0;
}

int cuLaunchKernel(void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                   void *stream, void **arguments, void **extra)
{
    const fw_plain_launch launch = {
        kernel,
        {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes},
        stream,
        arguments,
        extra};
    RETURN_TRACED_LAUNCH(launch_kernel(kernel, stream, arguments), &launch);
}

/* A kernel has one argument, of eight bytes. */
int cuKernelGetParamInfo(void *kernel, size_t index, size_t *offset, size_t *size)
{
    *offset = 0;
    *size = sizeof(uint64_t);
    return kernel && index == 0 ? 0 : 1;
}
