/* Making nodes. */
#include "regions/record/misuse.h"
#include "regions/record/workers.h"

#include <stdlib.h>

fw_region_node fw_no_node = {.length = FW_NO_NAME_LENGTH};

static bool list_node(fw_lane *lane, fw_region_node *node)
{
    pthread_mutex_lock(&lane->lock);
    fw_stays_clear(node);
    node->index = (uint32_t)lane->nodes.count;
    fw_region_node **entry = fw_list_grow(&lane->nodes, sizeof(fw_region_node *));
    if (entry)
        *entry = node;
    pthread_mutex_unlock(&lane->lock);
    return entry != NULL;
}

static fw_region_node *make_node(fw_lane *lane, fw_region_node *parent, fw_site *site,
                                 uint64_t hash)
{
    fw_region_node *node = fw_hash_map_reserve(&lane->table) ? malloc(sizeof *node) : NULL;
    if (!node)
        return NULL;
    *node = (fw_region_node){.length = FW_NO_NAME_LENGTH,
                             .parent = parent,
                             .guess_inside = &fw_no_node,
                             .guess_after = &fw_no_node,
                             .min_ticks = UINT64_MAX,
                             .site = site};
    if (parent) {
        node->ends = fw_site_name(site).ends;
        node->length = site->length;
        node->depth = parent->depth + 1;
        fw_anchor_place_node(lane, node);
    }
    if (!list_node(lane, node)) {
        free(node);
        return NULL;
    }
    fw_hash_map_add(&lane->table, hash, node);
    return node;
}

fw_region_node *fw_node_child(fw_lane *lane, fw_site_kind kind, fw_name name)
{
    fw_region_node *parent = lane->current, *node = fw_node_find(lane, parent, kind, name);
    if (node || !fw_accept_name(name))
        return node;
    fw_site *site = fw_site_add(parent->site, kind, name);
    if (site)
        node = make_node(lane, parent, site, fw_name_hash(name, (uintptr_t)parent + kind));
    if (!node)
        fw_misuse(FW_TOO_MANY_REGIONS, name);
    return node;
}

static bool is_root_under(const void *item, const void *site)
{
    const fw_region_node *node = item;
    return !node->parent && node->site == site;
}

fw_region_node *fw_node_root(fw_lane *lane, fw_site *site)
{
    const uint64_t hash = fw_hash_word(0, (uintptr_t)site);
    fw_region_node *root = fw_hash_map_find(&lane->table, hash, is_root_under, site);
    return root ? root : make_node(lane, NULL, site, hash);
}

void fw_node_reset(fw_region_node *node, uint64_t tick)
{
    const bool open = fw_node_is_open(node);
    const uint64_t start = FW_PEEK(node->start);
    FW_POKE(node->clock, 0);
    FW_POKE(node->calls, open);
    FW_POKE(node->min_ticks, UINT64_MAX);
    FW_POKE(node->max_ticks, 0);
    FW_POKE(node->flops, 0);
    FW_POKE(node->bytes, 0);
    FW_POKE(node->missed_ends, 0);
    FW_POKE(node->async, false);
    FW_POKE(node->beside_cuda, false);
    FW_POKE(node->launched_flops, 0);
    FW_POKE(node->launched_bytes, 0);
    FW_POKE(node->lost_work, false);
    fw_stays_clear(node);
    node->weighed = (fw_work){0, 0};
    if (node->gpu)
        node->gpu->tally = (fw_gpu_tally){0};
    if (open)
        fw_node_start(node, start > tick ? start : tick);
}
