/* GPU regions without the tracer. Each call is a span between two pooled events, which are read
 * once the GPU has passed them. Functions are for the thread itself, unless they say otherwise. */
#ifndef FW_REGIONS_GPU_SPANS_H
#define FW_REGIONS_GPU_SPANS_H

#include "gpu/events.h"
#include "regions/record/node.h"

struct fw_thread;

/* A node's spans so far. The thread's lock guards it. */
typedef struct {
    double seconds;
    fw_work work; /* that was done within those seconds */
    int64_t timed;
    int64_t captured;
    int64_t unresolved;
} fw_span_totals;

/* What a node gets when it is first begun on a stream: its totals, and its open call. */
typedef struct fw_node_spans {
    fw_span_totals totals;
    struct fw_node_spans *enclosing;
    void *stream;
    fw_mark_status status;
    fw_gpu_mark start;
    uint64_t resets; /* the thread's, at the start */
    fw_work work;
} fw_node_spans;

typedef struct {
    int captured_calls; /* open, with or without the tracer */
    fw_node_spans *innermost;
    fw_event_pool pool;
    struct fw_span *oldest; /* the unread spans, in the order in which they ended */
    struct fw_span *newest;
    size_t pending;
    size_t sweep_at;
    /* Kept apart, so that a host region that waits for a short kernel does read it. */
    uint64_t next_poll_after_span;
    uint64_t next_poll_after_host;
    FW_LIST(struct fw_span_clock) clocks; /* one for each context, while a trace is kept */
} fw_thread_spans;

/* Before a node with a record for the GPU opens. Given NO_GPU it is a region on the host. */
fw_mark_status fw_span_begin(struct fw_thread *thread, fw_region_node *node, void *stream);

/* When it closes, at tick `now`. `sink` may be NULL. */
void fw_span_end(struct fw_thread *thread, fw_region_node *node, uint64_t now, fw_call_sink *sink,
                 void *data);

/* At the end of a region: now and then, reads the oldest spans. */
void fw_spans_poll(struct fw_thread *thread, bool had_span, uint64_t now);

/* Reads every thread's spans. Given `wait`, it waits for them as long as the GPU makes progress. */
void fw_spans_settle(bool wait);

/* Counts the thread's unread spans as unresolved, for good. */
void fw_spans_abandon(struct fw_thread *thread);

/* The stream of a region's latest call, or the legacy one if a device reset may have taken it. */
void *fw_span_live_stream(const fw_node_spans *region);

#endif
