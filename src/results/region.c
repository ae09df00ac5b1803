#include "results/region.h"

static const fw_field counter_fields[] = {
    FW_FIELD(fw_counter_record, name, KEY, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_counter_record, value, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO | FW_SIGNED),
};
const fw_record_type fw_counter_record_type = FW_RECORD_TYPE(fw_counter_record, counter_fields);

static const char *const rate_basis_names[] = {"none", "host", "gpu", "mixed", "withheld", NULL};

/* fw_region_add() merges the OWN fields. */
#define REGION_FIELD(...) FW_FIELD(fw_region_record, __VA_ARGS__)
static const fw_field region_fields[] = {
    REGION_FIELD(path, NONE, PATH, .flags = FW_ALWAYS | FW_REQUIRED),
    REGION_FIELD(calls, SUM, INTEGER, .flags = FW_ALWAYS | FW_ZERO),
    REGION_FIELD(total_seconds, SUM, NUMBER, .flags = FW_ALWAYS),
    REGION_FIELD(self_seconds, SUM, NUMBER, .flags = FW_ALWAYS),
    REGION_FIELD(min_seconds, MIN, NUMBER),
    REGION_FIELD(max_seconds, MAX, NUMBER),
    REGION_FIELD(overhead_seconds, SUM, NUMBER),
    REGION_FIELD(threads, OWN, INTEGER),
    REGION_FIELD(thread_seconds, SUM, NUMBER),
    REGION_FIELD(longest_thread_seconds, OWN, NUMBER),
    REGION_FIELD(overlap_seconds, SUM, NUMBER, .flags = FW_ZERO),
    REGION_FIELD(overlap_gpu_seconds, SUM, NUMBER, .flags = FW_ZERO),
    REGION_FIELD(overlap_rate_seconds, SUM, NUMBER, .flags = FW_ZERO),
    REGION_FIELD(ranks, OWN, INTEGER),
    REGION_FIELD(rank_min_seconds, OWN, NUMBER),
    REGION_FIELD(rank_mean_seconds, OWN, NUMBER),
    REGION_FIELD(rank_max_seconds, OWN, NUMBER),
    REGION_FIELD(slowest_rank, OWN, INTEGER),
    REGION_FIELD(name_ranks, SUM, INTEGER, .flags = FW_ZERO),
    REGION_FIELD(gpu_seconds, SUM, NUMBER, .flags = FW_ALWAYS),
    REGION_FIELD(waiting_seconds, SUM, NUMBER),
    REGION_FIELD(gpu_launches, SUM, INTEGER, .flags = FW_ZERO),
    REGION_FIELD(gpu_calls, SUM, INTEGER, .flags = FW_ZERO),
    REGION_FIELD(captured_calls, SUM, INTEGER, .flags = FW_ZERO),
    REGION_FIELD(unresolved_calls, SUM, INTEGER, .flags = FW_ZERO),
    REGION_FIELD(flops, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
    REGION_FIELD(bytes, SUM, NUMBER, .flags = FW_ZERO),
    REGION_FIELD(nominal_flops, MAX, FLAG),
    REGION_FIELD(gflops, OWN, NUMBER, .flags = FW_ALWAYS),
    REGION_FIELD(gbytes_per_second, OWN, NUMBER),
    REGION_FIELD(rate_seconds, OWN, NUMBER),
    REGION_FIELD(rate_basis, OWN, CHOICE, .choices = rate_basis_names),
    REGION_FIELD(lower_bound, OWN, FLAG),
    REGION_FIELD(if_on_host, OWN, FLAG),
    REGION_FIELD(open_calls, SUM, INTEGER, .flags = FW_ZERO),
    REGION_FIELD(missed_ends, SUM, INTEGER, .flags = FW_ZERO),
    REGION_FIELD(intercepted, MAX, FLAG),
    REGION_FIELD(counters, NESTED, LIST, .type = &fw_counter_record_type),
};
const fw_record_type fw_region_record_type = FW_RECORD_TYPE(fw_region_record, region_fields);

#define REGION_SUMMARY_FIELD(...) FW_FIELD(fw_region_summary, __VA_ARGS__)
static const fw_field region_summary_fields[] = {
    REGION_SUMMARY_FIELD(processes, SUM, INTEGER, .flags = FW_ZERO),
    REGION_SUMMARY_FIELD(elapsed_seconds, SUM, NUMBER),
    REGION_SUMMARY_FIELD(outside_seconds, SUM, NUMBER),
    REGION_SUMMARY_FIELD(unmatched_ends, SUM, INTEGER, .flags = FW_ZERO),
    REGION_SUMMARY_FIELD(dropped_calls, SUM, INTEGER, .flags = FW_ZERO),
    REGION_SUMMARY_FIELD(dropped_trace_events, SUM, INTEGER, .flags = FW_ZERO),
    REGION_SUMMARY_FIELD(gpu_error, FIRST, TEXT),
    REGION_SUMMARY_FIELD(counters, NESTED, LIST, .type = &fw_counter_record_type),
};
const fw_record_type fw_region_summary_type =
    FW_RECORD_TYPE(fw_region_summary, region_summary_fields);
