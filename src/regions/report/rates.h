/* From the work that each region declared, or was seen to do, to its totals and rates. */
#ifndef FW_REGIONS_REPORT_RATES_H
#define FW_REGIONS_REPORT_RATES_H

#include "regions/gpu/gpu.h"

/* What the nodes of one row hold beyond its record. */
typedef struct {
    fw_work own;
    fw_gpu_totals gpu;
    double busy_seconds; /* with a thread inside, or a GPU on its work or that of those inside */
    double gpu_busy_seconds; /* the second alone, added up over the devices */
    bool has_gpu_intervals;
    bool lost_work; /* some that was declared was no number, or negative */
} fw_region_facts;

/* Fills in the work, GPU time and rates of each record from its facts. False without memory. */
bool fw_derive_rates(fw_region_list *regions, const fw_region_facts *facts,
                     double seconds_per_tick);

#endif
