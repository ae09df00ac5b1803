/* Adds up the results of many processes, ranks or runs alike, in memory that follows the number of
 * distinct records and not of processes. Functions return false without memory. */
#ifndef FW_RESULTS_MERGE_H
#define FW_RESULTS_MERGE_H

#include "results/record_merge.h"
#include "results/results.h"

/* `results` is whole after every addition, and may be moved out before the merger is freed. */
typedef struct {
    fw_results results;
    int64_t added;
    fw_path_index region_index;
    fw_merge_index index;
} fw_results_merger;

void fw_results_merger_init(fw_results_merger *merger);
void fw_results_merger_free(fw_results_merger *merger);

/* Merges every record by the rules of its table; `from` may itself be a merge. */
bool fw_results_merge(fw_results_merger *merger, const fw_results *from);

#endif
