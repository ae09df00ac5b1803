/* The CUDA back end. It loads cuBLAS and cuSOLVER only when it is opened, since linking them would
 * slow the start of every run on the CPU. */
#ifndef FW_BACKENDS_CUDA_DEVICE_H
#define FW_BACKENDS_CUDA_DEVICE_H

#include "engine/job.h"

#include <cublas_v2.h>
#include <cusolverDn.h>

typedef struct {
    void *data;
    size_t bytes;
} fw_buffer;

typedef struct {
    fw_backend base;
    cudaStream_t stream;
    void *blas_library;
    void *solver_library;
    cublasHandle_t blas;
    cusolverDnHandle_t solver; /* made by the first case that needs it */
    cusolverDnParams_t solver_options;
    char blas_version[40];
    char solver_version[40];
    void *blas_workspace;
    fw_buffer vectors; /* on the device, for the primitives */
    void *pinned;      /* on the host, for timing transfers */
} fw_cuda_backend;

/* A function of cuBLAS, cuSOLVER or cuFFT, with its own type. */
#define FW_CUDA_FUNCTION(gpu, name) FW_CUDA_FUNCTION_NAMED(gpu, name)
#define FW_CUDA_FUNCTION_NAMED(gpu, name) ((__typeof__(name) *)fw_cuda_function(gpu, #name))

/* NULL if no library has it. */
void *fw_cuda_function(const fw_cuda_backend *gpu, const char *name);

/* Returns `text`, or NULL without cuFFT. */
const char *fw_cuda_fft_version(const fw_cuda_backend *gpu, char *text, size_t size);

/* Loads the libraries, makes the cuBLAS handle, and describes them. */
bool fw_cuda_open_libraries(fw_cuda_backend *gpu);
bool fw_cuda_open_solver(fw_cuda_backend *gpu);

void fw_cuda_close_libraries(fw_cuda_backend *gpu);

/* Each is true for success, and otherwise tells the back end what went wrong in `doing`. */
bool fw_cuda_accept(fw_cuda_backend *gpu, cudaError_t status, const char *doing);
bool fw_cuda_accept_blas(fw_cuda_backend *gpu, int status, const char *doing);
bool fw_cuda_accept_solver(fw_cuda_backend *gpu, int status, const char *doing);

/* The methods of fw_backend_methods that are in other files. */
bool fw_cuda_supports(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE]);
void fw_cuda_name_library(const fw_backend *backend, const fw_call *call, fw_case *record);
bool fw_cuda_bind(fw_job *job);
bool fw_cuda_collect(fw_job *job);
void fw_cuda_unbind(fw_job *job);
bool fw_cuda_time_transfers(fw_job *job, double *seconds);

#endif
