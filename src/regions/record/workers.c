/* Choosing a thread's host. owners.c has what is learnt later. */
#include "regions/record/workers.h"

#include "regions/record/openmp.h"
#include "regions/record/owners.h"

/* A signal costs every thread of the team a cache miss. So a region inside a team signals only in
 * its first calls, unless they have shown that it is a host. It is looked at again whenever a
 * teammate begins a new region or adds work outside any. */
enum { TRIAL_CALLS = 16 };

/* Teams that are nested deeper are taken for one. */
enum { MOST_LEVELS = 16 };

/* Threads that OpenMP did not start look for their host here. */
static fw_thread_family main_family;

void fw_workers_forget(void)
{
    main_family.leader = NULL;
    main_family.label = 0;
}

void fw_worker_start(fw_thread *thread)
{
    fw_worker *worker = &thread->worker;
    fw_thread_family *own = thread->number == 0 ? &main_family : &worker->own_family;
    own->leader = thread;
    worker->family = own;
    worker->watched = NULL;
    worker->deepest_host = FW_ANY_DEPTH;
    worker->works_apart = false;
    worker->misses_ends = false;
    worker->start_tick = fw_clock_ticks();
    if (!worker->last_signal)
        worker->last_signal = (uint64_t)thread->number << 44; /* no two threads' are the same */
    thread->slow_reasons |= FW_SLOW_SIGNALLED;
}

/* A thread's place among OpenMP's teams. */
typedef struct {
    int level;
    uint64_t ids[MOST_LEVELS + 1]; /* of its ancestor at each level; 0 for the family's leader */
    bool is_certain;               /* that the family's leader started its team */
} team_place;

static uint64_t team_id(const team_place *place, int level)
{
    return fw_hash_word(place->ids[level - 1], (uint64_t)level);
}

/* Also tells the other threads. */
static void find_team_place(fw_thread *thread, team_place *place)
{
    const int level = fw_openmp_level();
    place->level = level < MOST_LEVELS ? level : MOST_LEVELS;
    place->ids[0] = 0;
    uint64_t team = 0;
    for (int at = 1; at <= place->level; at++) {
        const int number = fw_openmp_thread_number(at);
        team = number ? team_id(place, at) : team;
        place->ids[at] = number ? fw_hash_word(team, (uint64_t)number) : place->ids[at - 1];
    }
    fw_thread_family *family = thread->number && !team ? &thread->worker.own_family : &main_family;
    const uintptr_t label = team ? fw_openmp_team_label() : 0;
    if (level == 0)
        fw_openmp_label_teams(&family->label);
    if (label && label != main_family.label)
        for (fw_thread *other = fw_threads(); other; other = other->next)
            if (other->worker.own_family.label == label)
                family = &other->worker.own_family;
    place->is_certain = !family->label || family->label == label || !team;
    /* Others read these often, so they are written only if they change. */
    fw_worker *worker = &thread->worker;
    if (worker->family != family || worker->team != team ||
        worker->id != place->ids[place->level]) {
        worker->family = family;
        worker->team = team;
        worker->id = place->ids[place->level];
    }
}

/* For an open region inside a team that has turned out to be a host after its trial. */
static void resume_signals(fw_thread *thread, fw_region_node *host)
{
    if (FW_LOAD(host->signals) || FW_LOAD(host->level) == 0)
        return;
    FW_STORE(host->signals, true);
    fw_worker_signal_team(thread);
}

void fw_worker_place_node(fw_thread *thread, fw_region_node *node)
{
    team_place place;
    find_team_place(thread, &place);
    node->level = (uint8_t)place.level;
    node->signals = fw_node_is_region(node) && (thread->number == 0 || fw_openmp_is_present());
    node->outermost = !node->parent->parent && thread->number > 0;
    node->in_task = node->parent->in_task || (place.level > 0 && fw_openmp_in_task());
    if (node->in_task && node->parent->parent && !node->parent->in_task)
        fw_path_mark(node->parent->path, FW_PATH_MAKES_TASKS);
    if (node->parent->parent)
        fw_path_mark(node->path, FW_PATH_NESTED);
    else if (thread->number > 0)
        fw_path_mark(node->path, FW_PATH_SHARED);
    if (fw_path_is(node->path, FW_PATH_NESTED) && fw_path_is(node->path, FW_PATH_SHARED))
        fw_path_mark(node->path->parent, FW_PATH_HAS_HELPERS);
    if (node->parent->parent &&
        fw_path_is(node->parent->path, FW_PATH_HAS_HELPERS | FW_PATH_MAKES_TASKS))
        resume_signals(thread, node->parent);
}

/* For a region inside a team. */
static bool may_be_host(const fw_region_node *node)
{
    const unsigned helped = fw_path_is(node->path, FW_PATH_SHARED) ? 0 : FW_PATH_HAS_HELPERS;
    return FW_LOAD(node->calls) <= TRIAL_CALLS ||
           fw_path_is(node->path, FW_PATH_AROUND_TEAM | FW_PATH_MAKES_TASKS | helped);
}

/* What a thread is looking for, and what it has found. */
typedef struct {
    fw_thread *thread;
    fw_name name;
    team_place place;
    int in_task; /* -1 until it is asked, which is slow */
    bool is_new; /* the node, so that even a region that no longer signals is worth a look */
    fw_host_link link;
} host_search;

static fw_region_node *innermost_region_of(const fw_thread *other)
{
    fw_region_node *node = __atomic_load_n(&other->current, __ATOMIC_ACQUIRE);
    return node->parent ? node : node->link->below;
}

/* Through regions of that team. Threads that took turns as each other's hosts would nest for ever.
 */
static bool descends_from(const fw_region_node *node, const fw_thread *thread, int level)
{
    for (; node; node = node->parent ? node->parent : node->link->host)
        if (node->thread == thread && FW_LOAD(node->level) >= level && node->parent)
            return true;
    return false;
}

/* A teammate's open region that makes tasks, which it is seen to if the searcher is in one. */
static fw_region_node *find_task_maker(host_search *search, const fw_thread *teammate, int level)
{
    for (fw_region_node *node = innermost_region_of(teammate);
         node && FW_LOAD(node->level) >= level; node = fw_node_outer(node)) {
        if (FW_LOAD(node->level) > level || node->in_task || !fw_node_is_region(node) ||
            descends_from(node, search->thread, level))
            continue;
        if (fw_path_is(node->path, FW_PATH_MAKES_TASKS))
            return node;
        if (!may_be_host(node) && !search->is_new)
            continue;
        if (search->in_task < 0)
            search->in_task = fw_openmp_in_task();
        if (!search->in_task)
            return NULL;
        fw_path_mark(node->path, FW_PATH_MAKES_TASKS);
        return node;
    }
    return NULL;
}

/* Looks at the regions of the thread that started the team at `level`. Those that it opened before
 * are around the team. One that it opened since, and no teammate ever does, is a host on trial. */
static void search_starter(host_search *search, const fw_thread *starter, int level)
{
    fw_region_node *inside = NULL, *around = NULL;
    for (fw_region_node *node = innermost_region_of(starter); node; node = fw_node_outer(node)) {
        const bool is_around = FW_LOAD(node->level) < level;
        if (!fw_node_is_region(node) ||
            (is_around && node->depth > search->thread->worker.deepest_host))
            continue;
        if (fw_node_is_named(node, search->name)) {
            fw_path_mark(node->path, FW_PATH_SHARED); /* the starter's share of the same work */
            if (is_around)
                fw_node_follow(node, level);
            inside = around = NULL;
        } else if (is_around) {
            around = around ? around : node;
        } else if (fw_path_is(node->path, FW_PATH_SHARED) || node->in_task) {
            inside = NULL;
        } else if (!inside && FW_LOAD(node->level) == level &&
                   (may_be_host(node) || search->is_new)) {
            inside = node;
        }
        if (around && fw_path_is(node->path, FW_PATH_AROUND_TEAM))
            break;
    }
    search->link.around = around;
    if (!search->link.host && inside && !descends_from(inside, search->thread, level))
        search->link.host = inside;
}

/* From the thread's innermost team outwards, up to the first that has a region around it. */
static void search_teams(host_search *search, bool teammates_changed)
{
    const fw_thread *thread = search->thread;
    const fw_thread_family *family = thread->worker.family;
    const team_place *place = &search->place;
    fw_host_link *link = &search->link;
    const int lowest = link->below ? FW_LOAD(link->below->level) + 1 : 1;
    for (int level = place->level; level >= lowest && !link->around; level--) {
        const uint64_t starter_id = place->ids[level - 1];
        const fw_thread *starter = starter_id ? NULL : family->leader;
        for (const fw_thread *other = starter_id || teammates_changed ? fw_threads() : NULL; other;
             other = other->next) {
            const bool is_starter = other->worker.id == starter_id;
            if (other == thread || other->worker.family != family ||
                !(is_starter || other->worker.team == team_id(place, level)))
                continue;
            if (is_starter && starter_id && innermost_region_of(other))
                starter = other;
            if (teammates_changed && !link->host)
                link->host = find_task_maker(search, other, level);
        }
        if (starter && starter != thread)
            search_starter(search, starter, level);
        link->level = link->host && link->level    ? link->level
                      : link->host || link->around ? level
                                                   : 0;
    }
}

/* The main thread's innermost region that is neither its share of the threads' work, nor one that
 * this thread is independent of. */
static void search_main_thread(host_search *search, uint64_t start)
{
    fw_thread *thread = search->thread;
    const fw_thread *main_thread = main_family.leader;
    fw_region_node *host = NULL, *innermost = main_thread ? innermost_region_of(main_thread) : NULL;
    for (fw_region_node *node = innermost; node; node = fw_node_outer(node)) {
        if (!fw_node_is_region(node) || node->depth > thread->worker.deepest_host ||
            FW_LOAD(node->level) > 0)
            continue;
        if (fw_node_is_named(node, search->name))
            fw_path_mark(node->path, FW_PATH_SHARED);
        if (fw_path_is(node->path, FW_PATH_SHARED)) {
            for (; innermost != fw_node_outer(node); innermost = fw_node_outer(innermost))
                if (FW_LOAD(innermost->signals) &&
                    !fw_path_is(innermost->path, FW_PATH_AROUND_TEAM))
                    FW_STORE(innermost->signals, false);
            host = NULL;
        } else if (FW_LOAD(node->start) > start) {
            fw_worker_make_independent(thread, node->depth - 1);
        } else if (!host) {
            host = node;
        }
    }
    search->link.around = host;
}

static void watch_word(fw_worker *worker, const _Atomic uint64_t *word)
{
    worker->watched = word;
    worker->seen = word ? atomic_load_explicit(word, memory_order_acquire) : 0;
}

/* An independent thread does not watch the main thread's signals, which may come very often. */
static void watch_for_signals(fw_thread *thread, fw_region_node *around)
{
    if (thread->worker.deepest_host == 0) {
        watch_word(&thread->worker, NULL);
    } else if (around && around->depth == thread->worker.deepest_host) {
        watch_word(&thread->worker, &around->clock);
        if (!fw_node_is_open(around))
            thread->slow_reasons |= FW_SLOW_SIGNALLED;
    }
}

static void move_to_host(host_search *search, fw_call_path_kind kind, uint64_t start)
{
    fw_thread *thread = search->thread;
    fw_worker *worker = &thread->worker;
    const fw_thread_family *family = worker->family;
    const fw_host_link *old = thread->current->link;
    const uint64_t team_signal = atomic_load_explicit(&family->team_signal, memory_order_acquire);
    search->is_new |= old && old->host != old->around;
    search_teams(search, search->is_new || team_signal != worker->seen_team_signal);
    worker->seen_team_signal = team_signal;

    fw_host_link *link = &search->link;
    link->is_certain = link->level > 0 && search->place.is_certain;
    if (!link->below && !link->around && !link->host && family != &main_family) {
        search_main_thread(search, start);
        if (worker->team)
            thread->slow_reasons |= FW_SLOW_SIGNALLED; /* it cannot watch two families */
    }
    if (link->host && search->name.length == 0 && kind == FW_PATH_REGION)
        fw_path_mark(link->host->path, FW_PATH_HAS_HELPERS);
    if (link->host && may_be_host(link->host))
        resume_signals(thread, link->host);
    link->host = link->host ? link->host : link->around;
    if (link->below && !link->host) {
        fw_thread_move(thread, link->below, &link->below->guess_inside);
        return;
    }
    fw_region_node *root = fw_node_root(thread, link);
    if (!root)
        return;
    fw_root_follow(root, link);
    fw_thread_move(thread, root, &root->guess_inside);
    if (link->host == link->around)
        watch_for_signals(thread, link->around);
}

/* Whether there was a signal. It is taken first, so that none is lost during the search. */
static bool take_signal(fw_thread *thread)
{
    fw_worker *worker = &thread->worker;
    const bool flagged = FW_LOAD(thread->slow_reasons) & FW_SLOW_SIGNALLED;
    if (!flagged && !fw_worker_is_signalled(thread))
        return false;
    if (flagged)
        thread->slow_reasons &= ~FW_SLOW_SIGNALLED;
    watch_word(worker, worker->watched);
    return true;
}

/* A thread with regions of its own open looks again once it has closed those of its team. */
static void put_off_search(fw_thread *thread)
{
    fw_region_node *node = thread->current;
    if (!node->parent) {
        thread->slow_reasons |= FW_SLOW_SIGNALLED;
        return;
    }
    while (node->parent->parent && FW_LOAD(node->parent->level) == FW_LOAD(node->level))
        node = node->parent;
    node->end_tasks |= FW_END_SEARCH_DUE;
}

/* Whether work outside regions is worth a look at those that no longer signal. */
static bool work_is_new(fw_thread *thread)
{
    if (!fw_worker_may_have_new_host(thread))
        return thread->number > 0 && !thread->worker.team && !thread->current->parent;
    const fw_region_node *node = thread->worker.seen_leader_node = fw_worker_leader_node(thread);
    if (!node || !node->parent || FW_LOAD(node->level) == 0)
        return false;
    if (!fw_path_is_in_shared(node->path))
        return true;
    if (fw_path_is(node->path, FW_PATH_SILENT) &&
        atomic_fetch_and(&node->path->marks, ~FW_PATH_SILENT) & FW_PATH_SILENT)
        thread->worker.family->silent_paths--; /* its leader was merely the first to arrive */
    return false;
}

static void follow_host(fw_thread *thread, fw_call_path_kind kind, fw_name name, uint64_t start,
                        bool is_first_work)
{
    const bool signalled = take_signal(thread);
    const void *frame = __builtin_frame_address(0);
    if (signalled) {
        fw_worker_check_restart(thread, name, frame);
        fw_worker_check_hosts(thread, true);
    }
    fw_region_node *current = thread->current;
    const bool is_new = name.length > 0 ? !fw_node_find(thread, current, kind, name)
                                        : is_first_work || work_is_new(thread);
    if (!signalled && !is_new)
        return;
    host_search search = {.thread = thread, .name = name, .in_task = -1, .is_new = is_new};
    search.link.frame = frame;
    if (kind != FW_PATH_REGION)
        search.name = fw_name_of(NULL, 0);
    find_team_place(thread, &search.place);
    if (current->parent && FW_LOAD(current->level) >= search.place.level) {
        if (signalled)
            put_off_search(thread);
        return;
    }
    fw_worker *worker = &thread->worker;
    watch_word(worker, worker->team     ? &worker->family->signal
                       : thread->number ? &main_family.signal
                                        : NULL);
    search.link.below = current->parent ? current : current->link->below;
    move_to_host(&search, kind, start);
    if (search.link.below && worker->watched)
        search.link.below->end_tasks |= FW_END_SEARCH_DUE;
}

void fw_worker_follow(fw_thread *thread, fw_call_path_kind kind, fw_name name, uint64_t start)
{
    follow_host(thread, kind, name, start, false);
}

void fw_worker_before_first_work(fw_thread *thread)
{
    if (thread->current->link->level == 0)
        fw_root_judge_first_work(thread->current);
    else
        follow_host(thread, FW_PATH_REGION, fw_name_of(NULL, 0), UINT64_MAX, true);
}

void fw_worker_before_end(fw_thread *thread)
{
    const bool signalled = take_signal(thread);
    if (signalled || thread->current->outermost)
        fw_worker_check_hosts(thread, false);
    if (signalled)
        put_off_search(thread);
}

void fw_worker_before_close(fw_thread *thread, fw_region_node *node, uint64_t now)
{
    if (node->end_tasks & FW_END_SEARCH_DUE)
        thread->slow_reasons |= FW_SLOW_SIGNALLED;
    if (!FW_LOAD(node->follower_level)) {
        if (FW_LOAD(node->level) > 0 && FW_LOAD(node->signals) && !may_be_host(node)) {
            FW_STORE(node->signals, false);
            if (!thread->worker.team && !fw_path_is_in_shared(node->path) &&
                !(atomic_fetch_or(&node->path->marks, FW_PATH_SILENT) & FW_PATH_SILENT))
                thread->worker.family->silent_paths++;
        }
        return;
    }
    /* The level is that of the node's first call, and a routine may be called at several. */
    const int follower_level = atomic_exchange(&node->follower_level, 0) - 1;
    const int level = fw_openmp_level();
    FW_STORE(node->level, (uint8_t)(level < MOST_LEVELS ? level : MOST_LEVELS));
    if (level < follower_level)
        fw_path_mark(node->path, FW_PATH_AROUND_TEAM);
    FW_STORE(node->signals, true);
    FW_STORE(node->followed_end, now);
    node->followed_ends++;
}
