/* OpenMP offload, in the region in which CUDA starts. It prints its own time for the kernels. */
#include <flopwatch.h>
#include <omp.h>
#include <stdio.h>

enum { CHAINS = 1 << 14, LINKS = 1 << 21, CALLS = 4 };

static double ends[CHAINS];

static void follow_chains(int links)
{
#pragma omp target teams distribute parallel for simd map(tofrom : ends)
    for (int i = 0; i < CHAINS; i++) {
        double x = ends[i];
        for (int link = 0; link < links; link++)
            x = 0.5 * x + 1;
        ends[i] = x;
    }
}

int main(void)
{
    fw_begin("start");
    const int devices = omp_get_num_devices();
    follow_chains(1);
    fw_end("start");
    if (devices == 0)
        return 77;
    const double start = omp_get_wtime();
    for (int call = 0; call < CALLS; call++) {
        fw_begin("chains");
        follow_chains(LINKS);
        fw_add_flops(2.0 * CHAINS * LINKS);
        fw_end("chains");
    }
    printf("%.9f\n", omp_get_wtime() - start);
    return ends[0] != 2;
}
