/* Back ends whose times come from a formula, so that the programs' GPU logic is tested exactly and
 * without a GPU. A CPU thread does 10 GFLOP/s; another library than the linked one, twice that. The
 * GPU does 1,000 GFLOP/s, a launch costs 10 us, and the bus moves 1 GB/s. The environment can add:
 *   FAKE_GPUS      the number of cards (0)
 *   FAKE_CAPABILITY their compute capability (90)
 *   FAKE_SHARED    how many times another process is seen on the card (0)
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
#include <unistd.h>

#include "common/usage.h"
#include "engine/job.h"

typedef struct {
    fw_backend base;
    double flops_per_second;
    double start_up_seconds;
    int looks; /* for other processes */
} fake;

static double setting(const char *name, double otherwise)
{
    const char *text = getenv(name);
    return text ? strtod(text, NULL) : otherwise;
}

static bool is_transfer(const fw_call *call)
{
    return fw_routines[call->routine].family == FW_FAMILY_TRANSFER;
}

static bool supports(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE])
{
    return backend->info.gpu || !is_transfer(call) || fw_decline(reason, "the CPU has no bus");
}

static bool set_threads(fw_backend *backend, int threads)
{
    backend->info.threads = threads;
    return true;
}

static void measure_roofs(int threads, fw_roofs *roofs)
{
    *roofs = (fw_roofs){{40 * threads, 80 * threads, NAN, NAN, NAN}, 200 * threads};
}

static bool is_shared(fw_backend *backend)
{
    return backend->info.gpu && ((fake *)backend)->looks++ < setting("FAKE_SHARED", 0);
}

static void close_fake(fw_backend *backend)
{
    free(backend);
}

static int take_a_moment(void *data, int64_t copy)
{
    (void)data, (void)copy;
    return usleep(100);
}

static bool bind_job(fw_job *job)
{
    job->benchmark = (fw_benchmark){.run = take_a_moment, .warm = true};
    return true;
}

static bool measure(fw_job *job, fw_case *record)
{
    fake *self = (fake *)job->backend;
    const fw_backend_info *info = &self->base.info;
    const fw_call *call = &job->arguments.call;
    const double n = (double)call->n;
    while (n == setting("FAKE_HANG_N", -1))
        sleep(1);
    if (n == setting("FAKE_ABORT_N", -1))
        abort();
    if (n == setting("FAKE_STOP_N", -1))
        exit(0);
    const double seconds = setting("FAKE_SLOWDOWN", 1) *
                           fmax(fw_call_flops(call), fw_call_bytes(call) / 8) /
                           self->flops_per_second / fmax(info->threads, 1);
    fw_case_set_measurement(
        record, &(fw_measurement){.seconds = seconds,
                                  .low_seconds = seconds,
                                  .high_seconds = seconds,
                                  .first_seconds = seconds + self->start_up_seconds,
                                  .host_seconds = seconds + (info->gpu ? 10e-6 : 0),
                                  .sm_clock_mhz = info->gpu ? 1755 : NAN,
                                  .throttled = info->gpu,
                                  .method = info->gpu ? FW_METHOD_GRAPH : FW_METHOD_HOST,
                                  .cold = !job->options.warm});
    self->start_up_seconds = 0;
    if (info->gpu && job->options.time_transfers && !is_transfer(call))
        record->transfer_seconds = fw_call_bytes(call) / 1e9;
    if (n == setting("FAKE_INFO_N", -1))
        return fw_backend_fail(job->backend, "info is 3");
    if (job->options.unchecked)
        return true;
    record->residual = n == setting("FAKE_WRONG_N", -1) ? 0.5 : 1e-16;
    record->residual_limit = 3e-15;
    return record->residual < record->residual_limit ||
           fw_backend_fail(job->backend, "wrong answer");
}

static fw_backend *new_backend(fw_backend_info info, double flops_per_second)
{
    static const fw_backend_methods methods = {.supports = supports,
                                               .set_threads = set_threads,
                                               .measure_roofs = measure_roofs,
                                               .is_shared = is_shared,
                                               .close = close_fake,
                                               .bind = bind_job,
                                               .measure = measure};
    fake *self = malloc(sizeof *self);
    FW_NEED_MEMORY(self);
    *self = (fake){
        {.methods = &methods, .info = info}, flops_per_second, setting("FAKE_START_UP", 0), 0};
    return &self->base;
}

static fw_backend *open_library(const char *path, char reason[FW_REASON_SIZE])
{
    *reason = '\0';
    fw_backend_info info = {
        .name = "cpu", .threads = (int)setting("FAKE_THREADS", 1), .integer_bits = 32};
    snprintf(info.library, sizeof info.library, "%s", path ? path : "FakeBLAS");
    snprintf(info.file, sizeof info.file, "%s", path ? path : "");
    return new_backend(info, path ? 20e9 : 10e9);
}

static int count_gpus(char reason[FW_REASON_SIZE])
{
    fw_decline(reason, "no fake card");
    return (int)setting("FAKE_GPUS", 0);
}

/* An H100's figures. */
static fw_backend *open_gpu(int device, char reason[FW_REASON_SIZE])
{
    if (device >= count_gpus(reason))
        return NULL;
    fw_backend_info info = {.name = "card",
                            .library = "cuBLAS",
                            .threads = FW_MISSING,
                            .gpu = true,
                            .device_index = device,
                            .card = {.name = "Fake card",
                                     .compute_capability = (int)setting("FAKE_CAPABILITY", 90),
                                     .multiprocessors = 132,
                                     .max_sm_clock_khz = 1980000,
                                     .memory_clock_khz = 2619000,
                                     .memory_bus_bits = 5120},
                            .math_mode = "default"};
    snprintf(info.uuid, sizeof info.uuid, "GPU-%d", device);
    return new_backend(info, 1000e9);
}

/* The GPU's is not named "cuda", to show that the programs go by this table alone. */
const fw_backend_type fw_backend_types[] = {
    {"cpu", .open_library = open_library},
    {"card", .count_gpus = count_gpus, .open_gpu = open_gpu},
    {0}};
