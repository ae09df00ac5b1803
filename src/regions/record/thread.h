/* A thread's tree of nodes. When a thread ends, the next new one takes over its tree, so memory
 * follows the threads that run at once, and a tree's time is comparable with wall time. */
#ifndef FW_REGIONS_RECORD_THREAD_H
#define FW_REGIONS_RECORD_THREAD_H

#include "base/hash_map.h"
#include "base/linkage.h"
#include "regions/gpu/gpu.h"
#include "regions/record/node.h"
#include "regions/record/skipped.h"
#include "regions/report/timeline.h"

#include <pthread.h>

enum { FW_MAX_DEPTH = 10000 };

/* Why a thread's next call must leave the fast path. */
enum {
    FW_SLOW_SIGNALLED = 256,     /* it must look for its host: see workers.h */
    FW_SLOW_INTERVALS_DUE = 512, /* it must start to keep intervals */
    FW_SLOW_FIRST_CALL = 1,      /* the thread has no state yet */
    FW_SLOW_RESET_DUE = 2,       /* its figures are void, and only it may zero them */
    FW_SLOW_SKIPPING = 4,        /* begins were left out, whose ends are still to come */
    FW_SLOW_UNREAD_SPANS = 8,    /* it has GPU spans to read, which cudaDeviceReset would destroy */
    FW_SLOW_OBSERVED = 16        /* every call is traced, synchronised or shown to Nsight */
};

/* A thread that OpenMP did not start, with all the teams that descend from it. The padding keeps
 * the signals, which its leader writes often, out of the cache lines that others read. */
typedef struct {
    struct fw_thread *_Atomic leader;
    _Atomic uintptr_t label; /* see fw_openmp_label_teams() */
    atomic_int silent_paths; /* those marked FW_PATH_SILENT */
    char before[128];
    _Atomic uint64_t signal;      /* changes when a possible host opens or closes */
    _Atomic uint64_t team_signal; /* the same, for those that were opened inside a team */
    char after[128];
} fw_thread_family;

/* What a thread needs to find its host, and to be found. */
typedef struct {
    const _Atomic uint64_t *watched; /* may be NULL */
    uint64_t seen;                   /* there, at the last look */
    uint64_t last_signal;
    uint64_t seen_team_signal;
    int deepest_host;        /* it is independent of the regions that are deeper */
    uint64_t start_tick;     /* what began earlier was a thread that has ended */
    bool works_apart;        /* its work outside regions has shown itself independent of one */
    atomic_bool misses_ends; /* so a call that outlasts its host has lost its end */
    const fw_region_node *seen_leader_node; /* when it last added such work */
    fw_thread_family own_family;
    fw_thread_family *_Atomic family;
    _Atomic uint64_t id;   /* in the family; 0 for its leader */
    _Atomic uint64_t team; /* the one that OpenMP started it for; 0 for the leader */
    char after[128];
} fw_worker;

typedef struct fw_thread {
    atomic_uint slow_reasons;
    fw_region_node *current; /* the innermost open node, or a root */
    fw_region_node **guess;  /* where to note a wrongly guessed region, for next time */
    fw_hash_map table;       /* the nodes, by parent and name */
    fw_worker worker;

    size_t number; /* 0 for the main thread */
    uint32_t recursion;
    bool keeps_intervals;
    fw_skipped skipped;

    /* Guards what follows. The thread takes it only for a new node and for GPU regions. */
    pthread_mutex_t lock;
    FW_LIST(fw_region_node *) nodes; /* parents before children */
    uint64_t resets;
    uint64_t reset_tick;
    fw_thread_spans gpu;
    fw_timeline timeline;

    atomic_bool taken;
    struct fw_thread *_Atomic next;
} fw_thread;

/* The fence of a clock read stops the processor from loading ahead, so each pointer that a fast
 * path follows costs its full latency. These save one step. The nodes are hints, which it checks.
 */
typedef struct {
    fw_thread *state;          /* a placeholder with FW_SLOW_FIRST_CALL, at first */
    fw_region_node *next_node; /* likely to be begun next */
    fw_region_node *open_node; /* likely to be ended next */
} fw_thread_shortcuts;

/* "initial-exec" makes each access one load, where a shared library would otherwise make a call. */
extern FW_HIDDEN
    __attribute__((tls_model("initial-exec"))) _Thread_local fw_thread_shortcuts fw_this_thread;

/* What a guess holds at first. It matches no name. */
extern FW_HIDDEN fw_region_node fw_no_node;

/* The calling thread's state, made and brought up to date. NULL if off, or without memory. */
fw_thread *fw_thread_ready(void);

/* The first of all threads. Any thread may follow the list. */
fw_thread *fw_threads(void);

/* Voids every thread's figures. */
void fw_threads_reset(void);

/* Once, before the first thread; and when the library goes. */
void fw_threads_start(void);
void fw_threads_stop(void);

/* Makes the calling thread the main one. After a fork it also forgets the parent's threads, and
 * opens the thread's regions anew. */
void fw_threads_claim_main(void);

/* A recursive lock, so that a signal handler's exit() does not wait for its own thread. */
void fw_regions_make_lock(pthread_mutex_t *lock);

/* Other threads read `current`, to find their host. */
static inline void fw_thread_move(fw_thread *thread, fw_region_node *node, fw_region_node **guess)
{
    __atomic_store_n(&thread->current, node, __ATOMIC_RELEASE);
    thread->guess = guess;
}

typedef struct {
    const fw_region_node *parent;
    fw_name name;
} fw_node_key;

static inline bool fw_node_has_key(const void *item, const void *sought)
{
    const fw_region_node *node = item;
    const fw_node_key *key = sought;
    return node->parent == key->parent && fw_node_is_named(node, key->name);
}

/* A child that the thread already has, or NULL. The hash tells the kinds apart. */
static inline fw_region_node *fw_node_find(const fw_thread *thread, const fw_region_node *parent,
                                           fw_call_path_kind kind, fw_name name)
{
    return fw_hash_map_find(&thread->table, fw_name_hash(name, (uintptr_t)parent + kind),
                            fw_node_has_key, &(fw_node_key){parent, name});
}

/* A child of the current node, made if it is new. NULL, after a warning, for a bad name or past a
 * limit. */
fw_region_node *fw_node_child(fw_thread *thread, fw_call_path_kind kind, fw_name name);

/* The thread's root under a host; made if it is new. NULL without memory. */
fw_region_node *fw_node_root(fw_thread *thread, const fw_host_link *link);

/* Zeroes a node's figures. An open call starts again at `tick`. */
void fw_node_reset(fw_region_node *node, uint64_t tick);

#endif
