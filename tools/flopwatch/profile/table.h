#ifndef FW_CLI_PROFILE_TABLE_H
#define FW_CLI_PROFILE_TABLE_H

#include "base/text.h"
#include "results/results.h"

/* Whether there are samples or cases, and all the cases count a program's calls. */
bool fw_is_profile(const fw_results *results);

/* The table that adds up to the run, and then the heaviest procedures, routines and cases. */
void fw_write_profile(FILE *stream, const fw_results *results, size_t most_rows, fw_style style);

#endif
