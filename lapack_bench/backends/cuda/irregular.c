/* The calls whose arguments are not LAPACK's: batches, reduced precisions, generic entries, and
 * drivers that are made of several calls. */
#include "backends/cuda/calls.h"

#include <stdlib.h>

static const cudaDataType data_types[FW_PRECISION_COUNT] = {
    [FW_PRECISION_S] = CUDA_R_32F,    [FW_PRECISION_D] = CUDA_R_64F,
    [FW_PRECISION_C] = CUDA_C_32F,    [FW_PRECISION_Z] = CUDA_C_64F,
    [FW_PRECISION_TF32] = CUDA_R_32F, [FW_PRECISION_FP16] = CUDA_R_16F,
    [FW_PRECISION_BF16] = CUDA_R_16BF};

#define AS(name) ((__typeof__(name) *)call->function)
#define ARRAY(slot) fw_cuda_array(call, FW_SLOT_##slot, copy)
#define STRIDE(slot) fw_cuda_stride(call, FW_SLOT_##slot)

static cublasComputeType_t compute_type(fw_precision precision)
{
    if (precision == FW_PRECISION_TF32)
        return CUBLAS_COMPUTE_32F_FAST_TF32;
    return fw_precisions[precision].real == FW_PRECISION_D ? CUBLAS_COMPUTE_64F
                                                           : CUBLAS_COMPUTE_32F;
}

static int queue_gemm_ex(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *gemm = &call->arguments.call;
    const cudaDataType type = data_types[gemm->precision];
    return AS(cublasGemmEx)(call->gpu->blas, fw_cuda_trans(gemm->transa),
                            fw_cuda_trans(gemm->transb), (int)gemm->m, (int)gemm->n, (int)gemm->k,
                            &call->arguments.alpha, ARRAY(A), type, STRIDE(A), ARRAY(B), type,
                            STRIDE(B), &call->arguments.beta, ARRAY(C), type, STRIDE(C),
                            compute_type(gemm->precision), CUBLAS_GEMM_DEFAULT);
}

static int queue_gemm_batched(const fw_cuda_call *call, int64_t copy)
{
#define MEMBERS(slot)                                                                              \
    ARRAY(slot), data_types[gemm->precision], STRIDE(slot),                                        \
        call->job->after[FW_SLOT_##slot].batch_step / fw_precisions[gemm->precision].bytes
    const fw_call *gemm = &call->arguments.call;
    return AS(cublasGemmStridedBatchedEx)(
        call->gpu->blas, fw_cuda_trans(gemm->transa), fw_cuda_trans(gemm->transb), (int)gemm->m,
        (int)gemm->n, (int)gemm->k, &call->arguments.alpha, MEMBERS(A), MEMBERS(B),
        &call->arguments.beta, MEMBERS(C), (int)gemm->batch, compute_type(gemm->precision),
        CUBLAS_GEMM_DEFAULT);
}

static bool plan_gemm_ex(fw_cuda_plan *plan)
{
    return plan->job->arguments.call.batch > 1
               ? fw_cuda_plan_add(plan, "cublasGemmStridedBatchedEx", queue_gemm_batched)
               : fw_cuda_plan_add(plan, "cublasGemmEx", queue_gemm_ex);
}

static int queue_trsm_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *trsm = &call->arguments.call;
    return AS(cublasDtrsmBatched)(
        call->gpu->blas, fw_cuda_side(trsm->side), fw_cuda_uplo(trsm->uplo),
        fw_cuda_trans(trsm->transa), fw_cuda_diag(trsm->diag), (int)trsm->m, (int)trsm->n,
        call->arguments.alpha.d, ARRAY(A), STRIDE(A), ARRAY(B), STRIDE(B), (int)trsm->batch);
}

static int queue_getrf_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *getrf = &call->arguments.call;
    return AS(cublasDgetrfBatched)(call->gpu->blas, (int)getrf->n, ARRAY(A), STRIDE(A),
                                   ARRAY(PIVOTS), call->info, (int)getrf->batch);
}

static int queue_potrf_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *potrf = &call->arguments.call;
    return AS(cusolverDnDpotrfBatched)(call->gpu->solver, fw_cuda_uplo(potrf->uplo), (int)potrf->n,
                                       ARRAY(A), STRIDE(A), call->info, (int)potrf->batch);
}

/* Replaces an array by a table of the addresses of its members, in every copy. */
static bool use_address_table(fw_cuda_plan *plan, fw_cuda_call *call, fw_slot slot)
{
    if (!call)
        return false;
    const fw_job *job = plan->job;
    const fw_view *members = &job->after[slot];
    const int64_t count = job->copies * members->batch;
    char **addresses = malloc(count * sizeof *addresses);
    if (!addresses)
        return fw_backend_decline(job->backend, "out of memory");
    for (int64_t i = 0; i < count; i++)
        addresses[i] = members->data + i / members->batch * job->copy_bytes +
                       i % members->batch * members->batch_step;
    void *table = fw_cuda_plan_allocate(plan, count * sizeof *addresses);
    const bool ok = table && job->backend->methods->copy(job->backend, table, addresses,
                                                         count * sizeof *addresses);
    free(addresses);
    call->arguments.array[slot] = table;
    call->arguments.copy_step[slot] = members->batch * (int64_t)sizeof *addresses;
    return ok;
}

static bool plan_trsm_batch(fw_cuda_plan *plan)
{
    fw_cuda_call *call = fw_cuda_plan_add(plan, "cublas%ctrsmBatched", queue_trsm_batched);
    return use_address_table(plan, call, FW_SLOT_A) && use_address_table(plan, call, FW_SLOT_B);
}

static bool plan_getrf_batch(fw_cuda_plan *plan)
{
    return use_address_table(
        plan, fw_cuda_plan_add(plan, "cublas%cgetrfBatched", queue_getrf_batched), FW_SLOT_A);
}

static bool plan_potrf_batch(fw_cuda_plan *plan)
{
    return use_address_table(
        plan, fw_cuda_plan_add(plan, "cusolverDn%cpotrfBatched", queue_potrf_batched), FW_SLOT_A);
}

/* After a generic entry's query, which gave `status`. */
static bool reserve_generic_workspaces(fw_cuda_plan *plan, fw_cuda_call *call,
                                       cusolverStatus_t status)
{
    if (!fw_cuda_accept_solver(plan->gpu, status, call->symbol))
        return false;
    call->host_work.data = calloc(call->host_work.bytes + 1, 1);
    if (!call->host_work.data)
        return fw_backend_decline(&plan->gpu->base, "out of memory");
    return (call->work.data = fw_cuda_plan_allocate(plan, call->work.bytes));
}

#define GENERIC_WORKSPACES                                                                         \
    call->work.data, call->work.bytes, call->host_work.data, call->host_work.bytes
#define TRTRI_ARGUMENTS                                                                            \
    call->gpu->solver, fw_cuda_uplo(call->arguments.call.uplo),                                    \
        fw_cuda_diag(call->arguments.call.diag), call->arguments.call.n,                           \
        data_types[call->arguments.call.precision], ARRAY(A), STRIDE(A)

static int queue_trtri(const fw_cuda_call *call, int64_t copy)
{
    return AS(cusolverDnXtrtri)(TRTRI_ARGUMENTS, GENERIC_WORKSPACES, call->info);
}

static bool plan_trtri(fw_cuda_plan *plan)
{
    const int64_t copy = 0;
    fw_cuda_call *call = fw_cuda_plan_add(plan, "cusolverDnXtrtri", queue_trtri);
    return call && reserve_generic_workspaces(
                       plan, call,
                       FW_CUDA_FUNCTION(plan->gpu, cusolverDnXtrtri_bufferSize)(
                           TRTRI_ARGUMENTS, &call->work.bytes, &call->host_work.bytes));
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
    const cudaDataType type = data_types[geev->precision];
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
static bool plan_geev(fw_cuda_plan *plan)
{
    const int64_t copy = 0;
    const fw_call *geev = &plan->job->arguments.call;
    const cudaDataType type = data_types[geev->precision];
    fw_cuda_call *call = fw_cuda_plan_add(plan, "cusolverDnXgeev", queue_geev);
    if (!call)
        return false;
    call->arguments.array[FW_SLOT_W] =
        fw_cuda_plan_allocate(plan, 2 * geev->n * fw_precisions[geev->precision].bytes);
    call->arguments.copy_step[FW_SLOT_W] = 0;
    plan->collect = collect_geev;
    geev_query *query = (geev_query *)fw_cuda_function(plan->gpu, "cusolverDnXgeev_bufferSize");
    return call->arguments.array[FW_SLOT_W] &&
           reserve_generic_workspaces(
               plan, call, query(GEEV_ARGUMENTS, &call->work.bytes, &call->host_work.bytes));
}

/* gesv and posv, as LAPACK composes them. cuSOLVER's own gesv is iterative refinement. */
static bool plan_factor_and_solve(fw_cuda_plan *plan)
{
    const bool definite = plan->job->operands[FW_SLOT_A].form == FW_FORM_DEFINITE;
    fw_job_arguments factoring = plan->job->arguments, solving = factoring;
    factoring.call.routine = definite ? FW_POTRF : FW_GETRF;
    factoring.call.m = factoring.call.n;
    solving.call.routine = definite ? FW_POTRS : FW_GETRS;
    return fw_cuda_plan_regular(plan, &factoring) && fw_cuda_plan_regular(plan, &solving);
}

/* A = Q R; B = Q^H B; B = R \ B. */
static bool plan_least_squares(fw_cuda_plan *plan)
{
    const fw_call *gels = &plan->job->arguments.call;
    fw_job_arguments factoring = plan->job->arguments;
    factoring.call.routine = FW_GEQRF;
    factoring.array[FW_SLOT_TAU] =
        fw_cuda_plan_allocate(plan, gels->n * fw_precisions[gels->precision].bytes);
    factoring.copy_step[FW_SLOT_TAU] = 0;

    fw_job_arguments reflecting = factoring;
    reflecting.call.routine = FW_ORMQR;
    reflecting.call.trans = fw_is_complex(gels->precision) ? 'C' : 'T';
    reflecting.call.n = gels->k;
    reflecting.call.k = gels->n;
    reflecting.array[FW_SLOT_C] = reflecting.array[FW_SLOT_B];
    reflecting.stride[FW_SLOT_C] = reflecting.stride[FW_SLOT_B];

    fw_job_arguments solving = factoring;
    solving.call.routine = FW_TRSM;
    solving.call.uplo = 'U';
    solving.call.m = gels->n;
    solving.call.n = gels->k;
    solving.alpha = fw_scalar_of(gels->precision, fw_value_of(1, 0));
    return factoring.array[FW_SLOT_TAU] && fw_cuda_plan_regular(plan, &factoring) &&
           fw_cuda_plan_regular(plan, &reflecting) && fw_cuda_plan_regular(plan, &solving);
}

static const char *getrf_lacks(const fw_call *call)
{
    return call->batch > 1 && call->m != call->n
               ? "cuBLAS has batched getrf only for square matrices"
               : NULL;
}

static const char *gels_lacks(const fw_call *call)
{
    return call->trans != 'N' ? "cuSOLVER has least squares only for trans=N" : NULL;
}

static const char *geev_lacks(const fw_call *call)
{
    return call->jobvl == 'V' ? "cuSOLVER computes no left eigenvectors" : NULL;
}

const fw_cuda_irregular fw_cuda_irregulars[FW_ROUTINE_COUNT] = {
    [FW_GEMM] = {.plan = plan_gemm_ex, .plan_batch = plan_gemm_ex},
    [FW_TRSM] = {.plan_batch = plan_trsm_batch},
    [FW_GETRF] = {.plan_batch = plan_getrf_batch, .lacks = getrf_lacks, .batch_by_cublas = true},
    [FW_GESV] = {.plan = plan_factor_and_solve},
    [FW_POTRF] = {.plan_batch = plan_potrf_batch},
    [FW_POSV] = {.plan = plan_factor_and_solve},
    [FW_TRTRI] = {.plan = plan_trtri},
    [FW_GELS] = {.plan = plan_least_squares, .lacks = gels_lacks},
    [FW_GEEV] = {.plan = plan_geev, .lacks = geev_lacks},
    [FW_SETMATRIX] = {.plan = fw_cuda_plan_upload},
    [FW_GETMATRIX] = {.plan = fw_cuda_plan_download},
    [FW_COPYMATRIX] = {.plan = fw_cuda_plan_copy},
};
