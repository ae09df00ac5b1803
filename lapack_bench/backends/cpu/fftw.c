#include "backends/cpu/fftw.h"

#include "backends/cpu/library.h"
#include "catalogue/rules.h"
#include "engine/job.h"
#include "engine/threads.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { FORWARD = -1, MEASURE = 0, ESTIMATE = 64 }; /* as in fftw3.h */

/* The planner may try algorithms for so many times as long as the case is then sampled. */
#define PLANNING_BUDGETS 10
#define DEFAULT_PLANNING_SECONDS 0.5

/* One precision of a library. */
typedef struct {
    void *scope;
    const char *prefix; /* of its symbols */
    void *execute;
    bool is_the_systems;
} fftw;

typedef struct {
    fw_job *job;
    void *plan;
    char *output; /* in copy 0 */
    void (*execute)(void *plan, void *input, void *output);
    void (*destroy)(void *plan);
} binding;

static void *symbol_in(const fftw *library, const char *name, const char *suffix)
{
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s_%s%s", library->prefix, name, suffix);
    return dlsym(library->scope, symbol);
}

static const char *suffix_of(const fw_call *call)
{
    return call->routine == FW_RFFT ? "_r2c" : call->routine == FW_IRFFT ? "_c2r" : "";
}

bool fw_fftw_is_in(void *library)
{
    return dlsym(library, "fftw_execute_dft") || dlsym(library, "fftwf_execute_dft");
}

/* The back end's own library if it has the interface, as MKL does. Otherwise it is the system's
 * FFTW, on one thread, as a program has it by default. `execute` is NULL without either. */
static fftw find_fftw(const fw_backend *backend, const fw_call *call)
{
    const bool single = fw_precisions[call->precision].real == FW_PRECISION_S;
    fftw library = {.scope = ((const fw_cpu *)backend)->handle,
                    .prefix = single ? "fftwf" : "fftw"};
    /* The program's own scope may also hold what another back end has loaded. */
    if (library.scope == RTLD_DEFAULT)
        library.scope = dlopen(backend->info.file, RTLD_LAZY | RTLD_NOLOAD);
    library.is_the_systems = !library.scope || !symbol_in(&library, "execute_dft", "");
    /* As for a BLAS, deep binding keeps it from calling another library's functions. */
    if (library.is_the_systems)
        library.scope = dlmopen(LM_ID_BASE, single ? "libfftw3f.so.3" : "libfftw3.so.3",
                                RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    library.execute = library.scope ? symbol_in(&library, "execute_dft", suffix_of(call)) : NULL;
    return library;
}

bool fw_fftw_supports(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE])
{
    if (!find_fftw(backend, call).execute)
        return fw_decline(reason, "%s has no FFT, and FFTW 3 is not installed",
                          backend->info.library);
    return fw_fits_32_bits(call, "FFTW's interface", false, reason);
}

static int threads_of(const fw_backend_info *info, const fftw *library)
{
    return symbol_in(library, "plan_with_nthreads", "") && info->threads > 1 ? info->threads : 1;
}

/* Sets the library, the version and the threads of `info`. */
static void identify(const fftw *library, fw_backend_info *info)
{
    fw_blas holder;
    fw_blas_identify(library->execute, "", info->integer_bits, &holder);
    const bool is_fftw = strncmp(basename(holder.file), "libfftw3", strlen("libfftw3")) == 0;
    snprintf(info->library, sizeof info->library, "%s", is_fftw ? "FFTW" : holder.name);
    const char *version = symbol_in(library, "version", ""); /* "fftw-3.3.10-sse2-avx" */
    if (is_fftw && version && strchr(version, '-'))
        snprintf(info->version, sizeof info->version, "%s", strchr(version, '-') + 1);
    else
        fw_blas_version(&holder, info->version, sizeof info->version);
    info->threads = threads_of(info, library);
    if (holder.scope)
        dlclose(holder.scope);
}

void fw_fftw_describe(fw_backend *backend)
{
    const bool has_double = dlsym(((const fw_cpu *)backend)->handle, "fftw_execute_dft");
    const fftw library =
        find_fftw(backend, &(fw_call){.routine = FW_FFT,
                                      .precision = has_double ? FW_PRECISION_Z : FW_PRECISION_C});
    identify(&library, &backend->info);
}

void fw_fftw_name_library(const fw_backend *backend, const fw_call *call, fw_case *record)
{
    const fftw library = find_fftw(backend, call);
    if (!library.execute)
        return;
    fw_backend_info info = backend->info;
    identify(&library, &info);
    fw_set_text(&record->library, info.library);
    fw_set_text(&record->library_version, *info.version ? info.version : NULL);
    record->threads = info.threads;
}

static void set_up_planner(const fftw *library, const fw_job *job, int threads)
{
    int (*const start_threads)(void) = symbol_in(library, "init_threads", "");
    void (*const set_threads)(int) = symbol_in(library, "plan_with_nthreads", "");
    void (*const set_time_limit)(double) = symbol_in(library, "set_timelimit", "");
    if (start_threads && set_threads && start_threads())
        set_threads(threads);
    const double budget = job->options.budget_seconds;
    if (set_time_limit)
        set_time_limit(budget > 0 ? PLANNING_BUDGETS * budget : DEFAULT_PLANNING_SECONDS);
}

/* NULL if the library has no plan for it. */
static void *make_plan(const fftw *library, const fw_job *job)
{
#define ARRAYS_TYPES                                                                               \
    int, const int *, int, void *, const int *, int, int, void *, const int *, int, int
#define ARRAYS                                                                                     \
    rank, lengths, (int)call->batch, job->arguments.array[FW_SLOT_X], NULL, from.stride,           \
        from.distance, job->arguments.array[output], NULL, to.stride, to.distance
    const fw_call *call = &job->arguments.call;
    void *planner = symbol_in(library, "plan_many_dft", suffix_of(call));
    const fw_slot output = fw_transform_output(call);
    const fw_transform_steps from = fw_job_transform_steps(job, FW_SLOT_X),
                             to = fw_job_transform_steps(job, output);
    const unsigned flags = call->plan == FW_PLAN_ESTIMATE ? ESTIMATE : MEASURE;
    int lengths[3];
    const int rank = fw_transform_lengths(call, lengths);
    if (!planner)
        return NULL;
    if (call->routine == FW_FFT)
        return ((void *(*)(ARRAYS_TYPES, int, unsigned))planner)(ARRAYS, FORWARD, flags);
    return ((void *(*)(ARRAYS_TYPES, unsigned))planner)(ARRAYS, flags);
}

static int execute(void *data, int64_t copy)
{
    const binding *bound = data;
    const fw_job *job = bound->job;
    bound->execute(bound->plan, job->arguments.array[FW_SLOT_X] + copy * job->copy_bytes,
                   bound->output + copy * job->copy_bytes);
    return 0;
}

bool fw_fftw_bind(fw_job *job)
{
    const fftw library = find_fftw(job->backend, &job->arguments.call);
    binding *bound = malloc(sizeof *bound);
    if (!bound)
        return fw_backend_decline(job->backend, "out of memory");
    if (library.is_the_systems)
        fw_await_idle_threads(1); /* the BLAS's, which spin for a while after a call */
    set_up_planner(&library, job, threads_of(&job->backend->info, &library));
    *bound = (binding){job, make_plan(&library, job),
                       job->arguments.array[fw_transform_output(&job->arguments.call)],
                       library.execute, symbol_in(&library, "destroy_plan", "")};
    set_up_planner(&library, job, 1); /* another back end may share its planner */
    job->binding = job->benchmark.data = bound;
    job->benchmark.run = execute;
    /* The planner wrote over the operands. */
    return bound->plan
               ? fw_job_replicate(job)
               : fw_backend_decline(job->backend, "the library has no plan for this transform");
}

void fw_fftw_unbind(fw_job *job)
{
    binding *bound = job->binding;
    if (bound->plan && bound->destroy)
        bound->destroy(bound->plan);
    free(bound);
}
