#include "backends/cpu/library.h"

#include "backends/cpu/fftw.h"
#include "base/number.h"
#include "engine/host.h"
#include "engine/job.h"
#include "engine/threads.h"

#include <dlfcn.h>
#include <stdlib.h>

enum { PAGE_BYTES = 4096, LARGEST_BLOCK = 64 };

/* A bound on the workspaces that grow as the matrix does. LAPACK's own sum would overflow unseen.
 */
static double large_workspace(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n;
    if (fw_routines[call->routine].jobz_is_jobu && call->jobz != 'N')
        return m * n + 4 * fmin(m, n) * fmin(m, n) + LARGEST_BLOCK * (m + n);
    if (call->jobz == 'V' && !fw_routines[call->routine].selects)
        return 2 * n * n + 6 * n + 1;
    if (call->jobu != 'N' || call->jobvt != 'N')
        return m * n + fmin(m, n) * fmin(m, n) + LARGEST_BLOCK * (m + n);
    return 0;
}

static bool is_transform(const fw_call *call)
{
    return fw_routines[call->routine].family == FW_FAMILY_FFT;
}

static bool supports(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE])
{
    const fw_cpu *cpu = (const fw_cpu *)backend;
    char name[FW_ROUTINE_NAME_SIZE];
    fw_routine_name(call->routine, call->precision, name);
    if (call->precision > FW_PRECISION_Z || fw_routines[call->routine].family == FW_FAMILY_TRANSFER)
        return fw_decline(reason, "%s runs only on a GPU", name);
    if (is_transform(call))
        return fw_fftw_supports(backend, call, reason);
    if (!cpu->routines[call->routine][call->precision])
        return fw_decline(reason, "%s has no %s", backend->info.library, name);
    if (backend->info.integer_bits == 32 && large_workspace(call) > INT32_MAX)
        return fw_decline(reason, "%s has 32-bit integers, and the workspace would be past them",
                          backend->info.library);
    return backend->info.integer_bits == 64 ||
           fw_fits_32_bits(call, backend->info.library, false, reason);
}

static bool set_threads(fw_backend *backend, int threads)
{
    return fw_cpu_use_threads((fw_cpu *)backend, threads);
}

/* Who ran last in this process, at first the linked library. A library's threads spin for a while
 * after a call, and would take cores from the next library's. */
static struct {
    const void *handle;
    int threads;
} last_user = {RTLD_DEFAULT, 0};

static bool activate(fw_backend *backend)
{
    fw_cpu *cpu = (fw_cpu *)backend;
    /* Two back ends may be fronts for one library, and share its threads. */
    fw_cpu_use_threads(cpu, backend->info.threads);
    if (cpu->handle != last_user.handle)
        fw_await_idle_threads(1);
    else if (backend->info.threads > 0 && backend->info.threads != last_user.threads)
        fw_await_idle_threads(backend->info.threads);
    last_user.handle = cpu->handle;
    last_user.threads = backend->info.threads;
    return true;
}

/* The library stays loaded, since its threads may outlive any use of it. */
static void close_cpu(fw_backend *backend)
{
    free(backend);
}

static double free_bytes(fw_backend *backend)
{
    (void)backend;
    return fw_host_free_bytes();
}

static void *allocate(fw_backend *backend, size_t bytes)
{
    void *memory = aligned_alloc(PAGE_BYTES, (bytes / PAGE_BYTES + 1) * PAGE_BYTES);
    if (!memory)
        fw_backend_decline(backend, "it needs %s of memory, which is not free",
                           fw_format_bytes((double)bytes).text);
    return memory;
}

static void release(fw_backend *backend, void *memory)
{
    (void)backend;
    free(memory);
}

static void name_library(const fw_backend *backend, const fw_call *call, fw_case *record)
{
    (is_transform(call) ? fw_fftw_name_library : fw_cpu_name_library)(backend, call, record);
}

static bool bind(fw_job *job)
{
    return is_transform(&job->arguments.call) ? fw_fftw_bind(job) : fw_cpu_bind(job);
}

static bool collect(fw_job *job)
{
    return is_transform(&job->arguments.call) || fw_cpu_collect(job);
}

static void unbind(fw_job *job)
{
    (is_transform(&job->arguments.call) ? fw_fftw_unbind : fw_cpu_unbind)(job);
}

static const fw_backend_methods methods = {
    .supports = supports,
    .name_library = name_library,
    .set_threads = set_threads,
    .measure_roofs = fw_cpu_measure_roofs,
    .activate = activate,
    .close = close_cpu,
    .free_bytes = free_bytes,
    .allocate = allocate,
    .release = release,
    .copy = fw_cpu_copy,
    .duplicate = fw_cpu_copy,
    .apply = fw_cpu_apply,
    .multiply = fw_cpu_multiply,
    .bind = bind,
    .collect = collect,
    .unbind = unbind,
};

fw_backend *fw_backend_open_cpu(const char *path, char reason[FW_REASON_SIZE])
{
    fw_cpu *cpu = calloc(1, sizeof *cpu);
    if (!cpu) {
        fw_decline(reason, "out of memory");
        return NULL;
    }
    cpu->base.methods = &methods;
    cpu->base.info.name = "cpu";
    if (fw_cpu_load(cpu, path, reason))
        return &cpu->base;
    free(cpu);
    return NULL;
}
