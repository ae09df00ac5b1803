/* A sampler times batches of one benchmark, on the host or on a GPU. The loop in measure.c decides
 * how many samples to take. */
#ifndef FW_MEASURE_SAMPLER_H
#define FW_MEASURE_SAMPLER_H

#include "flopwatch/measure.h"

#include <stddef.h>

typedef struct fw_sampler fw_sampler;

/* Each function that returns bool has recorded the cause of a false with fw_sampler_fail(). */
struct fw_sampler {
    fw_benchmark benchmark; /* with its defaults filled in */
    fw_measurement *result; /* the sampler sets method, batch, cold and the GPU's figures */

    /* Gives the seconds of one call. It may change the method or the batch instead, which voids
     * this sample and all before it. */
    bool (*sample)(fw_sampler *sampler, double *seconds);
    /* Optional: measures what else the result holds, once `seconds` is there. */
    bool (*conclude)(fw_sampler *sampler);
    /* Frees `state`. Called even after a failure. */
    void (*finish)(fw_sampler *sampler);
    void *state;

    double restore_seconds; /* of one copy, as far as the sampler has seen */
    double step_seconds;    /* of the samples, if it is coarse: no median is known more finely */
};

/* One call on copy 0 as the host sees it, in seconds since it began. */
typedef struct {
    double returned;
    double stream_done;
    double device_done;
    double elsewhere; /* how long work that was not on the stream kept the device busy after that */
} fw_lone_call;

/* Each sets the functions above and prepares to sample. */
bool fw_host_sampler_start(fw_sampler *sampler);
bool fw_device_sampler_start(fw_sampler *sampler, const fw_lone_call *first_call);

/* Keeps the first cause in the result, and returns false. */
bool fw_sampler_fail(const fw_sampler *sampler, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Returns whether a CUDA call succeeded, and otherwise fails with the error's name. */
bool fw_sampler_cuda(const fw_sampler *sampler, int status, const char *doing);

/* The same for what the `run` callback returned. */
bool fw_sampler_ran(const fw_sampler *sampler, int status);

/* Restores the first `count` copies, if the benchmark has a restore step. */
bool fw_sampler_restore(const fw_sampler *sampler, int64_t count);

/* Whether each call of a batch needs a copy of its own; if not, all use copy 0. */
static inline bool fw_needs_fresh_copies(const fw_benchmark *benchmark)
{
    return !benchmark->warm || benchmark->restore;
}

/* Makes `count` calls on the copies from `lowest`, and returns the first status that is not 0. They
 * go downwards, so that a prefetcher reading up through one does not warm the next. */
static inline int fw_run_batch(const fw_benchmark *benchmark, int64_t lowest, int64_t count)
{
    const fw_callback run = benchmark->run;
    void *const data = benchmark->data;
    const int64_t stride = fw_needs_fresh_copies(benchmark);
    int status = 0;
    while (count-- > 0 && status == 0)
        status = run(data, (lowest + count) * stride);
    return status;
}

/* The calls that fill `target_seconds`: at most `most`, the copies if each needs one, and as many
 * as can be restored several times within the budget. */
int64_t fw_batch_size(const fw_sampler *sampler, double call_seconds, double target_seconds,
                      int64_t most);

/* Whether the median of these ascending samples is known to the fraction `precision`. */
bool fw_samples_converged(const double *sorted, size_t count, double precision);

/* Past the budget too, so that one outlier cannot be the median. */
enum { FW_FEWEST_SAMPLES = 3 };

/* Waits for the device, then times a call. The caller has restored its operands. */
bool fw_sampler_time_lone_call(const fw_sampler *sampler, fw_lone_call *call);

/* Whether that work is too long to be noise or to ignore. */
bool fw_left_work_elsewhere(const fw_lone_call *call);

/* A pause of the host looks the same, but not this often in a row. */
enum { FW_CALLS_TO_CONFIRM_WORK_ELSEWHERE = 3 };

#endif
