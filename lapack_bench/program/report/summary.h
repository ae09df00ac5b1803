#ifndef FW_PROGRAM_REPORT_SUMMARY_H
#define FW_PROGRAM_REPORT_SUMMARY_H

#include "program/plan/plan.h"

/* For each routine that ran at several sizes: its best rates, and the size from which the GPU wins,
 * with and without the transfers. */
void fw_print_summary(fw_run_results *run, const fw_bench_plan *plan, const fw_target_list *targets,
                      const fw_row_span *spans);

#endif
