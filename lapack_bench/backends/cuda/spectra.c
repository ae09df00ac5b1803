/* Eigenvalue and singular value drivers that cuSOLVER has under another name, or as a generic
 * entry. */
#include "backends/cuda/irregular.h"
#include "catalogue/rules.h"

static bool is_pencil(const fw_job *job)
{
    return job->operands[FW_SLOT_B].read;
}

/* syev and sygv, by divide and conquer. */
bool fw_cuda_plan_syev(fw_cuda_plan *plan)
{
    fw_job_arguments arguments = plan->job->arguments;
    arguments.call.routine = is_pencil(plan->job) ? FW_SYGVD : FW_SYEVD;
    return fw_cuda_plan_regular(plan, &arguments);
}

/* The bounds of a range of values go by value, so these have a prototype for each real type. */
#define SELECT(function, suffix, ...)                                                              \
    (is_pencil(call->job)                                                                          \
         ? SELECT_IN(function, sygvdx##suffix, (cusolverEigType_t)syevx->itype, SELECTED_MATRIX,   \
                     ARRAY(B), STRIDE(B), SELECTED_RANGE, __VA_ARGS__)                             \
         : SELECT_IN(function, syevdx##suffix, SELECTED_MATRIX, SELECTED_RANGE, __VA_ARGS__))
#define SELECT_IN(function, name, ...)                                                             \
    (fw_precisions[syevx->precision].real == FW_PRECISION_S                                        \
         ? ((__typeof__(cusolverDnS##name) *)(function))(call->gpu->solver, __VA_ARGS__)           \
         : ((__typeof__(cusolverDnD##name) *)(function))(call->gpu->solver, __VA_ARGS__))
#define SELECTED_MATRIX                                                                            \
    fw_cuda_jobz(syevx->jobz),                                                                     \
        syevx->k < syevx->n ? CUSOLVER_EIG_RANGE_I : CUSOLVER_EIG_RANGE_ALL,                       \
        fw_cuda_uplo(syevx->uplo), (int)syevx->n, ARRAY(A), STRIDE(A)
#define SELECTED_RANGE                                                                             \
    0, 0, 1, (int)syevx->k, &((fw_cuda_plan *)call->job->binding)->found, ARRAY(W)

static int queue_selection(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *syevx = &call->arguments.call;
    const int length = (int)(call->work.bytes / fw_precisions[syevx->precision].bytes);
    return SELECT(call->function, , call->work.data, length, call->info);
}

/* cuSOLVER leaves the vectors in A. */
static bool collect_selection(fw_cuda_plan *plan)
{
    const fw_job *job = plan->job;
    const fw_view vectors = job->after[FW_SLOT_V];
    return fw_backend_accept_found(job->backend, &job->arguments.call, plan->found) &&
           (vectors.columns == 0 || fw_cuda_copy_view(plan, vectors, job->after[FW_SLOT_A]));
}

bool fw_cuda_plan_selection(fw_cuda_plan *plan)
{
    static const char *const symbols[2][2] = {{"cusolverDn%csyevdx", "cusolverDn%cheevdx"},
                                              {"cusolverDn%csygvdx", "cusolverDn%chegvdx"}};
    const int64_t copy = 0;
    const fw_call *syevx = &plan->job->arguments.call;
    fw_cuda_call *call = fw_cuda_plan_add(
        plan, symbols[is_pencil(plan->job)][fw_is_complex(syevx->precision)], queue_selection);
    void *query = call ? fw_cuda_workspace_query(call) : NULL;
    if (!query)
        return false;
    plan->collect = collect_selection;
    int length = 0;
    const cusolverStatus_t status = SELECT(query, _bufferSize, &length);
    return fw_cuda_reserve_workspace(plan, call, status, length);
}

bool fw_cuda_plan_gesdd(fw_cuda_plan *plan)
{
    fw_job_arguments arguments = plan->job->arguments;
    arguments.call = fw_with_svd_jobs(arguments.call);
    arguments.call.routine = FW_GESVD;
    return fw_cuda_plan_regular(plan, &arguments);
}

/* Declared here, since the headers before CUDA 12.6 lack geev. */
#define GEEV_PARAMETERS                                                                            \
    cusolverDnHandle_t, cusolverDnParams_t, cusolverEigMode_t, cusolverEigMode_t, int64_t,         \
        cudaDataType, void *, int64_t, cudaDataType, void *, cudaDataType, void *, int64_t,        \
        cudaDataType, void *, int64_t, cudaDataType
typedef cusolverStatus_t geev_query(GEEV_PARAMETERS, size_t *, size_t *);
typedef cusolverStatus_t geev_function(GEEV_PARAMETERS, void *, size_t, void *, size_t, int *);

#define GEEV_ARGUMENTS                                                                             \
    call->gpu->solver, call->gpu->solver_options, fw_cuda_jobz(geev->jobvl),                       \
        fw_cuda_jobz(geev->jobvr), geev->n, type, ARRAY(A), STRIDE(A), type, ARRAY(W), type,       \
        ARRAY(U), STRIDE(U), type, ARRAY(V), STRIDE(V), type

static int queue_geev(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *geev = &call->arguments.call;
    const cudaDataType type = fw_cuda_data_types[geev->precision];
    return ((geev_function *)call->function)(GEEV_ARGUMENTS, GENERIC_WORKSPACES, call->info);
}

static bool collect_geev(fw_cuda_plan *plan)
{
    fw_backend *backend = &plan->gpu->base;
    const char *values = plan->calls[0].arguments.array[FW_SLOT_W];
    const fw_view *real = &plan->job->after[FW_SLOT_W], *imaginary = &plan->job->after[FW_SLOT_WI];
    return backend->methods->duplicate(backend, real->data, values, real->batch_step) &&
           backend->methods->duplicate(backend, imaginary->data, values + real->batch_step,
                                       imaginary->batch_step);
}

/* Real geev wants the imaginary parts right behind the real ones, so W is the plan's own. */
bool fw_cuda_plan_geev(fw_cuda_plan *plan)
{
    const int64_t copy = 0;
    const fw_call *geev = &plan->job->arguments.call;
    const cudaDataType type = fw_cuda_data_types[geev->precision];
    fw_cuda_call *call = fw_cuda_plan_add(plan, "cusolverDnXgeev", queue_geev);
    if (!call)
        return false;
    call->arguments.array[FW_SLOT_W] =
        fw_cuda_plan_allocate(plan, 2 * geev->n * fw_precisions[geev->precision].bytes);
    call->arguments.copy_step[FW_SLOT_W] = 0;
    plan->collect = collect_geev;
    geev_query *query = (geev_query *)fw_cuda_function(plan->gpu, "cusolverDnXgeev_bufferSize");
    return call->arguments.array[FW_SLOT_W] &&
           fw_cuda_reserve_generic(
               plan, call, query(GEEV_ARGUMENTS, &call->work.bytes, &call->host_work.bytes));
}
