#include "engine/job.h"

#include "base/number.h"
#include "engine/checks/check.h"
#include "engine/operands/generate.h"
#include "engine/threads.h"

#include <stdlib.h>

enum { MOST_ALIGN = 4096 };

/* From here a product is so slow that restoring it costs nothing, and saves a call for the check.
 */
#define FLOPS_WORTH_RESTORING 1e10

static const fw_value magma_alpha = {0.29, -0.86}, magma_beta = {-0.48, 0.38};

/* The reduced precisions take floats. */
static fw_precision scalar_type(fw_precision precision)
{
    return precision > FW_PRECISION_Z ? FW_PRECISION_S : precision;
}

fw_scalar fw_scalar_of(fw_precision precision, fw_value value)
{
    if (fw_precisions[precision].real == FW_PRECISION_D)
        return (fw_scalar){.d = {value.re, value.im}};
    return (fw_scalar){.s = {(float)value.re, (float)value.im}};
}

fw_value fw_scalar_value(fw_precision precision, const fw_scalar *scalar)
{
    return fw_load((const char *)scalar, scalar_type(precision));
}

bool fw_case_options_valid(const fw_case_options *options, char reason[FW_REASON_SIZE])
{
    fw_matrix_kind kind;
    if (options->matrix && !fw_kind_parse(options->matrix, &kind))
        return fw_decline(
            reason,
            "unknown matrix '%.30s'; use rand, rands, randn, zero, ones, identity, "
            "jordan or kronecker, or diag, svd, poev or heev with _arith, _geo, "
            "_logrand, _cluster0 or _cluster1; any may end in _dominant, none in _small or _large",
            options->matrix);
    if (options->cond != 0 && !(options->cond >= 1 && isfinite(options->cond)))
        return fw_decline(reason, "the condition number must be finite, and at least 1");
    if (!(options->tolerance >= 0 && isfinite(options->tolerance)))
        return fw_decline(reason, "the tolerance must be finite, and not negative");
    if (options->align < 0 || options->align > MOST_ALIGN)
        return fw_decline(reason, "the alignment must be from 1 to %d", MOST_ALIGN);
    return true;
}

static bool is_empty(const fw_call *call)
{
    const fw_routine_id id = call->routine;
    const bool only_uses_k = fw_routines[id].k_is_nrhs || fw_routines[id].needs_k;
    return call->n == 0 || (call->m == 0 && fw_routine_takes(id, "m")) ||
           (call->k == 0 && only_uses_k);
}

static const char *math_mode_of(const fw_backend_info *info, fw_precision precision)
{
    /* The override turns TF32 off even where it is asked for. */
    if (precision == FW_PRECISION_TF32)
        return strstr(info->math_mode, "NVIDIA_TF32_OVERRIDE=0") ? info->math_mode
                                                                 : "TF32 products, FP32 sums";
    if (precision > FW_PRECISION_TF32)
        return precision == FW_PRECISION_FP16 ? "FP16, FP32 sums" : "BF16, FP32 sums";
    return info->math_mode;
}

static void set_text_if_any(char **text, const char *value)
{
    fw_set_text(text, *value ? value : NULL);
}

static void describe_backend(const fw_backend *backend, const fw_call *call, fw_case *record)
{
    const fw_backend_info *info = &backend->info;
    fw_set_text(&record->backend, info->name);
    fw_set_text(&record->library, info->library);
    set_text_if_any(&record->library_version, info->version);
    record->threads = info->threads;
    if (backend->methods->name_library)
        backend->methods->name_library(backend, call, record);
    if (info->gpu) {
        fw_set_text(&record->device, info->card.name);
        fw_set_text(&record->math_mode, math_mode_of(info, call->precision));
        record->device_index = info->device_index;
    }
}

/* Describes the case in the record. False if that settles it, and nothing is to be run. */
static bool admit(const fw_backend *backend, fw_call *call, const fw_case_options *options,
                  fw_case *record)
{
    char reason[FW_REASON_SIZE];
    const bool legal = fw_call_normalise(call, reason);
    char name[FW_CALL_TEXT_SIZE] = "";
    fw_call_format(call, name);
    fw_case_set_name(record, name);
    fw_case_set_call(record, call, legal);
    describe_backend(backend, call, record);
    fw_set_text(&record->cache, options->warm ? "warm" : "cold");
    if (!legal || !fw_case_options_valid(options, reason) ||
        !fw_backend_supports(backend, call, reason)) {
        fw_case_set_status(record, FW_STATUS_SKIPPED, reason);
        return false;
    }
    if (is_empty(call)) {
        record->flops = record->bytes = 0;
        fw_case_set_status(record, FW_STATUS_OK, "nothing to compute");
        return false;
    }
    return true;
}

static bool prepare(fw_job *job)
{
    const fw_call *call = &job->arguments.call;
    const fw_backend_methods *methods = job->backend->methods;
    const bool restored = fw_routines[call->routine].in_place || call->place == FW_IN_PLACE;
    job->arguments.alpha = fw_scalar_of(call->precision, magma_alpha);
    job->arguments.beta = fw_scalar_of(call->precision, magma_beta);
    if (methods->measure)
        return methods->bind(job);
    if (!methods->activate(job->backend) || !fw_job_lay_out(job, restored))
        return false;
    job->benchmark =
        (fw_benchmark){.restore = restored ? fw_job_restore : NULL,
                       .copies = job->copies,
                       .copy_bytes = job->copy_bytes,
                       .operands = job->backend->info.gpu ? NULL : job->memory + job->copy_bytes,
                       .warm = job->options.warm,
                       .precision = job->options.precision,
                       .budget_seconds = job->options.budget_seconds};
    return fw_generate_operands(job) && fw_job_replicate(job) && methods->bind(job);
}

fw_job *fw_job_open(fw_backend *backend, const fw_call *call, const fw_case_options *options,
                    fw_case *record)
{
    fw_call normalised = *call;
    if (!admit(backend, &normalised, options, record))
        return NULL;
    fw_job *job = malloc(sizeof *job);
    if (!job) {
        fw_case_set_status(record, FW_STATUS_SKIPPED, "out of memory");
        return NULL;
    }
    *job = (fw_job){.backend = backend, .options = *options, .arguments.call = normalised};
    fw_call_operands(&normalised, job->operands);
    job->kind = fw_choose_kind(job);
    char kind[FW_KIND_NAME_SIZE];
    fw_kind_format(&job->kind, kind);
    fw_set_text(&record->fill, kind);

    backend->error[0] = '\0';
    if (prepare(job))
        return job;
    fw_case_set_status(record, backend->outcome, backend->error);
    fw_job_close(job);
    return NULL;
}

/* Leaves the result of one call in copy 0, if it is to be checked. */
static bool measure(fw_job *job, fw_case *record)
{
    fw_backend *backend = job->backend;
    fw_benchmark benchmark = job->benchmark;
    const bool checked = !job->options.unchecked;
    if (checked && record->flops > FLOPS_WORTH_RESTORING)
        benchmark.restore = fw_job_restore;

    fw_measurement measurement;
    fw_thread_times start = backend->info.gpu ? (fw_thread_times){0} : fw_read_thread_times();
    bool measured = fw_measure(&benchmark, &measurement) == 0;
    if (!backend->info.gpu)
        fw_count_busy_threads(&start, record);
    /* A library that refuses to be captured may report that from its next call too. */
    if (!measured && benchmark.capturable) {
        benchmark.capturable = job->benchmark.capturable = false;
        measured = fw_measure(&benchmark, &measurement) == 0;
    }
    if (measured && checked && !benchmark.restore && fw_job_restore(job->binding, 0) == 0)
        benchmark.run(job->binding, 0);
    /* The back end knows a failed call's cause better than the measuring loop does. */
    if (!backend->methods->collect(job) || backend->error[0])
        return false;
    if (!measured)
        return fw_backend_fail(backend, "%s", measurement.error);
    return fw_case_set_measurement(record, &measurement) ||
           fw_backend_fail(backend, "out of memory");
}

static bool check(fw_job *job, fw_case *record)
{
    fw_residual residual;
    if (!fw_check_job(job, &residual))
        return false;
    record->residual_limit = residual.limit;
    if (!isfinite(residual.error))
        return fw_backend_fail(job->backend, "wrong answer: it holds NaN or infinity");
    record->residual = residual.error;
    return residual.error < residual.limit ||
           fw_backend_fail(job->backend, "wrong answer: the error is %s, and the limit %s",
                           fw_format_scientific(residual.error, 1).text,
                           fw_format_scientific(residual.limit, 1).text);
}

static bool time_transfers(fw_job *job, fw_case *record)
{
    const fw_backend_methods *methods = job->backend->methods;
    const bool wanted = job->options.time_transfers && methods->time_transfers &&
                        fw_routines[job->arguments.call.routine].family != FW_FAMILY_TRANSFER;
    return !wanted ||
           (methods->time_transfers(job, &record->transfer_seconds) && fw_job_replicate(job));
}

void fw_job_measure(fw_job *job, fw_case *record)
{
    fw_backend *backend = job->backend;
    backend->error[0] = '\0';
    const bool ok = backend->methods->measure
                        ? backend->methods->measure(job, record)
                        : backend->methods->activate(backend) && measure(job, record) &&
                              (job->options.unchecked || check(job, record)) &&
                              time_transfers(job, record);
    fw_case_set_status(record, ok ? FW_STATUS_OK : backend->outcome,
                       ok ? (*job->ran_as ? job->ran_as : NULL) : backend->error);
}

const fw_benchmark *fw_job_benchmark(const fw_job *job)
{
    return &job->benchmark;
}

void fw_job_close(fw_job *job)
{
    if (!job)
        return;
    if (job->binding)
        job->backend->methods->unbind(job);
    if (job->memory)
        job->backend->methods->release(job->backend, job->memory);
    free(job);
}

void fw_run_case(fw_backend *backend, const fw_call *call, const fw_case_options *options,
                 fw_case *record)
{
    fw_job *job = fw_job_open(backend, call, options, record);
    if (job)
        fw_job_measure(job, record);
    fw_job_close(job);
}
