/* A routine on the GPU is a plan of one to three calls of cuBLAS, cuSOLVER or the runtime. */
#ifndef FW_BACKENDS_CUDA_CALLS_H
#define FW_BACKENDS_CUDA_CALLS_H

#include "backends/cuda/device.h"

typedef struct fw_gpu_call fw_gpu_call;

struct fw_gpu_call {
    /* Queues the call on one copy, and returns the library's status. */
    int (*queue)(const fw_gpu_call *call, int64_t copy);
    bool (*accept)(fw_gpu *gpu, int status, const char *doing);
    char symbol[48];
    void *function;
    const fw_job *job;
    fw_gpu *gpu;
    fw_arguments arguments;
    fw_buffer work;
    fw_buffer rwork;
    fw_buffer host_work;
    int *info; /* on the device, one for each member of the batch */
};

enum { FW_MOST_GPU_CALLS = 3, FW_MOST_GPU_ALLOCATIONS = 12 };

typedef struct {
    fw_job *job;
    fw_gpu *gpu;
    fw_gpu_call calls[FW_MOST_GPU_CALLS];
    int call_count;
    const fw_gpu_call *last_call; /* the last call made, and its status */
    int status;
    void *allocations[FW_MOST_GPU_ALLOCATIONS];
    int allocation_count;
    void *host_matrix; /* of a copy to or from the host */
} fw_gpu_plan;

/* Appends a call with the job's arguments, to be changed at will. A NULL format is no function of
 * the libraries; otherwise it makes the symbol from the precision's letter, as "cublas%cgemm" does.
 */
fw_gpu_call *fw_plan_add(fw_gpu_plan *plan, const char *symbol_format,
                         int (*queue)(const fw_gpu_call *call, int64_t copy));

/* Device memory that lasts as long as the plan; zeroed. */
void *fw_plan_allocate(fw_gpu_plan *plan, size_t bytes);

/* Each appends the calls of one kind of routine. */
bool fw_plan_regular(fw_gpu_plan *plan, const fw_arguments *arguments);
bool fw_plan_gemm_ex(fw_gpu_plan *plan);
bool fw_plan_batched(fw_gpu_plan *plan);
bool fw_plan_trtri(fw_gpu_plan *plan);
bool fw_plan_geev(fw_gpu_plan *plan);
bool fw_plan_transfer(fw_gpu_plan *plan);

/* These put results that the plan keeps elsewhere into copy 0. */
bool fw_collect_geev(fw_gpu_plan *plan);
bool fw_collect_transfer(fw_gpu_plan *plan);
void fw_free_host_matrix(fw_gpu_plan *plan);

static inline void *fw_gpu_array(const fw_gpu_call *call, fw_slot slot, int64_t copy)
{
    return call->arguments.array[slot] + copy * call->arguments.copy_step[slot];
}

static inline int fw_gpu_stride(const fw_gpu_call *call, fw_slot slot)
{
    return (int)call->arguments.stride[slot];
}

/* The libraries' values for LAPACK's letters, named as the options are. */
static inline cublasOperation_t fw_cuda_trans(char letter)
{
    return letter == 'N' ? CUBLAS_OP_N : letter == 'T' ? CUBLAS_OP_T : CUBLAS_OP_C;
}

static inline cublasSideMode_t fw_cuda_side(char letter)
{
    return letter == 'L' ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
}

static inline cublasFillMode_t fw_cuda_uplo(char letter)
{
    return letter == 'L' ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

static inline cublasDiagType_t fw_cuda_diag(char letter)
{
    return letter == 'N' ? CUBLAS_DIAG_NON_UNIT : CUBLAS_DIAG_UNIT;
}

static inline cusolverEigMode_t fw_cuda_jobz(char letter)
{
    return letter == 'V' ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

#define fw_cuda_transa fw_cuda_trans
#define fw_cuda_transb fw_cuda_trans
#define fw_cuda_jobu (signed char)
#define fw_cuda_jobvt (signed char)

#endif
