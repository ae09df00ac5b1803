/* The counts that the catalogue's rows name, and what they share with the shapes. */
#ifndef FW_CATALOGUE_RULES_H
#define FW_CATALOGUE_RULES_H

#include "catalogue/operand.h"

#define FW_DECLARE_COUNT(id, names, group, list, shape, count, ...) fw_count_rule fw_count_##count;
FW_BENCHMARKED(FW_DECLARE_COUNT)
FW_ONLY_RATED(FW_DECLARE_COUNT)

static inline int64_t fw_smaller(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

static inline int64_t fw_larger(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

/* The order of the square matrix of a routine that has `side`. */
static inline int64_t fw_side_order(const fw_call *call)
{
    return call->side == 'R' ? call->n : call->m;
}

/* How many eigenvalues a Hermitian driver finds. */
static inline int64_t fw_wanted_values(const fw_call *call)
{
    return fw_routines[call->routine].selects ? call->k : call->n;
}

/* The call with gesvd's jobu and jobvt for what gesdd's jobz asks. */
static inline fw_call fw_with_svd_jobs(fw_call call)
{
    if (fw_routines[call.routine].jobz_is_jobu)
        call.jobu = call.jobvt = call.jobz;
    if (call.jobz == 'O')
        *(call.m >= call.n ? &call.jobvt : &call.jobu) = 'A';
    return call;
}

/* A transform's lengths as FFTW and cuFFT take them, the contiguous one last. Returns its rank. */
__attribute__((unused)) static inline int fw_transform_lengths(const fw_call *call, int lengths[3])
{
    const int64_t sizes[] = {call->m, call->n, call->k};
    const int rank = call->k > 1 ? 3 : call->n > 1 ? 2 : 1;
    for (int i = 0; i < rank; i++)
        lengths[i] = (int)sizes[rank - 1 - i];
    return rank;
}

/* Starts an fw_count_rule, which need not use every parameter. */
#define FW_MAYBE __attribute__((unused))
#define FW_COUNT(name)                                                                             \
    fw_operations fw_count_##name(FW_MAYBE const fw_call *call, FW_MAYBE double m,                 \
                                  FW_MAYBE double n, FW_MAYBE double k)

static inline fw_operations fw_multiply_adds(double count)
{
    return (fw_operations){count, count};
}

#endif
