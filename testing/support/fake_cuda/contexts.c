/* Devices, contexts and their memory. */
#include "model.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fake_context primaries[FAKE_CUDA_DEVICES];

int cuInit(unsigned flags)
{
    (void)flags;
    const char *path = initialised ? NULL : getenv("CUDA_INJECTION64_PATH");
    void *injected = path ? dlopen(path, RTLD_LAZY) : NULL;
    int (*const inject)(void) = injected ? dlsym(injected, "InitializeInjection") : NULL;
    if (inject)
        inject();
    initialised = true;
    return 0;
}

int cuDriverGetVersion(int *version)
{
    *version = fake_cuda.tool ? 13000 : 0;
    return 0;
}

int cuGetErrorName(int error, const char **name)
{
    *name = error == ILLEGAL_ADDRESS         ? "CUDA_ERROR_ILLEGAL_ADDRESS"
            : error == FW_CUDA_OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY"
                                             : "CUDA_ERROR_UNKNOWN";
    return 0;
}

int cuDeviceGetCount(int *count)
{
    ENTER();
    *count = FAKE_CUDA_DEVICES;
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    enum { MAJOR = 75, MINOR = 76 };
    (void)device;
    ENTER();
    if (fake_cuda.is_hopper && (attribute == MAJOR || attribute == MINOR)) {
        *value = attribute == MAJOR ? 9 : 0;
        return 0;
    }
    *value = attribute == FW_CUDA_ATTRIBUTE_CLOCK_KHZ          ? FAKE_CUDA_HIGHEST_MHZ * 1000
             : attribute == FW_CUDA_ATTRIBUTE_L2_BYTES         ? FAKE_CUDA_L2_BYTES
             : attribute == FW_CUDA_ATTRIBUTE_INTEGRATED       ? 0
             : attribute == FW_CUDA_ATTRIBUTE_MEMORY_CLOCK_KHZ ? 1000000
             : attribute == FW_CUDA_ATTRIBUTE_MEMORY_BUS_BITS ? 4 * FAKE_CUDA_PEAK_GBYTES_PER_SECOND
                                                              : 4;
    return 0;
}

int cuDeviceGetName(char *name, int size, int device)
{
    ENTER();
    snprintf(name, (size_t)size, "Fake GPU %d", device);
    return 0;
}

int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active)
{
    ENTER();
    *flags = 0;
    *active = primaries[device].active;
    return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device)
{
    ENTER();
    fake_context *primary = *context = &primaries[device];
    primary->references++;
    if (!primary->active) {
        primary->active = true;
        primary->device = device;
        primary->id = (unsigned long long)fake_cuda.contexts_made++;
        primary->legacy = make(primary, STREAM);
    }
    return 0;
}

int cuDevicePrimaryCtxReset_v2(int device)
{
    ENTER();
    fake_context *primary = &primaries[device];
    for (int streams = 0; streams < 2; streams++)
        for (object *owned = streams ? primary->streams : primary->objects; owned;
             owned = owned->next) {
            owned->ns = 0;
            if (!owned->dead)
                destroy(owned, owned->kind);
        }
    primary->active = false;
    primary->error = 0;
    return 0;
}

int cuDevicePrimaryCtxRelease_v2(int device)
{
    ENTER();
    return --primaries[device].references == 0 ? cuDevicePrimaryCtxReset_v2(device) : 0;
}

int cuCtxGetCurrent(void **context)
{
    if (!initialised)
        return FW_CUDA_NOT_INITIALIZED;
    *context = current();
    return 0;
}

int cuCtxSetCurrent(void *context)
{
    context_stack[stack_top] = context;
    return 0;
}

int cuCtxPushCurrent_v2(void *context)
{
    context_stack[++stack_top] = context;
    return 0;
}

int cuCtxPopCurrent_v2(void **context)
{
    *context = context_stack[stack_top--];
    return 0;
}

int cuCtxGetId(void *context, unsigned long long *id)
{
    ENTER();
    TRY(usable(context));
    *id = ((const fake_context *)context)->id;
    return 0;
}

int cuCtxGetDevice(int *device)
{
    ENTER();
    TRY(usable(current()));
    *device = (int)(current() - primaries);
    return 0;
}

static int wait_for_context(void)
{
    ENTER();
    TRY(usable(current()));
    TRY(spoil_captures(current(), NULL, true));
    fake_cuda.device_waits++;
    sleep_until(done_ns(current(), NULL));
    return current()->error;
}

int cuCtxSynchronize(void)
{
    RETURN_TRACED(wait_for_context());
}

int cuMemAlloc_v2(uint64_t *address, size_t bytes)
{
    ENTER();
    TRY(usable(current()));
    TRY(spoil_captures(current(), NULL, false));
    if (bytes > fake_cuda.most_allocation_bytes)
        return FW_CUDA_OUT_OF_MEMORY;
    object *allocation = make(current(), MEMORY);
    allocation->memory = malloc(bytes);
    *address = (uintptr_t)allocation->memory;
    return 0;
}

int cuMemFree_v2(uint64_t address)
{
    ENTER();
    TRY(usable(current()));
    object *allocation = current()->objects;
    while (allocation && (allocation->dead || (uintptr_t)allocation->memory != address))
        allocation = allocation->next;
    return destroy(allocation, MEMORY);
}

/* Only a tool sees that copies and fills take time. Host memory is pageable. */
static int queue_bytes(void *stream, int kind, size_t bytes)
{
    ENTER();
    object *queue;
    TRY(find_stream(stream, &queue));
    if (fake_cuda.tool) {
        const int64_t ns = (int64_t)bytes / FAKE_CUDA_BYTES_PER_NS + 1;
        const int64_t start = queue_work(queue, 0, ns);
        report_work(queue,
                    (fake_cuda_work){
                        .kind = kind, .bytes = bytes, .start_ns = start, .end_ns = start + ns});
    }
    return kind == FAKE_TO_HOST ? wait_for_stream(stream) : 0;
}

int cuMemsetD8Async(uint64_t address, unsigned char value, size_t bytes, void *stream)
{
    memset((void *)(uintptr_t)address, value, bytes);
    RETURN_TRACED(queue_bytes(stream, FAKE_FILL, bytes));
}

int cuMemcpyDtoHAsync_v2(void *to, uint64_t from, size_t bytes, void *stream)
{
    memcpy(to, (const void *)(uintptr_t)from, bytes);
    RETURN_TRACED(queue_bytes(stream, FAKE_TO_HOST, bytes));
}

int cuMemcpyHtoDAsync_v2(uint64_t to, const void *from, size_t bytes, void *stream)
{
    memcpy((void *)(uintptr_t)to, from, bytes);
    RETURN_TRACED(queue_bytes(stream, FAKE_TO_DEVICE, bytes));
}
