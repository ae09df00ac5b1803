/* Where the cases run: each CPU library at each thread count, and a GPU. */
#ifndef FW_DRIVER_TARGETS_H
#define FW_DRIVER_TARGETS_H

#include "driver/options.h"
#include "driver/sensors.h"
#include "results/results.h"

typedef struct {
    fw_backend *backend; /* neighbours may share one */
    const fw_backend_info *info;
    int threads;         /* 0: as the library has them */
    int default_threads; /* that it had when it was opened */
    char library[256];   /* its name, made different from the others' */
    bool is_named;       /* by the user */
    bool is_reference;   /* there only to replay the calls that were profiled on it */
    fw_sensors *sensors; /* of a GPU, while they are wanted */
    bool measures_roofs; /* those that are not known */
} fw_target;

typedef FW_LIST(fw_target) fw_target_list;

/* Refuses a library that cannot be used. */
void fw_add_cpu_targets(fw_target_list *targets, const fw_run_options *options);

/* Adds a library that a profile names, or gives the reason. 0 threads are the library's own. */
bool fw_add_reference(fw_target_list *targets, const fw_run_options *options, const char *path,
                      int threads, char reason[FW_REASON_SIZE]);

/* The same for the library of a target, if it can use that many threads. */
void fw_add_reference_threads(fw_target_list *targets, const fw_target *target, int threads);

/* FW_MISSING if the library does not say. */
int fw_target_threads(const fw_target *target);

/* The first GPU back end that the options allow and that has GPUs, with their `count`. If none has
 * any, it is the last one tried, or NULL, and `reason` says why. */
const fw_backend_type *fw_choose_gpu_backend(const fw_run_options *options, int *count,
                                             char reason[FW_REASON_SIZE]);

/* The GPU that the options name, or the first. On a machine without one it is NULL, with the
 * reason, unless the options ask for one: that is refused, like any other failure. */
fw_backend *fw_open_gpu(const fw_run_options *options, char reason[FW_REASON_SIZE]);

/* Takes over the back end. */
void fw_add_gpu_target(fw_target_list *targets, fw_backend *gpu, bool with_sensors);

/* Adds the GPU among the targets, if there is one, to the description of the machine. */
void fw_record_gpu(fw_machine *machine, const fw_target_list *targets);

/* NULL if there is none. */
const fw_target *fw_find_gpu(const fw_target_list *targets);

size_t fw_cpu_target_count(const fw_target_list *targets);
bool fw_ran_on_gpu(const fw_case *row);
void fw_targets_free(fw_target_list *targets);

/* Measures and checks a call into an initialised record, then sustains it for so many seconds. */
void fw_target_run(const fw_target_list *targets, const fw_target *target, const fw_call *call,
                   const fw_case_options *options, double sustain_seconds, fw_case *record);

#endif
