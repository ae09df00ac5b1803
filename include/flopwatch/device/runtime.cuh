/* Private: the two things that only code which links the CUDA runtime can do for the library. */
#ifndef FLOPWATCH_DEVICE_RUNTIME_CUH
#define FLOPWATCH_DEVICE_RUNTIME_CUH

#include "../kernel_stats.h"

#include <cuda_runtime_api.h>

/* A launch may be a thread's first CUDA call, and its arguments are worked out before it. Only the
 * runtime knows which context the launch is about to use. */
inline const char *fw_internal_with_context(const char *name)
{
    if (fw_internal_kernel_lacks_context())
        cudaFree(nullptr);
    return name;
}

#define fw_kernel_probe(name) fw_kernel_probe(fw_internal_with_context(name))
#define fw_kernel_timeline_probe(name) fw_kernel_timeline_probe(fw_internal_with_context(name))

/* Many programs end with a reset, which frees the results; CUDA offers no callback for it. */
inline cudaError_t fw_internal_collect_and_reset()
{
    fw_kernel_collect();
    return cudaDeviceReset();
}

#define cudaDeviceReset fw_internal_collect_and_reset

#endif
