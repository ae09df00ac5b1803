/* The check of each routine, in every precision and on every back end. */
#ifndef FW_ENGINE_CHECKS_ROUTINES_H
#define FW_ENGINE_CHECKS_ROUTINES_H

#include "engine/checks/probe.h"

typedef void fw_routine_check(fw_check *check);

fw_routine_check fw_check_axpy, fw_check_dot, fw_check_nrm2, fw_check_scal, fw_check_copy,
    fw_check_gemv, fw_check_ger, fw_check_trmv, fw_check_gemm, fw_check_symm, fw_check_syrk,
    fw_check_syr2k, fw_check_trmm, fw_check_transfer, fw_check_getrf, fw_check_getrs, fw_check_gesv,
    fw_check_potrf, fw_check_potrs, fw_check_posv, fw_check_potri, fw_check_trtri, fw_check_sytrf,
    fw_check_geqrf, fw_check_orgqr, fw_check_ormqr, fw_check_gels, fw_check_sytrd, fw_check_gebrd,
    fw_check_syevd, fw_check_gesvd, fw_check_geev;

#endif
