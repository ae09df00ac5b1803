/* The catalogue: every routine that has a count, once for all precisions. Those that are only named
 * and timed are in named.inc. A row is R(id, names, group, list, shape, count, check, traits...):
 *
 *   id      FW_##id is its fw_routine_id. It goes by its real name: FW_ORGQR is also ungqr
 *   names   ALL(name), PAIR(real, complex), REAL(name), COMPLEX(name), or NORM(name) for dznrm2
 *   group   which libraries have it with these arguments:
 *             LEVEL1, LEVEL2, LEVEL3   the BLAS, CBLAS and cuBLAS
 *             CUSOLVER                 LAPACK and cuSOLVER
 *             LAPACK                   LAPACK; on a GPU it is skipped, unless irregular.c has it
 *             TRANSFER                 none: it is a copy by the CUDA runtime
 *             FFT                      none: FFTW and cuFFT make a plan first; see fft.inc
 *             MAGMA                    none: MAGMA has a count of this name, for fw_flops alone
 *   list    its arguments, FW_ARGS_##list below, in the language of arguments.h
 *   shape   shape_##shape in shapes.c
 *   count   fw_count_##count in counts.c
 *   check   fw_check_##check in lapack_bench/engine/checks
 *   traits  members of fw_routine */
#ifndef FW_CATALOGUE_ROWS_H
#define FW_CATALOGUE_ROWS_H

#include "catalogue/arguments.h"

// clang-format off
#define FW_ITERATES .iterative = true, .nominal_flops = true, .waits = true, .slack = 8

#define FW_BENCHMARKED(R) \
    R(AXPY, ALL(axpy), LEVEL1, AXPY, level1, axpy, axpy) \
    R(DOT, PAIR(dot, dotc), LEVEL1, DOT, level1, axpy, dot, .conjugates = true) \
    R(DOTU, COMPLEX(dotu), LEVEL1, DOT, level1, axpy, dot) \
    R(NRM2, NORM(nrm2), LEVEL1, NRM2, level1, nrm2, nrm2, .is_norm = true) \
    R(SCAL, ALL(scal), LEVEL1, SCAL, level1, scal, scal, .in_place = true, .only_scales = true) \
    R(COPY, ALL(copy), LEVEL1, COPY, level1, nothing, copy) \
    R(GEMV, ALL(gemv), LEVEL2, GEMV, gemv, gemv, gemv) \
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
    R(SYRK, ALL(syrk), LEVEL3, SYRK, update(SYMMETRIC), syrk, syrk, .fault = fault_transpose) \
    R(HERK, COMPLEX(herk), LEVEL3, HERK, update(HERMITIAN), syrk, syrk, \
      .fault = fault_transpose, .conjugates = true) \
    R(SYR2K, ALL(syr2k), LEVEL3, SYR2K, update(SYMMETRIC), syr2k, syr2k, .fault = fault_transpose) \
    R(HER2K, COMPLEX(her2k), LEVEL3, HER2K, update(HERMITIAN), syr2k, syr2k, \
      .fault = fault_transpose, .conjugates = true) \
    R(TRMM, ALL(trmm), LEVEL3, TRMM, sided(TRIANGULAR), trmm, trmm, .in_place = true) \
    R(TRSM, ALL(trsm), LEVEL3, TRSM, sided(TRIANGULAR), trmm, trmm, .in_place = true, \
      .solves = true, .batched = true) \
    R(GETRF, ALL(getrf), CUSOLVER, GETRF, general, getrf, getrf, .batched = true) \
    R(GETRS, ALL(getrs), CUSOLVER, GETRS, square(LU_FACTORS), getrs, getrs, .k_is_nrhs = true) \
    R(GETRI, ALL(getri), LAPACK, GETRI, square(LU_FACTORS), getri, getri) \
    R(GESV, ALL(gesv), LAPACK, GESV, square(GENERAL), gesv, gesv, .k_is_nrhs = true) \
    R(POTRF, ALL(potrf), CUSOLVER, POTRF, square(DEFINITE), potrf, potrf, .batched = true) \
    R(POTRS, ALL(potrs), CUSOLVER, POTRS, square(CHOLESKY_FACTOR), potrs, potrs, \
      .k_is_nrhs = true) \
    R(POSV, ALL(posv), LAPACK, POSV, square(DEFINITE), posv, posv, .k_is_nrhs = true) \
    R(POTRI, ALL(potri), CUSOLVER, POTRF, square(CHOLESKY_FACTOR), potri, potri) \
    R(TRTRI, ALL(trtri), LAPACK, TRTRI, square(TRIANGULAR), trtri, trtri) \
    R(SYTRF, ALL(sytrf), CUSOLVER, SYTRF, square(SYMMETRIC), potrf, sytrf, .waits = true) \
    R(GEQRF, ALL(geqrf), CUSOLVER, GEQRF, general, geqrf, geqrf) \
    R(ORGQR, PAIR(orgqr, ungqr), CUSOLVER, ORGQR, orgqr, orgqr, orgqr, .fault = fault_orgqr) \
    R(ORMQR, PAIR(ormqr, unmqr), CUSOLVER, ORMQR, ormqr, ormqr, ormqr, .fault = fault_ormqr, \
      .conjugates = true, .needs_k = true) \
    R(GELS, ALL(gels), LAPACK, GELS, general, gels, gels, .fault = fault_transpose, \
      .conjugates = true, .k_is_nrhs = true, .tall_on_gpu = true) \
    R(SYTRD, PAIR(sytrd, hetrd), CUSOLVER, SYTRD, square(HERMITIAN), sytrd, sytrd, .slack = 2) \
    R(GEBRD, ALL(gebrd), CUSOLVER, GEBRD, general, gebrd, gebrd, .slack = 2, .tall_on_gpu = true) \
    R(SYEVD, PAIR(syevd, heevd), CUSOLVER, SYEVD, square(HERMITIAN), syevd, syevd, FW_ITERATES) \
    R(GESVD, ALL(gesvd), CUSOLVER, GESVD, gesvd, gesvd, gesvd, FW_ITERATES, \
      .fault = fault_gesvd, .tall_on_gpu = true) \
    R(GEEV, ALL(geev), LAPACK, GEEV, geev, geev, geev, FW_ITERATES) \
    R(SETMATRIX, ALL(setmatrix), TRANSFER, SETMATRIX, transfer, nothing, transfer, \
      .crosses_bus = true) \
    R(GETMATRIX, ALL(getmatrix), TRANSFER, SETMATRIX, transfer, nothing, transfer, \
      .crosses_bus = true) \
    R(COPYMATRIX, ALL(copymatrix), TRANSFER, COPYMATRIX, transfer, nothing, transfer)

/* These have no check, so they are rated but not run. */
#define FW_ONLY_RATED(R) \
    R(HETRF, COMPLEX(hetrf), LAPACK, SYTRF, square(SYMMETRIC), potrf, ) \
    R(GEQLF, ALL(geqlf), LAPACK, GEQRF, general, geqrf, ) \
    R(GELQF, ALL(gelqf), LAPACK, GEQRF, general, gelqf, ) \
    R(GERQF, ALL(gerqf), LAPACK, GEQRF, general, gelqf, ) \
    R(ORGQL, PAIR(orgql, ungql), LAPACK, ORGQR, orgqr, orgqr, ) \
    R(ORGLQ, PAIR(orglq, unglq), LAPACK, ORGQR, orgqr, orglq, ) \
    R(ORGRQ, PAIR(orgrq, ungrq), LAPACK, ORGQR, orgqr, orglq, ) \
    R(ORMQL, PAIR(ormql, unmql), LAPACK, ORMQR, ormqr, ormqr, ) \
    R(ORMLQ, PAIR(ormlq, unmlq), LAPACK, ORMQR, ormlq, ormqr, ) \
    R(ORMRQ, PAIR(ormrq, unmrq), LAPACK, ORMQR, ormlq, ormqr, ) \
    R(GEHRD, ALL(gehrd), LAPACK, GEHRD, square(GENERAL), gehrd, ) \
    R(FFT, COMPLEX(fft), FFT, FFT, fft, fft, ) \
    R(RFFT, REAL(rfft), FFT, FFT, rfft, fft, ) \
    R(IRFFT, REAL(irfft), FFT, FFT, irfft, fft, ) \
    R(LARFG, ALL(larfg), MAGMA, SCAL, level1, larfg, ) \
    R(GEQRT, ALL(geqrt), MAGMA, GEQRF, general, geqrt, ) \
    R(GEQRS, ALL(geqrs), MAGMA, GELS, general, geqrs, , .k_is_nrhs = true) \
    R(CSYTRD, COMPLEX(sytrd), MAGMA, SYTRD, square(HERMITIAN), sytrd, )

#define FW_ARGS_AXPY(F, CPU, GPU, P) \
    F(SIZE, n) F(SCALAR, alpha) FW_ARRAY(F, IN, X) FW_ARRAY(F, INOUT, Y)
#define FW_ARGS_DOT(F, CPU, GPU, P) \
    F(SIZE, n) FW_ARRAY(F, IN, X) FW_ARRAY(F, IN, Y) GPU(OUT, RESULT)
#define FW_ARGS_NRM2(F, CPU, GPU, P) \
    F(SIZE, n) FW_ARRAY(F, IN, X) GPU(OUT, RESULT)
#define FW_ARGS_SCAL(F, CPU, GPU, P) \
    F(SIZE, n) F(SCALAR, alpha) FW_ARRAY(F, INOUT, X)
#define FW_ARGS_COPY(F, CPU, GPU, P) \
    F(SIZE, n) FW_ARRAY(F, IN, X) FW_ARRAY(F, OUT, Y)

#define FW_ARGS_GEMV(F, CPU, GPU, P) \
    F(OPTION, trans) FW_M_N(F) F(SCALAR, alpha) FW_ARRAY(F, IN, A) FW_ARRAY(F, IN, X) \
    F(SCALAR, beta) FW_ARRAY(F, INOUT, Y)
#define FW_ARGS_GER(F, CPU, GPU, P) \
    FW_M_N(F) F(SCALAR, alpha) FW_ARRAY(F, IN, X) FW_ARRAY(F, IN, Y) FW_ARRAY(F, INOUT, A)
#define FW_ARGS_SYMV(F, CPU, GPU, P) \
    F(OPTION, uplo) F(SIZE, n) F(SCALAR, alpha) FW_ARRAY(F, IN, A) FW_ARRAY(F, IN, X) \
    F(SCALAR, beta) FW_ARRAY(F, INOUT, Y)
#define FW_ARGS_TRMV(F, CPU, GPU, P) \
    F(OPTION, uplo) F(OPTION, trans) F(OPTION, diag) F(SIZE, n) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, INOUT, X)

#define FW_ARGS_GEMM(F, CPU, GPU, P) \
    F(OPTION, transa) F(OPTION, transb) FW_M_N(F) F(SIZE, k) F(SCALAR, alpha) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, IN, B) F(SCALAR, beta) FW_ARRAY(F, INOUT, C)
#define FW_ARGS_SYMM(F, CPU, GPU, P) \
    F(OPTION, side) F(OPTION, uplo) FW_M_N(F) F(SCALAR, alpha) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, IN, B) F(SCALAR, beta) FW_ARRAY(F, INOUT, C)
#define FW_RANK_K(F, scalar) \
    F(OPTION, uplo) F(OPTION, trans) FW_N_K(F) F(scalar, alpha) FW_ARRAY(F, IN, A) \
    F(scalar, beta) FW_ARRAY(F, INOUT, C)
#define FW_ARGS_SYRK(F, CPU, GPU, P) FW_RANK_K(F, SCALAR)
#define FW_ARGS_HERK(F, CPU, GPU, P) FW_RANK_K(F, REAL_SCALAR)
#define FW_RANK_2K(F, beta_kind) \
    F(OPTION, uplo) F(OPTION, trans) FW_N_K(F) F(SCALAR, alpha) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, IN, B) F(beta_kind, beta) FW_ARRAY(F, INOUT, C)
#define FW_ARGS_SYR2K(F, CPU, GPU, P) FW_RANK_2K(F, SCALAR)
#define FW_ARGS_HER2K(F, CPU, GPU, P) FW_RANK_2K(F, REAL_SCALAR)
#define FW_ARGS_TRSM(F, CPU, GPU, P) \
    F(OPTION, side) F(OPTION, uplo) F(OPTION, transa) F(OPTION, diag) FW_M_N(F) F(SCALAR, alpha) \
    FW_ARRAY(F, IN, A) FW_ARRAY(F, INOUT, B)
#define FW_ARGS_TRMM(F, CPU, GPU, P) \
    FW_ARGS_TRSM(F, CPU, GPU, P) GPU(ALIAS, B) GPU(ALIAS_STRIDE, B)

#define FW_ARGS_GETRF(F, CPU, GPU, P) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) GPU(WORK, work) F(OUT, PIVOTS) F(INFO, info)
#define FW_ARGS_GETRS(F, CPU, GPU, P) \
    F(OPTION, trans) FW_N_K(F) FW_ARRAY(F, IN, A) F(IN, PIVOTS) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_GETRI(F, CPU, GPU, P) \
    F(SIZE, n) FW_ARRAY(F, INOUT, A) F(IN, PIVOTS) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GESV(F, CPU, GPU, P) \
    FW_N_K(F) FW_ARRAY(F, INOUT, A) F(OUT, PIVOTS) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_POTRF(F, CPU, GPU, P) \
    F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) FW_WORKSPACE(GPU, work) F(INFO, info)
#define FW_ARGS_POTRS(F, CPU, GPU, P) \
    F(OPTION, uplo) FW_N_K(F) FW_ARRAY(F, IN, A) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_POSV(F, CPU, GPU, P) \
    F(OPTION, uplo) FW_N_K(F) FW_ARRAY(F, INOUT, A) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_TRTRI(F, CPU, GPU, P) \
    F(OPTION, uplo) F(OPTION, diag) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(INFO, info)
#define FW_ARGS_SYTRF(F, CPU, GPU, P) \
    F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, PIVOTS) FW_WORKSPACE(F, work) \
    F(INFO, info)

#define FW_ARGS_GEQRF(F, CPU, GPU, P) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, TAU) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_ORGQR(F, CPU, GPU, P) \
    FW_M_N(F) F(SIZE, k) FW_ARRAY(F, INOUT, A) F(IN, TAU) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_ORMQR(F, CPU, GPU, P) \
    F(OPTION, side) F(OPTION, trans) FW_M_N(F) F(SIZE, k) FW_ARRAY(F, IN, A) F(IN, TAU) \
    FW_ARRAY(F, INOUT, C) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GELS(F, CPU, GPU, P) \
    F(OPTION, trans) FW_M_N(F) F(SIZE, k) FW_ARRAY(F, INOUT, A) FW_ARRAY(F, INOUT, B) \
    FW_WORKSPACE(F, work) F(INFO, info)

#define FW_ARGS_SYTRD(F, CPU, GPU, P) \
    F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, D) F(OUT, E) F(OUT, TAU) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GEBRD(F, CPU, GPU, P) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, D) F(OUT, E) F(OUT, TAU) F(OUT, TAUP) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_SYEVD(F, CPU, GPU, P) \
    F(OPTION, jobz) F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, W) FW_WORKSPACE(F, work) \
    FW_IF_COMPLEX(P, FW_WORKSPACE(CPU, rwork)) FW_WORKSPACE(CPU, iwork) F(INFO, info)
#define FW_VECTORS(F) F(OUT, U) F(OUT_STRIDE, U) F(OUT, V) F(OUT_STRIDE, V) FW_WORKSPACE(F, work)
#define FW_ARGS_GESVD(F, CPU, GPU, P) \
    F(OPTION, jobu) F(OPTION, jobvt) FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, W) FW_VECTORS(F) \
    FW_IF_COMPLEX(P, CPU(WORK, rwork)) GPU(WORK, rwork) F(INFO, info)
#define FW_ARGS_GEEV(F, CPU, GPU, P) \
    F(OPTION, jobvl) F(OPTION, jobvr) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, W) \
    FW_IF_REAL(P, F(OUT, WI)) FW_VECTORS(F) FW_IF_COMPLEX(P, F(WORK, rwork)) F(INFO, info)
#define FW_ARGS_GEHRD(F, CPU, GPU, P) \
    F(SIZE, n) F(BOUND, ilo) F(BOUND, ihi) FW_ARRAY(F, INOUT, A) F(OUT, TAU) FW_WORKSPACE(F, work) \
    F(INFO, info)

#define FW_ARGS_FFT(F, CPU, GPU, P) FW_M_N(F) F(SIZE, k) F(IN, X) F(OUT, Y)

#define FW_ARGS_COPYMATRIX(F, CPU, GPU, P) FW_M_N(F) FW_ARRAY(F, IN, A) FW_ARRAY(F, OUT, B)
#define FW_ARGS_SETMATRIX(F, CPU, GPU, P) FW_ARGS_COPYMATRIX(F, CPU, GPU, P) F(OPTION, host)
// clang-format on

#endif
