#include "backends/cuda/device.h"

#include "base/dynamic.h"

#include <cufft.h>
#include <stdio.h>
#include <stdlib.h>

/* What NVIDIA advises for Hopper. cuBLAS would otherwise allocate it inside a graph. */
enum { BLAS_WORKSPACE_BYTES = 32 << 20 };

/* The environment's ways to change the arithmetic behind a routine's name. */
static const char *const math_variables[] = {
    "NVIDIA_TF32_OVERRIDE", "CUBLAS_EMULATE_SINGLE_PRECISION", "CUBLAS_EMULATE_DOUBLE_PRECISION",
    "CUBLAS_EMULATION_STRATEGY", "CUBLAS_FIXEDPOINT_EMULATION_MANTISSA_BIT_COUNT"};

/* From wherever the loader finds it, or else from the toolkit that this was built with. */
static void *open_library(const char *stem, int major)
{
    char path[sizeof FW_CUDA_LIBRARY_FOLDER + 64];
    snprintf(path, sizeof path, "%s/lib%s.so.%d", FW_CUDA_LIBRARY_FOLDER, stem, major);
    void *library = fw_dynamic_open(strrchr(path, '/') + 1);
    return library ? library : fw_dynamic_open(path);
}

void *fw_cuda_function(const fw_cuda_backend *gpu, const char *name)
{
    void *library =
        strncmp(name, "cublas", strlen("cublas")) == 0 ? gpu->blas_library : gpu->solver_library;
    if (strncmp(name, "cufft", strlen("cufft")) == 0)
        library = open_library("cufft", CUFFT_VER_MAJOR);
    return library ? fw_dynamic_symbol(library, name) : NULL;
}

bool fw_cuda_accept(fw_cuda_backend *gpu, cudaError_t status, const char *doing)
{
    if (status == cudaSuccess)
        return true;
    cudaGetLastError(); /* so that the next case does not meet it again */
    return fw_backend_fail(&gpu->base, "%s: %s", doing, cudaGetErrorString(status));
}

bool fw_cuda_accept_blas(fw_cuda_backend *gpu, int status, const char *doing)
{
    const bool lacking = status == CUBLAS_STATUS_NOT_SUPPORTED ||
                         status == CUBLAS_STATUS_ARCH_MISMATCH ||
                         status == CUBLAS_STATUS_ALLOC_FAILED;
    return status == CUBLAS_STATUS_SUCCESS ||
           (lacking ? fw_backend_decline : fw_backend_fail)(
               &gpu->base, "%s: %s", doing, FW_CUDA_FUNCTION(gpu, cublasGetStatusString)(status));
}

bool fw_cuda_accept_solver(fw_cuda_backend *gpu, int status, const char *doing)
{
    if (status == CUSOLVER_STATUS_NOT_SUPPORTED || status == CUSOLVER_STATUS_ARCH_MISMATCH)
        return fw_backend_decline(&gpu->base, "%s: cuSOLVER does not support this case", doing);
    if (status == CUSOLVER_STATUS_ALLOC_FAILED)
        return fw_backend_decline(&gpu->base, "%s: cuSOLVER ran out of memory", doing);
    return status == CUSOLVER_STATUS_SUCCESS ||
           fw_backend_fail(&gpu->base, "%s: cuSOLVER status %d", doing, status);
}

static void write_version(char *text, size_t size, int (*query)(libraryPropertyType, int *))
{
    int major = 0, minor = 0, patch = 0;
    query(MAJOR_VERSION, &major);
    query(MINOR_VERSION, &minor);
    query(PATCH_LEVEL, &patch);
    snprintf(text, size, "%d.%d.%d", major, minor, patch);
}

const char *fw_cuda_fft_version(const fw_cuda_backend *gpu, char *text, size_t size)
{
    void *query = fw_cuda_function(gpu, "cufftGetProperty");
    if (query)
        write_version(text, size, query);
    return query ? text : NULL;
}

static void describe_versions(fw_cuda_backend *gpu)
{
    fw_backend_info *info = &gpu->base.info;
    write_version(gpu->blas_version, sizeof gpu->blas_version,
                  fw_cuda_function(gpu, "cublasGetProperty"));
    write_version(gpu->solver_version, sizeof gpu->solver_version,
                  fw_cuda_function(gpu, "cusolverGetProperty"));
    snprintf(info->library, sizeof info->library, "cuBLAS");
    snprintf(info->version, sizeof info->version, "%s, cuSOLVER %s", gpu->blas_version,
             gpu->solver_version);
}

static void describe_math_mode(fw_backend_info *info)
{
    char *mode = info->math_mode;
    for (size_t i = 0; i < sizeof math_variables / sizeof math_variables[0]; i++) {
        const char *value = getenv(math_variables[i]);
        const size_t length = strlen(mode);
        if (value)
            snprintf(mode + length, sizeof info->math_mode - length, "%s%s=%.12s",
                     length ? " " : "", math_variables[i], value);
    }
    if (!*mode)
        snprintf(mode, sizeof info->math_mode, "default");
}

bool fw_cuda_open_libraries(fw_cuda_backend *gpu)
{
    fw_backend *backend = &gpu->base;
    gpu->blas_library = open_library("cublas", CUBLAS_VER_MAJOR);
    gpu->solver_library = open_library("cusolver", CUSOLVER_VER_MAJOR);
    if (!gpu->blas_library || !gpu->solver_library)
        return fw_backend_fail(backend, "cannot load libcublas.so.%d and libcusolver.so.%d",
                               CUBLAS_VER_MAJOR, CUSOLVER_VER_MAJOR);
    describe_versions(gpu);
    describe_math_mode(&backend->info);
    gpu->blas_workspace = backend->methods->allocate(backend, BLAS_WORKSPACE_BYTES);
    /* Setting the stream resets the workspace, so it comes first. */
    const char *doing = "starting cuBLAS";
    return gpu->blas_workspace &&
           fw_cuda_accept_blas(gpu, FW_CUDA_FUNCTION(gpu, cublasCreate)(&gpu->blas), doing) &&
           fw_cuda_accept_blas(gpu, FW_CUDA_FUNCTION(gpu, cublasSetStream)(gpu->blas, gpu->stream),
                               doing) &&
           fw_cuda_accept_blas(gpu,
                               FW_CUDA_FUNCTION(gpu, cublasSetWorkspace)(
                                   gpu->blas, gpu->blas_workspace, BLAS_WORKSPACE_BYTES),
                               doing);
}

bool fw_cuda_open_solver(fw_cuda_backend *gpu)
{
    const char *doing = "starting cuSOLVER";
    return gpu->solver_options ||
           (fw_cuda_accept_solver(gpu, FW_CUDA_FUNCTION(gpu, cusolverDnCreate)(&gpu->solver),
                                  doing) &&
            fw_cuda_accept_solver(
                gpu, FW_CUDA_FUNCTION(gpu, cusolverDnSetStream)(gpu->solver, gpu->stream), doing) &&
            fw_cuda_accept_solver(
                gpu, FW_CUDA_FUNCTION(gpu, cusolverDnCreateParams)(&gpu->solver_options), doing));
}

void fw_cuda_close_libraries(fw_cuda_backend *gpu)
{
    if (gpu->solver_options)
        FW_CUDA_FUNCTION(gpu, cusolverDnDestroyParams)(gpu->solver_options);
    if (gpu->solver)
        FW_CUDA_FUNCTION(gpu, cusolverDnDestroy)(gpu->solver);
    if (gpu->blas)
        FW_CUDA_FUNCTION(gpu, cublasDestroy)(gpu->blas);
    cudaFree(gpu->blas_workspace);
}
