/* GPU regions. Each call is a span between two pooled events, which are read once the GPU has
 * passed them. Functions are for the lane's own thread, unless they say otherwise. */
#ifndef FW_REGIONS_GPU_SPANS_H
#define FW_REGIONS_GPU_SPANS_H

#include "gpu/events.h"
#include "regions/record/node.h"

struct fw_lane;

/* A node's spans so far. The lane's lock guards it. */
typedef struct {
    double seconds;
    double gap_seconds; /* the part of those that may be launch gaps */
    fw_work work;       /* that was done within those seconds */
    int64_t timed;
    int64_t captured;
    int64_t unresolved;
} fw_gpu_tally;

/* What a node gets when it is first begun on a stream: its tally, and its open call. */
typedef struct fw_gpu_region {
    fw_gpu_tally tally;
    struct fw_gpu_region *enclosing;
    void *stream;
    fw_mark_status status;
    fw_gpu_mark start;
    uint64_t resets; /* the lane's, at the start */
    fw_work work;
    uint32_t calls_until_asking;
    bool was_queued;    /* behind other work, when the driver was last asked */
    bool other_streams; /* some of the work inside was on another stream */
} fw_gpu_region;

typedef struct {
    fw_gpu_region *innermost;
    fw_event_pool pool;
    struct fw_gpu_span *oldest; /* the unread spans, in the order in which they ended */
    struct fw_gpu_span *newest;
    size_t pending;
    size_t sweep_at;
    /* Kept apart, so that a host region that waits for a short kernel does read it. */
    uint64_t next_poll_after_span;
    uint64_t next_poll_after_host;
    struct fw_gpu_axis *axes;
} fw_gpu_lane;

/* Before the node opens. False if the program has no context, or without memory: it is then a
 * region on the host. */
bool fw_gpu_span_begin(struct fw_lane *lane, fw_region_node *node, void *stream);

/* When it closes, at tick `now`. `sink` may be NULL. */
void fw_gpu_span_end(struct fw_lane *lane, fw_region_node *node, uint64_t now, fw_call_sink *sink,
                     void *data);

/* Whether a span on that stream would add nothing to the open node: it has one, or none can be. */
bool fw_gpu_span_is_needless(const struct fw_lane *lane, const fw_region_node *node,
                             const void *stream);

/* At the end of a region: now and then, reads the oldest spans. */
void fw_gpu_poll(struct fw_lane *lane, bool had_span, uint64_t now);

/* Reads the spans that have finished, and returns whether all have that began at tick `since` or
 * later. Never waits. Any thread may call it. */
bool fw_gpu_read_spans(struct fw_lane *lane, uint64_t since);

/* Reads every lane's spans. Given `wait`, it waits for them as long as the GPU makes progress. */
void fw_gpu_settle(bool wait);

/* Counts the lane's unread spans as unresolved, for good. */
void fw_gpu_abandon_spans(struct fw_lane *lane);

/* The stream of a region's latest call, or the legacy one if a device reset may have taken it. */
void *fw_gpu_live_stream(const fw_gpu_region *region);

/* FLOPWATCH_SYNC: waits for the device, unless a capture is known to be under way. */
void fw_gpu_drain(const struct fw_lane *lane, void *stream);

/* At the end of a call that had work: notes whether the GPU is still doing it. Returns the tick at
 * which the call ends. */
uint64_t fw_gpu_check_finished(struct fw_lane *lane, fw_region_node *node, uint64_t now);

#endif
