/* Flop counts of BLAS and LAPACK routines. Include <flopwatch.h> instead. */
#ifndef FLOPWATCH_FLOPS_H
#define FLOPWATCH_FLOPS_H

#include "api.h"

FW_BEGIN_DECLARATIONS

/* A routine's dimensions, under the names that it gives them; it ignores those it does not have.
 * A solver's right-hand sides are `k`. Give every one that it has: one left at 0 makes the problem
 * empty, so getrf needs `m` too. */
typedef struct {
    int64_t m;
    int64_t n;
    int64_t k;
    char side; /* 'L' or 'R'; 0 is left */
} fw_shape;

/* The floating-point operations of one call of "dgemm", "ZPOTRF" and so on, as MAGMA counts them:
 * a complex multiplication is six and a complex addition two. Never negative, and 0 for an empty
 * problem. NaN for an unknown routine, a negative dimension or a bad side. Thread-safe. */
FW_API double fw_flops(const char *routine, fw_shape shape);

FW_END_DECLARATIONS

#endif
