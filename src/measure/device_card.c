#include "measure/device_card.h"

#include "base/median.h"
#include "gpu/context.h"
#include "measure/device_kernels.h"

/* Some 20 ms of full load make a card lower its clock, at a moment that differs from run to run.
 * Resting before then keeps the burst figure repeatable. */
#define LONGEST_LOAD_SECONDS 12e-3
#define REST_SECONDS 5e-3
#define THROTTLED_FRACTION 0.97

enum { L2_SIZES_IN_A_SWEEP = 3 };

static size_t sweep_bytes(const fw_measured_card *card)
{
    return (size_t)card->l2_bytes * L2_SIZES_IN_A_SWEEP;
}

bool fw_measured_card_open(fw_measured_card *card, const fw_sampler *sampler)
{
    const fw_cuda_driver *cuda = fw_cuda();
    int ordinal = 0;
    cuda->context_current(&card->context);
    card->context_id = fw_context_id(card->context);
    cuda->context_device(&ordinal);
    cuda->device_attribute(&card->multiprocessors, FW_CUDA_ATTRIBUTE_MULTIPROCESSORS, ordinal);
    cuda->device_attribute(&card->l2_bytes, FW_CUDA_ATTRIBUTE_L2_BYTES, ordinal);
    cuda->device_attribute(&card->highest_clock_khz, FW_CUDA_ATTRIBUTE_CLOCK_KHZ, ordinal);
    if (!fw_sampler_cuda(sampler, fw_load_device_kernels(),
                         "loading the timing kernels, which need a CUDA 12 driver or later") ||
        !fw_sampler_cuda(sampler, cuda->memory_allocate(&card->stamps, 2 * sizeof(fw_stamp)),
                         "allocating device memory"))
        return false;

    /* Without room for a sweep the data stays warm, and the result says so. */
    sampler->result->cold =
        !sampler->benchmark.warm && cuda->memory_allocate(&card->sweep, sweep_bytes(card)) == 0;
    return !sampler->result->cold ||
           fw_sampler_cuda(
               sampler,
               cuda->memory_set(card->sweep, 1, sweep_bytes(card), sampler->benchmark.stream),
               "filling the cache sweep");
}

void fw_measured_card_close(const fw_measured_card *card)
{
    if (card->sweep)
        fw_cuda()->memory_free(card->sweep);
    if (card->stamps)
        fw_cuda()->memory_free(card->stamps);
}

bool fw_measured_card_prepare(fw_measured_card *card, const fw_sampler *sampler, int64_t calls)
{
    void *stream = sampler->benchmark.stream;
    const double coming = card->call_seconds * (double)calls;
    const bool rests = card->load_seconds > 0 && card->load_seconds + coming > LONGEST_LOAD_SECONDS;
    card->load_seconds = coming + (rests ? 0 : card->load_seconds);
    if (rests &&
        !fw_sampler_cuda(sampler, fw_launch_hold(stream, REST_SECONDS), "resting the card"))
        return false;
    return !sampler->result->cold ||
           fw_sampler_cuda(
               sampler,
               fw_launch_sweep(stream, card->sweep, sweep_bytes(card), card->multiprocessors),
               "flushing the cache");
}

void fw_measured_card_note_clock(fw_measured_card *card, double mhz)
{
    if (card->clock_count < FW_MOST_CLOCK_READINGS)
        fw_sorted_insert(card->clocks_mhz, card->clock_count++, mhz);
}

void fw_measured_card_report_clock(const fw_measured_card *card, fw_measurement *result)
{
    if (card->clock_count == 0)
        return;
    result->sm_clock_mhz = fw_median_of_sorted(card->clocks_mhz, card->clock_count).median;
    result->throttled = result->sm_clock_mhz < THROTTLED_FRACTION * card->highest_clock_khz * 1e-3;
}
