/* A whole results file. */
#ifndef FW_RESULTS_RESULTS_H
#define FW_RESULTS_RESULTS_H

#include "results/breakdown.h"
#include "results/case.h"
#include "results/gpu.h"
#include "results/kernel.h"
#include "results/machine.h"
#include "results/region.h"
#include "results/verdict.h"

#define FW_RESULTS_VERSION 2
#define FW_MOST_CASES 100000

/* Names one more file to which a benchmark program writes its cases; see fw_path_for_process(). */
#define FW_BENCH_JSON_VARIABLE "FLOPWATCH_BENCH_JSON"

typedef struct {
    int64_t version;
    fw_machine machine;
    fw_run run;
    fw_verdict verdict;
    fw_breakdown breakdown;
    fw_function_list functions;
    fw_case_list cases;
    fw_region_summary region_summary;
    fw_region_list regions;
    fw_gpu_activity gpu;
    fw_kernel_list kernels;
} fw_results;

extern const fw_record_type fw_results_type;

void fw_results_init(fw_results *results);
void fw_results_free(fw_results *results);

#endif
