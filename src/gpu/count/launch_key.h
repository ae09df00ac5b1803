/* What a kernel's launch asks for. */
#ifndef FW_GPU_COUNT_LAUNCH_KEY_H
#define FW_GPU_COUNT_LAUNCH_KEY_H

#include "gpu/trace/cupti.h"

/* A kernel with more than 4 KiB of arguments has no key. */
enum { FW_MOST_ARGUMENT_WORDS = 1024 };

typedef struct {
    uint64_t kernel;    /* a hash, as are the next two */
    uint64_t grid;      /* with the kernel, its context, block and shared memory */
    uint64_t addresses; /* those among the arguments that CUDA knows */
    double warps;
    /* The arguments. In an address's place stand its kind of memory, and which earlier address it
     * repeats. */
    size_t word_count;
    uint32_t words[FW_MOST_ARGUMENT_WORDS];
} fw_launch_key;

/* CUlaunchConfig, and the parameters of cuLaunchKernelEx and of cuLaunchKernel. Those of
 * cuLaunchCooperativeKernel end before `extra`. */
typedef struct {
    unsigned grid[3], block[3], shared_bytes;
} fw_launch_sizes;

typedef struct {
    const fw_launch_sizes *sizes;
    void *function;
    void **arguments, **extra;
} fw_extended_launch;

typedef struct {
    void *function;
    fw_launch_sizes sizes;
    void *stream;
    void **arguments, **extra;
} fw_plain_launch;

/* At the entry of a driver's call. False unless it launches one kernel whose arguments the driver
 * can describe. */
bool fw_launch_key_of(const fw_cupti_call *call, fw_launch_key *key);

/* Why no launch has a key, as a clause with its cure; or NULL. */
const char *fw_launch_key_obstacle(void);

#endif
