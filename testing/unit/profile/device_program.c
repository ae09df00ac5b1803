/* Known calls to the mock cuBLAS, on the fake driver and clock. */
#include "mock_cublas.h"
#include "scenario.h"
#include "support/fake_cuda.h"
#include "support/gpu.h"

#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TYPE_FLOAT = 0, TYPE_INT8 = 3, TYPE_COMPLEX_DOUBLE = 5, TYPE_BF16 = 14 };
enum { COMPUTE_32F = 68, COMPUTE_PEDANTIC = 69, COMPUTE_TF32 = 77, MATH_TF32 = 3, MATH_BF16X9 = 4 };

/* The host may not read it. */
static void *const on_device = (void *)8;
static mock_handle handle = {.launch = test_gpu_spin};

static int gemm(int n, void *c)
{
    return cublasDgemm_v2(&handle, 0, 1, n, n, n, on_device, on_device, n, on_device, n, on_device,
                          c, n);
}

static void typed_gemm(int n, int type, int compute)
{
    printf("%d\n", cublasGemmStridedBatchedEx(&handle, 1, 0, n, 2, 3, on_device, on_device, type, 3,
                                              0, on_device, type, 3, 0, on_device, on_device, type,
                                              n, 0, 50, compute, -1));
}

static void entries(void)
{
    typed_gemm(11, TYPE_BF16, COMPUTE_32F);
    typed_gemm(12, TYPE_FLOAT, COMPUTE_32F);
    typed_gemm(13, TYPE_FLOAT, COMPUTE_TF32);
    typed_gemm(14, TYPE_INT8, COMPUTE_32F);
    handle.math_mode = MATH_TF32;
    typed_gemm(12, TYPE_FLOAT, COMPUTE_32F);
    typed_gemm(17, TYPE_FLOAT, COMPUTE_PEDANTIC);
    handle.math_mode = MATH_BF16X9;
    typed_gemm(15, TYPE_FLOAT, COMPUTE_32F);
    cublasDaxpy_v2_64(&handle, INT64_C(5000000000), on_device, on_device, 1, on_device, 2);
    cusolverDnXpotrf(&handle, NULL, 1, 300, TYPE_COMPLEX_DOUBLE, on_device, 300,
                     TYPE_COMPLEX_DOUBLE, NULL, 0, NULL, 0, on_device);
    printf("%d\n", gemm(16, NULL));
}

static int waits(void)
{
    return fake_cuda.device_waits + fake_cuda.stream_waits + fake_cuda.event_waits;
}

/* The first call loads its kernel, and the program ends with the stream busy. */
static void queued(void)
{
    const int earlier_waits = waits();
    fake_cuda.launch_ns = 40000000;
    gemm(1000, on_device);
    fake_cuda.launch_ns = 4000;
    for (int i = 0; i < 9; i++)
        gemm(1000, on_device);
    printf("busy %d, waits %d\n", test_gpu_is_busy(handle.stream), waits() - earlier_waits);
}

static void captured(void)
{
    gemm(100, on_device);
    test_gpu_begin_capture(handle.stream);
    gemm(100, on_device);
    gemm(200, on_device);
    printf("valid %d\n", test_gpu_end_capture(handle.stream));
}

static void two_devices(void)
{
    gemm(100, on_device);
    test_gpu_use(1);
    handle.stream = NULL;
    gemm(200, on_device);
    printf("device %d, contexts %d\n", test_gpu_current(), fake_cuda.contexts_made);
}

static void ends_abruptly(void)
{
    gemm(1000, on_device);
    _exit(0);
}

static void faults(void)
{
    test_gpu_fault(handle.stream);
    gemm(1000, on_device);
}

static void resets(void)
{
    gemm(1000, on_device);
    test_gpu_reset(0);
    test_gpu_use(0);
    handle.stream = test_gpu_stream();
    for (int i = 0; i < 2; i++)
        gemm(1000, on_device);
}

static void *call_and_exit(void *unused)
{
    (void)unused;
    test_gpu_use(0);
    gemm(1000, on_device);
    exit(3);
}

static void worker_exits(void)
{
    gemm(1000, on_device);
    pthread_t worker;
    if (pthread_create(&worker, NULL, call_and_exit, NULL) == 0)
        pthread_join(worker, NULL);
}

int main(int argc, char **argv)
{
    /* As gfortran's -ffpe-trap does. */
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    test_gpu_require();
    test_gpu_use(0);
    handle.stream = test_gpu_stream();
    const scenario scenarios[] = {
        SCENARIO(entries),     SCENARIO(queued),        SCENARIO(captured),
        SCENARIO(two_devices), SCENARIO(ends_abruptly), SCENARIO(faults),
        SCENARIO(resets),      SCENARIO(worker_exits),  {0}};
    return run_scenario(scenarios, argv[argc - 1]);
}
