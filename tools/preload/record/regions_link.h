/* The profiler's use of libflopwatch: for the program's regions, and for timing on the GPU. It is
 * not linked, since its MAGMA names would then replace those of a program that has the real MAGMA.
 */
#ifndef FW_PRELOAD_RECORD_REGIONS_LINK_H
#define FW_PRELOAD_RECORD_REGIONS_LINK_H

#include "regions/hooks.h"

#include <stdatomic.h>

typedef struct fw_regions_link {
    fw_profiler_hooks hooks;
    uint64_t tick_offset;                  /* its ticks less the profiler's */
    const struct fw_regions_link *earlier; /* which another thread may still be using */
} fw_regions_link;

/* NULL until the program uses regions, or starts CUDA. */
extern __attribute__((visibility("hidden"))) const fw_regions_link *_Atomic fw_linked_regions;

/* Called by libflopwatch, shared or static, when regions are first used. They are saved in the
 * counts's folder at exit. */
FW_API void fw_internal_attach_profiler_1(const fw_profiler_hooks *hooks);

/* Has one of the hooks write this process's file in the counts' folder, anew. */
void fw_save_linked_regions(int (*report)(const char *path));

/* Loads the library if need be. NULL, after one warning, if that fails. */
const fw_regions_link *fw_regions_link_open(void);

#endif
