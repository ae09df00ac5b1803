/* LAPACKE, and routines that are only named, with arguments in all the kinds of places. */
#include <complex.h>
#include <lapacke.h>
#include <stdio.h>

double cblas_dasum(int n, const double *x, int incx);
int idamax_(const int *n, const double *x, const int *incx);

int main(void)
{
    double a[100], w[10], z[100], work[1000];
    double complex b[4];
    int pivots[20], iwork[100], found;
    LAPACKE_zlaset(LAPACK_COL_MAJOR, 'A', 2, 2, 1 + 2 * I, 3 + 4 * I, b, 2);
    printf("%g %g %g %g\n", creal(b[1]), cimag(b[1]), creal(b[0]), cimag(b[0]));
    LAPACKE_dlaset(LAPACK_COL_MAJOR, 'A', 10, 10, 1, 20, a, 10);
    printf("%g %d\n", cblas_dasum(10, a, 1), idamax_(&(int){10}, a + 10, &(int){1}));
    for (int length = -1; length <= 1000; length += 1001)
        LAPACKE_dsyevr_work(LAPACK_COL_MAJOR, 'V', 'V', 'L', 10, a, 10, 25, 35, 0, 0, 0, &found, w,
                            z, 10, pivots, work, length, iwork, 100);
    printf("%d %.6f\n", found, w[0]);
    LAPACKE_dlaset(LAPACK_COL_MAJOR, 'A', 10, 10, 1, 20, a, 10);
    LAPACKE_dgetrf(LAPACK_COL_MAJOR, 6, 4, a, 10, pivots);
    LAPACKE_dgetrf(LAPACK_ROW_MAJOR, 6, 4, a, 4, pivots);
    a[0] = -1;
    printf("%d\n", LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'U', 10, a, 10));
    return 0;
}
