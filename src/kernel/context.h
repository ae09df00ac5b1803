/* One of the program's CUDA contexts, in which kernels record. Transfers use a stream of
 * flopwatch's own, so they neither wait for the program's work nor hold it up. */
#ifndef FW_KERNEL_CONTEXT_H
#define FW_KERNEL_CONTEXT_H

#include "flopwatch/device/layout.h"
#include "gpu/clock.h"

typedef struct {
    bool tried;
    uint64_t address; /* of an fw_kernel_timeline, or 0 */
    size_t capacity;
    fw_gpu_clock clock;
    fw_warp_span *blocks; /* as last read */
    size_t block_count;
} fw_block_timeline;

/* The first five members never change. */
typedef struct fw_kernel_context {
    void *handle;
    uint64_t id;
    int device;
    bool primary;
    struct fw_kernel_context *next;
    void *stream;
    uint64_t tallies;
    fw_block_timeline timeline;
} fw_kernel_context;

/* The context that the calling thread's next launch will use, or NULL. `id` gets its id. */
void *fw_launch_context(const fw_kernel_context *known_contexts, uint64_t *id);

/* Fills in `device` and `primary`. */
void fw_kernel_context_identify(fw_kernel_context *context);

/* A visit to a context, during which a graph that the program is capturing is safe. */
typedef struct {
    fw_context entered;
    int capture_mode;
} fw_context_visit;

/* False, with nothing to leave, if the context is gone. */
bool fw_kernel_context_enter(const fw_kernel_context *context, fw_context_visit *visit);
void fw_kernel_context_leave(const fw_context_visit *visit);

/* Waits for all the program's work. False if that failed, or the context is gone. */
bool fw_kernel_context_wait(const fw_kernel_context *context);

/* These need a visit, and return CUDA's status once they are done. Memory comes zeroed, and is
 * never freed: a graph may hold its address for as long as the context lasts. */
int fw_kernel_context_allocate(fw_kernel_context *context, size_t bytes, uint64_t *address);
int fw_kernel_context_zero(const fw_kernel_context *context, uint64_t address, size_t bytes);
int fw_kernel_context_read(const fw_kernel_context *context, void *to, uint64_t from, size_t bytes);
int fw_kernel_context_write(const fw_kernel_context *context, uint64_t to, const void *from,
                            size_t bytes);

#endif
