#include "results/case.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const case_status_names[] = {"ok", "failed", "skipped", NULL};

static const fw_field sustained_point_fields[] = {
    FW_FIELD(fw_sustained_point, at_seconds, NONE, NUMBER),
    FW_FIELD(fw_sustained_point, gflops, NONE, NUMBER),
    FW_FIELD(fw_sustained_point, sm_clock_mhz, NONE, NUMBER),
    FW_FIELD(fw_sustained_point, power_watts, NONE, NUMBER),
};
const fw_record_type fw_sustained_point_type =
    FW_RECORD_TYPE(fw_sustained_point, sustained_point_fields);

static const fw_field sustained_fields[] = {
    FW_FIELD(fw_sustained, duration_seconds, FIRST, NUMBER),
    FW_FIELD(fw_sustained, gflops, MEDIAN, NUMBER),
    FW_FIELD(fw_sustained, sm_clock_mhz, MEDIAN, NUMBER),
    FW_FIELD(fw_sustained, power_watts, MEDIAN, NUMBER),
    FW_FIELD(fw_sustained, throttle_reasons, FIRST, TEXT),
    FW_FIELD(fw_sustained, points, FIRST, LIST, .type = &fw_sustained_point_type),
};
const fw_record_type fw_sustained_type = FW_RECORD_TYPE(fw_sustained, sustained_fields);

/* The runs of a benchmark give medians, and each card keeps its own. A profile's calls add up. */
#define CASE_FIELD(...) FW_FIELD(fw_case, __VA_ARGS__)
static const fw_field case_fields[] = {
    FW_FIELD_AS("case", fw_case, name, KEY, TEXT, .flags = FW_ALWAYS | FW_REQUIRED | FW_PAIRED),
    CASE_FIELD(routine, FIRST, TEXT, .flags = FW_ALWAYS),
    CASE_FIELD(backend, KEY, TEXT, .flags = FW_ALWAYS | FW_PAIRED),
    CASE_FIELD(library, KEY, TEXT, .flags = FW_PAIRED),
    CASE_FIELD(threads, KEY, INTEGER, .flags = FW_PAIRED),
    CASE_FIELD(cache, KEY, TEXT, .flags = FW_PAIRED),
    CASE_FIELD(m, FIRST, INTEGER, .flags = FW_ALWAYS),
    CASE_FIELD(n, FIRST, INTEGER, .flags = FW_ALWAYS),
    CASE_FIELD(k, FIRST, INTEGER, .flags = FW_ALWAYS),
    CASE_FIELD(batch, FIRST, INTEGER),
    CASE_FIELD(flops, KEY, NUMBER, .flags = FW_ALWAYS),
    CASE_FIELD(seconds, MEDIAN, NUMBER, .flags = FW_ALWAYS, .profile_rule = FW_RULE_OWN),
    CASE_FIELD(streaming_seconds, MEDIAN, NUMBER),
    CASE_FIELD(gflops, OWN, NUMBER, .flags = FW_ALWAYS),
    CASE_FIELD(host_seconds, MEDIAN, NUMBER, .flags = FW_ALWAYS, .profile_rule = FW_RULE_OWN),
    CASE_FIELD(status, OWN, CHOICE, .flags = FW_ALWAYS, .choices = case_status_names,
               .profile_rule = FW_RULE_KEY),
    CASE_FIELD(reason, OWN, TEXT, .profile_rule = FW_RULE_KEY),
    CASE_FIELD(method, MIXED, TEXT, .flags = FW_ALWAYS),
    CASE_FIELD(calls, SUM, INTEGER, .flags = FW_ALWAYS),
    CASE_FIELD(samples, SUM, INTEGER),
    CASE_FIELD(runs, OWN, INTEGER),
    CASE_FIELD(over_budget, MAX, FLAG),
    CASE_FIELD(low_seconds, OWN, NUMBER),
    CASE_FIELD(high_seconds, OWN, NUMBER),
    CASE_FIELD(confidence, OWN, NUMBER),
    CASE_FIELD(min_seconds, MIN, NUMBER),
    CASE_FIELD(first_seconds, MEDIAN, NUMBER, .profile_rule = FW_RULE_MAX),
    CASE_FIELD(transfer_seconds, MEDIAN, NUMBER),
    CASE_FIELD(total_seconds, SUM, NUMBER),
    CASE_FIELD(untimed_calls, SUM, INTEGER, .flags = FW_ZERO),
    CASE_FIELD(first_calls, SUM, INTEGER, .flags = FW_ZERO),
    CASE_FIELD(library_threads, MAX, INTEGER),
    CASE_FIELD(bytes, KEY, NUMBER),
    CASE_FIELD(gbytes_per_second, OWN, NUMBER),
    CASE_FIELD(nominal_flops, MAX, FLAG),
    CASE_FIELD(counted_flops, MEDIAN, NUMBER),
    CASE_FIELD(counted_bytes, MEDIAN, NUMBER),
    CASE_FIELD(lower_bound, MAX, FLAG, .profile_rule = FW_RULE_OWN),
    CASE_FIELD(busy_threads, MAX, INTEGER),
    CASE_FIELD(busy_processors, MAX, INTEGER),
    CASE_FIELD(peak_gflops, MAX, NUMBER),
    CASE_FIELD(peak_gbytes_per_second, MAX, NUMBER),
    CASE_FIELD(measured_peak_gflops, MAX, FLAG),
    CASE_FIELD(measured_peak_gbytes, MAX, FLAG),
    CASE_FIELD(residual, MAX, NUMBER),
    CASE_FIELD(residual_limit, MAX, NUMBER),
    CASE_FIELD(library_version, KEY, TEXT),
    CASE_FIELD(math_mode, KEY, TEXT),
    CASE_FIELD(fill, KEY, TEXT),
    CASE_FIELD(host, KEY, TEXT),
    CASE_FIELD(rank, KEY, INTEGER),
    CASE_FIELD(device, KEY, TEXT),
    CASE_FIELD(device_index, KEY, INTEGER, .profile_rule = FW_RULE_COMMON),
    CASE_FIELD(sm_clock_mhz, MEDIAN, NUMBER),
    CASE_FIELD(throttled, MAX, FLAG),
    CASE_FIELD(throttle_reasons, FIRST, TEXT),
    CASE_FIELD(sustained, NESTED, RECORD, .type = &fw_sustained_type),
};

static int case_variant(const void *record)
{
    return ((const fw_case *)record)->status == FW_STATUS_SKIPPED;
}

static bool case_is_profiled(const void *record)
{
    return fw_case_is_profiled(record);
}

static double weighted_mean(double own, double own_weight, double other, double other_weight)
{
    if (isnan(own) || isnan(other))
        return isnan(own) ? other : own;
    return (own * own_weight + other * other_weight) / (own_weight + other_weight);
}

/* A thread's first call pays for set-up, so first calls count only where there is no other. */
static void merge_profiled_means(fw_case *into, const fw_case *from)
{
    double own = fmax(0, fw_case_timed_calls(into) - (double)into->first_calls);
    double other = fmax(0, fw_case_timed_calls(from) - (double)from->first_calls);
    if (own + other == 0) {
        own = fmax(1, (double)into->first_calls);
        other = fmax(1, (double)from->first_calls);
    }
    into->seconds = weighted_mean(into->seconds, own, from->seconds, other);
    into->host_seconds = weighted_mean(into->host_seconds, own, from->host_seconds, other);
    into->lower_bound = (into->lower_bound && own > 0) || (from->lower_bound && other > 0);
}

static bool merge_case(void *into_record, const void *from_record)
{
    fw_case *into = into_record;
    const fw_case *from = from_record;
    if (fw_case_is_profiled(into)) {
        merge_profiled_means(into, from);
        return true;
    }
    /* A record that is itself a merge brings the range of its runs; any other, its own time. */
    const bool own = into->runs > 1, other = from->runs > 1;
    into->low_seconds =
        fmin(own ? into->low_seconds : into->seconds, other ? from->low_seconds : from->seconds);
    into->high_seconds =
        fmax(own ? into->high_seconds : into->seconds, other ? from->high_seconds : from->seconds);
    into->runs = fw_sum_of_counts(own ? into->runs : 1, other ? from->runs : 1);
    into->confidence = 1 - exp2(1 - (double)into->runs);
    const bool first_failure = from->status == FW_STATUS_FAILED && into->status != from->status;
    return !first_failure || fw_case_set_status(into, FW_STATUS_FAILED, from->reason);
}

static void derive_case(void *merged)
{
    fw_case *record = merged;
    if (record->runs > 1 || fw_case_is_profiled(record))
        fw_case_update_rates(record);
}

const fw_record_type fw_case_type = {FW_TABLE(fw_case, case_fields), .variant = case_variant,
                                     .is_profiled = case_is_profiled, .merge = merge_case,
                                     .derive = derive_case};

const char *fw_status_name(fw_status status)
{
    return case_status_names[status];
}

bool fw_case_set_name(fw_case *record, const char *name)
{
    if (!fw_set_text(&record->name, name) || !fw_set_text(&record->routine, name))
        return false;
    record->routine[strcspn(name, " ")] = '\0';
    return true;
}

int64_t fw_case_size_in_name(const fw_case *record, const char *key)
{
    const char *found = strstr(record->name, key), *digits = found ? found + strlen(key) : "";
    const size_t length = strspn(digits, "0123456789");
    const bool whole = length > 0 && length < 19 && (!digits[length] || digits[length] == ' ');
    return whole ? strtoll(digits, NULL, 10) : FW_MISSING;
}

void fw_case_set_call(fw_case *record, const fw_call *call, bool does_work)
{
    record->m = fw_routine_takes(call->routine, "m") && call->m >= 0 ? call->m : FW_MISSING;
    record->n = call->n >= 0 ? call->n : FW_MISSING;
    record->k = fw_routine_takes(call->routine, "k") && call->k >= 0 ? call->k : FW_MISSING;
    record->batch = call->batch > 1 ? call->batch : FW_MISSING;
    if (does_work) {
        record->flops = fw_call_flops(call);
        record->bytes = fw_call_bytes(call);
        record->nominal_flops = fw_routines[call->routine].nominal_flops;
    }
}

double fw_giga_rate(double work, double seconds)
{
    return work > 0 && seconds > 0 ? work / seconds / 1e9 : NAN;
}

double fw_case_rated_seconds(const fw_case *record)
{
    return record->streaming_seconds > 0 ? record->streaming_seconds : record->seconds;
}

double fw_case_rated_flops(const fw_case *record)
{
    return isnan(record->flops) ? record->counted_flops : record->flops;
}

double fw_case_rated_bytes(const fw_case *record)
{
    return isnan(record->bytes) ? record->counted_bytes : record->bytes;
}

bool fw_case_outruns_memory(const fw_case *record)
{
    return record->status == FW_STATUS_OK && !record->measured_peak_gbytes &&
           fw_giga_rate(fw_case_rated_bytes(record), fw_case_rated_seconds(record)) >
               record->peak_gbytes_per_second;
}

void fw_case_update_rates(fw_case *record)
{
    const double seconds = record->status == FW_STATUS_OK ? fw_case_rated_seconds(record) : NAN;
    /* An MPI call may return before its bytes have moved, or wait long for another rank. */
    const bool is_message = fw_case_is_profiled(record) && record->routine &&
                            strncmp(record->routine, "MPI_", strlen("MPI_")) == 0;
    const bool unknown =
        is_message || (fw_case_outruns_memory(record) && fw_same_text(record->cache, "cold"));
    record->gflops = fw_giga_rate(fw_case_rated_flops(record), seconds);
    record->gbytes_per_second = unknown ? NAN : fw_giga_rate(fw_case_rated_bytes(record), seconds);
}

bool fw_case_set_status(fw_case *record, fw_status status, const char *reason)
{
    record->status = status;
    fw_case_update_rates(record);
    return fw_set_text(&record->reason, reason);
}

bool fw_case_is_profiled(const fw_case *record)
{
    return !isnan(record->total_seconds) || record->untimed_calls > 0;
}

bool fw_case_is_on_gpu(const fw_case *record)
{
    return fw_same_text(record->backend, "cuda");
}

double fw_case_timed_calls(const fw_case *record)
{
    return fmax((double)record->calls - fmax((double)record->untimed_calls, 0), 0);
}

double fw_case_roofline_share(const fw_case *record)
{
    if (fw_case_outruns_memory(record))
        return NAN;
    /* Whichever roof is lower gives the larger share; fmax() passes over a missing one. */
    return fmax(record->gflops / record->peak_gflops,
                record->gbytes_per_second / record->peak_gbytes_per_second);
}

int fw_case_compare_paired(const fw_case *first, const fw_case *second)
{
    int order = 0;
    for (const fw_field *field = case_fields;
         !order && field < case_fields + fw_case_type.field_count; field++)
        if (field->flags & FW_PAIRED)
            order = fw_member_compare(field, (const char *)first + field->offset,
                                      (const char *)second + field->offset);
    return order;
}

int fw_case_compare_heaviest(const void *first, const void *second)
{
    const fw_case *a = first, *b = second;
    const double own = fmax(a->total_seconds, 0), other = fmax(b->total_seconds, 0);
    return own != other ? (own < other) - (own > other) : fw_case_compare_paired(a, b);
}
