/* From a profile to the calls of its replay, and to the libraries that those were made on. */
#ifndef FW_PROGRAM_PLAN_PROFILE_H
#define FW_PROGRAM_PLAN_PROFILE_H

#include "program/plan/plan.h"

/* The time of all of a row's calls, and of all rows. Calls that were not timed count as none. */
double fw_profiled_seconds(const fw_case *row);
double fw_profile_seconds(const fw_results *profile);

/* Why a profile's row cannot be replayed; or NULL, with its call. */
const char *fw_replay_obstacle(const fw_case *profiled, fw_call *call);

/* Adds the heaviest cases of the plan's profile, up to a fraction of the time that can be replayed.
 */
void fw_plan_replay(fw_bench_plan *plan, double coverage);

/* Adds the profile's CPU libraries that the targets lack, at the profile's thread count. Targets
 * that were given no count take that one too. */
void fw_add_references(fw_target_list *targets, const fw_run_options *options,
                       const fw_bench_plan *plan);

/* Gives each task its reference, once the targets are complete. */
void fw_assign_references(fw_bench_plan *plan, const fw_target_list *targets);

/* How long to sample a case that took this share of the profile's time. */
double fw_replay_budget(double share);

#endif
