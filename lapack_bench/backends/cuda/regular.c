/* The calls of cuBLAS and cuSOLVER that follow the catalogue's argument lists. Each is compiled
 * against the library's own prototype. */
#include "backends/cuda/calls.h"
#include "catalogue/rules.h"

#include <stdio.h>

#define VALUE(kind, name) , VALUE_##kind(name)
#define VALUE_OPTION(name) fw_cuda_##name(call->arguments.call.name)
#define VALUE_SIZE(name) (int)call->arguments.call.name
#define VALUE_SCALAR(name) (const void *)&call->arguments.name
#define VALUE_REAL_SCALAR VALUE_SCALAR
#define VALUE_IN(slot) fw_cuda_array(call, FW_SLOT_##slot, copy)
#define VALUE_OUT VALUE_IN
#define VALUE_INOUT VALUE_IN
#define VALUE_ALIAS VALUE_IN
#define VALUE_STRIDE(slot) fw_cuda_stride(call, FW_SLOT_##slot)
#define VALUE_OUT_STRIDE VALUE_STRIDE
#define VALUE_ALIAS_STRIDE VALUE_STRIDE
#define VALUE_WORK(name) call->name.data
#define VALUE_WORK_SIZE(name)                                                                      \
    (int)(call->name.bytes / fw_precisions[call->arguments.call.precision].bytes)
#define VALUE_INFO(name) call->name

#define DEFINE_CALL(symbol, handle, list, P)                                                       \
    static int queue_##symbol(const fw_cuda_call *call, int64_t copy)                              \
    {                                                                                              \
        return ((__typeof__(symbol) *)call->function)(                                             \
            call->gpu->handle list(VALUE, FW_OMIT, VALUE, P));                                     \
    }
#define BLAS_CALL(id, precision, prefix, Prefix, name, list)                                       \
    DEFINE_CALL(cublas##Prefix##name##_v2, blas, list, precision)
#define SOLVER_CALL(id, precision, prefix, Prefix, name, list)                                     \
    DEFINE_CALL(cusolverDn##Prefix##name, solver, list, precision)
#define CALLS(...) FW_ENTRIES(FW_OMIT, BLAS_CALL, SOLVER_CALL, __VA_ARGS__)
FW_BENCHMARKED(CALLS)

#define ROW(id, precision, symbol) [FW_##id][FW_PRECISION_##precision] = {#symbol, queue_##symbol},
#define BLAS_ROW(id, precision, prefix, Prefix, name, list)                                        \
    ROW(id, precision, cublas##Prefix##name##_v2)
#define SOLVER_ROW(id, precision, prefix, Prefix, name, list)                                      \
    ROW(id, precision, cusolverDn##Prefix##name)
#define ROWS(...) FW_ENTRIES(FW_OMIT, BLAS_ROW, SOLVER_ROW, __VA_ARGS__)

static const struct {
    const char *symbol;
    int (*queue)(const fw_cuda_call *call, int64_t copy);
} entries[FW_ROUTINE_COUNT][FW_PRECISION_COUNT] = {FW_BENCHMARKED(ROWS)};

bool fw_cuda_is_regular(const fw_call *call)
{
    return entries[call->routine][call->precision].queue;
}

/* The queries' arguments follow no rule. The precisions differ only in the pointers' types. */
static cusolverStatus_t query_workspace(const fw_cuda_call *call, void *query, int *length)
{
#define QUERY(name, ...)                                                                           \
    ((__typeof__(cusolverDnD##name##_bufferSize) *)query)(call->gpu->solver, __VA_ARGS__, length)
#define MATRIX(slot) VALUE_IN(slot), VALUE_STRIDE(slot)
    const int64_t copy = 0;
    const int m = VALUE_SIZE(m), n = VALUE_SIZE(n), k = VALUE_SIZE(k);
    switch (call->arguments.call.routine) {
    case FW_GETRF:
    case FW_GEQRF:
        return QUERY(getrf, m, n, MATRIX(A));
    case FW_POTRF:
    case FW_POTRI:
        return QUERY(potrf, VALUE_OPTION(uplo), n, MATRIX(A));
    case FW_SYTRF:
        return QUERY(sytrf, n, MATRIX(A));
    case FW_ORGQR:
        return QUERY(orgqr, m, n, k, MATRIX(A), VALUE_IN(TAU));
    case FW_ORMQR:
        return QUERY(ormqr, VALUE_OPTION(side), VALUE_OPTION(trans), m, n, k, MATRIX(A),
                     VALUE_IN(TAU), MATRIX(C));
    case FW_SYTRD:
        return QUERY(sytrd, VALUE_OPTION(uplo), n, MATRIX(A), VALUE_IN(D), VALUE_IN(E),
                     VALUE_IN(TAU));
    case FW_SYEVD:
        return QUERY(syevd, VALUE_OPTION(jobz), VALUE_OPTION(uplo), n, MATRIX(A), VALUE_IN(W));
    case FW_SYGVD:
        return QUERY(sygvd, VALUE_SIZE(itype), VALUE_OPTION(jobz), VALUE_OPTION(uplo), n, MATRIX(A),
                     MATRIX(B), VALUE_IN(W));
    case FW_GEBRD:
    case FW_GESVD:
        return QUERY(gebrd, m, n);
    default:
        return CUSOLVER_STATUS_NOT_SUPPORTED;
    }
}

void *fw_cuda_workspace_query(const fw_cuda_call *call)
{
    char symbol[sizeof call->symbol + 16];
    snprintf(symbol, sizeof symbol, "%s_bufferSize", call->symbol);
    return fw_cuda_function(call->gpu, symbol);
}

bool fw_cuda_reserve_workspace(fw_cuda_plan *plan, fw_cuda_call *call, cusolverStatus_t status,
                               int length)
{
    const fw_call *sizes = &call->arguments.call;
    const char *symbol = call->symbol;
    /* The call is legal, so what is refused is the size of the answer. */
    if (status == CUSOLVER_STATUS_INVALID_VALUE || length < 0)
        return fw_backend_decline(&plan->gpu->base, "%s: the workspace is past 32-bit integers",
                                  symbol);
    if (!fw_cuda_accept_solver(plan->gpu, status, symbol))
        return false;
    const size_t element_bytes = fw_precisions[sizes->precision].bytes;
    call->work.bytes = length * element_bytes;
    call->work.data = fw_cuda_plan_allocate(plan, call->work.bytes);
    return call->work.data &&
           (call->rwork.data = fw_cuda_plan_allocate(plan, sizes->n * element_bytes));
}

bool fw_cuda_plan_regular(fw_cuda_plan *plan, const fw_job_arguments *arguments)
{
    const fw_routine_id routine = arguments->call.routine;
    const fw_precision precision = arguments->call.precision;
    fw_cuda_call *call = fw_cuda_plan_add(plan, entries[routine][precision].symbol,
                                          entries[routine][precision].queue);
    if (!call)
        return false;
    call->arguments = *arguments;
    void *query =
        fw_routines[routine].family == FW_FAMILY_LAPACK ? fw_cuda_workspace_query(call) : NULL;
    if (!query) /* the solves need none */
        return true;
    int length = 0;
    const cusolverStatus_t status = query_workspace(call, query, &length);
    return fw_cuda_reserve_workspace(plan, call, status, length);
}

bool fw_cuda_plan_job(fw_cuda_plan *plan)
{
    return fw_cuda_plan_regular(plan, &plan->job->arguments);
}
