/* From the threads, which may be running, to plain records. Needs the reports' lock. */
#ifndef FW_REGIONS_REPORT_COLLECT_H
#define FW_REGIONS_REPORT_COLLECT_H

#include "results/results.h"

/* Adds the regions and their summary to initialised results. False without memory. */
bool fw_collect_regions(fw_results *results);

/* The same, and then the contributors' records. */
bool fw_collect_results(fw_results *results);

#endif
