/* Notices files that do not add up to one true whole. */
#ifndef FW_CLI_OVERLAP_H
#define FW_CLI_OVERLAP_H

#include "results/key_index.h"
#include "results/results.h"

/* Keeps only the first name of each file, and says so. */
void fw_drop_repeated_files(fw_text_list *paths);

/* All zeros at first. */
typedef struct {
    fw_part_list parts;
    fw_key_index fingerprints;
    FW_LIST(struct fw_part_holder) holders; /* one for each fingerprint */
    fw_key_index runs;                      /* the fingerprints of single processes */
    size_t copies;
    fw_text_list paths;
    FW_LIST(size_t) unlisted; /* the merges among the paths that do not name all their parts */
    int64_t files;            /* with those behind saved merges */
    int64_t rank_files;
    int64_t job_size;
    int64_t other_job_size;
    size_t other_job_file;
} fw_overlap;

/* Refuses a saved merge beside any of its parts, or beside another merge of one. False for a copy
 * of an earlier file, which is to be left out. */
bool fw_overlap_add(fw_overlap *seen, const char *path, const fw_results *results);

/* Ends the checks, and frees `seen`. Unless `merged` is NULL, says there what it was made of, and
 * warns if the ranks make no whole jobs. */
void fw_overlap_finish(fw_overlap *seen, fw_run *merged);

#endif
