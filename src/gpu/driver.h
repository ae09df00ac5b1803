/* The CUDA driver, loaded at run time, so that neither CUDA's headers nor its libraries are needed.
 * Handles are void *, device addresses uint64_t, and every function returns a CUresult. */
#ifndef FW_GPU_DRIVER_H
#define FW_GPU_DRIVER_H

#include <stddef.h>
#include <stdint.h>

/* X(field, exported name, parameters). The names are exact: cuGetProcAddress would pick versions
 * whose parameters change with the driver. */
/* clang-format off */
#define FW_CUDA_FUNCTIONS(X) \
    X(error_name, cuGetErrorName, (int error, const char **name)) \
    X(driver_version, cuDriverGetVersion, (int *version)) \
    X(device_count, cuDeviceGetCount, (int *count)) \
    X(device_attribute, cuDeviceGetAttribute, (int *value, int attribute, int device)) \
    X(device_name, cuDeviceGetName, (char *name, int size, int device)) \
    X(primary_state, cuDevicePrimaryCtxGetState, (int device, unsigned *flags, int *active)) \
    X(primary_retain, cuDevicePrimaryCtxRetain, (void **context, int device)) \
    X(primary_release, cuDevicePrimaryCtxRelease_v2, (int device)) \
    X(context_current, cuCtxGetCurrent, (void **context)) \
    X(context_push, cuCtxPushCurrent_v2, (void *context)) \
    X(context_pop, cuCtxPopCurrent_v2, (void **context)) \
    X(context_id, cuCtxGetId, (void *context, unsigned long long *id)) \
    X(context_device, cuCtxGetDevice, (int *device)) \
    X(context_synchronize, cuCtxSynchronize, (void)) \
    X(stream_create, cuStreamCreate, (void **stream, unsigned flags)) \
    X(stream_destroy, cuStreamDestroy_v2, (void *stream)) \
    X(stream_context, cuStreamGetCtx, (void *stream, void **context)) \
    X(stream_id, cuStreamGetId, (void *stream, unsigned long long *id)) \
    X(stream_synchronize, cuStreamSynchronize, (void *stream)) \
    X(stream_query, cuStreamQuery, (void *stream)) \
    X(stream_is_capturing, cuStreamIsCapturing, (void *stream, int *status)) \
    X(capture_begin, cuStreamBeginCapture_v2, (void *stream, int mode)) \
    X(capture_end, cuStreamEndCapture, (void *stream, void **graph)) \
    X(capture_mode_exchange, cuThreadExchangeStreamCaptureMode, (int *mode)) \
    X(graph_instantiate, cuGraphInstantiateWithFlags, \
      (void **executable, void *graph, unsigned long long flags)) \
    X(graph_upload, cuGraphUpload, (void *executable, void *stream)) \
    X(graph_launch, cuGraphLaunch, (void *executable, void *stream)) \
    X(graph_destroy, cuGraphDestroy, (void *graph)) \
    X(graph_executable_destroy, cuGraphExecDestroy, (void *executable)) \
    X(event_create, cuEventCreate, (void **event, unsigned flags)) \
    X(event_destroy, cuEventDestroy_v2, (void *event)) \
    X(event_record, cuEventRecord, (void *event, void *stream)) \
    X(event_query, cuEventQuery, (void *event)) \
    X(event_synchronize, cuEventSynchronize, (void *event)) \
    X(event_elapsed, cuEventElapsedTime, (float *milliseconds, void *start, void *stop)) \
    X(memory_allocate, cuMemAlloc_v2, (uint64_t *address, size_t bytes)) \
    X(memory_free, cuMemFree_v2, (uint64_t address)) \
    X(memory_set, cuMemsetD8Async, \
      (uint64_t address, unsigned char value, size_t bytes, void *stream)) \
    X(copy_to_host, cuMemcpyDtoHAsync_v2, (void *to, uint64_t from, size_t bytes, void *stream)) \
    X(copy_to_device, cuMemcpyHtoDAsync_v2, \
      (uint64_t to, const void *from, size_t bytes, void *stream)) \
    X(library_load, cuLibraryLoadData, \
      (void **library, const void *code, int *jit_options, void **jit_values, unsigned jit_count, \
       int *options, void **values, unsigned count)) \
    X(library_kernel, cuLibraryGetKernel, (void **kernel, void *library, const char *name)) \
    X(kernel_parameter, cuKernelGetParamInfo, \
      (void *kernel, size_t index, size_t *offset, size_t *size)) \
    X(function_parameter, cuFuncGetParamInfo, \
      (void *function, size_t index, size_t *offset, size_t *size)) \
    X(pointer_attribute, cuPointerGetAttribute, (void *value, int attribute, uint64_t address)) \
    X(launch, cuLaunchKernel, \
      (void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x, \
       unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream, void **arguments, \
       void **extra))
/* clang-format on */

typedef struct {
#define FW_CUDA_FIELD(field, name, parameters) int(*field) parameters;
    FW_CUDA_FUNCTIONS(FW_CUDA_FIELD)
#undef FW_CUDA_FIELD
} fw_cuda_driver;

/* The values of cuda.h. */
enum {
    FW_CUDA_SUCCESS = 0,
    FW_CUDA_OUT_OF_MEMORY = 2,
    FW_CUDA_NOT_INITIALIZED = 3,
    FW_CUDA_DEINITIALIZED = 4,
    FW_CUDA_INVALID_CONTEXT = 201,
    FW_CUDA_NOT_READY = 600,
    FW_CUDA_CONTEXT_IS_DESTROYED = 709,
    FW_CUDA_NOT_SUPPORTED = 801,
    FW_CUDA_STREAM_CAPTURE_UNSUPPORTED = 900,
    FW_CUDA_STREAM_CAPTURE_IMPLICIT = 906,

    FW_CUDA_ATTRIBUTE_CLOCK_KHZ = 13,
    FW_CUDA_ATTRIBUTE_MULTIPROCESSORS = 16,
    FW_CUDA_ATTRIBUTE_INTEGRATED = 18,
    FW_CUDA_ATTRIBUTE_MEMORY_CLOCK_KHZ = 36,
    FW_CUDA_ATTRIBUTE_MEMORY_BUS_BITS = 37,
    FW_CUDA_ATTRIBUTE_L2_BYTES = 38,

    FW_CUDA_STREAM_NON_BLOCKING = 1,
    FW_CUDA_CAPTURE_MODE_RELAXED = 2
};

/* The driver, or NULL if the machine has none. Loading it initialises nothing. A function that the
 * driver is too old to have returns FW_CUDA_NOT_SUPPORTED. */
const fw_cuda_driver *fw_cuda(void);

#endif
