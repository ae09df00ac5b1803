/* Reading a region's figures from the program. */
#include "flopwatch/regions.h"
#include "regions/gpu/gpu.h"
#include "regions/process.h"
#include "regions/report/collect.h"

#include <string.h>

/* The flat view's record for a name, without what it owns. */
static fw_region_record read_region_by_name(const char *name, bool wait)
{
    fw_region_record found;
    fw_record_init(&fw_region_record_type, &found);
    if (!name || !fw_regions_start())
        return found;
    fw_results results;
    fw_results_init(&results);
    fw_region_list flat = {0};
    fw_reports_lock();
    if (wait)
        fw_regions_gpu_settle(true);
    const bool read = fw_collect_regions(&results) && fw_regions_by_name(&results.regions, &flat);
    fw_reports_unlock();
    for (size_t i = 0; read && i < flat.count; i++)
        if (strcmp(flat.items[i].path.name, name) == 0)
            found = flat.items[i];
    fw_list_free(&fw_region_record_type, &flat);
    fw_results_free(&results);
    return found;
}

int64_t fw_region_calls(const char *name)
{
    return read_region_by_name(name, false).calls;
}

double fw_region_seconds(const char *name)
{
    return read_region_by_name(name, false).total_seconds;
}

double fw_region_gpu_seconds(const char *name)
{
    return read_region_by_name(name, true).gpu_seconds;
}

double fw_region_gflops(const char *name)
{
    return read_region_by_name(name, true).gflops;
}
