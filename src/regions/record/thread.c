#include "regions/process.h"
#include "regions/record/misuse.h"
#include "regions/record/openmp.h"
#include "regions/record/owners.h"
#include "regions/record/workers.h"
#include "regions/settings.h"

#include <stdlib.h>

/* Stands in for a thread's state, so that the fast path needs no test for NULL. It is never
 * written. */
static fw_thread absent_thread = {.slow_reasons = FW_SLOW_FIRST_CALL, .current = &fw_no_node};

__attribute__((tls_model("initial-exec"))) _Thread_local fw_thread_shortcuts fw_this_thread = {
    &absent_thread, &fw_no_node, &fw_no_node};

/* The main thread is the one that loaded the library, or that forked. */
static _Thread_local bool this_thread_is_main;

/* The list of threads, which only grows; and those of the process that this one was forked from,
 * whose nodes must last. */
static fw_thread *_Atomic first_thread;
static FW_LIST(fw_thread *) inherited_threads;
static atomic_size_t worker_thread_count;

/* Its destructor tells when a thread ends. */
static pthread_key_t thread_key;
static atomic_bool thread_key_made;

fw_thread *fw_threads(void)
{
    return first_thread;
}

void fw_regions_make_lock(pthread_mutex_t *lock)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

static fw_thread *make_thread(void)
{
    fw_thread *thread = calloc(1, sizeof *thread);
    if (!thread)
        return NULL;
    fw_regions_make_lock(&thread->lock);
    thread->current = fw_node_root(thread, &(fw_host_link){0});
    if (!thread->current) {
        fw_hash_map_free(&thread->table);
        free(thread);
        return NULL;
    }
    thread->guess = &thread->current->guess_inside;
    thread->number = this_thread_is_main ? 0 : ++worker_thread_count;
    thread->slow_reasons = fw_settings_observe_calls() ? FW_SLOW_OBSERVED : 0;
    thread->taken = true;
    fw_worker_start(thread);

    fw_thread *_Atomic *link = &first_thread;
    for (fw_thread *next = NULL; !atomic_compare_exchange_strong(link, &next, thread); next = NULL)
        link = &next->next;
    if (thread->number > 0)
        fw_intervals_start();
    if (fw_intervals_are_kept())
        thread->slow_reasons |= FW_SLOW_INTERVALS_DUE;
    return thread;
}

static fw_thread *take_thread(void)
{
    for (fw_thread *thread = this_thread_is_main ? NULL : first_thread; thread;
         thread = thread->next)
        if (thread->number > 0 && !FW_LOAD(thread->taken) &&
            !atomic_exchange(&thread->taken, true)) {
            fw_worker_start(thread);
            return thread;
        }
    return make_thread();
}

static void apply_thread_reset(fw_thread *thread)
{
    fw_worker_check_hosts(thread, true); /* or regions with missed ends would start again */
    pthread_mutex_lock(&thread->lock);
    for (size_t i = 0; i < thread->nodes.count; i++)
        fw_node_reset(thread->nodes.items[i], thread->reset_tick);
    thread->worker.deepest_host = FW_ANY_DEPTH;
    thread->worker.works_apart = false;
    thread->slow_reasons |= FW_SLOW_SIGNALLED;
    fw_timeline_restart(thread);
    thread->slow_reasons &= ~FW_SLOW_RESET_DUE;
    pthread_mutex_unlock(&thread->lock);
}

fw_thread *fw_thread_ready(void)
{
    fw_thread *thread = fw_this_thread.state;
    if (thread == &absent_thread) {
        thread = fw_regions_start() ? take_thread() : NULL;
        if (!thread)
            return NULL;
        fw_this_thread.state = thread;
        if (thread_key_made)
            pthread_setspecific(thread_key, thread);
    }
    if (FW_LOAD(thread->slow_reasons) & FW_SLOW_RESET_DUE)
        apply_thread_reset(thread);
    if (FW_LOAD(thread->slow_reasons) & FW_SLOW_INTERVALS_DUE) {
        pthread_mutex_lock(&thread->lock);
        thread->slow_reasons &= ~FW_SLOW_INTERVALS_DUE;
        fw_intervals_begin_keeping(thread);
        pthread_mutex_unlock(&thread->lock);
    }
    return thread;
}

void fw_threads_reset(void)
{
    const uint64_t now = fw_clock_ticks();
    for (fw_thread *thread = first_thread; thread; thread = thread->next) {
        pthread_mutex_lock(&thread->lock);
        thread->resets++;
        thread->reset_tick = now;
        thread->slow_reasons |= FW_SLOW_RESET_DUE;
        pthread_mutex_unlock(&thread->lock);
    }
}

static void leave_thread(void *unused)
{
    (void)unused;
    fw_thread *thread = fw_thread_ready();
    if (!thread)
        return;
    fw_worker_finish(thread);
    fw_this_thread.state = &absent_thread;
    thread->taken = false;
}

void fw_threads_start(void)
{
    fw_openmp_find();
    thread_key_made = pthread_key_create(&thread_key, leave_thread) == 0;
}

/* A static copy of the library may be unloaded with its plug-in, and threads end later. */
void fw_threads_stop(void)
{
    if (atomic_exchange(&thread_key_made, false))
        pthread_key_delete(thread_key);
}

/* The open nodes are the current one and its ancestors, in the order in which they were made. */
static void reopen_regions(fw_thread *thread, const fw_thread *old)
{
    for (size_t i = 0; i <= old->current->index; i++) {
        const fw_region_node *was = old->nodes.items[i];
        if (!fw_node_is_open(was))
            continue;
        fw_region_node *node = fw_node_child(thread, FW_PATH_REGION, fw_call_path_name(was->path));
        if (!node)
            return;
        fw_node_open(thread, node);
        fw_timeline_open(thread, node);
        node->recursion = was->recursion;
        node->end_tasks = was->end_tasks & FW_END_RECURSION;
        thread->recursion += was->recursion;
    }
}

void fw_threads_claim_main(void)
{
    this_thread_is_main = true;
    if (!first_thread)
        return;
    fw_thread **kept = fw_list_grow(&inherited_threads, sizeof(fw_thread *));
    if (kept)
        *kept = first_thread;
    first_thread = NULL;
    worker_thread_count = 0;
    fw_workers_forget();

    const fw_thread *old = fw_this_thread.state;
    fw_this_thread.state = &absent_thread;
    fw_thread *thread = old->current->depth > 0 ? fw_thread_ready() : NULL;
    if (thread)
        reopen_regions(thread, old);
}
