/* The host side of timers and counters inside CUDA kernels, which are in flopwatch/kernel.cuh.
 * Include <flopwatch.h> instead. Any thread may call any function here. */
#ifndef FLOPWATCH_KERNEL_STATS_H
#define FLOPWATCH_KERNEL_STATS_H

#include "regions.h"

FW_BEGIN_DECLARATIONS

/* Tells a kernel where its results go. Pass it by value, as the kernel's last argument. All zeros
 * records nothing. */
typedef struct {
    uint64_t table; /* private, like the rest */
    uint64_t tallies;
    uint64_t timeline;
    uint64_t site;
    uint64_t short_warp_nanoseconds;
} fw_probe;

#ifndef FLOPWATCH_DISABLE

/* A probe whose results appear as the kernel `name`, under the calling thread's innermost open
 * region. It serves the current device, on any stream and in any graph, as often as it is used.
 * Queues nothing on the program's streams and waits for none of them; the first probe of a region
 * and name allocates device memory. If that fails, there is one warning, the kernel runs as usual,
 * and the report marks it as incomplete. */
FW_API fw_probe fw_kernel_probe(const char *name);

/* The same, and while a trace is being kept it also shows when and where each block ran. The first
 * one on a device runs a short kernel to relate the two clocks, and waits for it. */
FW_API fw_probe fw_kernel_timeline_probe(const char *name);

/* The counters that the probe's kernel declares with fw_counter; a new name makes a new one. Like
 * cudaMemcpyToSymbol, each call takes effect after the kernels launched so far, and so waits for
 * the device. They also work with no GPU. An unknown counter reads 0. */
FW_API void fw_kernel_counter_set(fw_probe probe, const char *name, int64_t value);
FW_API void fw_kernel_counter_add(fw_probe probe, const char *name, int64_t amount);
FW_API int64_t fw_kernel_counter_get(fw_probe probe, const char *name);

/* Waits for the devices that probes were made for, and copies their results to the host. Call it
 * between the last launch and destroying a context, or the report marks the kernels as incomplete.
 * cudaDeviceReset calls it in a file that includes kernel.cuh. CUDA forbids the wait during a graph
 * capture. */
FW_API void fw_kernel_collect(void);

/* For kernel.cuh: whether the calling thread has no usable CUDA context yet. */
FW_API bool fw_internal_kernel_lacks_context(void);

#else

static inline fw_probe fw_internal_no_probe(void)
{
    const fw_probe none = {0, 0, 0, 0, 0};
    return none;
}

#define fw_kernel_probe(name) (FW_UNEVALUATED(name), fw_internal_no_probe())
#define fw_kernel_timeline_probe(name) fw_kernel_probe(name)
#define fw_kernel_counter_set(probe, name, value)                                                  \
    (FW_UNEVALUATED(probe), FW_UNEVALUATED(name), FW_UNEVALUATED(value))
#define fw_kernel_counter_add(probe, name, amount) fw_kernel_counter_set(probe, name, amount)
#define fw_kernel_counter_get(probe, name)                                                         \
    FW_CONSTANT(fw_kernel_counter_set(probe, name, 0), (int64_t)0)
#define fw_kernel_collect() ((void)0)

#endif

FW_END_DECLARATIONS

#endif
