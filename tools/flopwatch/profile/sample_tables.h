/* The tables of a profile that come from samples. Each writes nothing if there are none. */
#ifndef FW_CLI_PROFILE_SAMPLE_TABLES_H
#define FW_CLI_PROFILE_SAMPLE_TABLES_H

#include "base/text.h"
#include "results/results.h"

extern const char *const fw_activity_titles[FW_ACTIVITY_COUNT];

/* "Where the 3.563 s went (mean of 2 ranks)", for free(). */
char *fw_breakdown_heading(const fw_results *results);

/* The table that adds up to the run. */
void fw_write_breakdown(FILE *stream, const fw_results *results, fw_style style);

/* The first `most` functions, and the heaviest few in each of the heaviest regions. */
void fw_write_functions(FILE *stream, const fw_results *results, size_t most, fw_style style);

#endif
