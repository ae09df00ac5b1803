/* The functions that the catalogue's rows are made of. fw_routine says what each kind does. */
#ifndef FW_CATALOGUE_RULES_H
#define FW_CATALOGUE_RULES_H

#include "catalogue/operand.h"

typedef void fw_shape_rule(const fw_call *call, fw_operand *operands);
typedef fw_operations fw_count_rule(const fw_call *call);
typedef const char *fw_fault_rule(const fw_call *call);

fw_shape_rule fw_shape_level1, fw_shape_nrm2, fw_shape_gemv, fw_shape_ger, fw_shape_symv,
    fw_shape_trmv, fw_shape_gemm, fw_shape_symm, fw_shape_syrk, fw_shape_trmm, fw_shape_getrf,
    fw_shape_getrs, fw_shape_gesv, fw_shape_potrf, fw_shape_potrs, fw_shape_sytrf, fw_shape_geqrf,
    fw_shape_orgqr, fw_shape_ormqr, fw_shape_gels, fw_shape_sytrd, fw_shape_gebrd, fw_shape_syevd,
    fw_shape_gesvd, fw_shape_geev, fw_shape_transfer;

fw_fault_rule fw_fault_plain_transpose, fw_fault_conjugate_transpose, fw_fault_orgqr,
    fw_fault_ormqr, fw_fault_gesvd;

fw_count_rule fw_count_nothing, fw_count_axpy, fw_count_nrm2, fw_count_scal, fw_count_gemv,
    fw_count_ger, fw_count_symv, fw_count_trmv, fw_count_gemm, fw_count_symm, fw_count_syrk,
    fw_count_syr2k, fw_count_trmm, fw_count_getrf, fw_count_getri, fw_count_getrs, fw_count_gesv,
    fw_count_potrf, fw_count_potri, fw_count_potrs, fw_count_posv, fw_count_trtri, fw_count_geqrf,
    fw_count_gelqf, fw_count_geqrt, fw_count_orgqr, fw_count_orglq, fw_count_ormqr, fw_count_geqrs,
    fw_count_gels, fw_count_gehrd, fw_count_sytrd, fw_count_gebrd, fw_count_larfg, fw_count_syevd,
    fw_count_gesvd, fw_count_geev;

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

#endif
