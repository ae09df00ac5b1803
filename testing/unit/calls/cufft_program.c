/* cuFFT's kinds of plans, math modes, and NVTX ranges around work on the GPU. It prints the time of
 * the large transform by its own events. */
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cufftXt.h>
#include <cusolverDn.h>
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>

enum { NO_GPU = 77, POINTS = 1 << 24, REPEATS = 20 };

static void time_large_transform(void *data)
{
    cudaStream_t stream;
    cudaEvent_t start, end;
    cufftHandle plan;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    cufftPlan3d(&plan, 128, 256, 512, CUFFT_Z2Z);
    cufftSetStream(plan, stream);
    cufftExecZ2Z(plan, data, data, CUFFT_FORWARD);
    cudaEventRecord(start, stream);
    nvtxRangePushA("transforms");
    for (int i = 0; i < REPEATS; i++)
        cufftExecZ2Z(plan, data, data, CUFFT_FORWARD);
    nvtxRangePop();
    cudaEventRecord(end, stream);
    const nvtxRangeId_t wait = nvtxRangeStartA("wait");
    cudaEventSynchronize(end);
    nvtxRangeEnd(wait);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, end);
    printf("%g\n", milliseconds * 1e-3 / REPEATS);
    cufftDestroy(plan);
}

static void use_other_plans(char *data)
{
    void *in = data, *out = data + POINTS;
    cufftHandle plan;
    size_t size;
    cufftPlan1d(&plan, 1024, CUFFT_R2C, 6);
    cufftExecR2C(plan, in, out);
    cufftDestroy(plan);
    cufftPlanMany(&plan, 2, (int[]){16, 64}, NULL, 1, 0, NULL, 1, 0, CUFFT_Z2D, 3);
    cufftExecZ2D(plan, in, out);
    cufftDestroy(plan);
    cufftCreate(&plan);
    cufftXtMakePlanMany(plan, 1, (long long[]){512}, NULL, 1, 0, CUDA_C_32F, NULL, 1, 0, CUDA_C_32F,
                        9, &size, CUDA_C_32F);
    cufftXtExec(plan, in, out, CUFFT_INVERSE);
    cufftDestroy(plan);
}

static void use_math_modes(float *data)
{
    enum { N = 64, SIZE = N * N, TENSOR_OP_MATH = 1 };
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSetMathMode(blas, (cublasMath_t)TENSOR_OP_MATH);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &(float){1}, data, N, data, N, &(float){0},
                data + SIZE, N);
    cublasDestroy(blas);
    cusolverDnHandle_t solver;
    cusolverDnCreate(&solver);
#if CUSOLVER_VER_MAJOR >= 12
    cusolverDnSetMathMode(solver, CUSOLVER_FP32_EMULATED_BF16X9_MATH);
    puts("emulated");
#endif
    cusolverDnSgetrf(solver, N, N, data, N, data + POINTS, NULL, (int *)data + SIZE);
    cusolverDnDestroy(solver);
}

int main(void)
{
    void *data;
    if (cudaMalloc(&data, POINTS * sizeof(cufftDoubleComplex)) != cudaSuccess)
        return NO_GPU;
    cudaMemset(data, 0, POINTS * sizeof(cufftDoubleComplex));
    time_large_transform(data);
    use_other_plans(data);
    use_math_modes(data);
    return cudaDeviceSynchronize() != cudaSuccess;
}
