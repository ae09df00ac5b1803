#include "measure/device_overhead.h"

#include "base/median.h"
#include "gpu/driver.h"
#include "measure/device_kernels.h"

#include <math.h>

/* No kernel or copy is this quick. */
#define EMPTY_STREAM_SECONDS 0.25e-6

enum { EXTRA_EMPTY_KERNELS = 32, EMPTY_DEVICE_SAMPLES = 5, MOST_EMPTY_MISSES = 8 };

static int launch_empty_kernel(void *stream, int64_t copy)
{
    (void)copy;
    return fw_launch_hold(stream, 0);
}

static fw_sampler empty_kernels_on(void *stream, fw_measurement *result)
{
    return (fw_sampler){
        .benchmark = {.run = launch_empty_kernel, .data = stream, .stream = stream, .warm = true},
        .result = result};
}

/* On a stream of its own, since the benchmark's may be one that must not be captured. */
static void *capture_empty_kernels(fw_device_batch batch)
{
    const fw_cuda_driver *cuda = fw_cuda();
    void *stream;
    if (cuda->stream_create(&stream, FW_CUDA_STREAM_NON_BLOCKING))
        return NULL;
    const fw_sampler empty = empty_kernels_on(stream, batch.sampler->result);
    batch.sampler = &empty;
    fw_device_batch_capture(&batch);
    cuda->stream_destroy(stream);
    return batch.graph;
}

/* NaN where the stream cannot be held, as under a tool that makes every launch wait. */
static bool time_empty_kernels(const fw_device_batch *like, bool in_graph, int64_t calls,
                               double *seconds)
{
    const fw_sampler empty =
        empty_kernels_on(like->sampler->benchmark.stream, like->sampler->result);
    fw_device_batch batch = {.sampler = &empty, .stamps = like->stamps, .calls = calls};
    batch.graph = in_graph ? capture_empty_kernels(batch) : NULL;
    bool ok = fw_device_batch_open(&batch);

    double sorted[EMPTY_DEVICE_SAMPLES];
    size_t count = 0;
    for (int misses = 0; ok && count < EMPTY_DEVICE_SAMPLES && misses < MOST_EMPTY_MISSES;) {
        fw_batch_time time = {.late = true};
        ok = fw_device_batch_time(&batch, misses / 2, NULL, &time);
        if (time.late)
            misses++;
        else
            fw_sorted_insert(sorted, count++, time.seconds);
    }
    fw_device_batch_close(&batch);
    *seconds = count ? fw_median_of_sorted(sorted, count).median : NAN;
    return ok;
}

/* The time of some empty kernels, as a fixed part and a part for each; zeros if it is unknown. */
static bool fit_empty_kernels(const fw_device_batch *like, bool in_graph, double *fixed,
                              double *each)
{
    double one, more;
    if (!time_empty_kernels(like, in_graph, 1, &one) ||
        !time_empty_kernels(like, in_graph, 1 + EXTRA_EMPTY_KERNELS, &more))
        return false;
    *each = fmax(more - one, 0) / EXTRA_EMPTY_KERNELS;
    *fixed = *each > 0 ? fmax(one - *each, 0) : 0;
    return true;
}

bool fw_measure_batch_overhead(const fw_device_batch *like, fw_batch_overhead *overhead)
{
    double each, graph_fixed;
    *overhead = (fw_batch_overhead){0};
    if (!fit_empty_kernels(like, like->graph != NULL, &overhead->fixed_seconds, &each))
        return false;
    if (like->graph)
        return true;
    if (!fit_empty_kernels(like, true, &graph_fixed, &overhead->empty_seconds))
        return false;
    if (overhead->empty_seconds > 0)
        overhead->gap_seconds = fmax(each - overhead->empty_seconds, 0);
    return true;
}

double fw_batch_call_seconds(const fw_device_batch *batch, const fw_batch_overhead *overhead,
                             double batch_seconds)
{
    const double period = (batch_seconds - overhead->fixed_seconds) / (double)batch->calls;
    if (period < EMPTY_STREAM_SECONDS)
        return 0;
    /* Kernels that overlap their launches have no pause to take off. */
    return fmax(period - overhead->gap_seconds, fmin(period, overhead->empty_seconds));
}
