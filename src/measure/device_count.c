#include "measure/device_count.h"

#include "base/warn.h"
#include "gpu/count/passes.h"
#include "gpu/driver.h"

#include <stdatomic.h>

/* `read` is whether the counters were. */
static bool count_one_pass(const fw_sampler *sampler, fw_measured_card *card, int64_t calls,
                           fw_gpu_count *count, bool *read)
{
    const fw_benchmark *benchmark = &sampler->benchmark;
    if (!fw_sampler_restore(sampler, calls) || !fw_measured_card_prepare(card, sampler, calls) ||
        !fw_sampler_ran(sampler, fw_run_batch(benchmark, 1, calls - 1)))
        return false;
    *read = fw_pass_begin(count);
    const int status = fw_run_batch(benchmark, 0, 1);
    *read = *read && fw_pass_end(count);
    return fw_sampler_ran(sampler, status) &&
           fw_sampler_cuda(sampler, fw_cuda()->context_synchronize(), "counting flops");
}

static void warn_of_missing_count(const char *cause)
{
    static const char *_Atomic warned;
    if (atomic_exchange(&warned, cause) != cause)
        fw_warn("a benchmark's flops and bytes were not counted, since %s", cause);
}

bool fw_count_device_call(const fw_sampler *sampler, fw_measured_card *card, int64_t calls,
                          double *flops, double *bytes)
{
    fw_gpu_count count = {0};
    bool ok = true, read = true;
    while (ok && read && count.set != FW_METRIC_SETS)
        ok = count_one_pass(sampler, card, calls, &count, &read);
    fw_gpu_count_free(&count);
    if (!ok)
        return false;
    if (!read) {
        warn_of_missing_count(fw_counters_obstacle()
                                  ? fw_counters_obstacle()
                                  : "another thread was counting (measure one at a time)");
    } else if (!fw_passes_agree(&count, 0)) {
        warn_of_missing_count("its calls differ in their work, launch a graph, or are traced by "
                              "another tool (give it a restore step, or declare its flops)");
    } else {
        *flops = 0;
        for (int unit = 0; unit < FW_UNIT_COUNT; unit++)
            *flops += count.seen[unit];
        *bytes = count.seen[FW_SEEN_BYTES];
    }
    return true;
}
