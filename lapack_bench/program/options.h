/* lapack_bench's command line. */
#ifndef FW_PROGRAM_OPTIONS_H
#define FW_PROGRAM_OPTIONS_H

#include "common/options.h"
#include "driver/devices.h"
#include "driver/sizes.h"

typedef struct {
    fw_word_list words; /* routines, patterns and key=value pairs */
    fw_size_list sizes;
    fw_word_list case_files;
    int64_t nrhs;
    double coverage; /* the fraction of a profile's time to replay */

    fw_backend_choice backends; /* neither: all that the machine has */
    fw_word_list libraries;
    bool only_libraries; /* leave out the linked one */
    FW_LIST(int) threads;
    int64_t device;

    fw_case_options engine;
    bool cold;              /* asked for by name, which matters to a replay */
    double sustain_seconds; /* 0: no sustained run */
    double slow_fraction;   /* by which a rank may lag its peers */
    bool alone;             /* no cluster check, even under a launcher */
    fw_output_paths paths;
} fw_options;

/* Bad input, --help, --list and --version end the program. */
void fw_read_options(fw_options *options, int argc, char **argv);

/* Whether an option names the CPU, its libraries or its threads. */
bool fw_asks_for_cpu(const fw_options *options);

void fw_options_free(fw_options *options);

#endif
