/* The NVTX ranges of a profiled program. They are regions that need not end in order. */
#ifndef FW_REGIONS_RECORD_RANGES_H
#define FW_REGIONS_RECORD_RANGES_H

#include "regions/hooks.h"

/* The hooks `begin_range` and `end_range`. */
const fw_region_node *fw_range_begin(const char *name, size_t length);
void fw_range_end(const fw_region_node *range, uint64_t latest);

#endif
