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
    FW_END_SEARCH_DUE = 128, /* the thread must then look for its host again */
    FW_END_RECURSION = 1,    /* it was begun again inside itself */
    FW_END_GPU_SPAN = 2,     /* it needs its second event */
    FW_END_GPU_BATCH = 4,    /* its kernels are timed for the profiler */
    FW_END_GPU_CAPTURE = 8,  /* its stream was under graph capture */
    FW_END_GPU = FW_END_GPU_SPAN | FW_END_GPU_BATCH | FW_END_GPU_CAPTURE,
};

/* The length of a root's name, which no name matches. */
#define FW_NO_NAME_LENGTH SIZE_MAX

typedef struct {
    double flops;
    double bytes;
} fw_work;

enum { FW_ANY_DEPTH = UINT16_MAX };

/* What a root hangs under: see workers.h. The first four never change. */
typedef struct {
    fw_region_node *host;   /* NULL outside all regions */
    fw_region_node *around; /* the region around the team: the host, unless that is inside */
    fw_region_node *below;  /* the thread's own open region, if it started the team */
    int level;              /* of that team; 0 for a thread that OpenMP did not start */
    atomic_bool is_certain; /* that the team began under `around`, so that it cannot outlast it */
    uint32_t host_ends;     /* their followed_ends, when they were found */
    _Atomic uint32_t around_ends;
    uint64_t lone_calls;     /* the host's calls that no thread had followed by then */
    atomic_bool is_in_doubt; /* that the host caused the root's own work */
    bool keeps_step;         /* it has been in successive calls of the host */
    const void *frame;       /* on the stack, of the begin that found the host */
} fw_host_link;

struct fw_region_node {
    fw_name_ends ends;
    size_t length;
    fw_region_node *parent; /* NULL for a root, which stands for its host */
    /* The regions begun next, last time: inside this one, and after it. */
    fw_region_node *guess_inside;
    fw_region_node *guess_after;
    uint16_t recursion;
    uint8_t end_tasks;
    _Atomic uint8_t follower_level; /* 1 more than that of a team that waits for its end; or 0 */
    atomic_bool signals;            /* when it opens and closes, since it may be a host */
    bool outermost;                 /* a worker's, whose place depends on another thread */
    _Atomic uint8_t level;          /* OpenMP's */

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
    struct fw_node_gpu *gpu;
    _Atomic uint64_t missed_ends;
    size_t trace_event;    /* of the open call, from 1; or 0 */
    uint32_t index;        /* in the thread's list */
    uint16_t depth;        /* among the thread's own open regions */
    atomic_bool nominal;   /* an intercepted call whose flop count is only a convention */
    atomic_bool lost_work; /* it declared an amount that could not be counted */

    struct fw_thread *thread;
    fw_host_link *link;              /* a root's */
    bool in_task;                    /* its first call was, in one of OpenMP's */
    _Atomic uint16_t deepest_host;   /* it has outlasted a region that is deeper */
    _Atomic uint32_t followed_ends;  /* of the calls that another thread hung under */
    _Atomic uint32_t forgotten_ends; /* those of them before the last reset */
    _Atomic uint64_t followed_end;   /* the tick of the latest */

    /* Under the thread's lock: see intervals.h. */
    struct fw_interval_log *intervals;
    struct fw_interval_log *gpu_intervals; /* a chain, with one for each device */
    uint64_t ticks_alone;                  /* of the calls that ended before intervals were kept */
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

static inline bool fw_node_has_work(const fw_region_node *node)
{
    return FW_LOAD(node->flops) > 0 || FW_LOAD(node->bytes) > 0;
}

/* For the node's own thread. */
static inline uint64_t fw_node_closed_ticks(const fw_region_node *node)
{
    return (FW_LOAD(node->clock) + (fw_node_is_open(node) ? 2 * FW_LOAD(node->start) : 0)) / 2;
}

/* As against a counter or an intercepted call. Not for a root. */
static inline bool fw_node_is_region(const fw_region_node *node)
{
    return node->path->kind == FW_PATH_REGION;
}

/* The same thread's region around one that is no root, or NULL. */
static inline fw_region_node *fw_node_outer(const fw_region_node *node)
{
    return node->parent->parent ? node->parent : node->parent->link->below;
}

#endif
