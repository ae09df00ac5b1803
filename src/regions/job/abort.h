#ifndef FW_REGIONS_JOB_ABORT_H
#define FW_REGIONS_JOB_ABORT_H

#include "flopwatch/api.h"

/* For flopwatch-mpi: writes the last report, as a stopped job's. It does not wait for the GPU. */
FW_API void fw_internal_report_abort(const char *cause);

#endif
