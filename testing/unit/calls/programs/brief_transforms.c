/* Millions of tiny transforms, and then as long in other work. It prints the time of the first. */
#include <fftw3.h>
#include <stdio.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(void)
{
    static fftw_complex points[128];
    const fftw_plan plan = fftw_plan_dft_1d(128, points, points, FFTW_FORWARD, FFTW_ESTIMATE);
    const double start = now();
    for (int i = 0; i < 2000000; i++)
        fftw_execute(plan);
    const double end = now();
    while (now() - end < end - start)
        ;
    printf("%g\n", end - start);
    return 0;
}
