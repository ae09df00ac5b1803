#include "measure/sampler.h"

#include "base/median.h"
#include "clock/clock.h"
#include "gpu/driver.h"
#include "gpu/error.h"
#include "gpu/wait.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool fw_sampler_fail(const fw_sampler *sampler, const char *format, ...)
{
    fw_measurement *result = sampler->result;
    if (!result->error[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(result->error, sizeof result->error, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool fw_sampler_cuda(const fw_sampler *sampler, int status, const char *doing)
{
    return status == FW_CUDA_SUCCESS ||
           fw_sampler_fail(sampler, "%s (%d) while %s", fw_cuda_error_name(status), status, doing);
}

static bool callback_succeeded(const fw_sampler *sampler, int status, const char *callback)
{
    if (status == 0)
        return true;
    /* If an earlier call's kernel faulted, that is the cause. */
    fw_sampler_cuda(sampler, fw_gpu_wait_device(), "running the benchmark");
    return fw_sampler_fail(sampler, "the %s callback returned %d", callback, status);
}

bool fw_sampler_ran(const fw_sampler *sampler, int status)
{
    return callback_succeeded(sampler, status, "run");
}

bool fw_sampler_restore(const fw_sampler *sampler, int64_t count)
{
    const fw_benchmark *benchmark = &sampler->benchmark;
    int status = 0;
    while (benchmark->restore && count-- > 0 && status == 0)
        status = benchmark->restore(benchmark->data, count);
    return callback_succeeded(sampler, status, "restore");
}

int64_t fw_batch_size(const fw_sampler *sampler, double call_seconds, double target_seconds,
                      int64_t most)
{
    const fw_benchmark *benchmark = &sampler->benchmark;
    double calls = fmin((double)most, target_seconds / call_seconds);
    if (fw_needs_fresh_copies(benchmark))
        calls = fmin(calls, (double)benchmark->copies);
    if (benchmark->restore && sampler->restore_seconds > 0)
        calls = fmin(calls, benchmark->budget_seconds / FW_MEDIAN_CONFIDENT_COUNT /
                                sampler->restore_seconds);
    return (int64_t)fmax(1, calls);
}

bool fw_samples_converged(const double *sorted, size_t count, double precision)
{
    if (count < FW_MEDIAN_CONFIDENT_COUNT)
        return false;
    const fw_median answer = fw_median_of_sorted(sorted, count);
    return fmax(answer.high - answer.median, answer.median - answer.low) <=
           precision * answer.median;
}

bool fw_sampler_time_lone_call(const fw_sampler *sampler, fw_lone_call *call)
{
    const fw_benchmark *benchmark = &sampler->benchmark;
    if (!fw_sampler_cuda(sampler, fw_gpu_wait_device(), "waiting for earlier work"))
        return false;

    const double start = fw_clock_seconds();
    const int status = benchmark->run(benchmark->data, 0);
    call->returned = fw_clock_seconds() - start;
    const int stream_status = benchmark->gpu ? fw_gpu_wait_stream(benchmark->stream) : 0;
    call->stream_done = fw_clock_seconds() - start;
    const int device_status = fw_gpu_wait_device();
    call->device_done = fw_clock_seconds() - start;
    fw_gpu_wait_device();
    const double idle_wait = fw_clock_seconds() - start - call->device_done;

    /* The first wait may find the driver out of the caches, and the second does not. */
    call->elsewhere = call->device_done - call->stream_done - 4 * idle_wait;
    return fw_sampler_ran(sampler, status) &&
           fw_sampler_cuda(sampler, device_status ? device_status : stream_status,
                           "running the benchmark");
}

bool fw_left_work_elsewhere(const fw_lone_call *call)
{
    return call->elsewhere > fmax(10e-6, 0.01 * call->stream_done);
}
