#include "backends/cuda/device.h"
#include "backends/cuda/kernels.h"
#include "backends/cuda/sharing.h"
#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>

static bool activate(fw_backend *backend)
{
    return fw_cuda_accept((fw_cuda_backend *)backend, cudaSetDevice(backend->info.device_index),
                          "selecting the GPU");
}

static bool is_shared(fw_backend *backend)
{
    return fw_card_is_shared(((fw_cuda_backend *)backend)->stream);
}

static void close_gpu(fw_backend *backend)
{
    fw_cuda_backend *gpu = (fw_cuda_backend *)backend;
    if (gpu->stream && activate(backend)) {
        fw_cuda_close_libraries(gpu);
        cudaFree(gpu->vectors.data);
        cudaFreeHost(gpu->pinned);
        cudaStreamDestroy(gpu->stream);
    }
    free(gpu);
}

static double free_bytes(fw_backend *backend)
{
    size_t available = 0, total = 0;
    fw_cuda_accept((fw_cuda_backend *)backend, cudaMemGetInfo(&available, &total),
                   "asking for the free memory");
    return (double)available;
}

static void *allocate(fw_backend *backend, size_t bytes)
{
    void *memory = NULL;
    const cudaError_t status = cudaMalloc(&memory, bytes ? bytes : 1);
    if (status == cudaErrorMemoryAllocation)
        fw_backend_decline(backend, "it needs %s more of the GPU's memory, which is not free",
                           fw_format_bytes((double)bytes).text);
    return fw_cuda_accept((fw_cuda_backend *)backend, status, "allocating memory") ? memory : NULL;
}

static void release(fw_backend *backend, void *memory)
{
    (void)backend;
    cudaFree(memory);
}

static bool duplicate(fw_backend *backend, void *to, const void *from, size_t bytes)
{
    fw_cuda_backend *gpu = (fw_cuda_backend *)backend;
    return fw_cuda_accept(gpu, cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, gpu->stream),
                          "copying");
}

static bool copy(fw_backend *backend, void *to, const void *from, size_t bytes)
{
    fw_cuda_backend *gpu = (fw_cuda_backend *)backend;
    return duplicate(backend, to, from, bytes) &&
           fw_cuda_accept(gpu, cudaStreamSynchronize(gpu->stream), "waiting for the GPU");
}

static bool apply(fw_backend *backend, const fw_step *step, const fw_view *view)
{
    fw_cuda_backend *gpu = (fw_cuda_backend *)backend;
    return fw_cuda_accept(gpu, fw_queue_step(step, view, gpu->stream), "making a matrix");
}

static bool multiply(fw_backend *backend, const fw_view *view, const fw_view *factor,
                     const fw_sum *x, fw_sum *y)
{
    fw_cuda_backend *gpu = (fw_cuda_backend *)backend;
    const size_t x_bytes = view->batch * view->columns * sizeof *x;
    const size_t y_bytes = view->batch * view->rows * sizeof *y;
    const size_t bytes = x_bytes + fw_multiply_parts(view) * y_bytes;
    if (bytes > gpu->vectors.bytes) {
        cudaFree(gpu->vectors.data);
        gpu->vectors.data = allocate(backend, bytes);
        gpu->vectors.bytes = gpu->vectors.data ? bytes : 0;
        if (!gpu->vectors.data)
            return false;
    }
    fw_sum *device_x = gpu->vectors.data, *device_y = device_x + view->batch * view->columns;
    return duplicate(backend, device_x, x, x_bytes) &&
           fw_cuda_accept(gpu, fw_queue_multiply(view, factor, device_x, device_y, gpu->stream),
                          "checking") &&
           copy(backend, y, device_y, y_bytes);
}

static const fw_backend_methods methods = {
    .supports = fw_cuda_supports,
    .name_library = fw_cuda_name_library,
    .is_shared = is_shared,
    .activate = activate,
    .close = close_gpu,
    .free_bytes = free_bytes,
    .allocate = allocate,
    .release = release,
    .copy = copy,
    .duplicate = duplicate,
    .apply = apply,
    .multiply = multiply,
    .bind = fw_cuda_bind,
    .collect = fw_cuda_collect,
    .unbind = fw_cuda_unbind,
    .time_transfers = fw_cuda_time_transfers,
};

int fw_cuda_device_count(char reason[FW_REASON_SIZE])
{
    int count = 0, driver = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess && count > 0)
        return count;
    if (cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0)
        fw_decline(reason, "no NVIDIA driver is installed");
    else
        fw_decline(reason, "%s", cudaGetErrorString(status ? status : cudaErrorNoDevice));
    return 0;
}

static void write_cuda_version(char *text, size_t size, cudaError_t (*query)(int *))
{
    int version = 0;
    query(&version);
    snprintf(text, size, "%d.%d", version / 1000, version % 1000 / 10);
}

static void write_uuid(char *text, const cudaUUID_t *uuid)
{
    text += sprintf(text, "GPU");
    for (int i = 0; i < 16; i++) {
        const bool starts_group = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
        text += sprintf(text, "%s%02x", starts_group ? "-" : "", (unsigned char)uuid->bytes[i]);
    }
}

static bool describe_device(fw_cuda_backend *gpu)
{
    fw_backend_info *info = &gpu->base.info;
    const int device = info->device_index;
    struct cudaDeviceProp properties;
    if (!fw_cuda_accept(gpu, cudaGetDeviceProperties(&properties, device), "describing the GPU"))
        return false;
    if (!fw_card_describe(device, &info->card))
        return fw_backend_fail(&gpu->base, "the driver does not describe GPU %d", device);
    write_uuid(info->uuid, &properties.uuid);
    info->memory_bytes = (int64_t)properties.totalGlobalMem;
    write_cuda_version(info->cuda_runtime, sizeof info->cuda_runtime, cudaRuntimeGetVersion);
    write_cuda_version(info->cuda_driver, sizeof info->cuda_driver, cudaDriverGetVersion);
    return true;
}

fw_backend *fw_backend_open_cuda(int device, char reason[FW_REASON_SIZE])
{
    const int count = fw_cuda_device_count(reason);
    if (count == 0)
        return NULL;
    if (device < 0 || device >= count) {
        fw_decline(reason, "there is no GPU %d; the last is %d", device, count - 1);
        return NULL;
    }
    fw_cuda_backend *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        fw_decline(reason, "out of memory");
        return NULL;
    }
    gpu->base.methods = &methods;
    gpu->base.info = (fw_backend_info){.name = "cuda",
                                       .threads = FW_MISSING,
                                       .integer_bits = 32,
                                       .gpu = true,
                                       .device_index = device};
    if (activate(&gpu->base) && describe_device(gpu) &&
        fw_cuda_accept(gpu, cudaStreamCreateWithFlags(&gpu->stream, cudaStreamNonBlocking),
                       "making a stream") &&
        fw_cuda_open_libraries(gpu))
        return &gpu->base;
    fw_decline(reason, "%s", gpu->base.error);
    close_gpu(&gpu->base);
    return NULL;
}
