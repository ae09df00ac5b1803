/* Copies to, from and within the device. */
#include "backends/cuda/calls.h"
#include "base/number.h"
#include "catalogue/rules.h"
#include "engine/host.h"

#include <stdlib.h>

/* Operands go through one pinned buffer in pieces, since pinning them whole takes longer than the
 * case. */
enum { PINNED_BYTES = 32 << 20 };
#define TRANSFER_BUDGET_SECONDS 2e-3

static int queue_transfer(const fw_cuda_call *call, int64_t copy)
{
    const fw_view *from = &call->job->after[FW_SLOT_A], *to = &call->job->after[FW_SLOT_B];
    void *source = fw_cuda_array(call, FW_SLOT_A, copy),
         *target = fw_cuda_array(call, FW_SLOT_B, copy);
    const int64_t column_bytes = from->rows * from->row_step;
    if (from->column_step == column_bytes && to->column_step == column_bytes)
        return cudaMemcpyAsync(target, source, from->batch_step, cudaMemcpyDefault,
                               call->gpu->stream);
    return cudaMemcpy2DAsync(target, to->column_step, source, from->column_step, column_bytes,
                             from->columns, cudaMemcpyDefault, call->gpu->stream);
}

/* Much of a pageable copy is the host's work, which only counts if the call waits. */
static int make_transfer(const fw_cuda_call *call, int64_t copy)
{
    const int status = queue_transfer(call, copy);
    return status ? status : (int)cudaStreamSynchronize(call->gpu->stream);
}

static bool is_pinned(const fw_cuda_plan *plan)
{
    return plan->job->arguments.call.host == FW_HOST_PINNED;
}

bool fw_cuda_plan_copy(fw_cuda_plan *plan)
{
    return fw_cuda_plan_add(plan, NULL, queue_transfer);
}

static bool plan_with_host(fw_cuda_plan *plan, fw_slot slot)
{
    fw_backend *backend = &plan->gpu->base;
    fw_cuda_call *call =
        fw_cuda_plan_add(plan, NULL, is_pinned(plan) ? queue_transfer : make_transfer);
    const fw_view *pristine = &plan->job->before[slot];
    const size_t bytes = pristine->batch_step;
    if ((double)bytes < fw_host_free_bytes()) {
        if (!is_pinned(plan))
            plan->host_matrix = malloc(bytes);
        else if (cudaMallocHost(&plan->host_matrix, bytes) != cudaSuccess)
            cudaGetLastError();
    }
    if (!plan->host_matrix)
        return fw_backend_decline(backend, "it needs %s of the host's memory, which is not free",
                                  fw_format_bytes((double)bytes).text);
    call->arguments.array[slot] = plan->host_matrix;
    call->arguments.copy_step[slot] = 0;
    return backend->methods->copy(backend, plan->host_matrix, pristine->data, bytes);
}

static bool collect_download(fw_cuda_plan *plan)
{
    fw_backend *backend = &plan->gpu->base;
    const fw_view *result = &plan->job->after[FW_SLOT_B];
    return backend->methods->copy(backend, result->data, plan->host_matrix, result->batch_step);
}

bool fw_cuda_plan_upload(fw_cuda_plan *plan)
{
    return plan_with_host(plan, FW_SLOT_A);
}

bool fw_cuda_plan_download(fw_cuda_plan *plan)
{
    plan->collect = collect_download;
    return plan_with_host(plan, FW_SLOT_B);
}

void fw_cuda_free_host_matrix(fw_cuda_plan *plan)
{
    if (is_pinned(plan))
        cudaFreeHost(plan->host_matrix);
    else
        free(plan->host_matrix);
}

static int queue_operand(const fw_cuda_backend *gpu, const fw_view *view, bool inwards)
{
    const int64_t bytes =
        view->batch * view->rows * view->columns * fw_precisions[view->precision].bytes;
    cudaError_t status = cudaSuccess;
    for (int64_t done = 0; status == cudaSuccess && done < bytes; done += PINNED_BYTES) {
        char *piece = view->data + done;
        status =
            cudaMemcpyAsync(inwards ? piece : gpu->pinned, inwards ? gpu->pinned : piece,
                            fw_smaller(bytes - done, PINNED_BYTES), cudaMemcpyDefault, gpu->stream);
    }
    return status;
}

static int queue_round_trip(void *data, int64_t copy)
{
    (void)copy;
    const fw_job *job = data;
    int status = 0;
    for (int inwards = 1; inwards >= 0; inwards--)
        for (fw_slot slot = 0; status == 0 && slot < FW_SLOT_COUNT; slot++)
            if (inwards ? job->operands[slot].read : job->operands[slot].written)
                status = queue_operand((const fw_cuda_backend *)job->backend, &job->after[slot],
                                       inwards);
    return status;
}

bool fw_cuda_time_transfers(fw_job *job, double *seconds)
{
    fw_cuda_backend *gpu = (fw_cuda_backend *)job->backend;
    if (!gpu->pinned &&
        !fw_cuda_accept(gpu, cudaMallocHost(&gpu->pinned, PINNED_BYTES), "pinning memory"))
        return false;
    const fw_benchmark round_trip = {.run = queue_round_trip,
                                     .data = job,
                                     .stream = gpu->stream,
                                     .warm = true,
                                     .budget_seconds = TRANSFER_BUDGET_SECONDS};
    fw_measurement measurement;
    if (fw_measure(&round_trip, &measurement))
        return fw_backend_fail(&gpu->base, "timing the transfers: %s", measurement.error);
    *seconds = measurement.host_seconds;
    return true;
}
