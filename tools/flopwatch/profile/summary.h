/* Makes a run's samples into records. */
#ifndef FW_CLI_PROFILE_SUMMARY_H
#define FW_CLI_PROFILE_SUMMARY_H

#include "profile/samples.h"
#include "results/results.h"

/* The number of MPI ranks that were sampled. */
int64_t fw_samples_count_ranks(const fw_samples *samples);

/* Fills in the breakdown and the functions, and may add notes. The cases must be there already. */
void fw_summarise_samples(const fw_samples *samples, double wall_seconds, fw_results *results);

#endif
