/* Walking a region tree, without recursion, since it may be 10,000 deep. */
#include "results/region.h"

#include "base/hash_map.h"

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

static bool has_name_of(const void *item, const void *key)
{
    const fw_region_record *one = item, *other = key;
    return fw_same_text(one->path.name, other->path.name);
}

fw_region_name *fw_regions_number_names(const fw_region_list *tree, size_t *count)
{
    fw_region_visit *visits = fw_regions_walk(tree, NULL);
    fw_region_name *names = calloc(tree->count + 1, sizeof *names);
    size_t *open_names = calloc(tree->count + 1, sizeof *open_names); /* around the visit */
    size_t *nesting = calloc(tree->count + 1, sizeof *nesting);       /* of each, in those */
    fw_hash_map firsts = {0};
    bool done = visits && names && open_names && nesting;
    *count = 0;
    for (size_t i = 0, depth = 0; done && i < tree->count; i++) {
        fw_region_record *region = &tree->items[visits[i].index];
        const uint64_t hash = fw_hash_text(0, region->path.name);
        const fw_region_record *first = fw_hash_map_find(&firsts, hash, has_name_of, region);
        const size_t name = first ? names[first - tree->items].number : (*count)++;
        done = first || fw_hash_map_add(&firsts, hash, region);
        while (depth > visits[i].depth)
            nesting[open_names[--depth]]--;
        open_names[depth++] = name;
        names[visits[i].index] = (fw_region_name){name, nesting[name]++ > 0};
    }
    fw_hash_map_free(&firsts);
    free(visits);
    free(open_names);
    free(nesting);
    if (!done)
        free(names);
    return done ? names : NULL;
}

/* What a row of the flat view needs beyond the sums of its records. */
typedef struct {
    double thread_self_seconds; /* over all threads */
    double unrated_seconds;     /* of its rows that have no work */
} flat_sums;

static bool add_to_flat_row(fw_region_record *row, flat_sums *sums, fw_region_record part,
                            bool is_nested)
{
    const double threads = part.thread_seconds / part.total_seconds;
    sums->thread_self_seconds += fmax(0, part.self_seconds) * (isfinite(threads) ? threads : 1);
    if (is_nested) { /* the enclosing region of the same name has counted these */
        part.total_seconds = part.thread_seconds = part.longest_thread_seconds = NAN;
        part.gpu_seconds = part.waiting_seconds = part.overhead_seconds = NAN;
        part.gpu_launches = 0;
        part.flops = part.bytes = 0;
        part.rate_basis = FW_RATE_NONE;
    } else if (part.rate_basis == FW_RATE_NONE) {
        sums->unrated_seconds += fmax(0, part.total_seconds);
    }
    return fw_region_add(row, &part, FW_MERGE_IN_TURN, FW_MISSING);
}

static void remove_flat_overlaps(fw_region_record *row, const flat_sums *sums)
{
    if (row->name_ranks > row->ranks && row->ranks > 0)
        row->ranks = row->name_ranks;
    row->total_seconds -= fmin(row->overlap_seconds, row->total_seconds);
    row->gpu_seconds -= fmin(row->overlap_gpu_seconds, row->gpu_seconds);
    if (row->thread_seconds > row->total_seconds || row->self_seconds > row->total_seconds)
        row->self_seconds =
            row->total_seconds * fmin(1, sums->thread_self_seconds / row->thread_seconds);
    const double seconds =
        row->rate_basis == FW_RATE_HOST
            ? row->rate_seconds + sums->unrated_seconds - row->overlap_rate_seconds
            : row->rate_seconds - row->overlap_gpu_seconds;
    if (seconds > 0) {
        row->gflops *= row->rate_seconds / seconds;
        row->gbytes_per_second *= row->rate_seconds / seconds;
        row->rate_seconds = seconds;
    }
    row->overlap_seconds = row->overlap_gpu_seconds = row->overlap_rate_seconds = 0;
}

bool fw_regions_by_name(const fw_region_list *tree, fw_region_list *flat)
{
    size_t count;
    fw_region_name *names = fw_regions_number_names(tree, &count);
    flat_sums *sums = names ? calloc(count + 1, sizeof *sums) : NULL;
    bool made = sums && fw_list_reserve(flat, sizeof(fw_region_record), count);
    while (made && flat->count < count)
        made = fw_list_add(&fw_region_record_type, flat);
    for (size_t i = 0; made && i < tree->count; i++) {
        fw_region_record *row = &flat->items[names[i].number];
        made = (row->path.name || fw_set_text(&row->path.name, tree->items[i].path.name)) &&
               add_to_flat_row(row, &sums[names[i].number], tree->items[i], names[i].is_nested);
    }
    for (size_t i = 0; made && i < count; i++)
        remove_flat_overlaps(&flat->items[i], &sums[i]);
    free(names);
    free(sums);
    return made;
}
