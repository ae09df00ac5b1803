/* The reports that the library makes by itself, to the destinations of FLOPWATCH_OUTPUT. */
#ifndef FW_REGIONS_REPORT_REPORT_H
#define FW_REGIONS_REPORT_REPORT_H

void fw_report_at_exit(void);

/* To the files only, without waiting for the GPU. */
void fw_report_snapshot(void);

#endif
