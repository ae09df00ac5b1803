#ifndef FW_CLI_PROFILE_TABLE_H
#define FW_CLI_PROFILE_TABLE_H

#include "base/text.h"
#include "results/results.h"

/* Whether there are cases, and all of them count a program's calls. */
bool fw_is_profile(const fw_results *results);

/* A table by routine, and one of the first `most_cases` cases. */
void fw_write_profile(FILE *stream, const fw_results *results, size_t most_cases, fw_style style);

#endif
