#ifndef FW_REGIONS_RECORD_WORK_H
#define FW_REGIONS_RECORD_WORK_H

#include "regions/record/thread.h"

/* Adds work to a node, and to the GPU span around it. Work that is only being captured into a graph
 * is not being done, and is dropped. */
void fw_add_work(fw_thread *thread, fw_region_node *node, fw_work work);

/* fw_count() */
void fw_count_named(fw_name name, double amount);

#endif
