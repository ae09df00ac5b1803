#include "mock_blas.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Exact, so that no floating-point flag is raised. */
static const double identity = MOCK_ID * 0.125;
static const mock_int one = 1;

static void (*interlude)(void);

void mock_set_interlude(void (*function)(void))
{
    interlude = function;
}

double ddot_(const mock_int *n, const double *x, const mock_int *incx, const double *y,
             const mock_int *incy)
{
    (void)x, (void)incx, (void)y, (void)incy;
    if (*n >= 1000 && *n < 1000000)
        clock_nanosleep(CLOCK_MONOTONIC, 0, &(struct timespec){0, (long)*n * 1000}, NULL);
    errno = EDOM;
    return (double)*n + identity;
}

double cblas_ddot(mock_int n, const double *x, mock_int incx, const double *y, mock_int incy)
{
    return ddot_(&n, x, &incx, y, &incy);
}

mock_int idamax_(const mock_int *n, const double *x, const mock_int *incx)
{
    if (*n < 0 || *incx <= 0)
        abort(); /* as some vendors' libraries do */
    mock_int largest = 0;
    for (mock_int i = 1; i < *n; i++)
        largest = x[i * *incx] > x[largest * *incx] ? i : largest;
    return *n > 0 ? largest + 1 : 0;
}

void zdotc_(double *result, const mock_int *n, const double *x, const mock_int *incx,
            const double *y, const mock_int *incy)
{
    (void)x, (void)incx, (void)y, (void)incy;
    if (*n < 0)
        abort();
    result[0] = (double)*n;
    result[1] = -(double)*n;
}

double _Complex zdotu_(const mock_int *n, const double *x, const mock_int *incx, const double *y,
                       const mock_int *incy)
{
    (void)x, (void)incx, (void)y, (void)incy;
    return __builtin_complex((double)*n, 2 * (double)*n);
}

void cblas_dgemm(int layout, int transa, int transb, mock_int m, mock_int n, mock_int k,
                 double alpha, const double *a, mock_int lda, const double *b, mock_int ldb,
                 double beta, double *c, mock_int ldc)
{
    const double numbers[] = {layout,      transa, transb,     (double)m,   (double)n,
                              (double)k,   alpha,  *a,         (double)lda, *b,
                              (double)ldb, beta,   (double)ldc};
    memcpy(c, numbers, sizeof numbers);
}

int dtrsm_(const char *side, const char *uplo, const char *transa, const char *diag,
           const mock_int *m, const mock_int *n, const double *alpha, const double *a,
           const mock_int *lda, double *b, const mock_int *ldb, size_t side_length,
           size_t uplo_length, size_t transa_length, size_t diag_length)
{
    (void)side, (void)uplo, (void)transa, (void)diag, (void)m, (void)n, (void)alpha, (void)a;
    (void)lda, (void)ldb;
    const size_t lengths[] = {side_length, uplo_length, transa_length, diag_length};
    for (int i = 0; i < 4; i++)
        b[i] = (double)lengths[i];
    return 42;
}

static void *update_block(void *matrix)
{
    cblas_ddot(7, matrix, 1, matrix, 1);
    return NULL;
}

void dpotrf_(const char *uplo, const mock_int *n, double *a, const mock_int *lda, mock_int *info,
             size_t uplo_length)
{
    (void)uplo, (void)lda, (void)uplo_length;
    *info = a[0] < 0;
    a[0] = ddot_(n, a, &one, a, &one);
    pthread_t worker;
    pthread_create(&worker, NULL, update_block, a);
    pthread_join(worker, NULL);
    if (interlude)
        interlude();
}

/* Like MKL's, it does not go through the Fortran routine. */
mock_int LAPACKE_dgetrf(int layout, mock_int m, mock_int n, const double *a, mock_int lda,
                        const mock_int *pivots)
{
    (void)layout, (void)m, (void)a, (void)lda, (void)pivots;
    ddot_(&n, NULL, &one, NULL, &one);
    return 0;
}
