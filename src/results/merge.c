#include "results/merge.h"

void fw_results_merger_init(fw_results_merger *merger)
{
    *merger = (fw_results_merger){0};
    fw_results_init(&merger->results);
}

void fw_results_merger_free(fw_results_merger *merger)
{
    fw_results_free(&merger->results);
    fw_path_index_free(&merger->region_index);
    fw_merge_index_free(&merger->index);
}

bool fw_results_merge(fw_results_merger *merger, const fw_results *from)
{
    fw_results *into = &merger->results;
    return fw_record_merge(&merger->index, &fw_results_type, into, from, merger->added++ == 0) &&
           fw_regions_merge(&into->regions, &merger->region_index, &from->regions,
                            FW_MERGE_PROCESSES, from->run.rank, NULL);
}
