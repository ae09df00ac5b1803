/* Where a thread's outermost regions, and the work that it adds outside any, belong. The rules are
 * in docs/regions.md, under Threads.
 *
 * A thread hangs them under a host: a region that another thread has open. It keeps one root for
 * each host. A region that may be a host signals when it opens and closes, by writing a word that
 * the other threads watch, and only then do they look again. What shows only later, such as a call
 * that outlasts its host, is marked in the nodes, and the report moves them up. */
#ifndef FW_REGIONS_RECORD_WORKERS_H
#define FW_REGIONS_RECORD_WORKERS_H

#include "clock/clock.h"
#include "regions/record/intervals.h"

/* For a thread that starts. */
void fw_worker_start(fw_thread *thread);

/* In the child of a fork. */
void fw_workers_forget(void);

/* Sets the part that a new node plays. */
void fw_worker_place_node(fw_thread *thread, fw_region_node *node);

/* Before a thread opens a node, or adds work: closes the ends that it missed, and moves it to its
 * host if it has no region of its own open. `name` is that of the node, or empty; `start` is when
 * the call began, if it is over already, or else UINT64_MAX. */
void fw_worker_follow(fw_thread *thread, fw_call_path_kind kind, fw_name name, uint64_t start);

/* Before it adds the first work to a root that has a host. It may move the thread. */
void fw_worker_before_first_work(fw_thread *thread);

/* Before it ends a region, and before it ends itself. */
void fw_worker_before_end(fw_thread *thread);
void fw_worker_finish(fw_thread *thread);

/* Before a node closes at tick `now`, on the slow path. */
void fw_worker_before_close(fw_thread *thread, fw_region_node *node, uint64_t now);

/* The rest is for the report. This marks the shared regions that show only in hindsight. */
void fw_workers_review(void);

/* The region that a node belongs under, which for a root is the one that it stands for; or NULL. */
const fw_region_node *fw_node_owner(const fw_region_node *node);

/* The tick at which the region around the team ended, under which a root's open regions were left
 * without their ends. UINT64_MAX if there is no such thing. */
uint64_t fw_root_abandoned_at(const fw_region_node *root);

static inline bool fw_worker_is_signalled(const fw_thread *thread)
{
    return thread->worker.watched && FW_LOAD(*thread->worker.watched) != thread->worker.seen;
}

static inline const fw_region_node *fw_worker_leader_node(const fw_thread *thread)
{
    const fw_thread *leader = FW_LOAD(FW_LOAD(thread->worker.family)->leader);
    return leader ? __atomic_load_n(&leader->current, __ATOMIC_ACQUIRE) : NULL;
}

/* For work that a team's thread adds outside any region: the leader may be in one that has ceased
 * to signal. */
static inline bool fw_worker_may_have_new_host(const fw_thread *thread)
{
    return !thread->current->parent && FW_LOAD(thread->worker.team) &&
           FW_LOAD(FW_LOAD(thread->worker.family)->silent_paths) > 0 &&
           fw_worker_leader_node(thread) != thread->worker.seen_leader_node;
}

/* A team's leader would wake itself if it watched its own word, so it is told directly. */
static inline void fw_worker_signal_team(fw_thread *thread)
{
    fw_thread_family *family = FW_LOAD(thread->worker.family);
    atomic_store_explicit(&family->team_signal, ++thread->worker.last_signal, memory_order_release);
    atomic_store_explicit(&family->signal, thread->worker.last_signal, memory_order_release);
    fw_thread *leader = atomic_load_explicit(&family->leader, memory_order_acquire);
    if (leader)
        leader->slow_reasons |= FW_SLOW_SIGNALLED;
}

static inline void fw_node_signal(fw_thread *thread, fw_region_node *node)
{
    if (__builtin_expect(FW_LOAD(node->level) > 0, 0)) {
        node->end_tasks |= FW_END_SEARCH_DUE; /* and the slow path ends its trial */
        fw_worker_signal_team(thread);
    } else {
        atomic_store_explicit(&FW_LOAD(thread->worker.family)->signal, ++thread->worker.last_signal,
                              memory_order_release);
    }
}

/* Opens a child of the current node, but for its start: the clock is read after this, and before
 * fw_node_close(), so that the bookkeeping stays outside the region. */
static inline void fw_node_enter(fw_thread *thread, fw_region_node *node)
{
    fw_thread_move(thread, node, &node->guess_inside);
    fw_this_thread.open_node = node;
    FW_INCREASE(node->calls, 1);
    fw_this_thread.next_node = node->guess_inside;
    if (FW_LOAD(node->signals))
        fw_node_signal(thread, node);
}

static inline void fw_node_open(fw_thread *thread, fw_region_node *node)
{
    fw_node_enter(thread, node);
    fw_node_start(node, fw_clock_ticks());
}

static inline void fw_node_close(fw_thread *thread, fw_region_node *node, uint64_t now)
{
    fw_thread_move(thread, node->parent, &node->guess_after);
    fw_this_thread.open_node = node->parent;
    fw_node_stop(node, now);
    fw_this_thread.next_node = node->guess_after;
    if (FW_LOAD(node->signals))
        fw_node_signal(thread, node);
    fw_intervals_note(node, FW_LOAD(node->start), now);
}

#endif
