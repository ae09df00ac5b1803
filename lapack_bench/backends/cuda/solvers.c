/* Inverses and solvers that are generic entries, or are made of several calls. */
#include "backends/cuda/irregular.h"
#include "backends/cuda/kernels.h"

#define TRTRI_ARGUMENTS                                                                            \
    call->gpu->solver, fw_cuda_uplo(call->arguments.call.uplo),                                    \
        fw_cuda_diag(call->arguments.call.diag), call->arguments.call.n,                           \
        fw_cuda_data_types[call->arguments.call.precision], ARRAY(A), STRIDE(A)

static int queue_trtri(const fw_cuda_call *call, int64_t copy)
{
    return AS(cusolverDnXtrtri)(TRTRI_ARGUMENTS, GENERIC_WORKSPACES, call->info);
}

bool fw_cuda_plan_trtri(fw_cuda_plan *plan)
{
    const int64_t copy = 0;
    fw_cuda_call *call = fw_cuda_plan_add(plan, "cusolverDnXtrtri", queue_trtri);
    return call &&
           fw_cuda_reserve_generic(plan, call,
                                   FW_CUDA_FUNCTION(plan->gpu, cusolverDnXtrtri_bufferSize)(
                                       TRTRI_ARGUMENTS, &call->work.bytes, &call->host_work.bytes));
}

/* Without LAPACK's search for a zero on the diagonal. */
bool fw_cuda_plan_trtrs(fw_cuda_plan *plan)
{
    const fw_call *trtrs = &plan->job->arguments.call;
    fw_job_arguments solving = plan->job->arguments;
    solving.call.routine = FW_TRSM;
    solving.call.transa = trtrs->trans;
    solving.call.m = trtrs->n;
    solving.call.n = trtrs->k;
    solving.alpha = fw_scalar_of(trtrs->precision, fw_value_of(1, 0));
    return fw_cuda_plan_regular(plan, &solving);
}

/* gesv and posv, as LAPACK composes them. cuSOLVER's own gesv is iterative refinement. */
bool fw_cuda_plan_factor_and_solve(fw_cuda_plan *plan)
{
    const bool definite = plan->job->operands[FW_SLOT_A].form == FW_FORM_DEFINITE;
    fw_job_arguments factoring = plan->job->arguments, solving = factoring;
    factoring.call.routine = definite ? FW_POTRF : FW_GETRF;
    factoring.call.m = factoring.call.n;
    solving.call.routine = definite ? FW_POTRS : FW_GETRS;
    return fw_cuda_plan_regular(plan, &factoring) && fw_cuda_plan_regular(plan, &solving);
}

#define SYTRS_ARGUMENTS                                                                            \
    call->gpu->solver, fw_cuda_uplo(sysv->uplo), sysv->n, sysv->k,                                 \
        fw_cuda_data_types[sysv->precision], ARRAY(A), STRIDE(A), call->rwork.data,                \
        fw_cuda_data_types[sysv->precision], ARRAY(B), STRIDE(B)

/* sytrf gives 32-bit pivots, and sytrs takes 64-bit ones, which are kept in `rwork`. It reads
 * them without waiting for the stream. */
static int queue_sytrs(const fw_cuda_call *call, int64_t copy)
{
    const fw_call *sysv = &call->arguments.call;
    cudaStream_t stream = call->gpu->stream;
    if (fw_queue_widen(ARRAY(PIVOTS), call->rwork.data, sysv->n, stream) != cudaSuccess ||
        cudaStreamSynchronize(stream) != cudaSuccess)
        return CUSOLVER_STATUS_EXECUTION_FAILED;
    return AS(cusolverDnXsytrs)(SYTRS_ARGUMENTS, GENERIC_WORKSPACES, call->info);
}

bool fw_cuda_plan_sysv(fw_cuda_plan *plan)
{
    const int64_t copy = 0;
    const fw_call *sysv = &plan->job->arguments.call;
    fw_job_arguments factoring = plan->job->arguments;
    factoring.call.routine = FW_SYTRF;
    fw_cuda_call *call = fw_cuda_plan_regular(plan, &factoring)
                             ? fw_cuda_plan_add(plan, "cusolverDnXsytrs", queue_sytrs)
                             : NULL;
    return call && (call->rwork.data = fw_cuda_plan_allocate(plan, sysv->n * sizeof(int64_t))) &&
           fw_cuda_reserve_generic(plan, call,
                                   FW_CUDA_FUNCTION(plan->gpu, cusolverDnXsytrs_bufferSize)(
                                       SYTRS_ARGUMENTS, &call->work.bytes, &call->host_work.bytes));
}

#define DSGESV_ARGUMENTS                                                                           \
    call->gpu->solver, (int)call->arguments.call.n, (int)call->arguments.call.k, ARRAY(A),         \
        STRIDE(A), ARRAY(PIVOTS), ARRAY(B), STRIDE(B), ARRAY(C), STRIDE(C), call->work.data

static int queue_dsgesv(const fw_cuda_call *call, int64_t copy)
{
    int iterations;
    return AS(cusolverDnDSgesv)(DSGESV_ARGUMENTS, call->work.bytes, &iterations, call->info);
}

bool fw_cuda_plan_dsgesv(fw_cuda_plan *plan)
{
    const int64_t copy = 0;
    const bool is_complex = fw_is_complex(plan->job->arguments.call.precision);
    fw_cuda_call *call =
        fw_cuda_plan_add(plan, is_complex ? "cusolverDnZCgesv" : "cusolverDnDSgesv", queue_dsgesv);
    __typeof__(cusolverDnDSgesv_bufferSize) *query = call ? fw_cuda_workspace_query(call) : NULL;
    return query && fw_cuda_reserve_generic(plan, call, query(DSGESV_ARGUMENTS, &call->work.bytes));
}

/* A = Q R; B = Q^H B; B = R \ B. For gelsd too, which then gives no singular values. */
bool fw_cuda_plan_least_squares(fw_cuda_plan *plan)
{
    const fw_call *gels = &plan->job->arguments.call;
    fw_job_arguments factoring = plan->job->arguments;
    plan->job->operands[FW_SLOT_W].written = false;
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
