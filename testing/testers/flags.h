/* MAGMA's tester flags. */
#ifndef FW_TESTERS_FLAGS_H
#define FW_TESTERS_FLAGS_H

#include "driver/options.h"
#include "driver/routine_names.h"

typedef struct {
    fw_run_options common;
    fw_call call;    /* the routine and its options, without sizes */
    int64_t m, k;    /* override that dimension of every size, unless FW_MISSING */
    double fraction; /* of the eigenvalues, for a routine that selects them */
    int64_t repeats;
    double time_limit;        /* seconds; 0 for none */
    const char *jobu, *jobvt; /* lists of letters, as "n,s" */
    bool lapack;
    bool no_magma;
    bool verbose;

    char no_effect[256];       /* flags that only steer MAGMA's own code */
    const char *cannot_honour; /* why every row is skipped, or NULL */
} fw_tester_flags;

/* Bad input, --help and --version end the program. */
void fw_read_tester_flags(fw_tester_flags *flags, const char *program, fw_call routine, int argc,
                          char **argv);

#endif
