/* Runs benchmark commands in fresh processes, and collects the results files that they write. */
#ifndef FW_CLI_COMPARE_RUNNER_H
#define FW_CLI_COMPARE_RUNNER_H

#include "compare/timings.h"

#define FW_MOST_RUNS 10000

/* Runs go to fw_make_scratch_folder(destination), which a signal then removes too. */
void fw_runner_open(const char *destination);

/* Runs a program once, with no input and its output hidden, and adds its times. If it wrote no
 * results, its own duration is the time. Refuses to go on if it ends badly without a failed case.
 */
void fw_runner_run(char *const *words, fw_timings *timings, fw_side side);

/* Hands a side's runs to fw_keep_runs(). */
void fw_runner_keep(const fw_timings *timings, fw_side side, const char *folder);

#endif
