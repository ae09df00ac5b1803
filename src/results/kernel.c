#include "results/kernel.h"

#include <math.h>

#define WARP_TIMES_FIELDS(record, times)                                                           \
    FW_FIELD_AS("count", record, times count, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),         \
        FW_FIELD_AS("total_seconds", record, times total_seconds, SUM, NUMBER,                     \
                    .flags = FW_ALWAYS),                                                           \
        FW_FIELD_AS("min_seconds", record, times min_seconds, MIN, NUMBER, .flags = FW_ALWAYS),    \
        FW_FIELD_AS("max_seconds", record, times max_seconds, MAX, NUMBER, .flags = FW_ALWAYS),    \
        FW_FIELD_AS("error_seconds", record, times error_seconds, OWN, NUMBER, .flags = FW_ZERO)

/* The samples are independent. */
static bool merge_warp_errors(void *into, const void *from)
{
    fw_warp_times *own = into;
    const fw_warp_times *other = from;
    own->error_seconds = hypot(own->error_seconds, other->error_seconds);
    return true;
}

static bool merge_phase_errors(void *into, const void *from)
{
    fw_phase_record *own = into;
    const fw_phase_record *other = from;
    return merge_warp_errors(&own->times, &other->times);
}

static const fw_field warp_times_fields[] = {WARP_TIMES_FIELDS(fw_warp_times, )};
static const fw_record_type warp_times_type = {FW_TABLE(fw_warp_times, warp_times_fields),
                                               .merge = merge_warp_errors};

static const fw_field phase_fields[] = {
    FW_FIELD(fw_phase_record, name, KEY, TEXT, .flags = FW_REQUIRED),
    WARP_TIMES_FIELDS(fw_phase_record, times.),
    FW_FIELD(fw_phase_record, share, OWN, NUMBER, .flags = FW_ALWAYS),
    FW_FIELD(fw_phase_record, early_exits, SUM, INTEGER, .flags = FW_ZERO),
};
const fw_record_type fw_phase_record_type = {FW_TABLE(fw_phase_record, phase_fields),
                                             .merge = merge_phase_errors};

static const fw_field lanes_fields[] = {
    FW_FIELD(fw_lanes_record, name, KEY, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_lanes_record, count, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_lanes_record, active_lanes, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_lanes_record, utilisation, OWN, NUMBER, .flags = FW_ALWAYS),
};
const fw_record_type fw_lanes_record_type = FW_RECORD_TYPE(fw_lanes_record, lanes_fields);

static const fw_field kernel_counter_fields[] = {
    FW_FIELD(fw_kernel_counter_record, name, KEY, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_kernel_counter_record, value, SUM, INTEGER, .flags = FW_ALWAYS | FW_SIGNED),
};
const fw_record_type fw_kernel_counter_record_type =
    FW_RECORD_TYPE(fw_kernel_counter_record, kernel_counter_fields);

#define KERNEL_FIELD(...) FW_FIELD(fw_kernel_record, __VA_ARGS__)
static const fw_field kernel_fields[] = {
    KERNEL_FIELD(path, KEY, TEXTS, .flags = FW_ALWAYS),
    KERNEL_FIELD(name, KEY, TEXT, .flags = FW_REQUIRED),
    KERNEL_FIELD(launches, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    KERNEL_FIELD(warps, NESTED, RECORD, .flags = FW_ALWAYS, .type = &warp_times_type),
    KERNEL_FIELD(untimed_warps, SUM, INTEGER, .flags = FW_ZERO),
    KERNEL_FIELD(phases, NESTED, LIST, .type = &fw_phase_record_type),
    KERNEL_FIELD(lanes, NESTED, LIST, .type = &fw_lanes_record_type),
    KERNEL_FIELD(counters, NESTED, LIST, .type = &fw_kernel_counter_record_type),
    KERNEL_FIELD(dropped_names, MAX, INTEGER, .flags = FW_ZERO), /* mostly the same ones */
    KERNEL_FIELD(timeline_blocks, SUM, INTEGER, .flags = FW_ZERO),
    KERNEL_FIELD(dropped_blocks, SUM, INTEGER, .flags = FW_ZERO),
    KERNEL_FIELD(incomplete, MAX, FLAG),
};

void fw_kernel_update_ratios(fw_kernel_record *kernel)
{
    const double lanes_per_warp = 32, whole = kernel->warps.total_seconds;
    for (size_t i = 0; i < kernel->phases.count; i++) {
        fw_phase_record *phase = &kernel->phases.items[i];
        phase->share = whole > 0 ? phase->times.total_seconds / whole : NAN;
    }
    for (size_t i = 0; i < kernel->lanes.count; i++) {
        fw_lanes_record *lanes = &kernel->lanes.items[i];
        const double offered = (double)lanes->count * lanes_per_warp;
        lanes->utilisation = offered > 0 ? (double)lanes->active_lanes / offered : NAN;
    }
}

static void derive_kernel(void *kernel)
{
    fw_kernel_update_ratios(kernel);
}

const fw_record_type fw_kernel_record_type = {FW_TABLE(fw_kernel_record, kernel_fields),
                                              .derive = derive_kernel};
