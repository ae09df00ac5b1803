/* What is learnt after a host was chosen, and so which region finally owns a thread's work. */
#include "regions/record/owners.h"

#include "regions/platform.h"
#include "regions/record/slow_path.h"
#include "regions/record/workers.h"

void fw_node_follow(fw_region_node *node, int level)
{
    if (FW_LOAD(node->follower_level) < level + 1)
        FW_STORE(node->follower_level, (uint8_t)(level + 1));
}

static void limit_host_depth(fw_region_node *node, int deepest_host)
{
    if (FW_LOAD(node->deepest_host) > deepest_host)
        FW_STORE(node->deepest_host, (uint16_t)deepest_host);
}

static void doubt_work(fw_region_node *root)
{
    if (root->link->host && root->link->level == 0 && !root->link->keeps_step)
        FW_STORE(root->link->is_in_doubt, true);
}

/* Work outside regions has no begin, so it may date from the thread's last visit. If a whole call
 * of the host has since gone by with no other thread in it, the host did not wait for this work.
 * The thread's work for any other host is then in doubt, unless it keeps step with that one. */
static void judge_work_outside_regions(fw_region_node *root)
{
    fw_thread *thread = root->thread;
    fw_worker *worker = &thread->worker;
    const fw_region_node *host = root->link->host;
    const uint64_t lone_calls =
        (uint32_t)(FW_LOAD(host->calls) - (host->followed_ends - FW_LOAD(host->forgotten_ends)));
    const bool has_worked = FW_LOAD(root->start) == worker->start_tick && fw_node_has_work(root);
    if (has_worked && lone_calls != root->link->lone_calls) {
        limit_host_depth(root, host->depth - 1);
        for (size_t i = 0; !worker->works_apart && i < thread->nodes.count; i++) {
            fw_region_node *other = thread->nodes.items[i];
            if (other->link && FW_LOAD(other->start) == worker->start_tick)
                doubt_work(other);
        }
        worker->works_apart = true;
    } else if (has_worked && host->followed_ends != root->link->host_ends) {
        root->link->keeps_step = true;
        FW_STORE(root->link->is_in_doubt, false);
    } else if (worker->works_apart) {
        doubt_work(root);
    }
    root->link->lone_calls = lone_calls;
}

void fw_root_judge_first_work(fw_region_node *root)
{
    if (root->link->lone_calls <= 1) /* the open call is one */
        return;
    const double age = fw_thread_age_seconds();
    const uint64_t start = FW_LOAD(root->link->host->start);
    if (age > (double)(fw_clock_ticks() - start) * fw_clock_seconds_per_tick())
        doubt_work(root);
}

void fw_root_follow(fw_region_node *root, const fw_host_link *found)
{
    fw_host_link *link = root->link;
    if (link->host && link->level == 0)
        judge_work_outside_regions(root);
    link->frame = found->frame;
    FW_STORE(root->start, root->thread->worker.start_tick);
    FW_STORE(link->is_certain, FW_LOAD(found->is_certain));
    if (link->host) {
        link->host_ends = link->host->followed_ends;
        fw_node_follow(link->host, link->level);
    }
    if (link->around) {
        FW_STORE(link->around_ends, link->around->followed_ends);
        fw_node_follow(link->around, link->level);
    }
}

uint64_t fw_root_abandoned_at(const fw_region_node *root)
{
    const fw_host_link *link = root->link;
    const fw_region_node *around = link->around;
    if (!around || around->followed_ends == FW_LOAD(link->around_ends))
        return UINT64_MAX;
    const bool cannot_outlast =
        link->level == 0 ? FW_LOAD(root->thread->worker.misses_ends)
                         : FW_LOAD(link->is_certain) && FW_LOAD(around->level) < link->level;
    return cannot_outlast ? FW_LOAD(around->followed_end) : UINT64_MAX;
}

void fw_worker_check_restart(fw_thread *thread, fw_name name, const void *frame)
{
    const fw_region_node *node = thread->current;
    while (node->parent && node->parent->parent)
        node = node->parent;
    const fw_host_link *link = node->parent ? node->parent->link : NULL;
    if (link && link->around && link->level == 0 && link->frame == frame &&
        fw_node_is_named(node, name) && link->around->followed_ends != FW_LOAD(link->around_ends))
        FW_STORE(thread->worker.misses_ends, true);
}

void fw_worker_make_independent(fw_thread *thread, int deepest_host)
{
    if (thread->worker.deepest_host <= deepest_host)
        return;
    thread->worker.deepest_host = deepest_host;
    for (size_t i = 0; i < thread->nodes.count; i++) {
        fw_region_node *node = thread->nodes.items[i];
        const fw_region_node *dated =
            !node->parent || fw_node_is_region(node) ? node : node->parent;
        if (FW_LOAD(dated->start) >= thread->worker.start_tick)
            limit_host_depth(node, deepest_host);
    }
}

static bool covers_open_call(const fw_region_node *host, const fw_region_node *node)
{
    return fw_node_is_open(host) && FW_LOAD(host->start) <= FW_LOAD(node->start);
}

void fw_worker_check_hosts(fw_thread *thread, bool may_close)
{
    for (fw_region_node *node = thread->current; node;
         node = node->parent ? node->parent : node->link->below) {
        fw_region_node *root = node->parent;
        if (!root || root->parent || !root->link->host)
            continue;
        const uint64_t abandoned_at = may_close ? fw_root_abandoned_at(root) : UINT64_MAX;
        if (abandoned_at != UINT64_MAX) {
            fw_close_missed_regions(thread, root, abandoned_at);
            continue;
        }
        const fw_host_link *link = root->link;
        const fw_region_node *host = link->host;
        if (host->followed_ends == link->host_ends && fw_node_is_open(host))
            continue;
        do
            host = fw_node_outer(host);
        while (host && !covers_open_call(host, node));
        const int deepest_host = host ? host->depth : 0;
        limit_host_depth(node, deepest_host);
        if (!FW_LOAD(link->is_certain) && link->host == link->around &&
            (link->level == 0 || FW_LOAD(link->host->level) < link->level)) {
            fw_worker_make_independent(thread, deepest_host);
        }
    }
}

void fw_worker_finish(fw_thread *thread)
{
    fw_worker_check_hosts(thread, true);
    fw_close_all_regions(thread);
}

/* OpenMP shows no barriers, so whether a team works for a region that was opened inside it, or only
 * beside it, is told by what they do: they run its tasks, or the same as its own thread. */
static bool team_works_for(const fw_region_node *host, const fw_region_node *node)
{
    const bool makes_tasks = fw_path_is(host->path, FW_PATH_MAKES_TASKS) && !host->in_task;
    if (makes_tasks && (node->in_task || !node->parent))
        return true;
    if (fw_path_is(host->path, FW_PATH_SHARED))
        return false;
    if (!node->parent)
        return fw_node_has_work(host);
    const fw_call_path *same =
        fw_call_path_find(host->path, node->path->kind, fw_call_path_name(node->path));
    return same && fw_path_is(same, FW_PATH_NESTED);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each thread in a chain of hosts
const fw_region_node *fw_node_owner(const fw_region_node *node)
{
    if (node->parent && node->parent->parent)
        return node->parent;
    const fw_region_node *root = node->parent ? node->parent : node;
    const fw_host_link *link = root->link;
    /* A call that is still open may have outlasted its host, although its thread has not noticed.
     */
    const bool may_outlast = fw_node_is_open(node) && !FW_LOAD(link->is_certain) &&
                             !FW_LOAD(node->thread->worker.misses_ends);
    const fw_region_node *host = link->host;
    if (node == root && FW_LOAD(link->is_in_doubt))
        host = fw_node_owner(host);
    for (; host; host = fw_node_owner(host)) {
        if ((host->thread == link->host->thread && host->depth > FW_LOAD(node->deepest_host)) ||
            (may_outlast && !fw_node_is_open(host)) ||
            (may_outlast && link->level == 0 && !covers_open_call(host, node) &&
             !(node->thread->slow_reasons & FW_SLOW_RESET_DUE)))
            continue;
        if (link->level == 0 ? !fw_path_is_in_shared(host->path)
                             : FW_LOAD(host->level) < link->level || team_works_for(host, node))
            break;
    }
    return host;
}

/* A thread that ran behind the main thread hung its regions under the wrong ones. Each that moves
 * up may show that another of the main thread's was shared. */
static bool mark_shared_regions(const fw_thread *thread)
{
    bool changed = false;
    for (size_t i = 0; i < thread->nodes.count; i++) {
        const fw_region_node *node = thread->nodes.items[i];
        const fw_host_link *link = node->outermost ? node->parent->link : NULL;
        const fw_region_node *owner = link ? fw_node_owner(node) : NULL;
        if (!link || owner == link->host || !fw_node_is_region(node))
            continue;
        fw_call_path *same = fw_call_path_find(owner ? owner->path : NULL, FW_PATH_REGION,
                                               fw_call_path_name(node->path));
        changed |= same && !fw_path_is(same, FW_PATH_SHARED);
        fw_path_mark(same, FW_PATH_SHARED);
    }
    return changed;
}

/* A region may yet have caused the work that is withheld from it, so its rates are lower bounds. */
static void mark_doubtful_hosts(const fw_thread *thread)
{
    if (thread->slow_reasons & FW_SLOW_RESET_DUE)
        return;
    for (size_t i = 0; i < thread->nodes.count; i++) {
        const fw_region_node *root = thread->nodes.items[i];
        fw_region_node *host = root->link ? root->link->host : NULL;
        if (host && fw_node_has_work(root) &&
            (host->depth > FW_LOAD(root->deepest_host) || FW_LOAD(root->link->is_in_doubt)))
            FW_STORE(host->lost_work, true);
    }
}

void fw_workers_review(void)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (fw_thread *thread = fw_threads(); thread; thread = thread->next) {
            pthread_mutex_lock(&thread->lock);
            changed |= mark_shared_regions(thread);
            mark_doubtful_hosts(thread);
            pthread_mutex_unlock(&thread->lock);
        }
    }
}
