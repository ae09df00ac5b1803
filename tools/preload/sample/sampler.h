/* Samples the threads of a profiled process, and sends what `flopwatch profile` needs to name the
 * samples. All but the first function do nothing in a process that is not sampled. */
#ifndef FW_PRELOAD_SAMPLE_SAMPLER_H
#define FW_PRELOAD_SAMPLE_SAMPLER_H

#include "preload/bind/object.h"
#include "regions/probes.h"

/* Before any constructor, even the C library's. */
void fw_sampler_start(const char *folder, char **environment);

bool fw_sampler_is_on(void);

/* For each object that is loaded later, before its code runs. */
void fw_sampler_note_object(const fw_object *object);

/* On a new thread, which is about to call the function at `origin`. */
void fw_sampler_start_thread(uintptr_t origin);

/* Sends the calling thread's time since its last sample. It may be called in a signal handler. */
void fw_sampler_end_process(void);

/* Called by libflopwatch, shared or static, when regions are first used. */
FW_API void fw_internal_attach_sampler(const fw_sample_probes *probes);

#endif
