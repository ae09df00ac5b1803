/* Reads what the profiled processes left in their folder. */
#ifndef FW_CLI_PROFILE_COUNTS_READER_H
#define FW_CLI_PROFILE_COUNTS_READER_H

#include "preload/record/counts_file.h"
#include "results/results.h"

typedef struct {
    int64_t seen;     /* the MPI ranks that made calls */
    int64_t launched; /* how many those say that there are, or 0 */
} fw_counts_ranks;

/* Fills in the cases, heaviest first, and the regions. May add a note. */
fw_counts_ranks fw_read_counts(const char *folder, fw_results *results);

bool fw_counts_have_marker(const char *folder, fw_marker marker);

#endif
