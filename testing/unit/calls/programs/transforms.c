/* Each kind of FFTW plan, executed a known number of times. */
#include <fftw3.h>
#include <pthread.h>
#include <stdio.h>

static fftw_complex in[4096], out[4096];
static fftwf_complex singles[4096];

static void use(fftw_plan plan)
{
    fftw_execute(plan);
    fftw_destroy_plan(plan);
}

static void *execute_often(void *plan)
{
    fftw_complex *points = fftw_alloc_complex(64);
    for (int i = 0; i < 64; i++)
        points[i][0] = points[i][1] = 0;
    for (int i = 0; i < 100; i++)
        fftw_execute_dft(plan, points, points);
    fftw_free(points);
    return NULL;
}

int main(void)
{
    const unsigned flags = FFTW_ESTIMATE;
    double *reals = (double *)in;
    in[0][0] = 3;
    use(fftw_plan_dft_3d(4, 8, 16, in, out, FFTW_FORWARD, flags));
    printf("%g\n", out[5][0]);
    use(fftw_plan_dft_r2c_2d(6, 10, reals, out, flags));
    use(fftw_plan_dft_c2r_1d(128, out, reals, flags));
    use(fftw_plan_r2r_1d(20, reals, (double *)out, FFTW_REDFT10, flags));
    use(fftw_plan_dft(4, (int[]){2, 3, 4, 5}, in, out, FFTW_FORWARD, flags));
    use(fftw_plan_many_dft(1, (int[]){32}, 7, in, NULL, 7, 1, out, NULL, 7, 1, FFTW_FORWARD,
                           flags));
    use(fftw_plan_guru64_dft(2, (fftw_iodim64[]){{3, 9, 9}, {9, 1, 1}}, 1,
                             (fftw_iodim64[]){{5, 27, 27}}, in, out, FFTW_FORWARD, flags));
    use(fftw_plan_guru_dft(1, (fftw_iodim[]){{11, 1, 1}}, 1, (fftw_iodim[]){{2, 11, 11}}, in, out,
                           FFTW_FORWARD, FFTW_MEASURE));
    fftwf_execute(fftwf_plan_dft_1d(256, singles, singles, FFTW_BACKWARD, flags));

    fftw_plan shared = fftw_plan_dft_1d(64, in, in, FFTW_FORWARD, flags);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, execute_often, shared);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
