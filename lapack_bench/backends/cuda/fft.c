/* Transforms, by cuFFT. It is loaded by the first case that needs it. */
#include "backends/cuda/irregular.h"
#include "catalogue/rules.h"

#include <cufft.h>

static bool accept_fft(fw_cuda_backend *gpu, int status, const char *doing)
{
    if (status == CUFFT_ALLOC_FAILED)
        return fw_backend_decline(&gpu->base, "%s: cuFFT ran out of memory", doing);
    if (status == CUFFT_INVALID_SIZE || status == CUFFT_NOT_SUPPORTED)
        return fw_backend_decline(&gpu->base, "%s: cuFFT does not support this size", doing);
    return status == CUFFT_SUCCESS ||
           fw_backend_fail(&gpu->base, "%s: cuFFT status %d", doing, status);
}

static int queue_fft(const fw_cuda_call *call, int64_t copy)
{
    const fw_cuda_plan *plan = call->job->binding;
    if (call->arguments.call.routine == FW_FFT)
        return AS(cufftExecZ2Z)(
            plan->transform, ARRAY(X),
            fw_cuda_array(call, fw_transform_output(&call->arguments.call), copy), CUFFT_FORWARD);
    return AS(cufftExecD2Z)(plan->transform, ARRAY(X), ARRAY(Y));
}

static bool destroy_transform(fw_cuda_plan *plan)
{
    return FW_CUDA_FUNCTION(plan->gpu, cufftDestroy)(plan->transform) == CUFFT_SUCCESS;
}

bool fw_cuda_plan_fft(fw_cuda_plan *plan)
{
    static const struct {
        const char *symbol;
        cufftType type;
    } kinds[][2] = {{{"cufftExecC2C", CUFFT_C2C}, {"cufftExecZ2Z", CUFFT_Z2Z}},
                    {{"cufftExecR2C", CUFFT_R2C}, {"cufftExecD2Z", CUFFT_D2Z}},
                    {{"cufftExecC2R", CUFFT_C2R}, {"cufftExecZ2D", CUFFT_Z2D}}};
    fw_cuda_backend *gpu = plan->gpu;
    const fw_call *fft = &plan->job->arguments.call;
    const int kind = fft->routine == FW_FFT ? 0 : fft->routine == FW_RFFT ? 1 : 2;
    const bool is_double = fw_precisions[fft->precision].real == FW_PRECISION_D;
    fw_cuda_call *call = fw_cuda_plan_add(plan, kinds[kind][is_double].symbol, queue_fft);
    if (!call)
        return false;
    call->accept = accept_fft;
    int lengths[3];
    const int rank = fw_transform_lengths(fft, lengths);
    /* Without an embedding, cuFFT ignores the strides and distances. */
    const fw_transform_steps from = fw_job_transform_steps(plan->job, FW_SLOT_X),
                             to = fw_job_transform_steps(plan->job, fw_transform_output(fft));
    int *embedding = from.stride > 1 || to.stride > 1 ? lengths : NULL;
    if (!accept_fft(gpu,
                    FW_CUDA_FUNCTION(gpu, cufftPlanMany)(
                        &plan->transform, rank, lengths, embedding, from.stride, from.distance,
                        embedding, to.stride, to.distance, kinds[kind][is_double].type,
                        (int)fft->batch),
                    "cufftPlanMany"))
        return false;
    plan->release = destroy_transform;
    return accept_fft(gpu, FW_CUDA_FUNCTION(gpu, cufftSetStream)(plan->transform, gpu->stream),
                      "cufftSetStream");
}
