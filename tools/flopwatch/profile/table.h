#ifndef FW_CLI_PROFILE_TABLE_H
#define FW_CLI_PROFILE_TABLE_H

#include "base/text.h"
#include "results/results.h"

typedef struct {
    fw_case sum; /* first, so that rows sort as cases; it borrows its first case's texts */
    fw_activity activity;
    int64_t shapes;
    double rated_seconds;
    double rated_bytes; /* moved in that time */
} fw_routine_row;

typedef FW_LIST(fw_routine_row) fw_routine_rows;

/* The heaviest first. The items are for free(). */
fw_routine_rows fw_sum_by_routine(const fw_case_list *cases);

/* Whether there are samples or cases, and all the cases count a program's calls. */
bool fw_is_profile(const fw_results *results);

/* The table that adds up to the run, and then the heaviest procedures, routines and cases. */
void fw_write_profile(FILE *stream, const fw_results *results, size_t most_rows, fw_style style);

#endif
