/* The libraries' entry points, one for each routine and precision. A list applies
 *
 *     E(ID, PRECISION, prefix, Prefix, name, arguments)
 *
 * where FW_##ID is the routine, FW_PRECISION_##PRECISION its precision, and `arguments` a list of
 * arguments.h. The symbols are prefix##name##_, cblas_##prefix##name, cublas##Prefix##name##_v2
 * and cusolverDn##Prefix##name. */
#ifndef FW_CATALOGUE_ENTRIES_H
#define FW_CATALOGUE_ENTRIES_H

#include "catalogue/arguments.h"

// clang-format off
#define FW_REAL_ENTRIES(E, id, name, list) E(id, S, s, S, name, list) E(id, D, d, D, name, list)
#define FW_COMPLEX_ENTRIES(E, id, name, list) E(id, C, c, C, name, list) E(id, Z, z, Z, name, list)
#define FW_ALL_ENTRIES(E, id, name, list) \
    FW_REAL_ENTRIES(E, id, name, list) FW_COMPLEX_ENTRIES(E, id, name, list)

/* BLAS functions that return a float (S, C) or a double (D, Z). */
#define FW_BLAS_REAL_FUNCTIONS(E) \
    FW_REAL_ENTRIES(E, DOT, dot, FW_ARGS_DOT) \
    FW_REAL_ENTRIES(E, NRM2, nrm2, FW_ARGS_NRM2) \
    E(NRM2, C, sc, Sc, nrm2, FW_ARGS_NRM2) E(NRM2, Z, dz, Dz, nrm2, FW_ARGS_NRM2)

/* BLAS functions that return a complex number. CBLAS has them as cblas_zdotc_sub and so on. */
#define FW_BLAS_COMPLEX_FUNCTIONS(E) \
    FW_COMPLEX_ENTRIES(E, DOT, dotc, FW_ARGS_DOT) \
    FW_COMPLEX_ENTRIES(E, DOTU, dotu, FW_ARGS_DOT)

/* The rest of the BLAS. csymv and zsymv are part of LAPACK, and not of CBLAS. */
#define FW_BLAS_SUBROUTINES(E) \
    FW_ALL_ENTRIES(E, AXPY, axpy, FW_ARGS_AXPY) \
    FW_ALL_ENTRIES(E, SCAL, scal, FW_ARGS_SCAL) \
    FW_ALL_ENTRIES(E, COPY, copy, FW_ARGS_COPY) \
    FW_ALL_ENTRIES(E, GEMV, gemv, FW_ARGS_GEMV) \
    FW_REAL_ENTRIES(E, GER, ger, FW_ARGS_GER) \
    FW_COMPLEX_ENTRIES(E, GER, gerc, FW_ARGS_GER) \
    FW_COMPLEX_ENTRIES(E, GERU, geru, FW_ARGS_GER) \
    FW_ALL_ENTRIES(E, SYMV, symv, FW_ARGS_SYMV) \
    FW_COMPLEX_ENTRIES(E, HEMV, hemv, FW_ARGS_SYMV) \
    FW_ALL_ENTRIES(E, TRMV, trmv, FW_ARGS_TRMV) \
    FW_ALL_ENTRIES(E, TRSV, trsv, FW_ARGS_TRMV) \
    FW_ALL_ENTRIES(E, GEMM, gemm, FW_ARGS_GEMM) \
    FW_ALL_ENTRIES(E, SYMM, symm, FW_ARGS_SYMM) \
    FW_COMPLEX_ENTRIES(E, HEMM, hemm, FW_ARGS_SYMM) \
    FW_ALL_ENTRIES(E, SYRK, syrk, FW_ARGS_SYRK) \
    FW_COMPLEX_ENTRIES(E, HERK, herk, FW_ARGS_HERK) \
    FW_ALL_ENTRIES(E, SYR2K, syr2k, FW_ARGS_SYR2K) \
    FW_COMPLEX_ENTRIES(E, HER2K, her2k, FW_ARGS_HER2K) \
    FW_ALL_ENTRIES(E, TRMM, trmm, FW_ARGS_TRMM) \
    FW_ALL_ENTRIES(E, TRSM, trsm, FW_ARGS_TRSM)

/* LAPACK routines that cuSOLVER has under the same name. */
#define FW_LAPACK_WITH_CUSOLVER(E) \
    FW_ALL_ENTRIES(E, GETRF, getrf, FW_ARGS_GETRF) \
    FW_ALL_ENTRIES(E, GETRS, getrs, FW_ARGS_GETRS) \
    FW_ALL_ENTRIES(E, POTRF, potrf, FW_ARGS_POTRF) \
    FW_ALL_ENTRIES(E, POTRS, potrs, FW_ARGS_POTRS) \
    FW_ALL_ENTRIES(E, POTRI, potri, FW_ARGS_POTRF) \
    FW_ALL_ENTRIES(E, SYTRF, sytrf, FW_ARGS_SYTRF) \
    FW_ALL_ENTRIES(E, GEQRF, geqrf, FW_ARGS_GEQRF) \
    FW_REAL_ENTRIES(E, ORGQR, orgqr, FW_ARGS_ORGQR) \
    FW_COMPLEX_ENTRIES(E, ORGQR, ungqr, FW_ARGS_ORGQR) \
    FW_REAL_ENTRIES(E, ORMQR, ormqr, FW_ARGS_ORMQR) \
    FW_COMPLEX_ENTRIES(E, ORMQR, unmqr, FW_ARGS_ORMQR) \
    FW_REAL_ENTRIES(E, SYTRD, sytrd, FW_ARGS_SYTRD) \
    FW_COMPLEX_ENTRIES(E, SYTRD, hetrd, FW_ARGS_SYTRD) \
    FW_ALL_ENTRIES(E, GEBRD, gebrd, FW_ARGS_GEBRD) \
    FW_REAL_ENTRIES(E, SYEVD, syevd, FW_ARGS_SYEVD) \
    FW_COMPLEX_ENTRIES(E, SYEVD, heevd, FW_ARGS_HEEVD) \
    FW_REAL_ENTRIES(E, GESVD, gesvd, FW_ARGS_REAL_GESVD) \
    FW_COMPLEX_ENTRIES(E, GESVD, gesvd, FW_ARGS_COMPLEX_GESVD)

/* Those that it has only as a generic entry (trtri, geev), or not at all. */
#define FW_LAPACK_WITHOUT_CUSOLVER(E) \
    FW_ALL_ENTRIES(E, GESV, gesv, FW_ARGS_GESV) \
    FW_ALL_ENTRIES(E, POSV, posv, FW_ARGS_POSV) \
    FW_ALL_ENTRIES(E, TRTRI, trtri, FW_ARGS_TRTRI) \
    FW_ALL_ENTRIES(E, GELS, gels, FW_ARGS_GELS) \
    FW_REAL_ENTRIES(E, GEEV, geev, FW_ARGS_REAL_GEEV) \
    FW_COMPLEX_ENTRIES(E, GEEV, geev, FW_ARGS_COMPLEX_GEEV)

#define FW_BLAS_ENTRIES(E) \
    FW_BLAS_REAL_FUNCTIONS(E) FW_BLAS_COMPLEX_FUNCTIONS(E) FW_BLAS_SUBROUTINES(E)
#define FW_LAPACK_ENTRIES(E) FW_LAPACK_WITH_CUSOLVER(E) FW_LAPACK_WITHOUT_CUSOLVER(E)
// clang-format on

#endif
