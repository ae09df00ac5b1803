/* lapack_bench's command line. */
#ifndef FW_PROGRAM_OPTIONS_H
#define FW_PROGRAM_OPTIONS_H

#include "driver/options.h"

typedef struct {
    fw_run_options common;
    fw_word_list words; /* routines, patterns and key=value pairs */
    fw_word_list case_files;
    double coverage;      /* the fraction of a profile's time to replay */
    bool cold;            /* asked for by name, which matters to a replay */
    double slow_fraction; /* by which a rank may lag its peers */
    bool alone;           /* no cluster check, even under a launcher */
} fw_bench_options;

/* Bad input, --help, --list and --version end the program. */
void fw_read_bench_options(fw_bench_options *options, int argc, char **argv);

/* Whether an option names the CPU, its libraries or its threads. */
bool fw_asks_for_cpu(const fw_run_options *options);

#endif
