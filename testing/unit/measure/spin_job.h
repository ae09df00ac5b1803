/* A GPU benchmark of known length, which misbehaves on request. */
#ifndef TEST_SPIN_JOB_H
#define TEST_SPIN_JOB_H

#include "support/gpu.h"
#include "support/test.h"

#include <flopwatch.h>

typedef struct {
    void *stream;
    double seconds;
    double host_seconds;              /* spent before the launch */
    bool waits;                       /* for its stream, in every call */
    int64_t slow_call, faulting_call; /* counted from 1 */
    int64_t calls, failures, restores;
} spin_job;

static inline int run_spin_job(void *data, int64_t copy)
{
    (void)copy;
    spin_job *job = data;
    if (++job->calls == job->slow_call) { /* as when a kernel is loaded at its first use */
        job->failures += test_gpu_wait(job->stream) != 0;
        test_sleep(0.03);
    }
    if (job->calls == job->faulting_call)
        return test_gpu_fault(job->stream);
    if (job->host_seconds > 0)
        test_host_work(job->host_seconds);
    int status = job->seconds > 0 ? test_gpu_spin(job->stream, job->seconds) : 0;
    if (job->waits && status == 0)
        status = test_gpu_wait(job->stream);
    job->failures += status != 0;
    return status;
}

static inline int restore_spin_job(void *data, int64_t copy)
{
    (void)copy;
    spin_job *job = data;
    job->restores++;
    return test_gpu_spin(job->stream, 30e-6);
}

static inline fw_benchmark spin_benchmark(spin_job *job, bool capturable)
{
    return (fw_benchmark){.run = run_spin_job,
                          .data = job,
                          .copies = 64,
                          .gpu = true,
                          .stream = job->stream,
                          .capturable = capturable};
}

static inline fw_measurement measured_by(const char *method, fw_benchmark benchmark)
{
    fw_measurement result;
    const int status = fw_measure(&benchmark, &result);
    assert_string_equal(result.error, "");
    assert_int_equal(status, 0);
    assert_string_equal(fw_method_name(result.method), method);
    return result;
}

#endif
