/* What the profiler's sampler asks of the library about the thread that it has interrupted. The
 * first use of regions hands these to its fw_internal_attach_sampler(). They run in a signal
 * handler, so they only read, and take no lock. */
#ifndef FW_REGIONS_PROBES_H
#define FW_REGIONS_PROBES_H

#include "flopwatch/api.h"

#include <stdbool.h>

typedef struct {
    /* The innermost open region; for a worker with none, the main thread's. NULL outside all. */
    const void *(*open_region)(void);
    /* Its name, and the region around it. */
    const char *(*describe_region)(const void *region, const void **parent);
    bool (*waits_for_gpu)(void);
} fw_sample_probes;

void fw_attach_preloaded_sampler(void);

#endif
