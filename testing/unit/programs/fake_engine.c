/* An engine whose times come from a formula, so that the programs' GPU logic is tested exactly and
 * without a GPU. A CPU thread does 10 GFLOP/s; another library than the linked one, twice that. The
 * GPU does 1,000 GFLOP/s, a launch costs 10 us, and the bus moves 1 GB/s. The environment can add:
 *   FAKE_GPUS      the number of cards (0)
 *   FAKE_THREADS   the threads that a library starts with (1)
 *   FAKE_SLOWDOWN  a factor on every time
 *   FAKE_START_UP  the seconds that a back end's first call takes longer (0)
 *   FAKE_WRONG_N   the n at which the answer is wrong
 *   FAKE_INFO_N    the n at which info is not zero
 *   FAKE_HANG_N    the n at which a call never returns
 *   FAKE_ABORT_N   the n at which the library aborts
 *   FAKE_STOP_N    the n at which it ends the program, with status 0 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/usage.h"
#include "engine/engine.h"

struct fw_backend {
    fw_backend_info info;
    double flops_per_second;
    double start_up_seconds;
};

struct fw_job {
    fw_backend *backend;
    fw_call call;
    fw_case_options options;
    fw_benchmark benchmark;
};

static double setting(const char *name, double otherwise)
{
    const char *text = getenv(name);
    return text ? strtod(text, NULL) : otherwise;
}

static fw_backend *new_backend(fw_backend_info info, double flops_per_second)
{
    fw_backend *backend = malloc(sizeof *backend);
    FW_NEED_MEMORY(backend);
    *backend = (fw_backend){info, flops_per_second, setting("FAKE_START_UP", 0)};
    return backend;
}

fw_backend *fw_backend_open_cpu(const char *path, char reason[FW_REASON_SIZE])
{
    *reason = '\0';
    fw_backend_info info = {
        .name = "cpu", .threads = (int)setting("FAKE_THREADS", 1), .integer_bits = 32};
    snprintf(info.library, sizeof info.library, "%s", path ? path : "FakeBLAS");
    return new_backend(info, path ? 20e9 : 10e9);
}

int fw_cuda_device_count(char reason[FW_REASON_SIZE])
{
    snprintf(reason, FW_REASON_SIZE, "no fake card");
    return (int)setting("FAKE_GPUS", 0);
}

/* An H100's figures. */
fw_backend *fw_backend_open_cuda(int device, char reason[FW_REASON_SIZE])
{
    if (device >= fw_cuda_device_count(reason))
        return NULL;
    fw_backend_info info = {.name = "cuda",
                            .library = "cuBLAS",
                            .threads = FW_MISSING,
                            .gpu = true,
                            .device_index = device,
                            .device = "Fake card",
                            .compute_capability = 90,
                            .multiprocessors = 132,
                            .max_sm_clock_khz = 1980000,
                            .memory_clock_khz = 2619000,
                            .memory_bus_bits = 5120,
                            .math_mode = "default"};
    snprintf(info.uuid, sizeof info.uuid, "GPU-%d", device);
    return new_backend(info, 1000e9);
}

void fw_backend_close(fw_backend *backend)
{
    free(backend);
}

const fw_backend_info *fw_backend_describe(const fw_backend *backend)
{
    return &backend->info;
}

bool fw_backend_set_threads(fw_backend *backend, int threads)
{
    backend->info.threads = threads;
    return true;
}

bool fw_case_options_valid(const fw_case_options *options, char reason[FW_REASON_SIZE])
{
    *reason = '\0';
    return options != NULL;
}

static int take_a_moment(void *data, int64_t copy)
{
    (void)data, (void)copy;
    return usleep(100);
}

fw_job *fw_job_open(fw_backend *backend, const fw_call *call, const fw_case_options *options,
                    fw_case *record)
{
    fw_job job = {backend, *call, *options, {.run = take_a_moment, .warm = true}};
    char name[FW_CALL_TEXT_SIZE], reason[FW_CALL_ERROR_SIZE] = "the CPU has no bus";
    const bool legal = fw_call_normalise(&job.call, reason);
    fw_call_format(&job.call, name);
    fw_set_text(&record->name, name);
    fw_routine_name(call->routine, call->precision, name);
    fw_set_text(&record->routine, name);
    fw_set_text(&record->backend, backend->info.name);
    fw_set_text(&record->library, backend->info.library);
    record->threads = backend->info.threads;
    if (backend->info.gpu) {
        fw_set_text(&record->device, backend->info.device);
        record->device_index = backend->info.device_index;
    }
    if (!legal || (fw_routines[call->routine].family == FW_FAMILY_TRANSFER && !backend->info.gpu)) {
        fw_case_set_status(record, FW_STATUS_SKIPPED, reason);
        return NULL;
    }
    fw_job *copy = malloc(sizeof *copy);
    FW_NEED_MEMORY(copy);
    return memcpy(copy, &job, sizeof job);
}

void fw_job_measure(fw_job *job, fw_case *record)
{
    const fw_backend_info *info = &job->backend->info;
    const double n = (double)job->call.n;
    while (n == setting("FAKE_HANG_N", -1))
        sleep(1);
    if (n == setting("FAKE_ABORT_N", -1))
        abort();
    if (n == setting("FAKE_STOP_N", -1))
        exit(0);
    record->flops = fw_call_flops(&job->call);
    record->bytes = fw_call_bytes(&job->call);
    const double seconds = setting("FAKE_SLOWDOWN", 1) * fmax(record->flops, record->bytes / 8) /
                           job->backend->flops_per_second / fmax(info->threads, 1);
    fw_case_set_measurement(
        record, &(fw_measurement){.seconds = seconds,
                                  .low_seconds = seconds,
                                  .high_seconds = seconds,
                                  .first_seconds = seconds + job->backend->start_up_seconds,
                                  .host_seconds = seconds + (info->gpu ? 10e-6 : 0),
                                  .sm_clock_mhz = info->gpu ? 1755 : NAN,
                                  .throttled = info->gpu,
                                  .method = info->gpu ? FW_METHOD_GRAPH : FW_METHOD_HOST,
                                  .cold = !job->options.warm});
    job->backend->start_up_seconds = 0;
    if (info->gpu && job->options.time_transfers &&
        fw_routines[job->call.routine].family != FW_FAMILY_TRANSFER)
        record->transfer_seconds = fw_call_bytes(&job->call) / 1e9;
    if (n == setting("FAKE_INFO_N", -1))
        fw_case_set_status(record, FW_STATUS_FAILED, "info is 3");
    else if (!job->options.unchecked)
        record->residual = n == setting("FAKE_WRONG_N", -1) ? 0.5 : 1e-16;
    record->residual_limit = 3e-15;
    if (record->residual > record->residual_limit)
        fw_case_set_status(record, FW_STATUS_FAILED, "wrong answer");
}

const fw_benchmark *fw_job_benchmark(const fw_job *job)
{
    return &job->benchmark;
}

void fw_job_close(fw_job *job)
{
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
