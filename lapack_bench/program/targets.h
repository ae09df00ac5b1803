/* Where the cases run: each CPU library at each thread count, then the GPU. */
#ifndef FW_PROGRAM_TARGETS_H
#define FW_PROGRAM_TARGETS_H

#include "driver/sensors.h"
#include "program/options.h"

typedef struct {
    fw_backend *backend;        /* neighbours may share one */
    int threads;                /* 0: as the library has them */
    char library[256];          /* its name, made different from the others' */
    char other_libraries[4096]; /* the other CPU targets' names, one a line */
    fw_sensors *sensors;        /* of a GPU, while they are wanted */
} fw_target;

typedef FW_LIST(fw_target) fw_target_list;

void fw_add_cpu_targets(fw_target_list *targets, const fw_options *options);

/* Takes over the back end. */
void fw_add_gpu_target(fw_target_list *targets, fw_backend *gpu, bool with_sensors);

bool fw_target_is_gpu(const fw_target *target);

/* The last target, if it is a GPU; else NULL. */
const fw_target *fw_gpu_target(const fw_target_list *targets);

size_t fw_cpu_target_count(const fw_target_list *targets);

/* Prints the lines of a heading that name the CPU, the libraries and the GPU. */
void fw_print_targets(const fw_journal *journal, const fw_target_list *targets);

void fw_targets_free(fw_target_list *targets);

/* Measures and checks a call into an initialised record, and then sustains it for so many seconds.
 */
void fw_target_run(const fw_target *target, const fw_call *call, const fw_case_options *options,
                   double sustain_seconds, fw_case *record);

#endif
