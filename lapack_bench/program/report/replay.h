/* What a profiled program would gain from another library or from the GPU. */
#ifndef FW_PROGRAM_REPORT_REPLAY_H
#define FW_PROGRAM_REPORT_REPLAY_H

#include "program/plan/plan.h"

/* The time of a profile's row: of all its calls, and of a typical one. Calls that the profiler
 * could not time count as none. */
double fw_profiled_seconds(const fw_case *row);
double fw_profiled_call_seconds(const fw_case *row);

/* The time of all rows. */
double fw_profile_seconds(const fw_results *profile);

/* How long to sample a case that took this share of the profile's time. */
double fw_replay_budget(double share);

/* Says what was left out, and prints the projection for each target. */
void fw_print_projections(fw_run_results *run, const fw_bench_plan *plan, const fw_row_span *spans);

#endif
