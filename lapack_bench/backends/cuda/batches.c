/* Batched routines, and gemm in the reduced precisions. */
#include "backends/cuda/irregular.h"

#include <stdlib.h>

/* Elements from one member of a batch to the next. */
#define STEP(slot)                                                                                 \
    (call->job->after[FW_SLOT_##slot].batch_step /                                                 \
     fw_precisions[call->arguments.call.precision].bytes)

static int queue_gemv_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *gemv = &call->arguments.call;
    return AS(cublasDgemvStridedBatched)(
        call->gpu->blas, fw_cuda_trans(gemv->trans), (int)gemv->m, (int)gemv->n,
        call->arguments.alpha.d, ARRAY(A), STRIDE(A), STEP(A), ARRAY(X), STRIDE(X), STEP(X),
        call->arguments.beta.d, ARRAY(Y), STRIDE(Y), STEP(Y), (int)gemv->batch);
}

bool fw_cuda_plan_gemv_batch(fw_cuda_plan *plan)
{
    return fw_cuda_plan_add(plan, "cublas%cgemvStridedBatched", queue_gemv_batched);
}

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
    const cudaDataType type = fw_cuda_data_types[gemm->precision];
    return AS(cublasGemmEx)(call->gpu->blas, fw_cuda_trans(gemm->transa),
                            fw_cuda_trans(gemm->transb), (int)gemm->m, (int)gemm->n, (int)gemm->k,
                            &call->arguments.alpha, ARRAY(A), type, STRIDE(A), ARRAY(B), type,
                            STRIDE(B), &call->arguments.beta, ARRAY(C), type, STRIDE(C),
                            compute_type(gemm->precision), CUBLAS_GEMM_DEFAULT);
}

static int queue_gemm_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *gemm = &call->arguments.call;
    const cudaDataType type = fw_cuda_data_types[gemm->precision];
    const bool b_is_a = gemm->routine != FW_GEMM;
    return AS(cublasGemmStridedBatchedEx)(
        call->gpu->blas, fw_cuda_trans(gemm->transa), fw_cuda_trans(gemm->transb), (int)gemm->m,
        (int)gemm->n, (int)gemm->k, &call->arguments.alpha, ARRAY(A), type, STRIDE(A), STEP(A),
        b_is_a ? ARRAY(A) : ARRAY(B), type, b_is_a ? STRIDE(A) : STRIDE(B),
        b_is_a ? STEP(A) : STEP(B), &call->arguments.beta, ARRAY(C), type, STRIDE(C), STEP(C),
        (int)gemm->batch, compute_type(gemm->precision), CUBLAS_GEMM_DEFAULT);
}

bool fw_cuda_plan_gemm_ex(fw_cuda_plan *plan)
{
    return plan->job->arguments.call.batch > 1
               ? fw_cuda_plan_add(plan, "cublasGemmStridedBatchedEx", queue_gemm_batched)
               : fw_cuda_plan_add(plan, "cublasGemmEx", queue_gemm_ex);
}

static fw_scalar real_part(fw_precision precision, const fw_scalar *scalar)
{
    return fw_scalar_of(precision, fw_value_of(fw_scalar_value(precision, scalar).re, 0));
}

/* cuBLAS has no batched syrk. A product fills both triangles, with twice the flops. */
bool fw_cuda_plan_syrk_batch(fw_cuda_plan *plan)
{
    fw_cuda_call *call = fw_cuda_plan_add(plan, "cublasGemmStridedBatchedEx", queue_gemm_batched);
    if (!call)
        return false;
    fw_job_arguments *arguments = &call->arguments;
    fw_call *product = &arguments->call;
    const bool hermitian = fw_routines[product->routine].conjugates;
    product->m = product->n;
    product->transa = product->trans;
    product->transb = product->trans != 'N' ? 'N' : hermitian ? 'C' : 'T';
    if (hermitian) {
        arguments->alpha = real_part(product->precision, &arguments->alpha);
        arguments->beta = real_part(product->precision, &arguments->beta);
    }
    return true;
}

/* Replaces an array by a table of the addresses of its members, in every copy. */
static bool use_address_table(fw_cuda_plan *plan, fw_cuda_call *call, fw_slot slot,
                              int64_t member_bytes)
{
    const fw_job *job = plan->job;
    fw_job_arguments *arguments = &call->arguments;
    const int64_t batch = arguments->call.batch, count = job->copies * batch;
    char **addresses = malloc(count * sizeof *addresses);
    if (!addresses)
        return fw_backend_decline(job->backend, "out of memory");
    for (int64_t i = 0; i < count; i++)
        addresses[i] = (char *)fw_cuda_array(call, slot, i / batch) + i % batch * member_bytes;
    void *table = fw_cuda_plan_allocate(plan, count * sizeof *addresses);
    const bool ok = table && job->backend->methods->copy(job->backend, table, addresses,
                                                         count * sizeof *addresses);
    free(addresses);
    arguments->array[slot] = table;
    arguments->copy_step[slot] = batch * (int64_t)sizeof *addresses;
    return ok;
}

/* Appends a call that takes tables for A and for one other slot, which may be A again. */
static fw_cuda_call *add_with_tables(fw_cuda_plan *plan, const char *symbol_format,
                                     int (*queue)(const fw_cuda_call *call, int64_t copy),
                                     fw_slot other)
{
    const fw_view *members = plan->job->after;
    fw_cuda_call *call = fw_cuda_plan_add(plan, symbol_format, queue);
    const bool ok =
        call && use_address_table(plan, call, FW_SLOT_A, members[FW_SLOT_A].batch_step) &&
        (other == FW_SLOT_A || use_address_table(plan, call, other, members[other].batch_step));
    return ok ? call : NULL;
}

static int queue_trsm_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *trsm = &call->arguments.call;
    return AS(cublasDtrsmBatched)(
        call->gpu->blas, fw_cuda_side(trsm->side), fw_cuda_uplo(trsm->uplo),
        fw_cuda_trans(trsm->transa), fw_cuda_diag(trsm->diag), (int)trsm->m, (int)trsm->n,
        call->arguments.alpha.d, ARRAY(A), STRIDE(A), ARRAY(B), STRIDE(B), (int)trsm->batch);
}

bool fw_cuda_plan_trsm_batch(fw_cuda_plan *plan)
{
    return add_with_tables(plan, "cublas%ctrsmBatched", queue_trsm_batched, FW_SLOT_B);
}

static int queue_getrf_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *getrf = &call->arguments.call;
    return AS(cublasDgetrfBatched)(call->gpu->blas, (int)getrf->n, ARRAY(A), STRIDE(A),
                                   ARRAY(PIVOTS), call->info, (int)getrf->batch);
}

bool fw_cuda_plan_getrf_batch(fw_cuda_plan *plan)
{
    return add_with_tables(plan, "cublas%cgetrfBatched", queue_getrf_batched, FW_SLOT_A);
}

/* The `info` of this and of geqrf is on the host, and only repeats the status. */
static int queue_getrs_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *getrs = &call->arguments.call;
    return AS(cublasDgetrsBatched)(call->gpu->blas, fw_cuda_trans(getrs->trans), (int)getrs->n,
                                   (int)getrs->k, ARRAY(A), STRIDE(A), ARRAY(PIVOTS), ARRAY(B),
                                   STRIDE(B), &(int){0}, (int)getrs->batch);
}

bool fw_cuda_plan_getrs_batch(fw_cuda_plan *plan)
{
    return add_with_tables(plan, "cublas%cgetrsBatched", queue_getrs_batched, FW_SLOT_B);
}

bool fw_cuda_plan_gesv_batch(fw_cuda_plan *plan)
{
    return fw_cuda_plan_getrf_batch(plan) && fw_cuda_plan_getrs_batch(plan);
}

static int queue_getri_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *getri = &call->arguments.call;
    return AS(cublasDgetriBatched)(call->gpu->blas, (int)getri->n, ARRAY(A), STRIDE(A),
                                   ARRAY(PIVOTS), ARRAY(C), STRIDE(A), call->info,
                                   (int)getri->batch);
}

static bool collect_inverses(fw_cuda_plan *plan)
{
    fw_view inverses = plan->job->after[FW_SLOT_A];
    inverses.data = plan->result;
    return fw_cuda_copy_view(plan, plan->job->after[FW_SLOT_A], inverses);
}

/* It works out of place, into one array for all the copies. */
bool fw_cuda_plan_getri_batch(fw_cuda_plan *plan)
{
    const fw_view *a = &plan->job->after[FW_SLOT_A];
    fw_cuda_call *call =
        add_with_tables(plan, "cublas%cgetriBatched", queue_getri_batched, FW_SLOT_A);
    if (!call || !(plan->result = fw_cuda_plan_allocate(plan, a->batch * a->batch_step)))
        return false;
    call->arguments.array[FW_SLOT_C] = plan->result;
    call->arguments.copy_step[FW_SLOT_C] = 0;
    plan->collect = collect_inverses;
    return use_address_table(plan, call, FW_SLOT_C, a->batch_step);
}

static int queue_potrf_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *potrf = &call->arguments.call;
    return AS(cusolverDnDpotrfBatched)(call->gpu->solver, fw_cuda_uplo(potrf->uplo), (int)potrf->n,
                                       ARRAY(A), STRIDE(A), call->info, (int)potrf->batch);
}

bool fw_cuda_plan_potrf_batch(fw_cuda_plan *plan)
{
    return add_with_tables(plan, "cusolverDn%cpotrfBatched", queue_potrf_batched, FW_SLOT_A);
}

static int queue_potrs_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *potrs = &call->arguments.call;
    return AS(cusolverDnDpotrsBatched)(call->gpu->solver, fw_cuda_uplo(potrs->uplo), (int)potrs->n,
                                       1, ARRAY(A), STRIDE(A), ARRAY(B), STRIDE(B), call->info,
                                       (int)potrs->batch);
}

static bool plan_triangular_solves(fw_cuda_plan *plan, bool adjoint)
{
    if (!fw_cuda_plan_trsm_batch(plan))
        return false;
    fw_job_arguments *solving = &plan->calls[plan->call_count - 1].arguments;
    solving->call.m = solving->call.n;
    solving->call.n = solving->call.k;
    solving->call.transa = !adjoint ? 'N' : fw_is_complex(solving->call.precision) ? 'C' : 'T';
    solving->alpha = fw_scalar_of(solving->call.precision, fw_value_of(1, 0));
    return true;
}

/* cuSOLVER's takes only one right-hand side. */
bool fw_cuda_plan_potrs_batch(fw_cuda_plan *plan)
{
    const fw_call *potrs = &plan->job->arguments.call;
    if (potrs->k == 1)
        return add_with_tables(plan, "cusolverDn%cpotrsBatched", queue_potrs_batched, FW_SLOT_B);
    return plan_triangular_solves(plan, potrs->uplo == 'U') &&
           plan_triangular_solves(plan, potrs->uplo == 'L');
}

bool fw_cuda_plan_posv_batch(fw_cuda_plan *plan)
{
    return fw_cuda_plan_potrf_batch(plan) && fw_cuda_plan_potrs_batch(plan);
}

static int queue_geqrf_batched(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *geqrf = &call->arguments.call;
    return AS(cublasDgeqrfBatched)(call->gpu->blas, (int)geqrf->m, (int)geqrf->n, ARRAY(A),
                                   STRIDE(A), ARRAY(TAU), &(int){0}, (int)geqrf->batch);
}

bool fw_cuda_plan_geqrf_batch(fw_cuda_plan *plan)
{
    return add_with_tables(plan, "cublas%cgeqrfBatched", queue_geqrf_batched, FW_SLOT_TAU);
}
