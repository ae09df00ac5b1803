#include "regions/record/workers.h"

#include "regions/settings.h"

/* A region this brief, and this frequent, cannot be what workers are working for. */
#define BRIEF_REGION_SECONDS 1e-6
enum { BRIEF_REGION_CALLS = 1024 };

fw_anchor_line fw_anchor;

void fw_anchor_place_node(const fw_lane *lane, fw_region_node *node)
{
    if (node->site->kind != FW_SITE_REGION)
        return;
    if (lane->number == 0) {
        const bool in_parallel = fw_settings.omp_in_parallel && fw_settings.omp_in_parallel();
        if (in_parallel)
            FW_POKE(node->site->shared, true);
        FW_POKE(node->anchors, !in_parallel);
    } else if (node->depth == 1) {
        node->outermost = true;
        FW_POKE(node->site->shared, true);
    }
}

static void share_region_of_same_name(const fw_region_node *anchor, fw_name name)
{
    while (anchor && !fw_node_is_named(anchor, name))
        anchor = anchor->parent;
    if (anchor)
        FW_POKE(anchor->site->shared, true);
}

/* Following such a region would also cost both threads a cache miss a call. */
static void share_brief_region(const fw_region_node *anchor)
{
    const uint64_t calls = FW_PEEK(anchor->calls), clock = FW_PEEK(anchor->clock);
    if (calls < BRIEF_REGION_CALLS)
        return;
    const uint64_t ticks = (clock & 1 ? clock + 2 * fw_clock_ticks() : clock) / 2;
    if ((double)ticks * fw_clock_seconds_per_tick() < BRIEF_REGION_SECONDS * (double)calls)
        FW_POKE(anchor->site->shared, true);
}

void fw_anchor_follow(fw_lane *lane, fw_name name)
{
    if (lane->number == 0 || lane->current->parent)
        return;
    fw_region_node *anchor = atomic_load_explicit(&fw_anchor.node, memory_order_acquire);
    if (anchor != lane->seen_anchor && anchor && ++lane->anchor_changes % 64 < 2)
        share_brief_region(anchor);
    lane->seen_anchor = anchor;
    share_region_of_same_name(anchor, name);

    fw_site *site = anchor ? fw_site_outside_shared(anchor->site) : NULL;
    for (; anchor && anchor->site != site; anchor = anchor->parent)
        if (FW_PEEK(anchor->anchors))
            FW_POKE(anchor->anchors, false);
    fw_region_node *root = site == lane->current->site ? NULL : fw_node_root(lane, site);
    if (root) {
        lane->current = root;
        lane->guess = &root->guess_inside;
    }
}

/* A worker that ran behind the main thread hung its regions under the wrong ones. Each that a
 * report moves up may show that another of the main thread's was shared. */
void fw_anchor_review(const fw_lane *lane)
{
    for (bool changed = lane->number > 0; changed;) {
        changed = false;
        for (size_t i = 0; i < lane->nodes.count; i++) {
            const fw_region_node *node = lane->nodes.items[i];
            if (!node->outermost)
                continue;
            const fw_site *home = fw_site_outside_shared(node->parent->site);
            if (home == node->parent->site)
                continue;
            fw_site *same = fw_site_find(home, FW_SITE_REGION, fw_site_name(node->site));
            changed |= same && !atomic_exchange(&same->shared, true);
        }
    }
}
