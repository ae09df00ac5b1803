/* Known calls to the mock BLAS, from a program that knows nothing of flopwatch. */
#include "mock_blas.h"
#include "scenario.h"

#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const int one = 1;
static jmp_buf recovery;

static double dot(int n)
{
    return ddot_(&n, NULL, &one, NULL, &one);
}

static void factor(int n, double corner)
{
    int info;
    dpotrf_("U", &n, &corner, &n, &info, 1);
    printf("info %d\n", info);
}

static void simple(void)
{
    printf("%g\n", dot(5));
}

static void by_address(void)
{
    __typeof__(ddot_) *volatile function = ddot_;
    printf("%g %g\n", function(&(int){5}, NULL, &one, NULL, &one), dot(5));
    factor(9, 1);
}

static void conventions(void)
{
    double b[4], result[2];
    feclearexcept(FE_ALL_EXCEPT);
    errno = ERANGE;
    const int returned = dtrsm_("right", "Upper", "c", "unit", &(int){3}, &(int){2}, &(double){1},
                                NULL, &(int){2}, b, &(int){4}, 5, 6, 7, 8);
    const int kept = errno;
    const double product = dot(6);
    const int set = errno;
    zdotc_(result, &(int){9}, NULL, &one, NULL, &(int){-2});
    const int flags = fetestexcept(FE_ALL_EXCEPT);
    printf("%d %g %g %g %g, %g, %g %g, errno %d %d, flags %d\n", returned, b[0], b[1], b[2], b[3],
           product, result[0], result[1], kept == ERANGE, set == EDOM, flags);
}

static void registers(void)
{
    double c[13];
    cblas_dgemm(102, 111, 112, 3, 4, 5, 0.5, &(double){1.5}, 6, &(double){2.5}, 7, -0.25, c, 8);
    for (int i = 0; i < 13; i++)
        printf("%g ", c[i]);
    cblas_dgemm(102, 111, 111, 1, 1, 1, 0, c, 1, c, 1, 1, c, 1);
    const double _Complex product = zdotu_(&(int){7}, NULL, &one, NULL, &one);
    printf("| %g %g\n", __real__ product, __imag__ product);
}

static void outcomes(void)
{
    double b[4];
    const int two = 2;
    factor(9, 1);
    factor(9, -1);
    dtrsm_("L", "L", "N", "N", &two, &two, &(double){-0.0}, NULL, &two, b, &two, 1, 1, 1, 1);
    dtrsm_("L", "L", "N", "N", &two, &two, &(double){1}, NULL, &one, b, &two, 1, 1, 1, 1);
    dot(0);
}

static void timed(void)
{
    for (int i = 0; i < 3; i++)
        dot(2000);
    dot(9000);
}

static void *call_often(void *unused)
{
    for (int i = 0; i < 1000; i++)
        dot(1 + i % 2);
    LAPACKE_dgetrf(101, 3, 4, NULL, 4, NULL);
    return unused;
}

static void run_threads(void)
{
    pthread_t workers[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&workers[i], NULL, call_often, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(workers[i], NULL);
}

/* The second lot run while this thread is inside the library. */
static void threads(void)
{
    run_threads();
    mock_set_interlude(run_threads);
    factor(9, 1);
}

static void escape(void)
{
    longjmp(recovery, 1);
}

__attribute__((noinline)) static void call_from_deeper(void)
{
    volatile char padding[4096]; /* which leaves the dead frame under it as it was */
    dot(2);
    padding[0] = 0;
    (void)padding[0];
}

static void escapes(void)
{
    mock_set_interlude(escape);
    if (!setjmp(recovery))
        factor(9, 1);
    dot(1);
    if (!setjmp(recovery))
        factor(9, 1);
    call_from_deeper();
}

static void work_until_killed(void)
{
    for (const clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 5;)
        ;
    raise(SIGKILL);
}

static void killed(void)
{
    dot(5);
    mock_set_interlude(work_until_killed);
    factor(9, 1);
}

static void children(void)
{
    dot(5);
    for (int ending = 0; ending < 4; ending++) {
        if (fork() == 0) {
            dot(5);
            if (ending == 0)
                exit(0);
            if (ending == 1)
                raise(SIGKILL);
            if (ending == 2)
                execl("/proc/self/exe", "host_program", "simple", NULL);
            _exit(0);
        }
        wait(NULL);
    }
    dot(5);
}

static void waits(void)
{
    dot(5);
    puts("ready");
    fflush(stdout);
    pause();
}

static void many_shapes(void)
{
    /* A million that differ only in an illegal lda, and so make one row. */
    double b[4];
    for (int lda = -1; lda >= -1000000; lda--)
        dtrsm_("L", "L", "N", "N", &one, &one, &(double){1}, NULL, &lda, b, &one, 1, 1, 1, 1);
    for (int n = 1; n <= 5; n++)
        dot(n);
}

static void idle(void)
{
}

int main(int argc, char **argv)
{
    const scenario scenarios[] = {SCENARIO(simple),      SCENARIO(by_address),
                                  SCENARIO(conventions), SCENARIO(outcomes),
                                  SCENARIO(timed),       SCENARIO(threads),
                                  SCENARIO(escapes),     SCENARIO(killed),
                                  SCENARIO(children),    SCENARIO(waits),
                                  SCENARIO(idle),        SCENARIO(many_shapes),
                                  SCENARIO(registers),   {0}};
    return run_scenario(scenarios, argv[argc - 1]);
}
