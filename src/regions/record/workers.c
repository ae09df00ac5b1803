#include "regions/record/workers.h"

#include "regions/settings.h"

/* A region this brief, and this frequent, cannot be what workers are working for. */
#define BRIEF_REGION_SECONDS 1e-6
enum { BRIEF_REGION_CALLS = 1024 };

fw_main_region_line fw_main_region;

void fw_workers_place_node(const fw_thread *thread, fw_region_node *node)
{
    if (node->path->kind != FW_PATH_REGION)
        return;
    if (thread->number == 0) {
        const bool in_parallel = fw_settings.omp_in_parallel && fw_settings.omp_in_parallel();
        if (in_parallel)
            FW_STORE(node->path->shared, true);
        FW_STORE(node->adopts_workers, !in_parallel);
    } else if (node->depth == 1) {
        node->outermost = true;
        FW_STORE(node->path->shared, true);
    }
}

static void share_region_of_same_name(const fw_region_node *parent, fw_name name)
{
    while (parent && !fw_node_is_named(parent, name))
        parent = parent->parent;
    if (parent)
        FW_STORE(parent->path->shared, true);
}

/* Following such a region would also cost both threads a cache miss a call. */
static void share_brief_region(const fw_region_node *parent)
{
    const uint64_t calls = FW_LOAD(parent->calls), clock = FW_LOAD(parent->clock);
    if (calls < BRIEF_REGION_CALLS)
        return;
    const uint64_t ticks = (clock & 1 ? clock + 2 * fw_clock_ticks() : clock) / 2;
    if ((double)ticks * fw_clock_seconds_per_tick() < BRIEF_REGION_SECONDS * (double)calls)
        FW_STORE(parent->path->shared, true);
}

void fw_worker_follow_main(fw_thread *thread, fw_name name)
{
    if (thread->number == 0 || thread->current->parent)
        return;
    fw_region_node *parent = atomic_load_explicit(&fw_main_region.node, memory_order_acquire);
    if (parent != thread->seen_main_region && parent && ++thread->main_region_changes % 64 < 2)
        share_brief_region(parent);
    thread->seen_main_region = parent;
    share_region_of_same_name(parent, name);

    fw_call_path *path = parent ? fw_call_path_outside_shared(parent->path) : NULL;
    for (; parent && parent->path != path; parent = parent->parent)
        if (FW_LOAD(parent->adopts_workers))
            FW_STORE(parent->adopts_workers, false);
    fw_region_node *root = path == thread->current->path ? NULL : fw_node_root(thread, path);
    if (root) {
        thread->current = root;
        thread->guess = &root->guess_inside;
    }
}

/* A worker that ran behind the main thread hung its regions under the wrong ones. Each that a
 * report moves up may show that another of the main thread's was shared. */
void fw_worker_review_parents(const fw_thread *thread)
{
    for (bool changed = thread->number > 0; changed;) {
        changed = false;
        for (size_t i = 0; i < thread->nodes.count; i++) {
            const fw_region_node *node = thread->nodes.items[i];
            if (!node->outermost)
                continue;
            const fw_call_path *home = fw_call_path_outside_shared(node->parent->path);
            if (home == node->parent->path)
                continue;
            fw_call_path *same =
                fw_call_path_find(home, FW_PATH_REGION, fw_call_path_name(node->path));
            changed |= same && !atomic_exchange(&same->shared, true);
        }
    }
}
