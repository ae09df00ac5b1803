/* MAGMA's tester flags. */
#ifndef FW_TESTERS_FLAGS_H
#define FW_TESTERS_FLAGS_H

#include "driver/devices.h"
#include "driver/routine_names.h"

typedef struct {
    const char *program;
    fw_call call; /* the routine and its options, without sizes */
    fw_size_list sizes;
    int64_t m, k; /* override that dimension of every size, unless FW_MISSING */
    int64_t nrhs;
    int64_t repeats;
    double time_limit; /* seconds; 0 for none */
    int64_t device;
    const char *jobu, *jobvt; /* lists of letters, as "n,s" */
    fw_case_options engine;
    fw_output_paths paths;
    fw_backend_choice backends; /* neither: as MAGMA does it */
    bool lapack;
    bool no_magma;
    bool verbose;

    char no_effect[256];       /* flags that only steer MAGMA's own code */
    const char *cannot_honour; /* why every row is skipped, or NULL */
} fw_tester_flags;

/* Reads `words`, up to NULL, for the routine of `call`. Bad input, --help and --version end the
 * program. */
void fw_read_tester_flags(fw_tester_flags *flags, const char *program, fw_call call,
                          char *const *words);

#endif
