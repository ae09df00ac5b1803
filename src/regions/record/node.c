/* Making nodes. */
#include "regions/record/misuse.h"
#include "regions/record/workers.h"

#include <stdlib.h>

fw_region_node fw_no_node = {.length = FW_NO_NAME_LENGTH};

static fw_region_node *make_node(fw_thread *thread, fw_region_node *parent, fw_call_path *path,
                                 const fw_host_link *link, uint64_t hash)
{
    const size_t bytes = sizeof(fw_region_node) + (link ? sizeof *link : 0);
    fw_region_node *node = fw_hash_map_reserve(&thread->table) ? malloc(bytes) : NULL;
    if (!node)
        return NULL;
    *node = (fw_region_node){.length = FW_NO_NAME_LENGTH,
                             .parent = parent,
                             .guess_inside = &fw_no_node,
                             .guess_after = &fw_no_node,
                             .min_ticks = UINT64_MAX,
                             .path = path,
                             .thread = thread,
                             .deepest_host = FW_ANY_DEPTH};
    if (parent) {
        node->ends = fw_call_path_name(path).ends;
        node->length = path->length;
        node->depth = parent->depth + 1;
        fw_worker_place_node(thread, node);
    } else {
        node->link = memcpy(node + 1, link, sizeof *link);
        node->depth = link->below ? link->below->depth : 0;
    }
    pthread_mutex_lock(&thread->lock);
    fw_intervals_clear(node);
    node->index = (uint32_t)thread->nodes.count;
    const bool listed = fw_list_reserve(&thread->nodes, sizeof(fw_region_node *), 1);
    if (listed)
        thread->nodes.items[node->index] = node;
    atomic_signal_fence(memory_order_release); /* a signal's handler may write the report */
    thread->nodes.count += listed;
    pthread_mutex_unlock(&thread->lock);
    if (!listed) {
        free(node);
        return NULL;
    }
    fw_hash_map_add(&thread->table, hash, node);
    return node;
}

fw_region_node *fw_node_child(fw_thread *thread, fw_call_path_kind kind, fw_name name)
{
    fw_region_node *parent = thread->current, *node = fw_node_find(thread, parent, kind, name);
    if (node || !fw_accept_name(name))
        return node;
    fw_call_path *path = fw_call_path_add(parent->path, kind, name);
    if (path)
        node = make_node(thread, parent, path, NULL, fw_name_hash(name, (uintptr_t)parent + kind));
    if (!node)
        fw_misuse(FW_TOO_MANY_REGIONS, name);
    return node;
}

static bool is_root_with_link(const void *item, const void *key)
{
    const fw_host_link *link = ((const fw_region_node *)item)->link, *sought = key;
    return link && link->host == sought->host && link->around == sought->around &&
           link->below == sought->below && link->level == sought->level;
}

fw_region_node *fw_node_root(fw_thread *thread, const fw_host_link *link)
{
    const uint64_t hash = fw_hash_word((uintptr_t)link->around, (uintptr_t)link->host);
    fw_region_node *root = fw_hash_map_find(&thread->table, hash, is_root_with_link, link);
    return root ? root : make_node(thread, NULL, link->host ? link->host->path : NULL, link, hash);
}

void fw_node_reset(fw_region_node *node, uint64_t tick)
{
    const bool open = fw_node_is_open(node);
    const uint64_t start = FW_LOAD(node->start) > tick ? FW_LOAD(node->start) : tick;
    if (open)
        FW_STORE(node->start, start);
    FW_STORE(node->clock, open ? 1 - 2 * start : 0);
    FW_STORE(node->deepest_host, FW_ANY_DEPTH);
    FW_STORE(node->forgotten_ends, FW_LOAD(node->followed_ends));
    if (node->link) {
        FW_STORE(node->link->is_in_doubt, false);
        node->link->keeps_step = false;
    }
    if (FW_LOAD(node->level) > 0 && fw_node_is_region(node))
        FW_STORE(node->signals, true); /* for a new trial */
    FW_STORE(node->calls, open);
    FW_STORE(node->min_ticks, UINT64_MAX);
    FW_STORE(node->max_ticks, 0);
    FW_STORE(node->flops, 0);
    FW_STORE(node->bytes, 0);
    FW_STORE(node->missed_ends, 0);
    FW_STORE(node->lost_work, false);
    fw_intervals_clear(node);
    fw_node_gpu_reset(node);
}
