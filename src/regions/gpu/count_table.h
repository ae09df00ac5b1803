/* Kernels' launches by region, shape and length, so that a count can be given to just those that it
 * holds for. All need the tracer's lock. */
#ifndef FW_REGIONS_GPU_COUNT_TABLE_H
#define FW_REGIONS_GPU_COUNT_TABLE_H

#include "gpu/trace/work.h"
#include "regions/hooks.h"

/* Past so many groups, launches that need a new one get no count. */
enum { FW_MOST_LAUNCH_GROUPS = 200000 };

void fw_count_table_add(const fw_region_node *node, const fw_gpu_work *kernel);
void fw_count_table_clear(void);

/* Fills results->gpu.counting, and the counts of its kernels, which must be in the order of their
 * symbols. False without memory. */
bool fw_count_table_collect(fw_results *results, fw_collection *collection,
                            double seconds_per_tick);

#endif
