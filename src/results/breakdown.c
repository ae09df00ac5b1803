#include "results/breakdown.h"

#include <stdlib.h>

static const char *const activity_keys[] = {"own",      "blas",  "fft",    "mpi",
                                            "gpu_wait", "other", "asleep", NULL};

static const fw_field activity_fields[] = {
    FW_FIELD(fw_activity_record, activity, KEY, CHOICE, .flags = FW_ALWAYS,
             .choices = activity_keys),
    FW_FIELD(fw_activity_record, seconds, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_activity_record, rank_min_seconds, MIN, NUMBER),
    FW_FIELD(fw_activity_record, rank_max_seconds, MAX, NUMBER),
};
const fw_record_type fw_activity_record_type = FW_RECORD_TYPE(fw_activity_record, activity_fields);

static const fw_field breakdown_fields[] = {
    FW_FIELD(fw_breakdown, ranks, SUM, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, seconds, SUM, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, samples, SUM, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, threads, SUM, INTEGER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, cpu_seconds, SUM, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, thread_cpu_seconds, SUM, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, busiest_thread_seconds, MAX, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, ready_seconds, SUM, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_breakdown, activities, NESTED, LIST, .type = &fw_activity_record_type),
};
const fw_record_type fw_breakdown_type = FW_RECORD_TYPE(fw_breakdown, breakdown_fields);

static const fw_field function_region_fields[] = {
    FW_FIELD(fw_function_region, path, KEY, TEXTS, .flags = FW_ALWAYS),
    FW_FIELD(fw_function_region, seconds, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
};
const fw_record_type fw_function_region_type =
    FW_RECORD_TYPE(fw_function_region, function_region_fields);

static const fw_field function_fields[] = {
    FW_FIELD(fw_function_record, name, KEY, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_function_record, library, KEY, TEXT),
    FW_FIELD(fw_function_record, unnamed, MAX, FLAG),
    /* A key, since two files may each have a static function of one name. */
    FW_FIELD(fw_function_record, file, KEY, TEXT),
    FW_FIELD(fw_function_record, line, MIN, INTEGER),
    FW_FIELD(fw_function_record, activity, KEY, CHOICE, .flags = FW_ALWAYS,
             .choices = activity_keys),
    FW_FIELD(fw_function_record, seconds, SUM, NUMBER, .flags = FW_ALWAYS | FW_ZERO),
    FW_FIELD(fw_function_record, cpu_seconds, SUM, NUMBER, .flags = FW_ZERO),
    FW_FIELD(fw_function_record, regions, NESTED, LIST, .type = &fw_function_region_type),
};
const fw_record_type fw_function_record_type = FW_RECORD_TYPE(fw_function_record, function_fields);

static int compare_functions(const void *first, const void *second)
{
    const fw_function_record *a = first, *b = second;
    if (a->seconds != b->seconds)
        return a->seconds > b->seconds ? -1 : 1;
    return fw_compare_texts(a->name, b->name);
}

void fw_sort_functions(fw_function_list *functions)
{
    if (functions->count > 0)
        qsort(functions->items, functions->count, sizeof *functions->items, compare_functions);
}
