/* Each routine's argument list, in the order that Fortran, CBLAS, cuBLAS and cuSOLVER share. The
 * catalogue, the benchmark's calls and the profiler's wrappers are all made from these.
 *
 * A list applies X(kind, name) to an argument of every interface, CPU(...) to one that only the
 * Fortran and CBLAS interfaces have, and GPU(...) to one that only cuBLAS or cuSOLVER has. The
 * handle, CBLAS's layout and Fortran's hidden string lengths, one for each OPTION, are not listed.
 *
 *   kind          name                           what it is
 *   OPTION        a member of fw_call            a letter, or the interface's enum
 *   SIZE          m, n or k                      a dimension; right-hand sides are k
 *   SCALAR        alpha or beta                  of the routine's precision
 *   REAL_SCALAR   alpha or beta                  real in every precision
 *   IN OUT INOUT  an fw_slot, without FW_SLOT_   an array
 *   STRIDE        A, B, C, X or Y                its leading dimension or increment
 *   OUT_STRIDE    a slot                         the same, where a case string has no key for it
 *   WORK          work, rwork or iwork           a workspace
 *   WORK_SIZE     work, rwork or iwork           its length; -1 makes a Fortran call a query
 *   ALIAS         a slot                         an array given again, as the result's place
 *   ALIAS_STRIDE  a slot                         and its stride
 *   INFO          info                           LAPACK's status
 *
 * dot and nrm2 return their result on the CPU. */
#ifndef FW_CATALOGUE_ARGUMENTS_H
#define FW_CATALOGUE_ARGUMENTS_H

/* For glue in which every argument brings its own leading comma: FW_NO_COMMA(, a, b) is a, b. */
#define FW_NO_COMMA(...) FW_AFTER_FIRST(__VA_ARGS__)
#define FW_AFTER_FIRST(first, ...) __VA_ARGS__
#define FW_OMIT(kind, name)

/* Each gives its other arguments for one kind, and nothing for the rest. */
#define FW_IF_OPTION(kind, ...) FW_IF_MARKED(FW_OPTION_MARK_##kind)(__VA_ARGS__)
#define FW_IF_WORK_SIZE(kind, ...) FW_IF_MARKED(FW_WORK_SIZE_MARK_##kind)(__VA_ARGS__)
#define FW_OPTION_MARK_OPTION , FW_KEEP_ALL
#define FW_WORK_SIZE_MARK_WORK_SIZE , FW_KEEP_ALL
#define FW_IF_MARKED(...) FW_SECOND_OF(__VA_ARGS__, FW_DROP_ALL, )
#define FW_SECOND_OF(first, second, ...) second
#define FW_KEEP_ALL(...) __VA_ARGS__
#define FW_DROP_ALL(...)

// clang-format off
#define FW_ARRAY(X, access, slot) X(access, slot) X(STRIDE, slot)
#define FW_WORKSPACE(X, name) X(WORK, name) X(WORK_SIZE, name)
#define FW_M_N(X) X(SIZE, m) X(SIZE, n)
#define FW_N_K(X) X(SIZE, n) X(SIZE, k)

/* The macro that is applied is F here, since X names a vector. */
#define FW_ARGS_AXPY(F, CPU, GPU) \
    F(SIZE, n) F(SCALAR, alpha) FW_ARRAY(F, IN, X) FW_ARRAY(F, INOUT, Y)
#define FW_ARGS_DOT(F, CPU, GPU) \
    F(SIZE, n) FW_ARRAY(F, IN, X) FW_ARRAY(F, IN, Y) GPU(OUT, RESULT)
#define FW_ARGS_NRM2(F, CPU, GPU) \
    F(SIZE, n) FW_ARRAY(F, IN, X) GPU(OUT, RESULT)
#define FW_ARGS_SCAL(F, CPU, GPU) \
    F(SIZE, n) F(SCALAR, alpha) FW_ARRAY(F, INOUT, X)
#define FW_ARGS_COPY(F, CPU, GPU) \
    F(SIZE, n) FW_ARRAY(F, IN, X) FW_ARRAY(F, OUT, Y)

#define FW_ARGS_GEMV(F, CPU, GPU) \
    F(OPTION, trans) FW_M_N(F) F(SCALAR, alpha) FW_ARRAY(F, IN, A) FW_ARRAY(F, IN, X) \
    F(SCALAR, beta) FW_ARRAY(F, INOUT, Y)
#define FW_ARGS_GER(F, CPU, GPU) \
    FW_M_N(F) F(SCALAR, alpha) FW_ARRAY(F, IN, X) FW_ARRAY(F, IN, Y) FW_ARRAY(F, INOUT, A)
#define FW_ARGS_SYMV(F, CPU, GPU) \
    F(OPTION, uplo) F(SIZE, n) F(SCALAR, alpha) FW_ARRAY(F, IN, A) FW_ARRAY(F, IN, X) \
    F(SCALAR, beta) FW_ARRAY(F, INOUT, Y)
#define FW_ARGS_TRMV(F, CPU, GPU) \
    F(OPTION, uplo) F(OPTION, trans) F(OPTION, diag) F(SIZE, n) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, INOUT, X)

#define FW_ARGS_GEMM(F, CPU, GPU) \
    F(OPTION, transa) F(OPTION, transb) FW_M_N(F) F(SIZE, k) F(SCALAR, alpha) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, IN, B) F(SCALAR, beta) FW_ARRAY(F, INOUT, C)
#define FW_ARGS_SYMM(F, CPU, GPU) \
    F(OPTION, side) F(OPTION, uplo) FW_M_N(F) F(SCALAR, alpha) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, IN, B) F(SCALAR, beta) FW_ARRAY(F, INOUT, C)
#define FW_RANK_K(F, scalar) \
    F(OPTION, uplo) F(OPTION, trans) FW_N_K(F) F(scalar, alpha) FW_ARRAY(F, IN, A) \
    F(scalar, beta) FW_ARRAY(F, INOUT, C)
#define FW_ARGS_SYRK(F, CPU, GPU) FW_RANK_K(F, SCALAR)
#define FW_ARGS_HERK(F, CPU, GPU) FW_RANK_K(F, REAL_SCALAR)
#define FW_RANK_2K(F, beta_kind) \
    F(OPTION, uplo) F(OPTION, trans) FW_N_K(F) F(SCALAR, alpha) FW_ARRAY(F, IN, A) \
    FW_ARRAY(F, IN, B) F(beta_kind, beta) FW_ARRAY(F, INOUT, C)
#define FW_ARGS_SYR2K(F, CPU, GPU) FW_RANK_2K(F, SCALAR)
#define FW_ARGS_HER2K(F, CPU, GPU) FW_RANK_2K(F, REAL_SCALAR)
#define FW_ARGS_TRSM(F, CPU, GPU) \
    F(OPTION, side) F(OPTION, uplo) F(OPTION, transa) F(OPTION, diag) FW_M_N(F) F(SCALAR, alpha) \
    FW_ARRAY(F, IN, A) FW_ARRAY(F, INOUT, B)
#define FW_ARGS_TRMM(F, CPU, GPU) \
    FW_ARGS_TRSM(F, CPU, GPU) GPU(ALIAS, B) GPU(ALIAS_STRIDE, B)

#define FW_ARGS_GETRF(F, CPU, GPU) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) GPU(WORK, work) F(OUT, PIVOTS) F(INFO, info)
#define FW_ARGS_GETRS(F, CPU, GPU) \
    F(OPTION, trans) FW_N_K(F) FW_ARRAY(F, IN, A) F(IN, PIVOTS) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_GESV(F, CPU, GPU) \
    FW_N_K(F) FW_ARRAY(F, INOUT, A) F(OUT, PIVOTS) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_POTRF(F, CPU, GPU) \
    F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) FW_WORKSPACE(GPU, work) F(INFO, info)
#define FW_ARGS_POTRS(F, CPU, GPU) \
    F(OPTION, uplo) FW_N_K(F) FW_ARRAY(F, IN, A) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_POSV(F, CPU, GPU) \
    F(OPTION, uplo) FW_N_K(F) FW_ARRAY(F, INOUT, A) FW_ARRAY(F, INOUT, B) F(INFO, info)
#define FW_ARGS_TRTRI(F, CPU, GPU) \
    F(OPTION, uplo) F(OPTION, diag) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(INFO, info)
#define FW_ARGS_SYTRF(F, CPU, GPU) \
    F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, PIVOTS) FW_WORKSPACE(F, work) \
    F(INFO, info)

#define FW_ARGS_GEQRF(F, CPU, GPU) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, TAU) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_ORGQR(F, CPU, GPU) \
    FW_M_N(F) F(SIZE, k) FW_ARRAY(F, INOUT, A) F(IN, TAU) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_ORMQR(F, CPU, GPU) \
    F(OPTION, side) F(OPTION, trans) FW_M_N(F) F(SIZE, k) FW_ARRAY(F, IN, A) F(IN, TAU) \
    FW_ARRAY(F, INOUT, C) FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GELS(F, CPU, GPU) \
    F(OPTION, trans) FW_M_N(F) F(SIZE, k) FW_ARRAY(F, INOUT, A) FW_ARRAY(F, INOUT, B) \
    FW_WORKSPACE(F, work) F(INFO, info)

#define FW_ARGS_SYTRD(F, CPU, GPU) \
    F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, D) F(OUT, E) F(OUT, TAU) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_ARGS_GEBRD(F, CPU, GPU) \
    FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, D) F(OUT, E) F(OUT, TAU) F(OUT, TAUP) \
    FW_WORKSPACE(F, work) F(INFO, info)
#define FW_EVD(F) \
    F(OPTION, jobz) F(OPTION, uplo) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, W) FW_WORKSPACE(F, work)
#define FW_ARGS_SYEVD(F, CPU, GPU) \
    FW_EVD(F) FW_WORKSPACE(CPU, iwork) F(INFO, info)
#define FW_ARGS_HEEVD(F, CPU, GPU) \
    FW_EVD(F) FW_WORKSPACE(CPU, rwork) FW_WORKSPACE(CPU, iwork) F(INFO, info)
#define FW_VECTORS(F) F(OUT, U) F(OUT_STRIDE, U) F(OUT, V) F(OUT_STRIDE, V) FW_WORKSPACE(F, work)
#define FW_SVD(F) \
    F(OPTION, jobu) F(OPTION, jobvt) FW_M_N(F) FW_ARRAY(F, INOUT, A) F(OUT, W) FW_VECTORS(F)
#define FW_ARGS_REAL_GESVD(F, CPU, GPU) FW_SVD(F) GPU(WORK, rwork) F(INFO, info)
#define FW_ARGS_COMPLEX_GESVD(F, CPU, GPU) FW_SVD(F) F(WORK, rwork) F(INFO, info)
#define FW_EV(F) F(OPTION, jobvl) F(OPTION, jobvr) F(SIZE, n) FW_ARRAY(F, INOUT, A) F(OUT, W)
#define FW_ARGS_REAL_GEEV(F, CPU, GPU) FW_EV(F) F(OUT, WI) FW_VECTORS(F) F(INFO, info)
#define FW_ARGS_COMPLEX_GEEV(F, CPU, GPU) FW_EV(F) FW_VECTORS(F) F(WORK, rwork) F(INFO, info)

/* The copies are cudaMemcpy2DAsync from A to B, and have no entry point of their own. */
#define FW_ARGS_COPYMATRIX(F, CPU, GPU) FW_M_N(F) FW_ARRAY(F, IN, A) FW_ARRAY(F, OUT, B)
#define FW_ARGS_SETMATRIX(F, CPU, GPU) FW_ARGS_COPYMATRIX(F, CPU, GPU) F(OPTION, host)
// clang-format on

#endif
