/* A node: one thread's record of one path. Only that thread writes its figures, without a lock.
 * They are atomic so that a report may read them meanwhile, which costs no extra instruction. */
#ifndef FW_REGIONS_RECORD_NODE_H
#define FW_REGIONS_RECORD_NODE_H

#include "regions/hooks.h"
#include "regions/record/paths.h"

#define FW_LOAD(variable) atomic_load_explicit(&(variable), memory_order_relaxed)
#define FW_STORE(variable, value) atomic_store_explicit(&(variable), value, memory_order_relaxed)
/* Not an atomic addition: for a variable with one writer. */
#define FW_INCREASE(variable, amount) FW_STORE(variable, FW_LOAD(variable) + (amount))

/* Why the end of a node's open call has more to do than read the clock. */
enum {
    FW_END_RECURSION = 1,   /* it was begun again inside itself */
    FW_END_GPU_SPAN = 2,    /* it needs its second event */
    FW_END_AFTER_GPU = 4,   /* GPU regions inside it may not have finished */
    FW_END_AFTER_LAUNCH = 8 /* its work may only have been launched */
};

/* The length of a root's name, which no name matches. */
#define FW_NO_NAME_LENGTH SIZE_MAX

typedef struct {
    double flops;
    double bytes;
} fw_work;

/* From one tick to another: see intervals.h. */
typedef struct {
    uint64_t start;
    uint64_t end;
} fw_interval;

struct fw_region_node {
    fw_name_ends ends;
    size_t length;
    fw_region_node *parent; /* NULL for a root, which stands for the path that it hangs under */
    /* The regions begun next, last time: inside this one, and after it. */
    fw_region_node *guess_inside;
    fw_region_node *guess_after;
    uint32_t recursion;
    uint8_t end_tasks;
    bool outermost;             /* a worker's, whose place depends on the main thread */
    atomic_bool adopts_workers; /* the main thread's, under which workers hang their regions */
    atomic_bool async;          /* a call ended before the GPU had finished its work */

    /* Twice the total ticks. A begin adds 1 - 2 * now and its end 2 * now - 1, so the word is odd
     * while a call is open, and a report never sees a call both as open and in the total. */
    _Atomic uint64_t clock;
    _Atomic uint64_t start;
    _Atomic uint64_t calls;
    _Atomic uint64_t min_ticks;
    _Atomic uint64_t max_ticks;
    _Atomic uint64_t grain; /* of its intervals, in ticks */
    _Atomic double flops;   /* or a counter's value */
    _Atomic double bytes;

    fw_call_path *path;
    struct fw_node_spans *gpu;
    _Atomic uint64_t missed_ends;
    size_t trace_event;      /* of the open call, from 1; or 0 */
    uint32_t index;          /* in the thread's list */
    uint16_t depth;          /* 0 for a root */
    atomic_bool beside_cuda; /* it declared work, untimed by events, in a thread that uses CUDA */
    atomic_bool nominal;     /* an intercepted call whose flop count is only a convention */
    atomic_bool lost_work;   /* it declared an amount that could not be counted */
    FW_LIST(fw_interval) intervals; /* under the thread's lock */

    /* Beside CUDA: the work of the calls judged so far, and of those that looked like launches. */
    fw_work weighed;
    _Atomic double launched_flops;
    _Atomic double launched_bytes;
};

/* The differences are joined to make one branch: with names in random order, each would be
 * mispredicted. */
static inline bool fw_node_is_named(const fw_region_node *node, fw_name name)
{
    const uint64_t differences = (node->length ^ name.length) | (node->ends.head ^ name.ends.head) |
                                 (node->ends.tail ^ name.ends.tail);
    return differences == 0 && (__builtin_expect(name.length <= 16, 1) ||
                                fw_same_middle(node->path->name, name.text, name.length));
}

static inline void fw_node_start(fw_region_node *node, uint64_t now)
{
    FW_STORE(node->start, now);
    atomic_store_explicit(&node->clock, FW_LOAD(node->clock) + 1 - 2 * now, memory_order_release);
}

static inline void fw_node_note_extremes(fw_region_node *node, uint64_t ticks)
{
    if (__builtin_expect(ticks < FW_LOAD(node->min_ticks), 0))
        FW_STORE(node->min_ticks, ticks);
    if (__builtin_expect(ticks > FW_LOAD(node->max_ticks), 0))
        FW_STORE(node->max_ticks, ticks);
}

static inline void fw_node_stop(fw_region_node *node, uint64_t now)
{
    FW_INCREASE(node->clock, 2 * now - 1);
    fw_node_note_extremes(node, now - FW_LOAD(node->start));
}

static inline bool fw_node_is_open(const fw_region_node *node)
{
    return FW_LOAD(node->clock) & 1;
}

#endif
