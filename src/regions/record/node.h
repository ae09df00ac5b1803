/* A node: one thread's record of one site. Only that thread writes its figures, without a lock.
 * They are atomic so that a report may read them meanwhile, which costs no extra instruction. */
#ifndef FW_REGIONS_RECORD_NODE_H
#define FW_REGIONS_RECORD_NODE_H

#include "regions/hooks.h"
#include "regions/record/sites.h"

#define FW_PEEK(variable) atomic_load_explicit(&(variable), memory_order_relaxed)
#define FW_POKE(variable, value) atomic_store_explicit(&(variable), value, memory_order_relaxed)
/* Not an atomic addition: for a variable with one writer. */
#define FW_BUMP(variable, amount) FW_POKE(variable, FW_PEEK(variable) + (amount))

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

/* From one tick to another: see stays.h. */
typedef struct {
    uint64_t start;
    uint64_t end;
} fw_stay;

struct fw_region_node {
    fw_name_ends ends;
    size_t length;
    fw_region_node *parent; /* NULL for a root, which stands for the site that it hangs under */
    /* The regions begun next, last time: inside this one, and after it. */
    fw_region_node *guess_inside;
    fw_region_node *guess_after;
    uint32_t recursion;
    uint8_t end_duties;
    bool outermost;      /* a worker's, whose place depends on the main thread */
    atomic_bool anchors; /* the main thread's, under which workers hang their regions */
    atomic_bool async;   /* a call ended before the GPU had finished its work */

    /* Twice the total ticks. While a call is open it is odd, and less twice that call's start, so
     * that one read tells a report all three. */
    _Atomic uint64_t clock;
    _Atomic uint64_t start;
    _Atomic uint64_t calls;
    _Atomic uint64_t min_ticks;
    _Atomic uint64_t max_ticks;
    _Atomic uint64_t grain; /* of its stays, in ticks */
    _Atomic double flops;   /* or a counter's value */
    _Atomic double bytes;

    fw_site *site;
    struct fw_gpu_region *gpu;
    _Atomic uint64_t missed_ends;
    size_t trace_event;      /* of the open call, from 1; or 0 */
    uint32_t index;          /* in the thread's list */
    uint16_t depth;          /* 0 for a root */
    atomic_bool beside_cuda; /* it declared work, untimed by events, in a thread that uses CUDA */
    atomic_bool nominal;     /* an intercepted call whose flop count is only a convention */
    atomic_bool lost_work;   /* it declared an amount that could not be counted */
    FW_LIST(fw_stay) stays;  /* under the lane's lock */

    /* Beside CUDA: the work of the calls judged so far, and of those that looked like launches. */
    fw_work weighed;
    _Atomic double launched_flops;
    _Atomic double launched_bytes;
};

/* One branch for the three words: with names in random order, each would be mispredicted. */
static inline bool fw_node_is_named(const fw_region_node *node, fw_name name)
{
    const uint64_t differences = (node->length ^ name.length) | (node->ends.head ^ name.ends.head) |
                                 (node->ends.tail ^ name.ends.tail);
    return differences == 0 && (__builtin_expect(name.length <= 16, 1) ||
                                fw_same_middle(node->site->name, name.text, name.length));
}

static inline void fw_node_start(fw_region_node *node, uint64_t now)
{
    FW_POKE(node->start, now);
    atomic_store_explicit(&node->clock, FW_PEEK(node->clock) + 1 - 2 * now, memory_order_release);
}

static inline void fw_node_note_extremes(fw_region_node *node, uint64_t ticks)
{
    if (__builtin_expect(ticks < FW_PEEK(node->min_ticks), 0))
        FW_POKE(node->min_ticks, ticks);
    if (__builtin_expect(ticks > FW_PEEK(node->max_ticks), 0))
        FW_POKE(node->max_ticks, ticks);
}

static inline void fw_node_stop(fw_region_node *node, uint64_t now)
{
    FW_BUMP(node->clock, 2 * now - 1);
    fw_node_note_extremes(node, now - FW_PEEK(node->start));
}

static inline bool fw_node_is_open(const fw_region_node *node)
{
    return FW_PEEK(node->clock) & 1;
}

#endif
