#include "regions/process.h"
#include "regions/record/misuse.h"
#include "regions/record/slow_path.h"
#include "regions/record/workers.h"
#include "regions/settings.h"

#include <stdlib.h>

/* Stands in for a lane, so that the fast path needs no test for NULL. It is never written. */
static fw_lane absent_lane = {.detours = FW_LANE_ABSENT, .current = &fw_no_node};

__attribute__((tls_model("initial-exec"))) _Thread_local fw_thread_state fw_thread = {
    &absent_lane, &fw_no_node, &fw_no_node};

/* The main thread is the one that loaded the library, or that forked. */
static _Thread_local bool this_thread_is_main;

/* The list of lanes, which only grows; and those of the process that this one was forked from,
 * whose nodes must last. */
static fw_lane *_Atomic first_lane;
static FW_LIST(fw_lane *) inherited_lanes;
static atomic_size_t worker_lane_count;

/* Its destructor tells when a thread ends. */
static pthread_key_t lane_key;
static atomic_bool lane_key_made;

fw_lane *fw_lanes(void)
{
    return first_lane;
}

void fw_regions_make_lock(pthread_mutex_t *lock)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

static fw_lane *make_lane(void)
{
    fw_lane *lane = calloc(1, sizeof *lane);
    if (!lane)
        return NULL;
    fw_regions_make_lock(&lane->lock);
    lane->current = fw_node_root(lane, NULL);
    if (!lane->current) {
        fw_hash_map_free(&lane->table);
        free(lane);
        return NULL;
    }
    lane->guess = &lane->current->guess_inside;
    lane->number = this_thread_is_main ? 0 : ++worker_lane_count;
    lane->detours = fw_settings_observe_calls() ? FW_LANE_OBSERVED : 0;
    lane->taken = true;

    fw_lane *_Atomic *link = &first_lane;
    for (fw_lane *next = NULL; !atomic_compare_exchange_strong(link, &next, lane); next = NULL)
        link = &next->next;
    if (lane->number > 0)
        fw_stays_start();
    return lane;
}

static fw_lane *take_lane(void)
{
    for (fw_lane *lane = this_thread_is_main ? NULL : first_lane; lane; lane = lane->next)
        if (lane->number > 0 && !FW_PEEK(lane->taken) && !atomic_exchange(&lane->taken, true))
            return lane;
    return make_lane();
}

static void apply_lane_reset(fw_lane *lane)
{
    pthread_mutex_lock(&lane->lock);
    for (size_t i = 0; i < lane->nodes.count; i++)
        fw_node_reset(lane->nodes.items[i], lane->reset_tick);
    fw_timeline_restart(lane);
    lane->detours &= ~FW_LANE_RESET_DUE;
    pthread_mutex_unlock(&lane->lock);
}

fw_lane *fw_lane_ready(void)
{
    fw_lane *lane = fw_thread.lane;
    if (lane == &absent_lane) {
        lane = fw_regions_start() ? take_lane() : NULL;
        if (!lane)
            return NULL;
        fw_thread.lane = lane;
        if (lane_key_made)
            pthread_setspecific(lane_key, lane);
    }
    if (FW_PEEK(lane->detours) & FW_LANE_RESET_DUE)
        apply_lane_reset(lane);
    return lane;
}

void fw_lanes_reset(void)
{
    const uint64_t now = fw_clock_ticks();
    for (fw_lane *lane = first_lane; lane; lane = lane->next) {
        pthread_mutex_lock(&lane->lock);
        lane->resets++;
        lane->reset_tick = now;
        lane->detours |= FW_LANE_RESET_DUE;
        pthread_mutex_unlock(&lane->lock);
    }
}

static void leave_lane(void *unused)
{
    (void)unused;
    fw_lane *lane = fw_lane_ready();
    if (!lane)
        return;
    fw_close_all_regions(lane);
    fw_thread.lane = &absent_lane;
    lane->taken = false;
}

void fw_lanes_start(void)
{
    lane_key_made = pthread_key_create(&lane_key, leave_lane) == 0;
}

/* A static copy of the library may be unloaded with its plug-in, and threads end later. */
void fw_lanes_stop(void)
{
    if (atomic_exchange(&lane_key_made, false))
        pthread_key_delete(lane_key);
}

/* The open nodes are the current one and its ancestors, in the order in which they were made. */
static void reopen_regions(fw_lane *lane, const fw_lane *old)
{
    for (size_t i = 0; i <= old->current->index; i++) {
        const fw_region_node *was = old->nodes.items[i];
        if (!fw_node_is_open(was))
            continue;
        fw_region_node *node = fw_node_child(lane, FW_SITE_REGION, fw_site_name(was->site));
        if (!node)
            return;
        fw_lane_open(lane, node);
        fw_timeline_open(lane, node);
        node->recursion = was->recursion;
        node->end_duties = was->end_duties & FW_END_RECURSION;
        lane->recursion += was->recursion;
    }
}

void fw_lanes_claim_main(void)
{
    this_thread_is_main = true;
    if (!first_lane)
        return;
    fw_lane **kept = fw_list_grow(&inherited_lanes, sizeof(fw_lane *));
    if (kept)
        *kept = first_lane;
    first_lane = NULL;
    worker_lane_count = 0;
    fw_anchor.node = NULL;

    const fw_lane *old = fw_thread.lane;
    fw_thread.lane = &absent_lane;
    fw_lane *lane = old->current->parent ? fw_lane_ready() : NULL;
    if (lane)
        reopen_regions(lane, old);
}
