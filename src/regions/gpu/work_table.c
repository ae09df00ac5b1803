#include "regions/gpu/work_table.h"

#include "base/hash_map.h"
#include "results/readable_name.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const fw_region_node *node;
    const char *symbol;
    fw_gpu_work_kind kind;
    bool pageable;

    const char *name;
    int64_t count;
    uint64_t bytes, ticks, min_ticks, max_ticks;
} work_total;

static fw_hash_map work_total_map;
static FW_LIST(work_total *) work_totals;

/* Each is named when it is first seen, since the last report of a stopped job may not demangle. */
typedef struct {
    const char *symbol;
    char *name;
} named_kernel;

static fw_hash_map named_kernels;

static bool is_named_kernel(const void *item, const void *symbol)
{
    return ((const named_kernel *)item)->symbol == symbol;
}

const char *fw_lasting_kernel_name(const char *symbol)
{
    const uint64_t hash = fw_hash_word(0, (uintptr_t)symbol);
    named_kernel *kernel = fw_hash_map_find(&named_kernels, hash, is_named_kernel, symbol);
    if (!kernel && fw_hash_map_reserve(&named_kernels) && (kernel = malloc(sizeof *kernel))) {
        *kernel = (named_kernel){symbol, fw_readable_kernel_name(symbol)};
        fw_hash_map_add(&named_kernels, hash, kernel);
    }
    return kernel && kernel->name ? kernel->name : symbol;
}

static bool is_same_work_total(const void *item, const void *key)
{
    const work_total *one = item, *other = key;
    return one->node == other->node && one->symbol == other->symbol && one->kind == other->kind &&
           one->pageable == other->pageable;
}

/* NULL past the limit, or without memory. */
static work_total *total_of_work(const fw_region_node *node, const fw_gpu_work *work)
{
    const work_total key = {node, work->symbol, work->kind, work->pageable,
                            .min_ticks = UINT64_MAX};
    const uint64_t hash =
        fw_hash_word((uintptr_t)node, (uintptr_t)work->symbol + 2 * work->kind + work->pageable);
    work_total *total = fw_hash_map_find(&work_total_map, hash, is_same_work_total, &key);
    if (total || (node && work_totals.count >= FW_MOST_WORK_TOTALS) ||
        !fw_hash_map_reserve(&work_total_map) ||
        !fw_list_reserve(&work_totals, sizeof(work_total *), 1))
        return total;
    total = malloc(sizeof *total);
    if (total) {
        *total = key;
        total->name = work->symbol ? fw_lasting_kernel_name(work->symbol) : NULL;
        fw_hash_map_add(&work_total_map, hash, total);
        work_totals.items[work_totals.count++] = total;
    }
    return total;
}

void fw_work_table_add(const fw_region_node *node, const fw_gpu_work *work)
{
    work_total *total = total_of_work(node, work);
    if (!total)
        total = total_of_work(NULL, work);
    if (!total)
        return;
    const uint64_t ticks = work->end - work->start;
    total->count++;
    total->bytes += work->bytes;
    total->ticks += ticks;
    total->min_ticks = ticks < total->min_ticks ? ticks : total->min_ticks;
    total->max_ticks = ticks > total->max_ticks ? ticks : total->max_ticks;
}

void fw_work_table_clear(void)
{
    while (work_totals.count > 0)
        free(work_totals.items[--work_totals.count]);
    fw_hash_map_free(&work_total_map);
}

static int by_sort_of_work(const void *first, const void *second)
{
    const work_total *one = *(work_total *const *)first, *other = *(work_total *const *)second;
    if (one->kind != other->kind)
        return one->kind < other->kind ? -1 : 1;
    if (one->pageable != other->pageable)
        return one->pageable ? 1 : -1;
    return one->symbol == other->symbol ? 0 : strcmp(one->symbol, other->symbol);
}

static bool list_gpu_kernel(fw_results *results, const work_total *total, int64_t row, bool is_new,
                            double seconds_per_tick)
{
    fw_gpu_activity *activity = &results->gpu;
    fw_gpu_kernel *kernel = is_new ? fw_list_add(&fw_gpu_kernel_type, &activity->kernels)
                                   : &activity->kernels.items[activity->kernels.count - 1];
    if (!kernel || (is_new && !(fw_set_text(&kernel->symbol, total->symbol) &&
                                fw_set_text(&kernel->name, total->name))))
        return false;
    const double seconds = (double)total->ticks * seconds_per_tick;
    kernel->launches = fw_sum_of_counts(kernel->launches, total->count);
    kernel->seconds = fw_sum_of_known(kernel->seconds, seconds);
    kernel->min_seconds = fmin(kernel->min_seconds, (double)total->min_ticks * seconds_per_tick);
    kernel->max_seconds = fmax(kernel->max_seconds, (double)total->max_ticks * seconds_per_tick);
    return fw_gpu_share_add(&kernel->regions, &results->regions, row, total->count, seconds);
}

static bool list_gpu_copy(fw_results *results, const work_total *total, int64_t row, bool is_new,
                          double seconds_per_tick)
{
    fw_gpu_activity *activity = &results->gpu;
    static const fw_copy_direction directions[] = {
        [FW_WORK_TO_DEVICE] = FW_COPY_TO_DEVICE,
        [FW_WORK_TO_HOST] = FW_COPY_TO_HOST,
        [FW_WORK_ON_DEVICE] = FW_COPY_ON_DEVICE,
        [FW_WORK_BETWEEN_DEVICES] = FW_COPY_BETWEEN_DEVICES,
        [FW_WORK_ON_HOST] = FW_COPY_ON_HOST,
        [FW_WORK_FILL] = FW_COPY_FILL};
    fw_gpu_copy *copy = is_new ? fw_list_add(&fw_gpu_copy_type, &activity->copies)
                               : &activity->copies.items[activity->copies.count - 1];
    if (!copy)
        return false;
    const double seconds = (double)total->ticks * seconds_per_tick;
    copy->direction = directions[total->kind];
    copy->pageable = total->pageable;
    copy->copies = fw_sum_of_counts(copy->copies, total->count);
    copy->bytes = fw_sum_of_known(copy->bytes, (double)total->bytes);
    copy->seconds = fw_sum_of_known(copy->seconds, seconds);
    return fw_gpu_share_add(&copy->regions, &results->regions, row, total->count, seconds);
}

bool fw_work_table_collect(fw_results *results, fw_collection *collection, double seconds_per_tick)
{
    work_total **totals = work_totals.items;
    if (work_totals.count > 0)
        qsort(totals, work_totals.count, sizeof(work_total *), by_sort_of_work);
    const bool has_tree = results->regions.count > 0; /* intercepted calls alone make none */
    bool listed = true;
    for (size_t i = 0; listed && i < work_totals.count; i++) {
        const int64_t row = has_tree ? fw_collection_row(collection, totals[i]->node) : FW_MISSING;
        const bool is_new = i == 0 || by_sort_of_work(&totals[i - 1], &totals[i]) != 0;
        listed = totals[i]->kind == FW_WORK_KERNEL
                     ? list_gpu_kernel(results, totals[i], row, is_new, seconds_per_tick)
                     : list_gpu_copy(results, totals[i], row, is_new, seconds_per_tick);
    }
    return listed;
}
