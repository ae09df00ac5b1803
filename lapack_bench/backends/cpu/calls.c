/* Calls of the Fortran interface, made from the catalogue's argument lists.
 *
 * Integers are kept in 64 bits, where a library with 32-bit ones finds its own at the start. */
#include "backends/cpu/library.h"
#include "catalogue/rules.h"
#include "engine/job.h"

#include <stdlib.h>

typedef struct {
    void *data;
    int64_t length;
} workspace;

// clang-format off
enum {
    SPARE_abnrm, SPARE_bwork, SPARE_ifail, SPARE_ihi, SPARE_ilo, SPARE_isuppz, SPARE_iter, SPARE_rank,
    SPARE_rconde, SPARE_rcondv, SPARE_scale, SPARE_sdim, SPARE_select, SPARE_COUNT
};
// clang-format on

typedef struct {
    fw_job *job;
    fw_function function;
    fw_callback call_one;
    fw_job_arguments arguments;
    workspace work, rwork, iwork, swork;
    workspace spares; /* SPARE_COUNT arrays, each of `length` bytes */
    char range, sort, sense;
    int64_t ilo, ihi, il, iu, found;
    fw_scalar zero;
    int64_t info;
    bool complex_result_first;
} binding;

#define ARRAY(slot) (bound->arguments.array[FW_SLOT_##slot] + offset)

#define VALUE(kind, name) , VALUE_##kind(name)
#define VALUE_OPTION(name) &bound->arguments.call.name
#define VALUE_SIZE VALUE_OPTION
#define VALUE_SCALAR(name) &bound->arguments.name
#define VALUE_REAL_SCALAR VALUE_SCALAR
#define VALUE_IN ARRAY
#define VALUE_OUT ARRAY
#define VALUE_INOUT ARRAY
#define VALUE_STRIDE(slot) &bound->arguments.stride[FW_SLOT_##slot]
#define VALUE_OUT_STRIDE VALUE_STRIDE
#define VALUE_WORK(name) bound->name.data
#define VALUE_WORK_SIZE(name) &bound->name.length
#define VALUE_INFO(name) &bound->name
#define VALUE_LETTER VALUE_INFO
#define VALUE_BOUND VALUE_INFO
#define VALUE_INDEX VALUE_INFO
#define VALUE_FOUND(name) &bound->found
#define VALUE_ZERO(name) &bound->zero
#define VALUE_SPARE(name) ((char *)bound->spares.data + SPARE_##name * bound->spares.length)
#define POINTER(kind, name) , void *

/* Each option is a string, whose length Fortran takes after the last argument. */
#define LENGTH_TYPE(kind, name) FW_IF_OPTION(kind, , size_t)
#define LENGTH(kind, name) FW_IF_OPTION(kind, , 1)

#define CALL(result, list, P)                                                                      \
    ((result(*)(FW_NO_COMMA(list(POINTER, POINTER, FW_OMIT, P)                                     \
                                list(LENGTH_TYPE, FW_OMIT, FW_OMIT, P))))bound->function)(         \
        FW_NO_COMMA(list(VALUE, VALUE, FW_OMIT, P) list(LENGTH, FW_OMIT, FW_OMIT, P)))

/* Two of the argument lists are of functions. */
#define SUBROUTINE(list, P) CALL(void, list, P)
#define OWN_CALL_FW_ARGS_NRM2 , NORM_FUNCTION
#define OWN_CALL_FW_ARGS_DOT , DOT_FUNCTION
#define REAL_S float
#define REAL_D double
#define REAL_C float
#define REAL_Z double
#define FUNCTION(type, list, P) *(type *)ARRAY(RESULT) = CALL(type, list, P)
#define NORM_FUNCTION(list, P) FUNCTION(REAL_##P, list, P)
#define RESULT_FIRST(F, CPU, GPU, P) F(OUT, RESULT) FW_ARGS_DOT(F, CPU, GPU, P)
#define DOT_FUNCTION(list, P)                                                                      \
    FW_IF_COMPLEX(P, if (bound->complex_result_first) CALL(void, RESULT_FIRST, P); else)           \
    FUNCTION(REAL_##P FW_IF_COMPLEX(P, _Complex), list, P)

#define CALLBACK(id, P, prefix, Prefix, name, list)                                                \
    static int call_##prefix##name(void *data, int64_t copy)                                       \
    {                                                                                              \
        binding *bound = data;                                                                     \
        const int64_t offset = copy * bound->arguments.copy_step[FW_SLOT_A];                       \
        FW_MARKED_OR(OWN_CALL_##list, SUBROUTINE)(list, P);                                        \
        return bound->info != 0;                                                                   \
    }
#define CALLBACKS(...) FW_ENTRIES(CALLBACK, FW_OMIT, FW_OMIT, __VA_ARGS__)
FW_BENCHMARKED(CALLBACKS)

#define WORK_SIZES(kind, name) FW_IF_WORK_SIZE(kind, +1)
#define HAS_SPARES(kind, name) FW_IF_SPARE(kind, | 1)
#define ENTRY(id, P, prefix, Prefix, name, list)                                                   \
    [FW_##id][FW_PRECISION_##P] = {call_##prefix##name,                                            \
                                   0 list(WORK_SIZES, WORK_SIZES, FW_OMIT, P),                     \
                                   0 list(HAS_SPARES, FW_OMIT, FW_OMIT, P)},
#define ENTRIES(...) FW_ENTRIES(ENTRY, FW_OMIT, FW_OMIT, __VA_ARGS__)

static const struct {
    fw_callback call;
    int work_sizes; /* that a query answers */
    bool has_spares;
} entries[FW_ROUTINE_COUNT][FW_PRECISION_COUNT] = {FW_BENCHMARKED(ENTRIES)};

/* The BLAS has no batched routines, so a batch is a loop. */
static int call_batch(void *data, int64_t copy)
{
    binding *bound = data;
    const fw_job *job = bound->job;
    for (int64_t member = 0; member < bound->arguments.call.batch; member++) {
        for (fw_slot slot = 0; slot <= FW_SLOT_TAU; slot++)
            bound->arguments.array[slot] =
                job->after[slot].data + member * job->after[slot].batch_step;
        if (bound->call_one(bound, copy))
            return 1;
    }
    return 0;
}

static bool reserve(fw_backend *backend, workspace *space, double length, size_t element_bytes)
{
    if (!(length >= 0 && length <= (backend->info.integer_bits == 64 ? 0x1p56 : INT32_MAX)))
        return fw_backend_decline(backend, "the workspace is past the %d-bit integers of %s",
                                  backend->info.integer_bits, backend->info.library);
    space->length = fw_larger((int64_t)length, 1);
    space->data = backend->methods->allocate(backend, space->length * element_bytes);
    if (space->data)
        memset(space->data, 0, space->length * element_bytes);
    return space->data;
}

/* The reals that a complex routine needs, and does not ask for. */
static double unasked_reals(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n, p = fmin(m, n), q = fmax(m, n);
    if (!fw_is_complex(call->precision))
        return 0;
    const bool has_vectors = fw_routines[call->routine].jobz_is_jobu && call->jobz != 'N';
    return has_vectors ? p * fmax(5 * p + 7, 2 * q + 2 * p + 1) : 8 * n;
}

/* dsgesv has no query. It keeps a residual, and the whole system in single precision. */
static bool reserve_for_refinement(binding *bound)
{
    fw_backend *backend = bound->job->backend;
    const fw_call *call = &bound->arguments.call;
    const double n = (double)call->n, k = (double)call->k;
    const size_t bytes = fw_precisions[call->precision].bytes;
    return reserve(backend, &bound->work, n * k, bytes) &&
           reserve(backend, &bound->swork, n * (n + k), bytes / 2) &&
           reserve(backend, &bound->rwork, n, sizeof(double));
}

static bool reserve_spares(binding *bound)
{
    const int64_t bytes = 2 * bound->arguments.call.n * (int64_t)sizeof(int64_t);
    bound->spares = (workspace){calloc(SPARE_COUNT, bytes), bytes};
    return bound->spares.data || fw_backend_decline(bound->job->backend, "out of memory");
}

static bool reserve_workspaces(binding *bound)
{
    fw_backend *backend = bound->job->backend;
    const fw_call *call = &bound->arguments.call;
    fw_scalar work = {.d = {0, 0}}, rwork = {.d = {0, 0}};
    int64_t iwork = 0;
    binding query = *bound;
    query.work = (workspace){&work, -1};
    query.rwork = (workspace){&rwork, -1};
    query.iwork = (workspace){&iwork, -1};
    query.call_one(&query, 0);
    bound->info = query.info;
    if (!fw_cpu_collect(bound->job))
        return false;

    /* A workspace without a length gets no answer, except from gelsd. MKL may leave anything there.
     */
    if (entries[call->routine][call->precision].work_sizes == 1 && call->routine != FW_GELSD)
        iwork = 0, rwork = (fw_scalar){.d = {0, 0}};
    /* A length that comes back as a float may have been rounded down. */
    const double margin = 1 + 2 * fw_precisions[call->precision].epsilon;
    const double unasked_integers = fw_routines[call->routine].iterative ? 8 * (double)call->n : 0;
    return reserve(backend, &bound->work, margin * fw_scalar_value(call->precision, &work).re,
                   fw_precisions[call->precision].bytes) &&
           reserve(backend, &bound->rwork,
                   fmax(margin * fw_scalar_value(call->precision, &rwork).re, unasked_reals(call)),
                   fw_precisions[fw_precisions[call->precision].real].bytes) &&
           reserve(backend, &bound->iwork, fmax((double)iwork, unasked_integers), sizeof iwork);
}

bool fw_cpu_bind(fw_job *job)
{
    const fw_cpu *cpu = (const fw_cpu *)job->backend;
    const fw_call *call = &job->arguments.call;
    binding *bound = malloc(sizeof *bound);
    if (!bound)
        return fw_backend_decline(job->backend, "out of memory");
    *bound = (binding){.job = job,
                       .function = cpu->routines[call->routine][call->precision],
                       .call_one = entries[call->routine][call->precision].call,
                       .arguments = job->arguments,
                       .range = call->k < call->n ? 'I' : 'A',
                       .sort = 'N',
                       .sense = 'N',
                       .ilo = 1,
                       .ihi = call->n,
                       .il = 1,
                       .iu = call->k,
                       .found = call->k,
                       .complex_result_first = cpu->complex_result_first};
    job->binding = job->benchmark.data = bound;
    job->benchmark.run = call->batch > 1 ? call_batch : bound->call_one;
    if (entries[call->routine][call->precision].has_spares && !reserve_spares(bound))
        return false;
    if (fw_routines[call->routine].refines)
        return reserve_for_refinement(bound);
    return !entries[call->routine][call->precision].work_sizes || reserve_workspaces(bound);
}

bool fw_cpu_collect(fw_job *job)
{
    binding *bound = job->binding;
    const int64_t info = job->backend->info.integer_bits == 64 ? bound->info : (int32_t)bound->info;
    bound->info = 0;
    return fw_backend_accept_info(job->backend, &job->arguments.call, info) &&
           fw_backend_accept_found(job->backend, &job->arguments.call, bound->found);
}

void fw_cpu_unbind(fw_job *job)
{
    binding *bound = job->binding;
    free(bound->work.data);
    free(bound->rwork.data);
    free(bound->iwork.data);
    free(bound->swork.data);
    free(bound->spares.data);
    free(bound);
}
