/* What a region around each kernel costs, and how right its GPU time is.
 *
 *     bench_regions_gpu [KERNELS]    without regions, and then with them
 *     bench_regions_gpu 0            only without, to run under nsys
 *
 * The last loop launches KERNELS empty kernels, a million by default, to show the memory. */
#include "support/gpu.h"
#include "memory.h"

#include <flopwatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { KERNELS = 2000, ROUNDS = 21, LENGTHS = 4 };

/* With no name, there is no region. */
static double seconds_a_kernel(const char *name, void *stream, double seconds, long kernels)
{
    const double start = fw_sync_wtime();
    for (long i = 0; i < kernels; i++) {
        if (name)
            fw_gpu_begin(name, stream);
        test_gpu_spin(stream, seconds);
        if (name) {
            fw_add_flops(1e6);
            fw_end(name);
        }
    }
    return (fw_sync_wtime() - start) / (double)kernels;
}

static double least_microseconds_a_kernel(const char *name, void *stream, int microseconds)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        best = fmin(best, seconds_a_kernel(name, stream, microseconds * 1e-6, KERNELS));
    return best * 1e6;
}

int main(int argc, char **argv)
{
    static const int lengths[LENGTHS] = {0, 2, 10, 50};
    const long many = argc > 1 ? strtol(argv[1], NULL, 10) : 1000000;
    setenv("FLOPWATCH_OUTPUT", "none", false);
    test_gpu_use(0);
    void *stream = test_gpu_stream();

    double alone[LENGTHS];
    for (int i = 0; i < LENGTHS; i++) {
        alone[i] = least_microseconds_a_kernel(NULL, stream, lengths[i]);
        printf("a kernel of %2d us takes %5.2f us to launch and run\n", lengths[i], alone[i]);
    }
    const double untraced_mib = (double)peak_kib() / 1024;
    printf("peak memory: %.1f MiB\n", untraced_mib);
    if (many <= 0)
        return 0;

    for (int i = 0; i < LENGTHS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d us", lengths[i]);
        const double added = least_microseconds_a_kernel(name, stream, lengths[i]) - alone[i];
        printf("a region around %2d us adds %5.2f us, and reads %5.2f us\n", lengths[i], added,
               fw_region_gpu_seconds(name) / (KERNELS * ROUNDS) * 1e6);
    }
    printf("memory added: %.1f MiB\n", (double)peak_kib() / 1024 - untraced_mib);
    seconds_a_kernel("many", stream, 0, many);
    const double start = fw_wtime();
    fw_report("/dev/null");
    printf("after %ld more kernels: %.1f MiB added, and a report takes %.1f ms\n", many,
           (double)peak_kib() / 1024 - untraced_mib, (fw_wtime() - start) * 1e3);
    return fw_gpu_error() != 0;
}
