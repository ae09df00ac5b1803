/* What the profiler adds to a call on the CPU. Run it as: flopwatch profile -q --
 * bench_profile_host Each round times the same calls through the profiler and past it, and the
 * floor. */
#include "rounds.h"

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

enum { SHAPES = 1000, ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

double ddot_(const int *n, const double *x, const int *incx, const double *y, const int *incy);
void dgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc, size_t, size_t);
void cblas_dgemm(int layout, int transa, int transb, int m, int n, int k, double alpha,
                 const double *a, int lda, const double *b, int ldb, double beta, double *c,
                 int ldc);

static double a[4 * SHAPES + 16], b[16], c[16];

static void call_dot(void *function)
{
    __typeof__(ddot_) *dot = function;
    for (int i = 0; i < BENCH_CALLS; i++)
        dot(&(int){4}, a, &(int){1}, b, &(int){1});
}

static void multiply(__typeof__(dgemm_) *gemm, int shape)
{
    const int n = 4;
    gemm("N", "N", &n, &n, &(int){1}, &(double){1}, a, &(int){n + shape}, b, &n, &(double){0}, c,
         &n, 1, 1);
}

static void call_gemm(void *function)
{
    for (int i = 0; i < BENCH_CALLS; i++)
        multiply(function, 0);
}

static void call_gemms_in_order(void *function)
{
    for (int i = 0; i < BENCH_CALLS; i++)
        multiply(function, i % SHAPES);
}

static void call_gemms_at_random(void *function)
{
    static uint32_t state = 1;
    for (int i = 0; i < BENCH_CALLS; i++) {
        state = state * 1664525 + 1013904223;
        multiply(function, (int)(state >> 8) % SHAPES);
    }
}

static void call_cblas_gemm(void *function)
{
    __typeof__(cblas_dgemm) *gemm = function;
    for (int i = 0; i < BENCH_CALLS; i++)
        gemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, 4, 4, 1, 1, a, 4, b, 4, 0, c, 4);
}

int main(void)
{
    bench_print_heading();
    bench_compare("ddot_", call_dot, ddot_, "ddot_");
    bench_compare("dgemm_", call_gemm, dgemm_, "dgemm_");
    bench_compare("cblas_dgemm, row-major", call_cblas_gemm, cblas_dgemm, "cblas_dgemm");
    bench_compare("dgemm_, 1,000 shapes in order", call_gemms_in_order, dgemm_, "dgemm_");
    bench_compare("dgemm_, 1,000 shapes at random", call_gemms_at_random, dgemm_, "dgemm_");

    /* Only now, since a program that has the library may have regions. */
    void *library = dlopen(FLOPWATCH_LIBRARY, RTLD_NOW);
    if (!library)
        return 0;
    void (*const begin)(const char *) = dlsym(library, "fw_begin");
    void (*const end)(const char *) = dlsym(library, "fw_end");
    begin("region");
    bench_compare("dgemm_, in a region", call_gemm, dgemm_, "dgemm_");
    end("region");
    return 0;
}
