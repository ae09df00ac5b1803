/* The files that ranks leave when nothing merges them, and the line that says how to. */
#ifndef FW_REGIONS_JOB_RANK_FILES_H
#define FW_REGIONS_JOB_RANK_FILES_H

#include "results/results.h"

/* For a rank, after the settings have been read. */
void fw_rank_files_start(void);

/* Saves a rank's results in the job's folder, if no other file takes them. Prints the command that
 * merges the ranks' files, on the first rank. False, after a warning, if they were not saved. */
bool fw_rank_files_save(const fw_results *results);

/* Prints the command that merges the ranks' traces, if they keep any: on the first rank, or on one
 * that speaks `for_the_job`. Call it before fw_rank_files_save(). */
void fw_rank_files_mention_traces(bool for_the_job);

/* For a rank with nothing to save: an earlier job's file must not pass for its own. */
void fw_rank_files_clear(void);

#endif
