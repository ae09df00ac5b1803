/* Brings together the profiles of an MPI job in which each rank runs under its own `flopwatch
 * profile`. Those make no MPI calls: they meet in a hidden folder, and the last to end takes all
 * that the others left there. So no rank waits for another. */
#ifndef FW_CLI_PROFILE_JOB_H
#define FW_CLI_PROFILE_JOB_H

#include "results/results.h"

/* Before the program starts. The folder lies beside `output`, or for NULL in the working folder.
 * Returns its path, for the function below; NULL if this is no rank, or nothing can be written. */
char *fw_job_join(const char *output);

/* Frees `folder`. False if a rank that is still running will show these results. Otherwise they are
 * the caller's to show, and now hold those of the ranks that ended earlier too. */
bool fw_job_leave(char *folder, fw_results *results);

#endif
