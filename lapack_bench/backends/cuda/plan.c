/* Which calls make up each routine on the GPU. */
#include "backends/cuda/calls.h"
#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_WITH_TF32_AND_BF16 = 80 };

/* NULL if no library has the routine. */
static fw_cuda_planner *planner_of(const fw_call *call)
{
    const fw_cuda_irregular *own = &fw_cuda_irregulars[call->routine];
    if (call->batch > 1)
        return own->plan_batch;
    return fw_cuda_is_regular(call) ? fw_cuda_plan_job : own->plan;
}

bool fw_cuda_supports(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE])
{
    const fw_cuda_irregular *own = &fw_cuda_irregulars[call->routine];
    const char *lacking = own->lacks ? own->lacks(call) : NULL;
    if (!planner_of(call))
        lacking = "neither cuBLAS nor cuSOLVER has this routine";
    if (fw_routines[call->routine].tall_on_gpu && call->m < call->n)
        lacking = "cuSOLVER has this routine only for m >= n";
    if ((call->precision == FW_PRECISION_TF32 || call->precision == FW_PRECISION_BF16) &&
        backend->info.card.compute_capability < FIRST_WITH_TF32_AND_BF16)
        lacking = "TF32 and BF16 need compute capability 8.0";
    if (lacking)
        return fw_decline(reason, "%s", lacking);
    const fw_family family = fw_routines[call->routine].family;
    const bool solver = family == FW_FAMILY_LAPACK;
    const char *interface = solver                    ? "cuSOLVER's interface"
                            : family == FW_FAMILY_FFT ? "cuFFT's interface"
                                                      : "cuBLAS's interface";
    return family == FW_FAMILY_TRANSFER || fw_fits_32_bits(call, interface, solver, reason);
}

/* Of LAPACK's work, cuBLAS does triangular solves, and the batches that cuSOLVER has no part in. */
static bool is_cusolvers(const fw_call *call)
{
    const fw_routine *routine = &fw_routines[call->routine];
    if (routine->family != FW_FAMILY_LAPACK || call->routine == FW_TRTRS)
        return false;
    return call->batch <= 1 || routine->form == FW_FORM_DEFINITE ||
           (call->routine == FW_POTRS && call->k == 1);
}

void fw_cuda_name_library(const fw_backend *backend, const fw_call *call, fw_case *record)
{
    const fw_cuda_backend *gpu = (const fw_cuda_backend *)backend;
    const fw_family family = fw_routines[call->routine].family;
    const char *library = "cuBLAS", *version = gpu->blas_version;
    char fft_version[sizeof gpu->blas_version];
    if (family == FW_FAMILY_TRANSFER)
        library = "CUDA", version = backend->info.cuda_runtime;
    else if (family == FW_FAMILY_FFT)
        library = "cuFFT", version = fw_cuda_fft_version(gpu, fft_version, sizeof fft_version);
    else if (is_cusolvers(call))
        library = "cuSOLVER", version = gpu->solver_version;
    fw_set_text(&record->library, library);
    fw_set_text(&record->library_version, version);
}

void *fw_cuda_plan_allocate(fw_cuda_plan *plan, size_t bytes)
{
    fw_backend *backend = &plan->gpu->base;
    void *memory = backend->methods->allocate(backend, bytes);
    if (!memory)
        return NULL;
    plan->allocations[plan->allocation_count++] = memory;
    return fw_cuda_accept(plan->gpu, cudaMemsetAsync(memory, 0, bytes, plan->gpu->stream),
                          "clearing memory")
               ? memory
               : NULL;
}

static bool accept_runtime(fw_cuda_backend *gpu, int status, const char *doing)
{
    return fw_cuda_accept(gpu, status, doing);
}

fw_cuda_call *fw_cuda_plan_add(fw_cuda_plan *plan, const char *symbol_format,
                               int (*queue)(const fw_cuda_call *call, int64_t copy))
{
    const fw_job *job = plan->job;
    fw_cuda_call *call = &plan->calls[plan->call_count++];
    *call = (fw_cuda_call){.queue = queue,
                           .accept = accept_runtime,
                           .symbol = "cudaMemcpyAsync",
                           .job = job,
                           .gpu = plan->gpu,
                           .arguments = job->arguments};
    if (!symbol_format)
        return call;
    snprintf(call->symbol, sizeof call->symbol, symbol_format,
             fw_upper_letter(fw_precisions[job->arguments.call.precision].prefix[0]));
    const bool solver = fw_after_word(call->symbol, "cusolver");
    call->accept = solver ? fw_cuda_accept_solver : fw_cuda_accept_blas;
    call->function = fw_cuda_function(plan->gpu, call->symbol);
    if (!call->function) {
        fw_backend_decline(job->backend, "this version of CUDA has no %s", call->symbol);
        return NULL;
    }
    if (fw_routines[job->arguments.call.routine].family == FW_FAMILY_LAPACK &&
        !(call->info = fw_cuda_plan_allocate(plan, job->arguments.call.batch * sizeof *call->info)))
        return NULL;
    return !solver || fw_cuda_open_solver(plan->gpu) ? call : NULL;
}

static int run_plan(void *data, int64_t copy)
{
    fw_cuda_plan *plan = data;

    plan->status = 0;
    for (int i = 0; plan->status == 0 && i < plan->call_count; i++) {
        plan->last_call = &plan->calls[i];
        plan->status = plan->calls[i].queue(&plan->calls[i], copy);
    }
    return plan->status;
}

/* "as cusolverDnDgetrf and cusolverDnDgetrs" */
static void name_other_calls(const fw_cuda_plan *plan)
{
    fw_job *job = plan->job;
    const fw_call *call = &job->arguments.call;
    if (plan->call_count == 1 &&
        (planner_of(call) == fw_cuda_plan_job || !fw_cuda_irregulars[call->routine].renamed))
        return;
    for (int i = 0; i < plan->call_count; i++) {
        const size_t used = strlen(job->ran_as);
        snprintf(job->ran_as + used, sizeof job->ran_as - used, "%s%s",
                 i == 0                     ? "as "
                 : i + 1 < plan->call_count ? ", "
                                            : " and ",
                 plan->calls[i].symbol);
    }
}

bool fw_cuda_bind(fw_job *job)
{
    fw_cuda_backend *gpu = (fw_cuda_backend *)job->backend;
    fw_cuda_plan *plan = malloc(sizeof *plan);
    if (!plan)
        return fw_backend_decline(job->backend, "out of memory");
    *plan = (fw_cuda_plan){.job = job, .gpu = gpu};
    job->binding = job->benchmark.data = plan;
    job->benchmark.run = run_plan;
    job->benchmark.stream = gpu->stream;
    const fw_call *call = &job->arguments.call;
    job->benchmark.capturable = !fw_routines[call->routine].waits && call->host != FW_HOST_PAGEABLE;

    /* A result that goes to the host would make the call wait. */
    const cublasPointerMode_t mode = job->operands[FW_SLOT_RESULT].written
                                         ? CUBLAS_POINTER_MODE_DEVICE
                                         : CUBLAS_POINTER_MODE_HOST;
    if (!fw_cuda_accept_blas(gpu, FW_CUDA_FUNCTION(gpu, cublasSetPointerMode)(gpu->blas, mode),
                             "setting the pointer mode") ||
        !planner_of(call)(plan))
        return false;
    name_other_calls(plan);
    return true;
}

static bool accept_infos(const fw_cuda_call *call)
{
    fw_backend *backend = &call->gpu->base;
    const int64_t count = call->arguments.call.batch;
    int *infos = malloc(count * sizeof *infos);
    if (!infos)
        return fw_backend_decline(backend, "out of memory");
    bool ok = backend->methods->copy(backend, infos, call->info, count * sizeof *infos);
    for (int64_t member = 0; ok && member < count; member++)
        ok = fw_backend_accept_info(backend, &call->arguments.call, infos[member]);
    free(infos);
    return ok;
}

bool fw_cuda_collect(fw_job *job)
{
    fw_cuda_plan *plan = job->binding;
    const fw_cuda_call *last = plan->last_call;
    if (!fw_cuda_accept(plan->gpu, cudaStreamSynchronize(plan->gpu->stream),
                        "running the routine") ||
        (last && !last->accept(plan->gpu, plan->status, last->symbol)))
        return false;

    for (int i = 0; i < plan->call_count; i++)
        if (plan->calls[i].info && !accept_infos(&plan->calls[i]))
            return false;
    return !plan->collect || plan->collect(plan);
}

void fw_cuda_unbind(fw_job *job)
{
    fw_cuda_plan *plan = job->binding;
    cudaStreamSynchronize(plan->gpu->stream);
    if (plan->release)
        plan->release(plan);
    for (int i = 0; i < plan->allocation_count; i++)
        cudaFree(plan->allocations[i]);
    for (int i = 0; i < plan->call_count; i++)
        free(plan->calls[i].host_work.data);
    fw_cuda_free_host_matrix(plan);
    free(plan);
}
