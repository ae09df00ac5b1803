/* Which records a report shows, and in what order. */
#ifndef FW_CLI_REPORT_SELECTION_H
#define FW_CLI_REPORT_SELECTION_H

#include "filter.h"
#include "results/write/regions.h"

typedef enum {
    FW_SORT_FILE,
    FW_SORT_NAME,
    FW_SORT_TIME,
    FW_SORT_SELF,
    FW_SORT_CALLS,
    FW_SORT_GFLOPS
} fw_sort_key;

extern const char *const fw_sort_key_names[];

/* Names ascend and numbers descend, unless reversed; what lacks the number comes last. */
void fw_set_order(fw_sort_key key, bool reversed);

fw_region_view fw_selected_regions(const fw_filter *filter);

void fw_select_cases(const fw_filter *filter, fw_case_list *cases);

/* Drops the kernels whose name and regions the filter does not keep. */
void fw_select_kernels(const fw_filter *filter, fw_kernel_list *kernels);

/* The same for the GPU's kernels and copies, which it also sorts: the heaviest first, unless there
 * is another key. */
void fw_select_gpu_work(const fw_filter *filter, fw_gpu_activity *gpu);

/* Makes the list what the view shows: the regions that it keeps and those around them, in order. */
void fw_apply_region_view(const fw_region_view *view, fw_region_list *regions);

#endif
