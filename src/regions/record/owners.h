/* Between workers.c and owners.c: watching a host for its end. */
#ifndef FW_REGIONS_RECORD_OWNERS_H
#define FW_REGIONS_RECORD_OWNERS_H

#include "regions/record/thread.h"

/* Has another thread's open node note its end. `level` is that of the follower's team, or 0. */
void fw_node_follow(fw_region_node *node, int level);

/* Ties a root to the open calls of the hosts that were found. */
void fw_root_follow(fw_region_node *root, const fw_host_link *found);

/* For a thread that OpenMP did not start. If it is older than the host's call, and earlier calls
 * did without it, the work is in doubt until the thread is seen in the next call too. */
void fw_root_judge_first_work(fw_region_node *root);

/* Looks for hosts that have ended under the thread's open regions. Those regions have outlasted
 * them; or, if `may_close` and the host was around their team, have missed their ends. */
void fw_worker_check_hosts(fw_thread *thread, bool may_close);

/* Before a begin of `name` from the stack's `frame`, after a signal. A thread that begins its
 * outermost region again from the same place is not in a recursion: it has missed the end. */
void fw_worker_check_restart(fw_thread *thread, fw_name name, const void *frame);

/* From now on, and in hindsight, the thread belongs to no region deeper than this. */
void fw_worker_make_independent(fw_thread *thread, int deepest_host);

#endif
