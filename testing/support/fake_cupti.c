#include "support/fake_cupti.h"

#include "support/fake_cuda.h"

#pragma GCC visibility push(default)
#include <cupti.h>
#pragma GCC visibility pop

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

typedef union {
    CUpti_Activity any;
    CUpti_ActivityKernel9 kernel;
    CUpti_ActivityMemcpy5 copy;
    CUpti_ActivityMemset4 fill;
} record;

/* Its records hold the system's nanoseconds until it is given back. */
typedef struct buffer {
    struct buffer *next;
    record *records;
    size_t count, room, bytes;
    int64_t end_ns;
} buffer;

#define CALL(name) [CUPTI_DRIVER_TRACE_CBID_##name] = #name
static const char *const call_names[CUPTI_DRIVER_TRACE_CBID_SIZE] = {
    CALL(cuLaunchKernel),          CALL(cuGraphLaunch),        CALL(cuLaunchHostFunc),
    CALL(cuMemsetD8Async),         CALL(cuMemcpyDtoHAsync_v2), CALL(cuMemcpyHtoDAsync_v2),
    CALL(cuStreamSynchronize),     CALL(cuEventSynchronize),   CALL(cuCtxSynchronize),
    CALL(cuStreamBeginCapture_v2), CALL(cuStreamEndCapture)};

fake_cupti_state fake_cupti;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static CUpti_CallbackFunc subscriber;
static bool call_enabled[CUPTI_DRIVER_TRACE_CBID_SIZE], nodes_enabled;
static _Atomic bool kind_enabled[CUPTI_ACTIVITY_KIND_COUNT];
static CUpti_BuffersCallbackRequestFunc request_buffer;
static CUpti_BuffersCallbackCompleteFunc complete_buffer;
static CUpti_TimestampCallbackFunc client_clock;
static uint64_t first_tick;
static int64_t first_ns;
static buffer *oldest, *newest;
static size_t dropped_records;
static _Thread_local uint32_t correlation;
static _Thread_local bool in_graph;

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static void convert_times(record *done, int64_t ns, double ticks_per_ns)
{
    const bool is_kernel = done->any.kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    uint64_t times[] = {is_kernel ? done->kernel.start : done->copy.start,
                        is_kernel ? done->kernel.end : done->copy.end};
    const bool finished = (int64_t)times[1] <= ns;
    for (int i = 0; i < 2; i++)
        times[i] =
            finished ? first_tick + (uint64_t)((double)(times[i] - first_ns) * ticks_per_ns) : 0;
    if (is_kernel)
        done->kernel.start = times[0], done->kernel.end = times[1];
    else
        done->copy.start = times[0], done->copy.end = times[1];
}

static void give_buffers_back(bool forced)
{
    while (oldest && (forced || oldest->end_ns <= now_ns())) {
        buffer *done = oldest;
        oldest = done->next;
        newest = oldest ? newest : NULL;
        const int64_t ns = now_ns();
        const double ticks_per_ns = (double)(client_clock() - first_tick) / (double)(ns - first_ns);
        for (size_t i = 0; i < done->count; i++)
            convert_times(&done->records[i], ns, ticks_per_ns);
        fake_cupti.lent_buffers--;
        complete_buffer(NULL, 0, (uint8_t *)done->records, done->bytes,
                        done->count * sizeof(record));
        free(done);
    }
}

static bool make_room(void)
{
    if (newest && newest->count < newest->room)
        return true;
    give_buffers_back(false);
    uint8_t *bytes;
    size_t size, most;
    request_buffer(&bytes, &size, &most);
    if (!bytes)
        return false;
    buffer *added = calloc(1, sizeof *added);
    *added = (buffer){.records = (record *)bytes,
                      .room = fake_cupti.records_to_a_buffer ?: size / sizeof(record),
                      .bytes = size};
    newest = *(newest ? &newest->next : &oldest) = added;
    if (++fake_cupti.lent_buffers > fake_cupti.most_lent_buffers)
        fake_cupti.most_lent_buffers = fake_cupti.lent_buffers;
    return true;
}

static record record_of(const fake_cuda_work *work)
{
#define COMMON                                                                                     \
    .start = work->start_ns, .end = work->end_ns, .deviceId = work->device,                        \
    .streamId = work->stream, .correlationId = correlation
    if (work->kind == FAKE_KERNEL)
        return (record){.kernel = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                   .name = work->kernel,
                                   COMMON}};
    if (work->kind == FAKE_FILL)
        return (record){.fill = {.kind = CUPTI_ACTIVITY_KIND_MEMSET, .bytes = work->bytes, COMMON}};
    const bool in = work->kind == FAKE_TO_DEVICE;
    const uint8_t host = CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE,
                  gpu = CUPTI_ACTIVITY_MEMORY_KIND_DEVICE;
    return (record){
        .copy = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY,
                 .copyKind = in ? CUPTI_ACTIVITY_MEMCPY_KIND_HTOD : CUPTI_ACTIVITY_MEMCPY_KIND_DTOH,
                 .srcKind = in ? host : gpu,
                 .dstKind = in ? gpu : host,
                 .bytes = work->bytes,
                 COMMON}};
}

static void on_work(const fake_cuda_work *work)
{
    if (!work) {
        if (nodes_enabled)
            subscriber(NULL, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_GRAPHNODE_CREATED,
                       &(CUpti_ResourceData){0});
        return;
    }
    const record made = record_of(work);
    if (work->kind == FAKE_KERNEL && fake_profiler_see_kernel)
        fake_profiler_see_kernel(work->end_ns - work->start_ns, kind_enabled[made.any.kind],
                                 in_graph);
    if (!kind_enabled[made.any.kind])
        return;
    pthread_mutex_lock(&lock);
    if (make_room() && fake_cupti.records_to_drop == 0) {
        newest->records[newest->count++] = made;
        newest->end_ns = work->end_ns > newest->end_ns ? work->end_ns : newest->end_ns;
    } else {
        fake_cupti.records_to_drop -= fake_cupti.records_to_drop > 0;
        dropped_records++;
    }
    pthread_mutex_unlock(&lock);
}

void fake_cupti_trace_own_kernel(void)
{
    on_work(&(fake_cuda_work){.kernel = "WaitNs", .start_ns = now_ns() - 1, .end_ns = now_ns()});
}

static void on_call(const char *function, void *context, const int *status, const void *launch)
{
    if (!status)
        correlation = __atomic_add_fetch(&fake_cupti.last_correlation, 1, __ATOMIC_RELAXED);
    const CUpti_CallbackData data = {.callbackSite = status ? CUPTI_API_EXIT : CUPTI_API_ENTER,
                                     .functionName = function,
                                     .functionReturnValue = (void *)status,
                                     .functionParams = launch,
                                     .symbolName = launch ? *(const char *const *)launch : NULL,
                                     .context = context,
                                     .correlationId = correlation};
    for (uint32_t id = 0; id < CUPTI_DRIVER_TRACE_CBID_SIZE; id++)
        if (call_enabled[id] && call_names[id] && strcmp(call_names[id], function) == 0)
            subscriber(NULL, CUPTI_CB_DOMAIN_DRIVER_API, id, &data);
    correlation = data.correlationId; /* the subscriber may have made calls of its own */
    in_graph = strcmp(function, "cuGraphLaunch") == 0;
}

__attribute__((constructor)) static void attach_to_driver(void)
{
    static const fake_cuda_tool tool = {on_call, on_work};
    fake_cuda.tool = &tool;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
CUptiResult cuptiGetResultString(CUptiResult result, const char **str)
{
    *str = result == CUPTI_SUCCESS ? "CUPTI_SUCCESS" : "CUPTI_ERROR_UNKNOWN";
    return CUPTI_SUCCESS;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *handle, CUpti_CallbackFunc callback, void *data)
{
    if (fake_cupti.subscribed)
        return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
    fake_cupti.subscribed = true;
    subscriber = callback;
    *handle = data;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle handle)
{
    (void)handle;
    memset(call_enabled, 0, sizeof call_enabled);
    fake_cupti.subscribed = nodes_enabled = false;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain domain, uint32_t cbid, const char **name)
{
    if (domain != CUPTI_CB_DOMAIN_DRIVER_API || cbid >= CUPTI_DRIVER_TRACE_CBID_SIZE)
        return CUPTI_ERROR_INVALID_PARAMETER;
    *name = call_names[cbid] ?: "cuOther";
    return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(uint32_t enable, CUpti_SubscriberHandle handle,
                                CUpti_CallbackDomain domain, CUpti_CallbackId cbid)
{
    (void)handle;
    if (domain == CUPTI_CB_DOMAIN_DRIVER_API)
        call_enabled[cbid] = enable;
    else if (domain == CUPTI_CB_DOMAIN_RESOURCE && cbid == CUPTI_CBID_RESOURCE_GRAPHNODE_CREATED)
        nodes_enabled = enable;
    return CUPTI_SUCCESS;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): CUPTI's signature */
CUptiResult cuptiActivitySetAttribute(CUpti_ActivityAttribute attr, size_t *valueSize, void *value)
{
    (void)attr;
    return value && *valueSize == 1 ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult cuptiActivityRegisterTimestampCallback(CUpti_TimestampCallbackFunc clock)
{
    client_clock = clock;
    first_tick = clock();
    first_ns = now_ns();
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete)
{
    request_buffer = request;
    complete_buffer = complete;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind)
{
    kind_enabled[kind] = true;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind)
{
    kind_enabled[kind] = false;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(uint32_t flag)
{
    pthread_mutex_lock(&lock);
    give_buffers_back(flag & CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    pthread_mutex_unlock(&lock);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(uint8_t *bytes, size_t used, CUpti_Activity **next)
{
    uint8_t *at = *next ? (uint8_t *)*next + sizeof(record) : bytes;
    *next = (CUpti_Activity *)at;
    return at < bytes + used ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t stream, size_t *dropped)
{
    (void)context, (void)stream;
    *dropped = dropped_records;
    dropped_records = 0;
    return CUPTI_SUCCESS;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
