/* A folder of repeated runs, such as a baseline: run-1, run-2 and so on. */
#ifndef FW_CLI_COMPARE_KEPT_RUNS_H
#define FW_CLI_COMPARE_KEPT_RUNS_H

#include "results/record.h"

/* Refuses a folder that holds other results than kept runs, since they would count as runs too,
 * or that holds any of `input`, a baseline or NULL. */
void fw_check_runs_folder(const char *folder, const char *input);

/* Moves the results in each folder of `runs` into `folder`, in place of the runs that it held. */
void fw_keep_runs(const fw_text_list *runs, const char *folder);

#endif
