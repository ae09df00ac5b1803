/* What a run asks for, in lapack_bench and in a tester. */
#ifndef FW_DRIVER_OPTIONS_H
#define FW_DRIVER_OPTIONS_H

#include "common/options.h"
#include "driver/sizes.h"
#include "engine/engine.h"

typedef struct {
    int argc;
    char **argv;
    fw_size_list sizes;
    int64_t nrhs;
    fw_case_options engine;
    double sustain_seconds; /* 0: no sustained run */
    const char *json, *csv; /* NULL: not wanted */

    const fw_backend_type *cpu_backend, *gpu_backend; /* as --backend names them, or NULL */
    int64_t device;
    fw_word_list libraries;
    bool only_libraries; /* leave out the linked one */
    FW_LIST(int) threads;
} fw_run_options;

/* Reads the options that all programs have, and a program's `own`. */
void fw_read_run_options(fw_run_options *options, int argc, char **argv, fw_option_syntax syntax,
                         const fw_option *own, const char *help);

/* NULL if no back end has this name. */
const fw_backend_type *fw_find_backend(const char *name);

void fw_run_options_free(fw_run_options *options);

#endif
