#include "results/gpu.h"

#include "results/case.h"
#include "results/record_merge.h"

#include <math.h>
#include <stdlib.h>

static const fw_field gpu_share_fields[] = {
    FW_FIELD(fw_gpu_share, path, KEY, TEXTS, .flags = FW_ALWAYS),
    FW_FIELD(fw_gpu_share, launches, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_gpu_share, seconds, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
};
const fw_record_type fw_gpu_share_type = FW_RECORD_TYPE(fw_gpu_share, gpu_share_fields);

static const fw_field gpu_kernel_fields[] = {
    FW_FIELD(fw_gpu_kernel, name, MIN, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_gpu_kernel, symbol, KEY, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_gpu_kernel, launches, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_gpu_kernel, seconds, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_gpu_kernel, min_seconds, MIN, NUMBER),
    FW_FIELD(fw_gpu_kernel, max_seconds, MAX, NUMBER),
    FW_FIELD(fw_gpu_kernel, counted, NESTED, RECORD, .type = &fw_counted_type),
    FW_FIELD(fw_gpu_kernel, regions, NESTED, LIST, .type = &fw_gpu_share_type),
};
const fw_record_type fw_gpu_kernel_type = FW_RECORD_TYPE(fw_gpu_kernel, gpu_kernel_fields);

static const char *const copy_direction_keys[] = {
    "to_device", "to_host", "on_device", "between_devices", "on_host", "fill", NULL};

static const fw_field gpu_copy_fields[] = {
    FW_FIELD(fw_gpu_copy, direction, KEY, CHOICE, .flags = FW_ALWAYS | FW_REQUIRED,
             .choices = copy_direction_keys),
    FW_FIELD(fw_gpu_copy, pageable, KEY, FLAG, .flags = FW_ALWAYS),
    FW_FIELD(fw_gpu_copy, copies, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_gpu_copy, bytes, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_gpu_copy, seconds, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_gpu_copy, gbytes_per_second, OWN, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_gpu_copy, regions, NESTED, LIST, .type = &fw_gpu_share_type),
};

static void derive_gpu_copy(void *record)
{
    fw_gpu_copy *copy = record;
    copy->gbytes_per_second = fw_giga_rate(copy->bytes, copy->seconds);
}

const fw_record_type fw_gpu_copy_type = {FW_TABLE(fw_gpu_copy, gpu_copy_fields),
                                         .derive = derive_gpu_copy};

#define GPU_ACTIVITY_FIELD(...) FW_FIELD(fw_gpu_activity, __VA_ARGS__)
static const fw_field gpu_activity_fields[] = {
    GPU_ACTIVITY_FIELD(devices, SUM, INTEGER, .flags = FW_ZERO),
    GPU_ACTIVITY_FIELD(observed_seconds, SUM, NUMBER),
    GPU_ACTIVITY_FIELD(kernel_seconds, SUM, NUMBER),
    GPU_ACTIVITY_FIELD(busy_seconds, SUM, NUMBER),
    GPU_ACTIVITY_FIELD(waiting_seconds, SUM, NUMBER),
    GPU_ACTIVITY_FIELD(dropped_launches, SUM, INTEGER, .flags = FW_ZERO),
    GPU_ACTIVITY_FIELD(untraced_launches, SUM, INTEGER, .flags = FW_ZERO),
    GPU_ACTIVITY_FIELD(not_traced, FIRST, TEXT),
    GPU_ACTIVITY_FIELD(counting, NESTED, RECORD, .type = &fw_counting_type),
    GPU_ACTIVITY_FIELD(kernels, NESTED, LIST, .type = &fw_gpu_kernel_type),
    GPU_ACTIVITY_FIELD(copies, NESTED, LIST, .type = &fw_gpu_copy_type),
};
const fw_record_type fw_gpu_activity_type = FW_RECORD_TYPE(fw_gpu_activity, gpu_activity_fields);

bool fw_region_path(const fw_region_list *regions, size_t region, fw_text_list *path)
{
    fw_text_list names = {0};
    bool added = fw_path_names(&fw_region_record_type, regions->items, region, &names);
    for (size_t i = 0; added && i < names.count; i++)
        added = fw_texts_add(path, names.items[i]);
    free((void *)names.items);
    return added;
}

bool fw_gpu_share_add(fw_gpu_share_list *shares, const fw_region_list *regions, int64_t region,
                      int64_t launches, double seconds)
{
    fw_gpu_share *share = fw_list_add(&fw_gpu_share_type, shares);
    if (!share)
        return false;
    share->launches = launches;
    share->seconds = seconds;
    return region == FW_MISSING || fw_region_path(regions, (size_t)region, &share->path);
}

static int longer_first(double first, double second)
{
    return (first < second) - (first > second);
}

static int by_heaviest_share(const void *first, const void *second)
{
    const fw_gpu_share *a = first, *b = second;
    return longer_first(a->seconds, b->seconds);
}

static int by_heaviest_kernel(const void *first, const void *second)
{
    const fw_gpu_kernel *a = first, *b = second;
    const int order = longer_first(a->seconds, b->seconds);
    return order ? order : fw_compare_texts(a->symbol, b->symbol);
}

static int by_heaviest_copy(const void *first, const void *second)
{
    const fw_gpu_copy *a = first, *b = second;
    return longer_first(a->seconds, b->seconds);
}

static bool finish_gpu_shares(fw_gpu_share_list *shares)
{
    if (shares->count < 2)
        return true;
    fw_gpu_share_list joined = {0};
    fw_merge_index index = {0};
    bool whole = true;
    for (size_t i = 0; whole && i < shares->count; i++)
        whole = fw_list_merge(&index, &fw_gpu_share_type, &joined, &shares->items[i]);
    fw_merge_index_free(&index);
    fw_list_free(&fw_gpu_share_type, shares);
    *shares = joined;
    if (whole)
        qsort(shares->items, shares->count, sizeof *shares->items, by_heaviest_share);
    return whole;
}

bool fw_gpu_finish(fw_gpu_activity *gpu)
{
    bool whole = true;
    for (size_t i = 0; whole && i < gpu->kernels.count; i++) {
        fw_counted_derive(&gpu->kernels.items[i].counted, &gpu->counting.roofs);
        whole = finish_gpu_shares(&gpu->kernels.items[i].regions);
    }
    for (size_t i = 0; i < gpu->counting.regions.count; i++)
        fw_counted_derive(&gpu->counting.regions.items[i].counted, &gpu->counting.roofs);
    for (size_t i = 0; whole && i < gpu->copies.count; i++) {
        derive_gpu_copy(&gpu->copies.items[i]);
        whole = finish_gpu_shares(&gpu->copies.items[i].regions);
    }
    if (gpu->kernels.count > 0)
        qsort(gpu->kernels.items, gpu->kernels.count, sizeof(fw_gpu_kernel), by_heaviest_kernel);
    if (gpu->copies.count > 0)
        qsort(gpu->copies.items, gpu->copies.count, sizeof(fw_gpu_copy), by_heaviest_copy);
    return whole;
}

const char *fw_gpu_copy_name(const fw_gpu_copy *copy)
{
    static const char *const names[][2] = {
        [FW_COPY_TO_DEVICE] = {"host to device", "host to device, pageable"},
        [FW_COPY_TO_HOST] = {"device to host", "device to host, pageable"},
        [FW_COPY_ON_DEVICE] = {"within a device", "within a device, pageable"},
        [FW_COPY_BETWEEN_DEVICES] = {"between devices", "between devices, pageable"},
        [FW_COPY_ON_HOST] = {"host to host", "host to host, pageable"},
        [FW_COPY_FILL] = {"fill", "fill, pageable"}};
    return names[copy->direction][copy->pageable];
}
