/* The environment's settings, and what the process has. Read once, at the first use of regions. */
#ifndef FW_REGIONS_SETTINGS_H
#define FW_REGIONS_SETTINGS_H

#include "base/linkage.h"
#include "results/write/destination.h"

typedef struct {
    bool off;
    bool sync;
    bool count;
    bool nvtx;
    bool cuda_installed;
    bool outputs_given;
    FW_LIST(fw_destination) outputs;
    int64_t rank;            /* FW_MISSING unless the process is one of several */
    bool needs_job_folder;   /* a rank, whose report would otherwise reach no file */
    int64_t trace_bytes;     /* 0: no trace is kept */
    double snapshot_seconds; /* 0: none */
} fw_region_settings;

extern FW_HIDDEN fw_region_settings fw_settings;

void fw_settings_read(void);

static inline bool fw_settings_observe_calls(void)
{
    return fw_settings.sync || fw_settings.nvtx || fw_settings.trace_bytes > 0;
}

#endif
