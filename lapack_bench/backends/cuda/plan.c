/* Which calls make up each routine on the GPU. */
#include "backends/cuda/calls.h"
#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_WITH_TF32_AND_BF16 = 80 };

static const char *what_is_lacking(const fw_backend *backend, const fw_call *call)
{
    const fw_routine_id id = call->routine;
    if ((id == FW_GEBRD || id == FW_GESVD || id == FW_GELS) && call->m < call->n)
        return "cuSOLVER has this routine only for m >= n";
    if (id == FW_GELS && call->trans != 'N')
        return "cuSOLVER has least squares only for trans=N";
    if (id == FW_GEEV && call->jobvl == 'V')
        return "cuSOLVER computes no left eigenvectors";
    if (id == FW_GETRF && call->batch > 1 && call->m != call->n)
        return "cuBLAS has batched getrf only for square matrices";
    if ((call->precision == FW_PRECISION_TF32 || call->precision == FW_PRECISION_BF16) &&
        backend->info.compute_capability < FIRST_WITH_TF32_AND_BF16)
        return "TF32 and BF16 need compute capability 8.0";
    return NULL;
}

bool fw_gpu_supports(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE])
{
    const char *lacking = what_is_lacking(backend, call);
    if (lacking)
        return fw_decline(reason, "%s", lacking);
    const fw_family family = fw_routines[call->routine].family;
    return family == FW_FAMILY_TRANSFER ||
           fw_fits_32_bits(
               call, family == FW_FAMILY_LAPACK ? "cuSOLVER's interface" : "cuBLAS's interface",
               family == FW_FAMILY_LAPACK, reason);
}

void fw_gpu_name_library(const fw_backend *backend, const fw_call *call, fw_case *record)
{
    const fw_gpu *gpu = (const fw_gpu *)backend;
    const fw_family family = fw_routines[call->routine].family;
    const bool copies = family == FW_FAMILY_TRANSFER;
    const bool solver =
        family == FW_FAMILY_LAPACK && !(call->routine == FW_GETRF && call->batch > 1);
    fw_set_text(&record->library, copies ? "CUDA" : solver ? "cuSOLVER" : "cuBLAS");
    fw_set_text(&record->library_version, copies   ? backend->info.cuda_runtime
                                          : solver ? gpu->solver_version
                                                   : gpu->blas_version);
}

void *fw_plan_allocate(fw_gpu_plan *plan, size_t bytes)
{
    fw_backend *backend = &plan->gpu->base;
    void *memory = backend->methods->allocate(backend, bytes);
    if (!memory)
        return NULL;
    plan->allocations[plan->allocation_count++] = memory;
    return fw_gpu_accept(plan->gpu, cudaMemsetAsync(memory, 0, bytes, plan->gpu->stream),
                         "clearing memory")
               ? memory
               : NULL;
}

static bool accept_runtime(fw_gpu *gpu, int status, const char *doing)
{
    return fw_gpu_accept(gpu, status, doing);
}

fw_gpu_call *fw_plan_add(fw_gpu_plan *plan, const char *symbol_format,
                         int (*queue)(const fw_gpu_call *call, int64_t copy))
{
    const fw_job *job = plan->job;
    fw_gpu_call *call = &plan->calls[plan->call_count++];
    *call = (fw_gpu_call){.queue = queue,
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
    call->accept = solver ? fw_gpu_accept_solver : fw_gpu_accept_blas;
    call->function = fw_gpu_function(plan->gpu, call->symbol);
    if (!call->function) {
        fw_backend_decline(job->backend, "this version of CUDA has no %s", call->symbol);
        return NULL;
    }
    if (fw_routines[job->arguments.call.routine].family == FW_FAMILY_LAPACK &&
        !(call->info = fw_plan_allocate(plan, job->arguments.call.batch * sizeof *call->info)))
        return NULL;
    return !solver || fw_gpu_open_solver(plan->gpu) ? call : NULL;
}

/* gesv and posv, as LAPACK composes them. cuSOLVER's own gesv is iterative refinement. */
static bool plan_factor_and_solve(fw_gpu_plan *plan, fw_routine_id factor, fw_routine_id solve)
{
    fw_arguments factoring = plan->job->arguments, solving = factoring;
    factoring.call.routine = factor;
    factoring.call.m = factoring.call.n;
    solving.call.routine = solve;
    return fw_plan_regular(plan, &factoring) && fw_plan_regular(plan, &solving);
}

/* A = Q R; B = Q^H B; B = R \ B. */
static bool plan_least_squares(fw_gpu_plan *plan)
{
    const fw_call *gels = &plan->job->arguments.call;
    fw_arguments factoring = plan->job->arguments;
    factoring.call.routine = FW_GEQRF;
    factoring.array[FW_SLOT_TAU] =
        fw_plan_allocate(plan, gels->n * fw_precisions[gels->precision].bytes);
    factoring.copy_step[FW_SLOT_TAU] = 0;

    fw_arguments reflecting = factoring;
    reflecting.call.routine = FW_ORMQR;
    reflecting.call.trans = fw_is_complex(gels->precision) ? 'C' : 'T';
    reflecting.call.n = gels->k;
    reflecting.call.k = gels->n;
    reflecting.array[FW_SLOT_C] = reflecting.array[FW_SLOT_B];
    reflecting.stride[FW_SLOT_C] = reflecting.stride[FW_SLOT_B];

    fw_arguments solving = factoring;
    solving.call.routine = FW_TRSM;
    solving.call.uplo = 'U';
    solving.call.m = gels->n;
    solving.call.n = gels->k;
    solving.alpha = fw_scalar_of(gels->precision, fw_value_of(1, 0));
    return factoring.array[FW_SLOT_TAU] && fw_plan_regular(plan, &factoring) &&
           fw_plan_regular(plan, &reflecting) && fw_plan_regular(plan, &solving);
}

static bool make_plan(fw_gpu_plan *plan)
{
    const fw_call *call = &plan->job->arguments.call;
    if (call->routine == FW_GEMM && (call->batch > 1 || call->precision > FW_PRECISION_Z))
        return fw_plan_gemm_ex(plan);
    if (call->batch > 1)
        return fw_plan_batched(plan);
    if (fw_routines[call->routine].family == FW_FAMILY_TRANSFER)
        return fw_plan_transfer(plan);
    switch (call->routine) {
    case FW_GESV:
        return plan_factor_and_solve(plan, FW_GETRF, FW_GETRS);
    case FW_POSV:
        return plan_factor_and_solve(plan, FW_POTRF, FW_POTRS);
    case FW_GELS:
        return plan_least_squares(plan);
    case FW_TRTRI:
        return fw_plan_trtri(plan);
    case FW_GEEV:
        return fw_plan_geev(plan);
    default:
        return fw_plan_regular(plan, &plan->job->arguments);
    }
}

static int run_plan(void *data, int64_t copy)
{
    fw_gpu_plan *plan = data;

    plan->status = 0;
    for (int i = 0; plan->status == 0 && i < plan->call_count; i++) {
        plan->last_call = &plan->calls[i];
        plan->status = plan->calls[i].queue(&plan->calls[i], copy);
    }
    return plan->status;
}

/* sytrf and the iterative routines wait for the device, and so does a copy of pageable memory. */
static bool is_capturable(const fw_call *call)
{
    return call->routine != FW_SYTRF && !fw_routines[call->routine].nominal_flops &&
           call->host != FW_HOST_PAGEABLE;
}

bool fw_gpu_bind(fw_job *job)
{
    fw_gpu *gpu = (fw_gpu *)job->backend;
    fw_gpu_plan *plan = malloc(sizeof *plan);
    if (!plan)
        return fw_backend_decline(job->backend, "out of memory");
    *plan = (fw_gpu_plan){.job = job, .gpu = gpu};
    job->binding = job->benchmark.data = plan;
    job->benchmark.run = run_plan;
    job->benchmark.stream = gpu->stream;
    job->benchmark.capturable = is_capturable(&job->arguments.call);

    /* A result that goes to the host would make the call wait. */
    const cublasPointerMode_t mode = job->operands[FW_SLOT_RESULT].written
                                         ? CUBLAS_POINTER_MODE_DEVICE
                                         : CUBLAS_POINTER_MODE_HOST;
    return fw_gpu_accept_blas(gpu, FW_CUDA_FUNCTION(gpu, cublasSetPointerMode)(gpu->blas, mode),
                              "setting the pointer mode") &&
           make_plan(plan);
}

static bool accept_infos(const fw_gpu_call *call)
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

bool fw_gpu_collect(fw_job *job)
{
    fw_gpu_plan *plan = job->binding;
    const fw_gpu_call *last = plan->last_call;
    if (!fw_gpu_accept(plan->gpu, cudaStreamSynchronize(plan->gpu->stream),
                       "running the routine") ||
        (last && !last->accept(plan->gpu, plan->status, last->symbol)))
        return false;

    for (int i = 0; i < plan->call_count; i++)
        if (plan->calls[i].info && !accept_infos(&plan->calls[i]))
            return false;
    const fw_routine_id routine = job->arguments.call.routine;
    return routine == FW_GEEV ? fw_collect_geev(plan)
                              : routine != FW_GETMATRIX || fw_collect_transfer(plan);
}

void fw_gpu_unbind(fw_job *job)
{
    fw_gpu_plan *plan = job->binding;
    cudaStreamSynchronize(plan->gpu->stream);

    for (int i = 0; i < plan->allocation_count; i++)
        cudaFree(plan->allocations[i]);
    for (int i = 0; i < plan->call_count; i++)
        free(plan->calls[i].host_work.data);
    fw_free_host_matrix(plan);
    free(plan);
}
