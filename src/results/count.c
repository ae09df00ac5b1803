#include "results/count.h"

#include "results/case.h"
#include "results/record_merge.h"

#include <math.h>

static const char *const bound_keys[] = {"unknown", "memory", "arithmetic", NULL};

#define COUNTED_FIELD(...) FW_FIELD(fw_counted, __VA_ARGS__)
#define COUNTED_UNIT(key, unit)                                                                    \
    FW_FIELD_AS(key, fw_counted, unit_flops[FW_UNIT_##unit], SUM, NUMBER)
static const fw_field counted_fields[] = {
    COUNTED_FIELD(launches, SUM, INTEGER),
    COUNTED_FIELD(seconds, SUM, NUMBER),
    COUNTED_FIELD(flops, OWN, NUMBER),
    COUNTED_UNIT("fp64_flops", FP64),
    COUNTED_UNIT("fp32_flops", FP32),
    COUNTED_UNIT("tensor_fp64_flops", TENSOR_FP64),
    COUNTED_UNIT("tensor_tf32_flops", TENSOR_TF32),
    COUNTED_UNIT("tensor_fp16_flops", TENSOR_FP16),
    COUNTED_UNIT("tensor_fp8_flops", TENSOR_FP8),
    COUNTED_FIELD(bytes, SUM, NUMBER),
    COUNTED_FIELD(gflops, OWN, NUMBER),
    COUNTED_FIELD(gbytes_per_second, OWN, NUMBER),
    COUNTED_FIELD(intensity, OWN, NUMBER),
    COUNTED_FIELD(roof_seconds, SUM, NUMBER),
    COUNTED_FIELD(roof_share, OWN, NUMBER),
    COUNTED_FIELD(bound, OWN, CHOICE, .choices = bound_keys),
};
const fw_record_type fw_counted_type = FW_RECORD_TYPE(fw_counted, counted_fields);

static const fw_field counted_region_fields[] = {
    FW_FIELD(fw_counted_region, path, KEY, TEXTS, .flags = FW_REQUIRED),
    FW_FIELD(fw_counted_region, launches, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_counted_region, seconds, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_counted_region, declared_flops, SUM, NUMBER),
    FW_FIELD(fw_counted_region, counted, NESTED, RECORD, .type = &fw_counted_type),
};
const fw_record_type fw_counted_region_type =
    FW_RECORD_TYPE(fw_counted_region, counted_region_fields);

static const fw_field counting_fields[] = {
    FW_FIELD(fw_counting, passes, SUM, INTEGER),
    FW_FIELD(fw_counting, seconds, SUM, NUMBER),
    FW_FIELD(fw_counting, obstacle, FIRST, TEXT),
    FW_FIELD(fw_counting, roofs, OWN, RECORD, .type = &fw_roofs_type),
    FW_FIELD(fw_counting, regions, NESTED, LIST, .type = &fw_counted_region_type),
};

/* A process that counted nothing has no say in the roofs. */
static bool merge_counting(void *into, const void *from)
{
    fw_counting *sum = into;
    const fw_counting *added = from;
    if (added->passes <= 0)
        return true;
    if (sum->passes > 0)
        return fw_record_add(&fw_roofs_type, &sum->roofs, &added->roofs);
    sum->roofs = added->roofs;
    return true;
}

const fw_record_type fw_counting_type = {FW_TABLE(fw_counting, counting_fields),
                                         .merge = merge_counting};

/* The units work side by side, so the slowest alone sets the time. */
void fw_counted_derive(fw_counted *counted, const fw_roofs *roofs)
{
    const double memory_seconds = counted->bytes / roofs->gbytes_per_second / 1e9;
    double arithmetic_seconds = 0;
    bool has_roofs = counted->seconds > 0 && isfinite(memory_seconds);
    counted->flops = counted->launches > 0 ? 0 : NAN;
    for (int unit = 0; unit < FW_UNIT_COUNT; unit++) {
        if (!(counted->unit_flops[unit] > 0))
            continue;
        const double seconds = counted->unit_flops[unit] / roofs->gflops[unit] / 1e9;
        counted->flops += counted->unit_flops[unit];
        has_roofs &= isfinite(seconds) != 0;
        arithmetic_seconds = fmax(arithmetic_seconds, seconds);
    }
    counted->gflops = fw_giga_rate(counted->flops, counted->seconds);
    counted->gbytes_per_second = fw_giga_rate(counted->bytes, counted->seconds);
    counted->intensity = counted->bytes > 0 ? counted->flops / counted->bytes : NAN;
    if (!has_roofs || isnan(counted->roof_seconds))
        counted->roof_seconds = has_roofs ? fmax(memory_seconds, arithmetic_seconds) : NAN;
    counted->roof_share = counted->roof_seconds / counted->seconds;
    counted->bound = !has_roofs                            ? FW_BOUND_UNKNOWN
                     : arithmetic_seconds > memory_seconds ? FW_BOUND_ARITHMETIC
                                                           : FW_BOUND_MEMORY;
}

const char *fw_counted_region_name(const fw_counted_region *region)
{
    return region->path.count > 0 ? region->path.items[region->path.count - 1] : "";
}

fw_unit fw_counted_main_unit(const fw_counted *counted)
{
    fw_unit busiest = FW_UNIT_COUNT;
    double most = 0;
    for (fw_unit unit = 0; unit < FW_UNIT_COUNT; unit++)
        if (counted->unit_flops[unit] > most)
            most = counted->unit_flops[busiest = unit];
    return busiest;
}

const char *fw_unit_name(fw_unit unit)
{
    static const char *const names[FW_UNIT_COUNT] = {"FP64",        "FP32",        "FP64 tensor",
                                                     "TF32 tensor", "FP16 tensor", "FP8 tensor"};
    return names[unit];
}
