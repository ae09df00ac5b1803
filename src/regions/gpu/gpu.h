/* Regions and the GPU. The tracer gives each region the work that was launched in it. Without the
 * tracer, a call of fw_gpu_begin() is a span between two events: see spans.h. */
#ifndef FW_REGIONS_GPU_GPU_H
#define FW_REGIONS_GPU_GPU_H

#include "gpu/trace/batch.h"
#include "regions/gpu/spans.h"

/* What a node, or a row, has from the GPU, without what those inside it have. */
typedef struct {
    int64_t gpu_calls; /* begun as the GPU's, while traced */
    int64_t pieces;    /* kernels, copies and fills */
    int64_t captured_launches;
    int64_t unresolved_launches;
    int64_t waiting_ticks;
    bool captured_beside_work; /* in a call whose declared work was counted all the same */
    fw_span_totals spans;
} fw_gpu_totals;

/* A node gets one when it first meets the GPU. The tracer's thread adds to the counts too. */
typedef struct fw_node_gpu {
    _Atomic int64_t gpu_calls;
    _Atomic int64_t pieces;
    _Atomic int64_t captured_launches;
    _Atomic int64_t unseen_launches;
    _Atomic int64_t pending_launches; /* which a reset leaves alone */
    _Atomic int64_t waiting_ticks;
    atomic_bool captured_beside_work;
    fw_gpu_batch *batch; /* of an open call that the profiler intercepted */
    fw_node_spans spans;
} fw_node_gpu;

/* For the node's own thread. NULL without memory. */
fw_node_gpu *fw_node_gpu_of(struct fw_thread *thread, fw_region_node *node);

/* These two need the thread's lock. */
fw_gpu_totals fw_node_gpu_read(const fw_region_node *node);
void fw_node_gpu_reset(fw_region_node *node);

void fw_gpu_totals_add(fw_gpu_totals *into, const fw_gpu_totals *from);

/* Before a node opens as the GPU's. False if its work will not be timed. */
bool fw_gpu_call_begin(struct fw_thread *thread, fw_region_node *node, void *stream);

/* Whether such a call directly inside one of the same name is only a recursion; and to count it. */
bool fw_gpu_call_may_recurse(const struct fw_thread *thread, const void *stream);
void fw_gpu_call_recurse(struct fw_thread *thread);

/* When any node with one of FW_END_GPU closes, at tick `now`. `sink` may be NULL. */
void fw_gpu_call_end(struct fw_thread *thread, fw_region_node *node, uint64_t now,
                     fw_call_sink *sink, void *data);

/* FLOPWATCH_SYNC: waits for the device, unless a capture is known to be under way. */
void fw_sync_device(const struct fw_thread *thread, void *stream);

/* Once, as regions start. */
void fw_regions_gpu_start(void);

/* Brings in the work that has finished. Given `wait`, it waits while the GPU makes progress. */
void fw_regions_gpu_settle(bool wait);

/* Forgets the work that was launched until now. */
void fw_regions_gpu_reset(void);

/* Whether the program has started CUDA, and the tracer does not see its work. */
bool fw_regions_gpu_is_unseen(void);

/* Fills in results->gpu. False without memory. */
bool fw_regions_gpu_collect(fw_results *results, fw_collection *collection);

#endif
