/* The totals of each kernel, and each kind of copy, in each region. All need the tracer's lock. */
#ifndef FW_REGIONS_GPU_WORK_TABLE_H
#define FW_REGIONS_GPU_WORK_TABLE_H

#include "gpu/trace/work.h"
#include "regions/hooks.h"

/* Past so many pairs of a kernel and a thread's region, a kernel's totals name no region. */
enum { FW_MOST_WORK_TOTALS = 200000 };

/* Given the tracer's pointer to a symbol. The name lasts. */
const char *fw_lasting_kernel_name(const char *symbol);

void fw_work_table_add(const fw_region_node *node, const fw_gpu_work *work);
void fw_work_table_clear(void);

/* Lists the kernels, by symbol, and the copies in results->gpu. False without memory. */
bool fw_work_table_collect(fw_results *results, fw_collection *collection, double seconds_per_tick);

#endif
