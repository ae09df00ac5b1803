/* Runs a program under the preloaded library, as nearly as can be as if it had been run directly.
 */
#ifndef FW_CLI_PROFILE_RUN_H
#define FW_CLI_PROFILE_RUN_H

#include "profile/samples.h"

/* Returns the status as wait() gives it. If the program cannot be started, the process ends as a
 * shell's does, with status 126 or 127. Meanwhile it collects the samples. */
int fw_run_profiled(char *const *words, const char *counts_folder, fw_samples *samples);

/* Returns the program's exit status, or dies of its signal. */
int fw_end_like_program(int status);

#endif
