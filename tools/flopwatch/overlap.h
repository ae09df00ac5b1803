/* Notices files that do not add up to one true whole. */
#ifndef FW_CLI_OVERLAP_H
#define FW_CLI_OVERLAP_H

#include "results/results.h"

/* Keeps only the first name of each file, and says so. */
void fw_drop_repeated_files(fw_text_list *paths);

/* All zeros at first. */
typedef struct {
    FW_LIST(struct fw_file_mark) marks; /* one for each file */
    int64_t files;                      /* with those behind saved merges */
    int64_t rank_files;
    int64_t job_size;
    int64_t other_job_size;
    size_t other_job_file;
} fw_overlap;

void fw_overlap_add(fw_overlap *seen, const fw_results *results);

/* Says in the merged run what it was made of. Refuses a saved merge beside its own first part, and
 * warns if the ranks make no whole jobs. `paths` are the files that were added. Frees `seen`. */
void fw_overlap_finish(fw_overlap *seen, const fw_text_list *paths, fw_run *merged);

#endif
