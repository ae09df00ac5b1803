/* Which routines are called irregularly, and what cuBLAS and cuSOLVER lack of them. */
#include "backends/cuda/irregular.h"

#include <stdlib.h>

const cudaDataType fw_cuda_data_types[FW_PRECISION_COUNT] = {
    [FW_PRECISION_S] = CUDA_R_32F,    [FW_PRECISION_D] = CUDA_R_64F,
    [FW_PRECISION_C] = CUDA_C_32F,    [FW_PRECISION_Z] = CUDA_C_64F,
    [FW_PRECISION_TF32] = CUDA_R_32F, [FW_PRECISION_FP16] = CUDA_R_16F,
    [FW_PRECISION_BF16] = CUDA_R_16BF};

bool fw_cuda_reserve_generic(fw_cuda_plan *plan, fw_cuda_call *call, cusolverStatus_t status)
{
    if (!fw_cuda_accept_solver(plan->gpu, status, call->symbol))
        return false;
    call->host_work.data = calloc(call->host_work.bytes + 1, 1);
    if (!call->host_work.data)
        return fw_backend_decline(&plan->gpu->base, "out of memory");
    return (call->work.data = fw_cuda_plan_allocate(plan, call->work.bytes));
}

bool fw_cuda_copy_view(fw_cuda_plan *plan, fw_view to, fw_view from)
{
    fw_backend *backend = &plan->gpu->base;
    return backend->methods->apply(backend, &(fw_step){.kind = FW_STEP_COPY, .source = from}, &to);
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
    [FW_GEMV] = {.plan_batch = fw_cuda_plan_gemv_batch},
    [FW_GEMM] = {.plan = fw_cuda_plan_gemm_ex, .plan_batch = fw_cuda_plan_gemm_ex},
    [FW_SYRK] = {.plan_batch = fw_cuda_plan_syrk_batch, .renamed = true},
    [FW_HERK] = {.plan_batch = fw_cuda_plan_syrk_batch, .renamed = true},
    [FW_TRSM] = {.plan_batch = fw_cuda_plan_trsm_batch},
    [FW_GETRF] = {.plan_batch = fw_cuda_plan_getrf_batch, .lacks = getrf_lacks},
    [FW_GETRS] = {.plan_batch = fw_cuda_plan_getrs_batch},
    [FW_GETRI] = {.plan_batch = fw_cuda_plan_getri_batch},
    [FW_GESV] = {.plan = fw_cuda_plan_factor_and_solve, .plan_batch = fw_cuda_plan_gesv_batch},
    [FW_DSGESV] = {.plan = fw_cuda_plan_dsgesv},
    [FW_POTRF] = {.plan_batch = fw_cuda_plan_potrf_batch},
    [FW_POTRS] = {.plan_batch = fw_cuda_plan_potrs_batch},
    [FW_POSV] = {.plan = fw_cuda_plan_factor_and_solve, .plan_batch = fw_cuda_plan_posv_batch},
    [FW_TRTRI] = {.plan = fw_cuda_plan_trtri},
    [FW_TRTRS] = {.plan = fw_cuda_plan_trtrs, .renamed = true},
    [FW_SYSV] = {.plan = fw_cuda_plan_sysv},
    [FW_GEQRF] = {.plan_batch = fw_cuda_plan_geqrf_batch},
    [FW_GELS] = {.plan = fw_cuda_plan_least_squares, .lacks = gels_lacks},
    [FW_GELSD] = {.plan = fw_cuda_plan_least_squares},
    [FW_SYEV] = {.plan = fw_cuda_plan_syev, .renamed = true},
    [FW_SYEVR] = {.plan = fw_cuda_plan_selection, .renamed = true},
    [FW_SYEVX] = {.plan = fw_cuda_plan_selection, .renamed = true},
    [FW_SYGV] = {.plan = fw_cuda_plan_syev, .renamed = true},
    [FW_SYGVX] = {.plan = fw_cuda_plan_selection, .renamed = true},
    [FW_GESDD] = {.plan = fw_cuda_plan_gesdd, .renamed = true},
    [FW_GEEV] = {.plan = fw_cuda_plan_geev, .lacks = geev_lacks},
    [FW_GEEVX] = {.plan = fw_cuda_plan_geev, .lacks = geev_lacks, .renamed = true},
    [FW_FFT] = {.plan = fw_cuda_plan_fft, .plan_batch = fw_cuda_plan_fft},
    [FW_RFFT] = {.plan = fw_cuda_plan_fft, .plan_batch = fw_cuda_plan_fft},
    [FW_IRFFT] = {.plan = fw_cuda_plan_fft, .plan_batch = fw_cuda_plan_fft},
    [FW_SETMATRIX] = {.plan = fw_cuda_plan_upload},
    [FW_GETMATRIX] = {.plan = fw_cuda_plan_download},
    [FW_COPYMATRIX] = {.plan = fw_cuda_plan_copy},
};
