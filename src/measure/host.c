/* Samples on the host: ordered counter reads around a batch. */
#include "base/median.h"
#include "clock/clock.h"
#include "measure/host_cache.h"
#include "measure/sampler.h"

#include <math.h>
#include <stdlib.h>

#define HOST_BATCH_SECONDS 100e-6
/* Shorter, so that the restored copies of a warm batch still fit the inner caches. */
#define RESTORED_WARM_BATCH_SECONDS 10e-6

enum { MOST_HOST_BATCH = 1 << 20, EMPTY_HOST_SAMPLES = 15 };

typedef struct {
    fw_host_flush flush;
    double tick_seconds;
    double empty_ticks; /* what the two reads cost with nothing between them */
} host_state;

static double measure_empty_ticks(void)
{
    double sorted[EMPTY_HOST_SAMPLES];
    for (size_t i = 0; i < EMPTY_HOST_SAMPLES; i++) {
        const uint64_t start = fw_clock_ticks();
        fw_sorted_insert(sorted, i, (double)(fw_clock_ticks() - start));
    }
    return fw_median_of_sorted(sorted, EMPTY_HOST_SAMPLES).median;
}

static bool sample_host(fw_sampler *sampler, double *seconds)
{
    const host_state *host = sampler->state;
    const fw_benchmark *benchmark = &sampler->benchmark;
    const int64_t batch = sampler->result->batch;
    const double before_restoring = fw_clock_seconds();
    if (!fw_sampler_restore(sampler, batch))
        return false;
    sampler->restore_seconds = (fw_clock_seconds() - before_restoring) / (double)batch;
    fw_host_flush_copies(&host->flush, batch);

    const uint64_t start = fw_clock_ticks();
    const int status = fw_run_batch(benchmark, 0, batch);
    const uint64_t ticks = fw_clock_ticks() - start;
    *seconds = fmax((double)ticks - host->empty_ticks, 1) * host->tick_seconds / (double)batch;

    /* The batch only grows, and by a factor, so the voided samples are few. */
    const double target =
        benchmark->warm && benchmark->restore ? RESTORED_WARM_BATCH_SECONDS : HOST_BATCH_SECONDS;
    const double upper_seconds = (double)ticks * host->tick_seconds / (double)batch;
    const int64_t wanted = fw_batch_size(sampler, upper_seconds, target, MOST_HOST_BATCH);
    if (wanted >= 2 * batch)
        sampler->result->batch = wanted;
    return fw_sampler_ran(sampler, status);
}

static void finish_host(fw_sampler *sampler)
{
    host_state *host = sampler->state;
    fw_host_flush_close(&host->flush);
    free(host);
}

bool fw_host_sampler_start(fw_sampler *sampler)
{
    host_state *host = calloc(1, sizeof *host);
    if (!host)
        return fw_sampler_fail(sampler, "out of memory");
    sampler->state = host;
    sampler->sample = sample_host;
    sampler->finish = finish_host;
    host->tick_seconds = fw_clock_seconds_per_tick();
    host->empty_ticks = measure_empty_ticks();

    fw_measurement *result = sampler->result;
    result->method = FW_METHOD_HOST;
    result->batch = 1;
    result->cold =
        !sampler->benchmark.warm && fw_host_flush_open(&host->flush, &sampler->benchmark);
    return true;
}
