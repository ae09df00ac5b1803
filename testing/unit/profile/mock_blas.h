/* A few routines that only say how they were called. It is built more than once, with a MOCK_ID. */
#ifndef MOCK_BLAS_H
#define MOCK_BLAS_H

#include <stddef.h>
#include <stdint.h>

#ifndef MOCK_INTEGER
#define MOCK_INTEGER int
#endif
typedef MOCK_INTEGER mock_int;

#pragma GCC visibility push(default)

/* Returns n + MOCK_ID / 8. From n = 1,000 it takes n microseconds. It sets errno to EDOM. */
double ddot_(const mock_int *n, const double *x, const mock_int *incx, const double *y,
             const mock_int *incy);
double cblas_ddot(mock_int n, const double *x, mock_int incx, const double *y, mock_int incy);
mock_int idamax_(const mock_int *n, const double *x, const mock_int *incx);

/* With the result first, as from f2c and Intel's compiler: n - n i. */
void zdotc_(double *result, const mock_int *n, const double *x, const mock_int *incx,
            const double *y, const mock_int *incy);

/* With the result in registers, as from gfortran: n + 2 n i. */
double _Complex zdotu_(const mock_int *n, const double *x, const mock_int *incx, const double *y,
                       const mock_int *incy);

/* Leaves its numbers in c, in their order. The last few come on the stack on every processor. */
void cblas_dgemm(int layout, int transa, int transb, mock_int m, mock_int n, mock_int k,
                 double alpha, const double *a, mock_int lda, const double *b, mock_int ldb,
                 double beta, double *c, mock_int ldc);

/* Leaves its hidden lengths in b, and returns 42. */
int dtrsm_(const char *side, const char *uplo, const char *transa, const char *diag,
           const mock_int *m, const mock_int *n, const double *alpha, const double *a,
           const mock_int *lda, double *b, const mock_int *ldb, size_t side_length,
           size_t uplo_length, size_t transa_length, size_t diag_length);

/* Calls ddot_, itself and on a thread of its own, and then any interlude. info is 1 if a[0] < 0.
 */
void dpotrf_(const char *uplo, const mock_int *n, double *a, const mock_int *lda, mock_int *info,
             size_t uplo_length);
void mock_set_interlude(void (*function)(void));

mock_int LAPACKE_dgetrf(int layout, mock_int m, mock_int n, const double *a, mock_int lda,
                        const mock_int *pivots);

#pragma GCC visibility pop

#endif
