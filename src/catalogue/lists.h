/* The argument lists that the rows of rows.h name, in the language of arguments.h. */
#ifndef FW_CATALOGUE_LISTS_H
#define FW_CATALOGUE_LISTS_H

#include "catalogue/arguments.h"

// clang-format off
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
#define FW_ARGS_SYSV(F, CPU, GPU, P) \
    F(OPTION, uplo) FW_N_K(F) FW_ARRAY(F, INOUT, A) F(OUT, PIVOTS) FW_ARRAY(F, INOUT, B) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_TRTRS(F, CPU, GPU, P) \
    F(OPTION, uplo) F(OPTION, trans) F(OPTION, diag) FW_N_K(F) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_GBSV(F, CPU, GPU, P) \
    F(SIZE, n) F(SIZE, kl) F(SIZE, ku) F(SIZE, k) FW_ARRAY(F, INOUT, A) F(OUT, PIVOTS) \
    FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_GTSV(F, CPU, GPU, P) \
    FW_N_K(F) F(INOUT, DL) F(INOUT, D) F(INOUT, DU) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_DSGESV(F, CPU, GPU, P) \
    FW_N_K(F) FW_ARRAY(F, INOUT, A) F(OUT, PIVOTS) FW_ARRAY(F, IN, B) F(OUT, C) F(OUT_STRIDE, C) \
    F(WORK, work) F(WORK, swork) FW_RWORK(F, P) F(SPARE, iter) F(INFO, info)

#define FW_ARGS_GEQRF(F, CPU, GPU, P) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, TAU) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GEQP3(F, CPU, GPU, P) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) F(INOUT, PIVOTS) F(OUT, TAU) FW_WORKSPACE(F, work) \
    FW_RWORK(F, P) F(INFO, info)
#define FW_ARGS_ORGQR(F, CPU, GPU, P) \
    FW_M_N(F) F(SIZE, k) FW_ARRAY(F, INOUT, A) F(IN, TAU) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_ORMQR(F, CPU, GPU, P) \
    F(OPTION, side) F(OPTION, trans) FW_M_N(F) F(SIZE, k) FW_ARRAY(F, IN, A) F(IN, TAU) \
    FW_ARRAY(F, INOUT, C) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GELS(F, CPU, GPU, P) \
    F(OPTION, trans) FW_M_N(F) F(SIZE, k) FW_ARRAY(F, INOUT, A) FW_ARRAY(F, INOUT, B) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GELSD(F, CPU, GPU, P) \
    FW_M_N(F) F(SIZE, k) FW_ARRAY(F, INOUT, A) FW_ARRAY(F, INOUT, B) F(OUT, W) F(ZERO, rcond) \
    F(SPARE, rank) FW_WORKSPACE(F, work) FW_RWORK(F, P) F(WORK, iwork) F(INFO, info)

#define FW_ARGS_SYTRD(F, CPU, GPU, P) \
    F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, D) F(OUT, E) F(OUT, TAU) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GEBRD(F, CPU, GPU, P) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, D) F(OUT, E) F(OUT, TAU) F(OUT, TAUP) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_HESSENBERG(F, access) \
    F(SIZE, n) F(BOUND, ilo) F(BOUND, ihi) FW_ARRAY(F, INOUT, A) F(access, TAU) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GEHRD(F, CPU, GPU, P) FW_HESSENBERG(F, OUT)
#define FW_ARGS_ORGHR(F, CPU, GPU, P) FW_HESSENBERG(F, IN)

#define FW_HERMITIAN(F) F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A)
#define FW_PENCIL(F) FW_HERMITIAN(F) FW_ARRAY(F, INOUT, B)
#define FW_ALL_VALUES(F) F(OUT, W) FW_WORKSPACE(F, work)
#define FW_SOME_VALUES(F) \
    F(ZERO, vl) F(ZERO, vu) F(INDEX, il) F(INDEX, iu) F(ZERO, abstol) F(FOUND, k) F(OUT, W) \
    F(OUT, V) F(OUT_STRIDE, V)
#define FW_SIZED_WORKSPACES(F, P) FW_IF_COMPLEX(P, FW_WORKSPACE(F, rwork)) FW_WORKSPACE(F, iwork)
#define FW_BISECTION_WORKSPACES(F, P) \
    FW_WORKSPACE(F, work) FW_RWORK(F, P) F(WORK, iwork) F(SPARE, ifail)
#define FW_ARGS_SYEV(F, CPU, GPU, P) \
    F(OPTION, jobz) FW_HERMITIAN(F) FW_ALL_VALUES(F) FW_RWORK(F, P) F(INFO, info)
#define FW_ARGS_SYEVD(F, CPU, GPU, P) \
    F(OPTION, jobz) FW_HERMITIAN(F) FW_ALL_VALUES(F) FW_SIZED_WORKSPACES(CPU, P) F(INFO, info)
#define FW_ARGS_SYEVR(F, CPU, GPU, P) \
    F(OPTION, jobz) F(LETTER, range) FW_HERMITIAN(F) FW_SOME_VALUES(F) F(SPARE, isuppz) \
    FW_WORKSPACE(F, work) FW_SIZED_WORKSPACES(F, P) F(INFO, info)
#define FW_ARGS_SYEVX(F, CPU, GPU, P) \
    F(OPTION, jobz) F(LETTER, range) FW_HERMITIAN(F) FW_SOME_VALUES(F) \
    FW_BISECTION_WORKSPACES(F, P) F(INFO, info)
#define FW_ARGS_SYGV(F, CPU, GPU, P) \
    F(SIZE, itype) F(OPTION, jobz) FW_PENCIL(F) FW_ALL_VALUES(F) FW_RWORK(F, P) F(INFO, info)
#define FW_ARGS_SYGVD(F, CPU, GPU, P) \
    F(SIZE, itype) F(OPTION, jobz) FW_PENCIL(F) FW_ALL_VALUES(F) FW_SIZED_WORKSPACES(CPU, P) \
    F(INFO, info)
#define FW_ARGS_SYGVX(F, CPU, GPU, P) \
    F(SIZE, itype) F(OPTION, jobz) F(LETTER, range) FW_PENCIL(F) FW_SOME_VALUES(F) \
    FW_BISECTION_WORKSPACES(F, P) F(INFO, info)

#define FW_VECTORS(F) F(OUT, U) F(OUT_STRIDE, U) F(OUT, V) F(OUT_STRIDE, V)
#define FW_SVD(F) FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, W) FW_VECTORS(F) FW_WORKSPACE(F, work)
#define FW_ARGS_GESVD(F, CPU, GPU, P) \
    F(OPTION, jobu) F(OPTION, jobvt) FW_SVD(F) FW_RWORK(CPU, P) GPU(WORK, rwork) F(INFO, info)
#define FW_ARGS_GESDD(F, CPU, GPU, P) \
    F(OPTION, jobz) FW_SVD(F) FW_RWORK(F, P) F(WORK, iwork) F(INFO, info)

#define FW_SIDES(F) F(OPTION, jobvl) F(OPTION, jobvr)
#define FW_SQUARE(F) F(SIZE, n) FW_ARRAY(F, INOUT, A)
#define FW_EIGENVALUES(F, P) F(OUT, W) FW_IF_REAL(P, F(OUT, WI))
#define FW_CONDITIONS(F) F(SPARE, rconde) F(SPARE, rcondv)
#define FW_SCHUR_JOB(F) F(OPTION, jobvs) F(LETTER, sort) F(SPARE, select)
#define FW_SCHUR(F, P) FW_SQUARE(F) F(SPARE, sdim) FW_EIGENVALUES(F, P) F(OUT, V) F(OUT_STRIDE, V)
#define FW_ARGS_GEEV(F, CPU, GPU, P) \
    FW_SIDES(F) FW_SQUARE(F) FW_EIGENVALUES(F, P) FW_VECTORS(F) FW_WORKSPACE(F, work) \
    FW_RWORK(F, P) F(INFO, info)
#define FW_ARGS_GEEVX(F, CPU, GPU, P) \
    F(OPTION, balanc) FW_SIDES(F) F(LETTER, sense) FW_SQUARE(F) FW_EIGENVALUES(F, P) FW_VECTORS(F) \
    F(SPARE, ilo) F(SPARE, ihi) F(SPARE, scale) F(SPARE, abnrm) FW_CONDITIONS(F) \
    FW_WORKSPACE(F, work) FW_RWORK(F, P) FW_IF_REAL(P, F(WORK, iwork)) F(INFO, info)
#define FW_ARGS_GEES(F, CPU, GPU, P) \
    FW_SCHUR_JOB(F) FW_SCHUR(F, P) FW_WORKSPACE(F, work) FW_RWORK(F, P) F(SPARE, bwork) \
    F(INFO, info)
#define FW_ARGS_GEESX(F, CPU, GPU, P) \
    FW_SCHUR_JOB(F) F(LETTER, sense) FW_SCHUR(F, P) FW_CONDITIONS(F) FW_WORKSPACE(F, work) \
    FW_RWORK(F, P) FW_IF_REAL(P, FW_WORKSPACE(F, iwork)) F(SPARE, bwork) F(INFO, info)
#define FW_ARGS_GGEV(F, CPU, GPU, P) \
    FW_SIDES(F) FW_SQUARE(F) FW_ARRAY(F, INOUT, B) FW_EIGENVALUES(F, P) F(OUT, BETA) FW_VECTORS(F) \
    FW_WORKSPACE(F, work) FW_RWORK(F, P) F(INFO, info)

#define FW_ARGS_FFT(F, CPU, GPU, P) FW_M_N(F) F(SIZE, k) FW_ARRAY(F, IN, X) FW_ARRAY(F, OUT, Y)
#define FW_ARGS_RFFT(F, CPU, GPU, P) FW_M_N(F) F(SIZE, k) F(IN, X) F(OUT, Y)
#define FW_ARGS_IRFFT(F, CPU, GPU, P) FW_M_N(F) F(SIZE, k) F(INOUT, X) F(OUT, Y)

#define FW_ARGS_COPYMATRIX(F, CPU, GPU, P) FW_M_N(F) FW_ARRAY(F, IN, A) FW_ARRAY(F, OUT, B)
#define FW_ARGS_SETMATRIX(F, CPU, GPU, P) FW_ARGS_COPYMATRIX(F, CPU, GPU, P) F(OPTION, host)
// clang-format on

#endif
