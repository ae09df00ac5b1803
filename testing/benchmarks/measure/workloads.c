#include "workloads.h"

#include "kernels.h"

#include <cublas_v2.h>
#include <cusolverDn.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_COPIES = 64, POOL_DOUBLES = 1 << 29, WORKSPACE_BYTES = 1 << 28, LARGEST_ORDER = 8192 };

/* The one workload at a time, and the libraries that run it. */
static struct {
    cudaStream_t stream;
    cublasHandle_t cublas;
    cusolverDnHandle_t cusolver;
    double *pool, *workspace;
    int *pivots, *info;
    workload work;
} gpu;

void must_succeed(int status, const char *call)
{
    if (status == 0)
        return;
    fprintf(stderr, "bench_measure: %s returned %d\n", call, status);
    exit(1);
}

void start_gpu(void)
{
    struct cudaDeviceProp card;
    void *cublas_workspace;
    MUST(cudaGetDeviceProperties(&card, 0));
    printf("%s\n", card.name);
    MUST(cudaStreamCreate(&gpu.stream));
    MUST(cudaMalloc((void **)&gpu.pool, POOL_DOUBLES * sizeof(double)));
    MUST(cudaMalloc((void **)&gpu.workspace, WORKSPACE_BYTES));
    MUST(cudaMalloc((void **)&gpu.pivots, LARGEST_ORDER * sizeof(int)));
    MUST(cudaMalloc((void **)&gpu.info, sizeof(int)));
    MUST(cudaMalloc(&cublas_workspace, WORKSPACE_BYTES));
    MUST(cublasCreate(&gpu.cublas));
    MUST(cublasSetStream(gpu.cublas, gpu.stream));
    MUST(cublasSetWorkspace(gpu.cublas, cublas_workspace, WORKSPACE_BYTES));
    MUST(cusolverDnCreate(&gpu.cusolver));
    MUST(cusolverDnSetStream(gpu.cusolver, gpu.stream));
}

static int64_t array_doubles(workload work)
{
    if (work.kind == HORNER)
        return HORNER_VALUES;
    const bool matrices = work.kind == TRANSPOSE || work.kind == DGEMM || work.kind == DGETRF;
    return matrices ? (int64_t)work.size * work.size : work.size;
}

/* Every copy has three arrays. */
static double *array(int64_t copy, int which)
{
    return gpu.pool + (3 * copy + which) * array_doubles(gpu.work);
}

static int run_workload(void *data, int64_t copy)
{
    (void)data;
    const double alpha = 1, beta = 0;
    const int n = gpu.work.size;
    double *a = array(copy, 0), *b = array(copy, 1), *c = array(copy, 2);
    switch (gpu.work.kind) {
    case SPIN:
        return launch_spin(gpu.stream, n);
    case READ:
        return launch_read(gpu.stream, a, n);
    case WRITE:
        return launch_write(gpu.stream, a, n);
    case TRIAD:
        return launch_triad(gpu.stream, a, b, c, n);
    case TRANSPOSE:
        return launch_transpose(gpu.stream, a, b, n);
    case HORNER:
        return launch_horner(gpu.stream, a, n);
    case DGEMM:
        return cublasDgemm(gpu.cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, a, n, b, n, &beta,
                           c, n);
    default:
        return cusolverDnDgetrf(gpu.cusolver, n, n, a, n, gpu.workspace, gpu.pivots, gpu.info);
    }
}

static int restore_dgetrf(void *data, int64_t copy)
{
    (void)data;
    return cudaMemcpyAsync(array(copy, 0), array(copy, 1), sizeof(double) * array_doubles(gpu.work),
                           cudaMemcpyDeviceToDevice, gpu.stream);
}

fw_benchmark prepare_workload(workload work)
{
    gpu.work = work;
    const int64_t copy_doubles = 3 * array_doubles(work);
    const int64_t fit = copy_doubles ? POOL_DOUBLES / copy_doubles : MOST_COPIES;
    const int64_t copies = fit < MOST_COPIES ? fit : MOST_COPIES;
    if (work.kind != SPIN)
        MUST(launch_randomise(gpu.stream, gpu.pool, copies * copy_doubles));
    MUST(cudaDeviceSynchronize());
    return (fw_benchmark){.run = run_workload,
                          .restore = work.kind == DGETRF ? restore_dgetrf : NULL,
                          .copies = copies,
                          .stream = gpu.stream,
                          .capturable = true};
}

double workload_bytes(workload work)
{
    static const int arrays[DGETRF + 1] = {[READ] = 1, [WRITE] = 1, [TRIAD] = 3, [TRANSPOSE] = 2};
    return (double)(arrays[work.kind] * array_doubles(work)) * sizeof(double);
}

void print_workload(workload work)
{
    static const char *const names[] = {"spin",      "read",   "write", "triad",
                                        "transpose", "horner", "dgemm", "dgetrf"};
    printf("%-9s %-8d", names[work.kind], work.size);
}
