/* Walking a region tree, without recursion, since it may be 10,000 deep. */
#include "results/region.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const fw_region_record *region;
    fw_region_order *order;
} region_sort_key;

static int compare_region_keys(const void *first_key, const void *second_key)
{
    const region_sort_key *first = first_key, *second = second_key;
    const int order = first->order ? first->order(first->region, second->region) : 0;
    return order ? order : (first->region > second->region) - (first->region < second->region);
}

typedef struct {
    int64_t first_child;
    int64_t next_sibling;
} region_links;

fw_region_visit *fw_regions_walk(const fw_region_list *tree, fw_region_order *order)
{
    region_sort_key *keys = calloc(tree->count + 1, sizeof *keys);
    region_links *links = calloc(tree->count + 1, sizeof *links);
    fw_region_visit *visits = keys && links ? calloc(tree->count + 1, sizeof *visits) : NULL;
    const size_t count = visits ? tree->count : 0;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (region_sort_key){&tree->items[i], order};
        links[i].first_child = FW_MISSING;
    }
    if (order && count)
        qsort(keys, count, sizeof *keys, compare_region_keys);

    /* From the last to the first, each record goes in front of its siblings. */
    int64_t at = FW_MISSING;
    for (size_t i = count; i-- > 0;) {
        const int64_t index = keys[i].region - tree->items, parent = keys[i].region->path.parent;
        int64_t *first = parent == FW_MISSING ? &at : &links[parent].first_child;
        links[index].next_sibling = *first;
        *first = index;
    }
    for (size_t visited = 0, depth = 0; at != FW_MISSING;) {
        visits[visited++] = (fw_region_visit){(size_t)at, depth};
        if (links[at].first_child != FW_MISSING) {
            at = links[at].first_child;
            depth++;
            continue;
        }
        for (; depth > 0 && links[at].next_sibling == FW_MISSING; depth--)
            at = tree->items[at].path.parent;
        at = links[at].next_sibling;
    }
    free(keys);
    free(links);
    return visits;
}

/* A record without what the enclosing region of the same name has counted already. */
static fw_region_record without_inclusive_figures(fw_region_record region)
{
    region.total_seconds = region.thread_seconds = region.wall_seconds = region.gpu_seconds = NAN;
    region.overhead_seconds = NAN;
    region.flops = region.bytes = 0;
    region.rate_basis = FW_RATE_NONE;
    return region;
}

bool fw_regions_by_name(const fw_region_list *tree, fw_region_list *flat)
{
    fw_region_visit *visits = fw_regions_walk(tree, NULL);
    /* The stack of flat rows around the visit, and how often each row is in it. */
    int64_t *open_rows = calloc(tree->count + 1, sizeof *open_rows);
    size_t *nesting = calloc(tree->count + 1, sizeof *nesting), depth = 0;
    fw_path_index index = {0};
    bool added = visits && open_rows && nesting;
    for (size_t i = 0; added && i < tree->count; i++) {
        const fw_region_record *region = &tree->items[visits[i].index];
        const int64_t row = fw_path_find_or_add(&index, &fw_region_record_type, flat, FW_MISSING,
                                                region->path.name);
        added = row != FW_MISSING;
        if (!added)
            break;
        while (depth > visits[i].depth)
            nesting[open_rows[--depth]]--;
        open_rows[depth++] = row;
        const fw_region_record part = nesting[row]++ ? without_inclusive_figures(*region) : *region;
        added = fw_region_add(&flat->items[row], &part, FW_MERGE_IN_TURN, FW_MISSING);
    }
    fw_path_index_free(&index);
    free(visits);
    free(open_rows);
    free(nesting);
    return added;
}
