/* A routine on the GPU is a plan of one to three calls of cuBLAS, cuSOLVER, cuFFT or the runtime.
 */
#ifndef FW_BACKENDS_CUDA_CALLS_H
#define FW_BACKENDS_CUDA_CALLS_H

#include "backends/cuda/device.h"

typedef struct fw_cuda_call fw_cuda_call;

struct fw_cuda_call {
    /* Queues the call on one copy, and returns the library's status. */
    int (*queue)(const fw_cuda_call *call, int64_t copy);
    bool (*accept)(fw_cuda_backend *gpu, int status, const char *doing);
    char symbol[48];
    void *function;
    const fw_job *job;
    fw_cuda_backend *gpu;
    fw_job_arguments arguments;
    fw_buffer work;
    fw_buffer rwork;
    fw_buffer host_work;
    int *info; /* on the device, one for each member of the batch */
};

enum { FW_MOST_CUDA_CALLS = 3, FW_MOST_CUDA_ALLOCATIONS = 12 };

typedef struct fw_cuda_plan fw_cuda_plan;
typedef bool fw_cuda_planner(fw_cuda_plan *plan);

struct fw_cuda_plan {
    fw_job *job;
    fw_cuda_backend *gpu;
    fw_cuda_call calls[FW_MOST_CUDA_CALLS];
    int call_count;
    const fw_cuda_call *last_call; /* the last call made, and its status */
    int status;
    void *allocations[FW_MOST_CUDA_ALLOCATIONS];
    int allocation_count;
    void *host_matrix;        /* of a copy to or from the host */
    fw_cuda_planner *collect; /* optional: puts results that are kept elsewhere into copy 0 */
    fw_cuda_planner *release; /* optional: frees what is not memory */
    void *result;             /* of a call that works out of place */
    int found;                /* eigenvalues */
    int transform;            /* cuFFT's plan */
};

/* Appends a call with the job's arguments, to be changed at will. A NULL format is no function of
 * the libraries; otherwise it makes the symbol from the precision's letter, as "cublas%cgemm" does.
 */
fw_cuda_call *fw_cuda_plan_add(fw_cuda_plan *plan, const char *symbol_format,
                               int (*queue)(const fw_cuda_call *call, int64_t copy));

/* Device memory that lasts as long as the plan; zeroed. */
void *fw_cuda_plan_allocate(fw_cuda_plan *plan, size_t bytes);

/* The call's _bufferSize function, or NULL; and the allocation of the elements that it asked for.
 */
void *fw_cuda_workspace_query(const fw_cuda_call *call);
bool fw_cuda_reserve_workspace(fw_cuda_plan *plan, fw_cuda_call *call, cusolverStatus_t status,
                               int length);

/* Whether a library has the call with the catalogue's arguments. These two append such a call. */
bool fw_cuda_is_regular(const fw_call *call);
bool fw_cuda_plan_regular(fw_cuda_plan *plan, const fw_job_arguments *arguments);
fw_cuda_planner fw_cuda_plan_job;

/* How the rest is called. Every member is optional. */
typedef struct {
    fw_cuda_planner *plan;
    fw_cuda_planner *plan_batch;
    const char *(*lacks)(const fw_call *call); /* why this form of it cannot be run, or NULL */
    bool renamed;                              /* a library has the same job under another name */
} fw_cuda_irregular;

extern const fw_cuda_irregular fw_cuda_irregulars[FW_ROUTINE_COUNT];

fw_cuda_planner fw_cuda_plan_upload, fw_cuda_plan_download, fw_cuda_plan_copy;
void fw_cuda_free_host_matrix(fw_cuda_plan *plan);

static inline void *fw_cuda_array(const fw_cuda_call *call, fw_slot slot, int64_t copy)
{
    return call->arguments.array[slot] + copy * call->arguments.copy_step[slot];
}

static inline int fw_cuda_stride(const fw_cuda_call *call, fw_slot slot)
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
