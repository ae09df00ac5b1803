#ifndef FW_REGIONS_JOB_BARE_REPORT_H
#define FW_REGIONS_JOB_BARE_REPORT_H

#include "results/results.h"

#include <stdio.h>

/* Each thread's regions as they were recorded, for when a report finds no memory: this needs none.
 * It is an fw_results_writer that does not read its results. */
bool fw_write_bare_report(FILE *stream, const fw_results *unused);

#endif
