/* A process's trace, with the origin that lets `flopwatch trace` place it beside others. */
#ifndef FW_REGIONS_REPORT_TRACE_REPORT_H
#define FW_REGIONS_REPORT_TRACE_REPORT_H

#include "results/results.h"

#include <stdio.h>

/* Both need the reports' lock. The first is false without memory. */
bool fw_write_trace_report(FILE *stream, const fw_results *results);
bool fw_trace_has_job_clock(void);

#endif
