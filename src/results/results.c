#include "results/results.h"

static const fw_field results_fields[] = {
    FW_FIELD_AS("flopwatch", fw_results, version, NONE, INTEGER, .flags = FW_ALWAYS),
    FW_FIELD(fw_results, machine, NESTED, RECORD, .flags = FW_ALWAYS, .type = &fw_machine_type),
    FW_FIELD(fw_results, run, NESTED, RECORD, .type = &fw_run_type),
    FW_FIELD(fw_results, verdict, NONE, RECORD, .type = &fw_verdict_type),
    FW_FIELD(fw_results, breakdown, NESTED, RECORD, .type = &fw_breakdown_type),
    FW_FIELD(fw_results, functions, NESTED, LIST, .type = &fw_function_record_type),
    FW_FIELD(fw_results, cases, NESTED, LIST, .flags = FW_ALWAYS, .type = &fw_case_type),
    FW_FIELD(fw_results, region_summary, NESTED, RECORD, .type = &fw_region_summary_type),
    FW_FIELD(fw_results, regions, NONE, LIST, .flags = FW_ALWAYS, .type = &fw_region_record_type),
    FW_FIELD(fw_results, gpu, NESTED, RECORD, .type = &fw_gpu_activity_type),
    FW_FIELD(fw_results, kernels, NESTED, LIST, .type = &fw_kernel_record_type),
};
const fw_record_type fw_results_type = FW_RECORD_TYPE(fw_results, results_fields);

void fw_results_init(fw_results *results)
{
    fw_record_init(&fw_results_type, results);
    results->version = FW_RESULTS_VERSION;
}

void fw_results_free(fw_results *results)
{
    fw_record_free(&fw_results_type, results);
    results->version = FW_RESULTS_VERSION;
}
