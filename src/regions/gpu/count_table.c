#include "regions/gpu/count_table.h"

#include "base/hash_map.h"
#include "gpu/count/shapes.h"
#include "results/record_merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The lengths in a group differ by up to 2%. */
enum { LENGTH_STEPS_TO_A_DOUBLING = 32 };

typedef struct {
    const fw_region_node *node;
    const fw_launch_shape *shape; /* or NULL, and then so are the next two */
    const char *symbol;
    int length_step;

    int64_t launches;
    uint64_t ticks, shortest, longest;
} launch_group;

static fw_hash_map launch_group_map;
static FW_LIST(launch_group *) launch_groups;

static bool is_same_launch_group(const void *item, const void *key)
{
    const launch_group *one = item, *other = key;
    return one->node == other->node && one->shape == other->shape && one->symbol == other->symbol &&
           one->length_step == other->length_step;
}

static launch_group *launch_group_for(launch_group key)
{
    const uint64_t hash = fw_hash_word(fw_hash_word((uintptr_t)key.node, (uintptr_t)key.shape),
                                       (uint64_t)key.length_step);
    launch_group *group = fw_hash_map_find(&launch_group_map, hash, is_same_launch_group, &key);
    if (group || (key.shape && launch_groups.count >= FW_MOST_LAUNCH_GROUPS) ||
        !fw_hash_map_reserve(&launch_group_map) ||
        !fw_list_reserve(&launch_groups, sizeof(launch_group *), 1) ||
        !(group = malloc(sizeof *group)))
        return group;
    *group = key;
    group->shortest = UINT64_MAX;
    fw_hash_map_add(&launch_group_map, hash, group);
    return launch_groups.items[launch_groups.count++] = group;
}

void fw_count_table_add(const fw_region_node *node, const fw_gpu_work *kernel)
{
    const uint64_t ticks = kernel->end - kernel->start;
    const int step = (int)(LENGTH_STEPS_TO_A_DOUBLING * log2((double)ticks + 1));
    launch_group *group = NULL;
    if (kernel->tag.shape)
        group = launch_group_for((launch_group){.node = node,
                                                .shape = kernel->tag.shape,
                                                .symbol = kernel->symbol,
                                                .length_step = step});
    if (!group && !(group = launch_group_for((launch_group){.node = node})))
        return;
    group->launches++;
    group->ticks += ticks;
    group->shortest = ticks < group->shortest ? ticks : group->shortest;
    group->longest = ticks > group->longest ? ticks : group->longest;
}

void fw_count_table_clear(void)
{
    while (launch_groups.count > 0)
        free(launch_groups.items[--launch_groups.count]);
    fw_hash_map_free(&launch_group_map);
    fw_shapes_reset_cost();
}

static fw_counted_region sum_of_launch_group(const launch_group *group, const fw_roofs *roofs,
                                             double seconds_per_tick)
{
    fw_counted_region sum;
    fw_record_init(&fw_counted_region_type, &sum);
    sum.launches = group->launches;
    sum.seconds = (double)group->ticks * seconds_per_tick;
    double flops[FW_UNIT_COUNT], bytes;
    if (!group->shape ||
        !fw_shape_work(group->shape, group->shortest, group->longest, flops, &bytes))
        return sum;
    sum.counted.launches = sum.launches;
    sum.counted.seconds = sum.seconds;
    sum.counted.bytes = bytes * (double)sum.launches;
    for (int unit = 0; unit < FW_UNIT_COUNT; unit++)
        sum.counted.unit_flops[unit] = flops[unit] * (double)sum.launches;
    fw_counted_derive(&sum.counted, roofs);
    return sum;
}

static int by_kernel_symbol(const void *symbol, const void *kernel)
{
    return strcmp(symbol, ((const fw_gpu_kernel *)kernel)->symbol);
}

static bool list_counted_region(fw_results *results, size_t row, const fw_counted_region *sum)
{
    fw_counted_region *listed =
        fw_list_add(&fw_counted_region_type, &results->gpu.counting.regions);
    if (!listed)
        return false;
    *listed = *sum;
    const double declared = results->regions.items[row].flops;
    listed->declared_flops = declared > 0 ? declared : NAN;
    return fw_region_path(&results->regions, row, &listed->path);
}

bool fw_count_table_collect(fw_results *results, fw_collection *collection, double seconds_per_tick)
{
    fw_gpu_activity *gpu = &results->gpu;
    uint64_t cost;
    fw_shapes_cost(&gpu->counting.passes, &cost);
    gpu->counting.seconds = (double)cost * seconds_per_tick;
    gpu->counting.roofs = fw_counted_roofs();

    const size_t rows = results->regions.count;
    fw_counted_region *sums = calloc(rows + 1, sizeof *sums);
    bool whole = sums && fw_set_text(&gpu->counting.obstacle, fw_shapes_obstacle());
    for (size_t row = 0; whole && row < rows; row++)
        fw_record_init(&fw_counted_region_type, &sums[row]);
    for (size_t i = 0; whole && i < launch_groups.count; i++) {
        const launch_group *group = launch_groups.items[i];
        const fw_counted_region sum =
            sum_of_launch_group(group, &gpu->counting.roofs, seconds_per_tick);
        fw_gpu_kernel *kernel = sum.counted.launches > 0 && gpu->kernels.count > 0
                                    ? bsearch(group->symbol, gpu->kernels.items, gpu->kernels.count,
                                              sizeof *kernel, by_kernel_symbol)
                                    : NULL;
        const int64_t row = rows > 0 ? fw_collection_row(collection, group->node) : FW_MISSING;
        whole = (!kernel || fw_record_add(&fw_counted_type, &kernel->counted, &sum.counted)) &&
                (row == FW_MISSING || (size_t)row >= rows ||
                 fw_record_add(&fw_counted_region_type, &sums[row], &sum));
    }
    for (size_t row = rows; whole && row-- > 0;) { /* children stand after their parents */
        const int64_t parent = results->regions.items[row].path.parent;
        if (parent != FW_MISSING)
            whole = fw_record_add(&fw_counted_region_type, &sums[parent], &sums[row]);
    }
    for (size_t row = 0; whole && row < rows; row++)
        whole = sums[row].launches == 0 || list_counted_region(results, row, &sums[row]);
    free(sums);
    return whole;
}
