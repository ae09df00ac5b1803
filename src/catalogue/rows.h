/* The catalogue: every routine that has a count, once for all precisions. Those that are only named
 * and timed are in named.inc. A row is R(id, names, group, list, shape, count, check, traits...):
 *
 *   id      FW_##id is its fw_routine_id. It goes by its real name: FW_ORGQR is also ungqr
 *   names   ALL(name), PAIR(real, complex), REAL(name), COMPLEX(name), NORM(name) for dznrm2, or
 *           DOUBLE(real, complex) for dsgesv
 *   group   which libraries have it with these arguments:
 *             LEVEL1, LEVEL2, LEVEL3   the BLAS, CBLAS and cuBLAS
 *             CUSOLVER                 LAPACK and cuSOLVER
 *             LAPACK                   LAPACK; on a GPU it is skipped, unless irregular.c has it
 *             TRANSFER                 none: it is a copy by the CUDA runtime
 *             FFT                      none: FFTW and cuFFT make a plan first; see fft.inc
 *             MAGMA                    none: MAGMA has a count of this name, for fw_flops alone
 *   list    its arguments, FW_ARGS_##list in lists.h
 *   shape   shape_##shape in shapes.c
 *   count   fw_count_##count in counts.c, or in nominal_counts.c
 *   check   fw_check_##check in lapack_bench/engine/checks
 *   traits  members of fw_routine */
#ifndef FW_CATALOGUE_ROWS_H
#define FW_CATALOGUE_ROWS_H

#include "catalogue/lists.h"

// clang-format off
#define FW_ITERATES .iterative = true, .nominal_flops = true, .waits = true, .slack = 8
#define FW_SELECTS FW_ITERATES, .selects = true, .needs_k = true, .fault = fault_selection
#define FW_APPLIES_Q .fault = fault_ormqr, .conjugates = true, .needs_k = true
#define FW_LQ .by_rows = true
#define FW_QL .from_the_end = true

#define FW_BENCHMARKED(R) \
    R(AXPY, ALL(axpy), LEVEL1, AXPY, level1, axpy, axpy) \
    R(DOT, PAIR(dot, dotc), LEVEL1, DOT, level1, axpy, dot, .conjugates = true) \
    R(DOTU, COMPLEX(dotu), LEVEL1, DOT, level1, axpy, dot) \
    R(NRM2, NORM(nrm2), LEVEL1, NRM2, level1, nrm2, nrm2, .is_norm = true) \
    R(SCAL, ALL(scal), LEVEL1, SCAL, level1, scal, scal, .in_place = true, .only_scales = true) \
    R(COPY, ALL(copy), LEVEL1, COPY, level1, nothing, copy) \
    R(GEMV, ALL(gemv), LEVEL2, GEMV, gemv, gemv, gemv, .batched = true) \
    R(GER, PAIR(ger, gerc), LEVEL2, GER, general, ger, ger, .conjugates = true) \
    R(GERU, COMPLEX(geru), LEVEL2, GER, general, ger, ger) \
    R(SYMV, ALL(symv), LEVEL2, SYMV, square(SYMMETRIC), symv, gemv) \
    R(HEMV, COMPLEX(hemv), LEVEL2, SYMV, square(HERMITIAN), symv, gemv) \
    R(TRMV, ALL(trmv), LEVEL2, TRMV, square(TRIANGULAR), trmv, trmv, .in_place = true) \
    R(TRSV, ALL(trsv), LEVEL2, TRMV, square(TRIANGULAR), trmv, trmv, .in_place = true, \
      .solves = true) \
    R(GEMM, ALL(gemm), LEVEL3, GEMM, gemm, gemm, gemm, .batched = true, .reduced = true) \
    R(SYMM, ALL(symm), LEVEL3, SYMM, sided(SYMMETRIC), symm, symm) \
    R(HEMM, COMPLEX(hemm), LEVEL3, SYMM, sided(HERMITIAN), symm, symm) \
    R(SYRK, ALL(syrk), LEVEL3, SYRK, update(SYMMETRIC), syrk, syrk, .fault = fault_transpose, \
      .batched = true) \
    R(HERK, COMPLEX(herk), LEVEL3, HERK, update(HERMITIAN), syrk, syrk, \
      .fault = fault_transpose, .conjugates = true, .batched = true) \
    R(SYR2K, ALL(syr2k), LEVEL3, SYR2K, update(SYMMETRIC), syr2k, syr2k, .fault = fault_transpose) \
    R(HER2K, COMPLEX(her2k), LEVEL3, HER2K, update(HERMITIAN), syr2k, syr2k, \
      .fault = fault_transpose, .conjugates = true) \
    R(TRMM, ALL(trmm), LEVEL3, TRMM, sided(TRIANGULAR), trmm, trmm, .in_place = true) \
    R(TRSM, ALL(trsm), LEVEL3, TRSM, sided(TRIANGULAR), trmm, trmm, .in_place = true, \
      .solves = true, .batched = true) \
    R(GETRF, ALL(getrf), CUSOLVER, GETRF, general, getrf, getrf, .batched = true) \
    R(GETRS, ALL(getrs), CUSOLVER, GETRS, square(LU_FACTORS), getrs, getrs, .k_is_nrhs = true, \
      .batched = true) \
    R(GETRI, ALL(getri), LAPACK, GETRI, square(LU_FACTORS), getri, getri, .batched = true) \
    R(GESV, ALL(gesv), LAPACK, GESV, square(GENERAL), gesv, gesv, .k_is_nrhs = true, \
      .batched = true) \
    R(DSGESV, DOUBLE(sgesv, cgesv), LAPACK, DSGESV, square(GENERAL), gesv, dsgesv, \
      .k_is_nrhs = true, .refines = true, .nominal_flops = true, .waits = true, .slack = 2) \
    R(GBSV, ALL(gbsv), LAPACK, GBSV, gbsv, gbsv, gbsv, .k_is_nrhs = true, .nominal_flops = true) \
    R(GTSV, ALL(gtsv), LAPACK, GTSV, gtsv, gtsv, gtsv, .k_is_nrhs = true, .nominal_flops = true) \
    R(POTRF, ALL(potrf), CUSOLVER, POTRF, square(DEFINITE), potrf, potrf, .batched = true) \
    R(POTRS, ALL(potrs), CUSOLVER, POTRS, square(CHOLESKY_FACTOR), potrs, potrs, \
      .k_is_nrhs = true, .batched = true) \
    R(POSV, ALL(posv), LAPACK, POSV, square(DEFINITE), posv, posv, .k_is_nrhs = true, \
      .batched = true) \
    R(POTRI, ALL(potri), CUSOLVER, POTRF, square(CHOLESKY_FACTOR), potri, potri) \
    R(TRTRI, ALL(trtri), LAPACK, TRTRI, square(TRIANGULAR), trtri, trtri) \
    R(TRTRS, ALL(trtrs), LAPACK, TRTRS, square(TRIANGULAR), trtrs, trtrs, .k_is_nrhs = true) \
    R(SYTRF, ALL(sytrf), CUSOLVER, SYTRF, square(SYMMETRIC), potrf, sytrf, .waits = true) \
    R(HETRF, COMPLEX(hetrf), LAPACK, SYTRF, square(HERMITIAN), potrf, sytrf) \
    R(SYSV, ALL(sysv), LAPACK, SYSV, square(SYMMETRIC), posv, sysv, .k_is_nrhs = true, \
      .waits = true) \
    R(HESV, COMPLEX(hesv), LAPACK, SYSV, square(HERMITIAN), posv, sysv, .k_is_nrhs = true) \
    R(GEQRF, ALL(geqrf), CUSOLVER, GEQRF, general, geqrf, geqrf, .batched = true) \
    R(GELQF, ALL(gelqf), LAPACK, GEQRF, general, gelqf, geqrf, FW_LQ) \
    R(GEQLF, ALL(geqlf), LAPACK, GEQRF, general, geqrf, geqrf, FW_QL) \
    R(GERQF, ALL(gerqf), LAPACK, GEQRF, general, gelqf, geqrf, FW_LQ, FW_QL) \
    R(GEQP3, ALL(geqp3), LAPACK, GEQP3, geqp3, geqrf, geqp3) \
    R(ORGQR, PAIR(orgqr, ungqr), CUSOLVER, ORGQR, orgqr, orgqr, orgqr, .fault = fault_orgqr) \
    R(ORGLQ, PAIR(orglq, unglq), LAPACK, ORGQR, orgqr, orglq, orgqr, .fault = fault_orgqr, FW_LQ) \
    R(ORGQL, PAIR(orgql, ungql), LAPACK, ORGQR, orgqr, orgqr, orgqr, .fault = fault_orgqr, FW_QL) \
    R(ORGRQ, PAIR(orgrq, ungrq), LAPACK, ORGQR, orgqr, orglq, orgqr, .fault = fault_orgqr, FW_LQ, \
      FW_QL) \
    R(ORMQR, PAIR(ormqr, unmqr), CUSOLVER, ORMQR, ormqr, ormqr, ormqr, FW_APPLIES_Q) \
    R(ORMLQ, PAIR(ormlq, unmlq), LAPACK, ORMQR, ormqr, ormqr, ormqr, FW_APPLIES_Q, FW_LQ) \
    R(ORMQL, PAIR(ormql, unmql), LAPACK, ORMQR, ormqr, ormqr, ormqr, FW_APPLIES_Q, FW_QL) \
    R(ORMRQ, PAIR(ormrq, unmrq), LAPACK, ORMQR, ormqr, ormqr, ormqr, FW_APPLIES_Q, FW_LQ, FW_QL) \
    R(GELS, ALL(gels), LAPACK, GELS, general, gels, gels, .fault = fault_transpose, \
      .conjugates = true, .k_is_nrhs = true, .tall_on_gpu = true) \
    R(GELSD, ALL(gelsd), LAPACK, GELSD, general, gelsd, gelsd, FW_ITERATES, .k_is_nrhs = true, \
      .tall_on_gpu = true) \
    R(SYTRD, PAIR(sytrd, hetrd), CUSOLVER, SYTRD, square(HERMITIAN), sytrd, sytrd, .slack = 2) \
    R(GEBRD, ALL(gebrd), CUSOLVER, GEBRD, general, gebrd, gebrd, .slack = 2, .tall_on_gpu = true) \
    R(GEHRD, ALL(gehrd), LAPACK, GEHRD, square(GENERAL), gehrd, gehrd, .slack = 2) \
    R(ORGHR, PAIR(orghr, unghr), LAPACK, ORGHR, square(REFLECTORS), orghr, orghr, \
      .below_diagonal = true) \
    R(SYEV, PAIR(syev, heev), LAPACK, SYEV, syev, syev, syev, FW_ITERATES) \
    R(SYEVD, PAIR(syevd, heevd), CUSOLVER, SYEVD, syev, syev, syev, FW_ITERATES) \
    R(SYEVR, PAIR(syevr, heevr), LAPACK, SYEVR, syev, syev, syevr, FW_SELECTS) \
    R(SYEVX, PAIR(syevx, heevx), LAPACK, SYEVX, syev, syev, syev, FW_SELECTS) \
    R(SYGV, PAIR(sygv, hegv), LAPACK, SYGV, syev, sygv, sygv, FW_ITERATES) \
    R(SYGVD, PAIR(sygvd, hegvd), CUSOLVER, SYGVD, syev, sygv, sygv, FW_ITERATES) \
    R(SYGVX, PAIR(sygvx, hegvx), LAPACK, SYGVX, syev, sygv, sygv, FW_SELECTS) \
    R(GESVD, ALL(gesvd), CUSOLVER, GESVD, gesvd, gesvd, gesvd, FW_ITERATES, \
      .fault = fault_gesvd, .tall_on_gpu = true) \
    R(GESDD, ALL(gesdd), LAPACK, GESDD, gesvd, gesvd, gesvd, FW_ITERATES, .jobz_is_jobu = true, \
      .tall_on_gpu = true) \
    R(GEEV, ALL(geev), LAPACK, GEEV, geev, geev, geev, FW_ITERATES) \
    R(GEEVX, ALL(geevx), LAPACK, GEEVX, geev, geev, geev, FW_ITERATES) \
    R(GEES, ALL(gees), LAPACK, GEES, geev, gees, gees, FW_ITERATES) \
    R(GEESX, ALL(geesx), LAPACK, GEESX, geev, gees, gees, FW_ITERATES) \
    R(GGEV, ALL(ggev), LAPACK, GGEV, geev, ggev, ggev, FW_ITERATES) \
    R(FFT, COMPLEX(fft), FFT, FFT, fft, fft, fft) \
    R(RFFT, REAL(rfft), FFT, RFFT, rfft, fft, fft) \
    R(IRFFT, REAL(irfft), FFT, IRFFT, irfft, fft, fft, .in_place = true) \
    R(SETMATRIX, ALL(setmatrix), TRANSFER, SETMATRIX, transfer, nothing, transfer, \
      .crosses_bus = true) \
    R(GETMATRIX, ALL(getmatrix), TRANSFER, SETMATRIX, transfer, nothing, transfer, \
      .crosses_bus = true) \
    R(COPYMATRIX, ALL(copymatrix), TRANSFER, COPYMATRIX, transfer, nothing, transfer)

/* These have no check, so they are rated but not run. */
#define FW_ONLY_RATED(R) \
    R(LARFG, ALL(larfg), MAGMA, SCAL, level1, larfg, ) \
    R(GEQRT, ALL(geqrt), MAGMA, GEQRF, general, geqrt, ) \
    R(GEQRS, ALL(geqrs), MAGMA, GELS, general, geqrs, , .k_is_nrhs = true) \
    R(CSYTRD, COMPLEX(sytrd), MAGMA, SYTRD, square(HERMITIAN), sytrd, )
// clang-format on

#endif
