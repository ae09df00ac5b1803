/* A batch: the GPU work launched during one call of a library, or one sample of a benchmark. */
#ifndef FW_GPU_TRACE_BATCH_H
#define FW_GPU_TRACE_BATCH_H

#include "gpu/trace/tracer.h"

typedef struct fw_gpu_batch fw_gpu_batch;

typedef struct {
    uint64_t busy_ticks; /* overlap on one device counts once */
    uint64_t span_ticks; /* from the first start to the last end */
    uint64_t pieces;     /* kernels, copies and fills */
    bool captured;       /* some launch went into a graph */
    bool incomplete;     /* some launch was lost or untraced */
} fw_gpu_batch_result;

/* Called once, on any thread, at the latest by the next fw_tracer_flush(true) or at exit. */
typedef void fw_gpu_batch_sink(void *data, const fw_gpu_batch_result *result);

/* Opens a batch for this thread's launches or, given `all_threads`, for everyone's. Batches nest,
 * and the outer one has the inner one's work too. NULL without memory. */
fw_gpu_batch *fw_gpu_batch_begin(bool all_threads);

/* Closes the thread's innermost batch, and does not wait. `sink` may be NULL. */
void fw_gpu_batch_end(fw_gpu_batch *batch, fw_gpu_batch_sink *sink, void *data);

/* The rest is for the tracer. A batch, which may be NULL, lasts until each hold is dropped. */
fw_gpu_batch *fw_gpu_batch_hold_current(void);
void fw_gpu_batch_hold(fw_gpu_batch *batch);
void fw_gpu_batch_drop(fw_gpu_batch *batch);
void fw_gpu_batch_note(fw_gpu_batch *batch, fw_launch_outcome outcome);
void fw_gpu_batch_add(fw_gpu_batch *batch, const fw_gpu_work *work); /* under the tracer's lock */

#endif
