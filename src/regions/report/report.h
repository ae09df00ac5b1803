/* The reports that the library makes by itself, to the destinations of FLOPWATCH_OUTPUT. */
#ifndef FW_REGIONS_REPORT_REPORT_H
#define FW_REGIONS_REPORT_REPORT_H

#include <stdbool.h>

/* Whether the program has anything to report, and its last report is still to come. */
bool fw_report_is_due(void);

/* Whether it is due, and goes to stderr. */
bool fw_report_will_be_printed(void);

/* Puts the program's buffered output before the last report, which cannot do so itself. */
void fw_report_flush_streams(void);

/* At exit, or when the named signal stops the process. In a safe section; it does not call CUDA. */
void fw_report_last(const char *signal_name);

/* To the files only. It may read what the GPU has finished, but does not wait for it. */
void fw_report_snapshot(bool read_gpu);

/* The profiler's snapshot: see hooks.h. Then whether this process has named one, and the same again
 * with the GPU's work as it has been read. */
int fw_report_to_profiler(const char *path);
void fw_name_profiler_snapshot(const char *path);
bool fw_profiler_has_snapshot(void);
void fw_renew_profiler_snapshot(void);

#endif
