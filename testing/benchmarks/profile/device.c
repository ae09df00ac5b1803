/* What the profiler adds to each cuBLAS call of a loop, beside two bare events that are never read,
 * and beside a tool that waits for every call. Run it as: flopwatch profile -q bench_profile_device
 * Tracing slows the bare calls too: its cost is what FLOPWATCH_GPU=events takes off their column.
 */
#include "rounds.h"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <stdio.h>

enum { CALLS = 500, ROUNDS = 11, ELEMENTS = 1 << 23 };

static cublasHandle_t handle;
static cudaStream_t stream;
static cudaEvent_t events[2 * CALLS];
static double *a, *b, *c;

/* The case in hand. */
static void (*call)(void *function);
static int size;

static void call_gemm(void *function)
{
    __typeof__(cublasDgemm_v2) *gemm = function;
    gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &(double){1}, a, size, b, size,
         &(double){0}, c, size);
}

static void call_axpy(void *function)
{
    __typeof__(cublasDaxpy_v2) *axpy = function;
    axpy(handle, size, &(double){1}, a, 1, b, 1);
}

static void queue_calls(void *function)
{
    for (int i = 0; i < CALLS; i++)
        call(function);
    cudaStreamSynchronize(stream);
}

static void mark_calls(void *function)
{
    for (int i = 0; i < CALLS; i++) {
        cudaEventRecord(events[2 * i], stream);
        call(function);
        cudaEventRecord(events[2 * i + 1], stream);
    }
    cudaStreamSynchronize(stream);
}

static void await_calls(void *function)
{
    for (int i = 0; i < CALLS; i++) {
        cudaStreamSynchronize(stream);
        call(function);
    }
    cudaStreamSynchronize(stream);
}

static void compare(const char *symbol, void *profiled, void (*caller)(void *), const int *sizes)
{
    void *direct = bench_unprofiled(symbol, profiled);
    const bench_side sides[] = {{queue_calls, direct},
                                {queue_calls, profiled},
                                {mark_calls, direct},
                                {await_calls, direct}};
    for (call = caller; (size = *sizes); sizes++) {
        double seconds[4];
        bench_rounds(sides, 4, ROUNDS, seconds);
        printf("%-15s %8d %8.2f", symbol, size, seconds[0] / CALLS * 1e6);
        for (int side = 1; side < 4; side++)
            printf(" %10.2f", (seconds[side] - seconds[0]) / CALLS * 1e6);
        putchar('\n');
    }
}

int main(void)
{
    const size_t bytes = sizeof(double) * 3 * ELEMENTS;
    if (cudaMalloc((void **)&a, bytes) || cudaMemset(a, 0, bytes) || cudaStreamCreate(&stream) ||
        cublasCreate(&handle) || cublasSetStream(handle, stream)) {
        fputs("no usable GPU\n", stderr);
        return 77;
    }
    b = a + ELEMENTS;
    c = b + ELEMENTS;
    for (int i = 0; i < 2 * CALLS; i++)
        cudaEventCreate(&events[i]);
    printf("%-15s %8s %8s %10s %10s %10s\n", "us; added by", "n", "call", "profiler", "two events",
           "waiting");
    compare("cublasDgemm_v2", cublasDgemm_v2, call_gemm, (const int[]){64, 512, 576, 1024, 0});
    compare("cublasDaxpy_v2", cublasDaxpy_v2, call_axpy, (const int[]){1500000, 2000000, 0});
    return cudaGetLastError() != cudaSuccess;
}
