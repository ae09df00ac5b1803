#include "measure/device_overhead.h"

#include "base/median.h"
#include "gpu/driver.h"
#include "measure/device_kernels.h"

#include <math.h>

enum { EXTRA_EMPTY_KERNELS = 64, EMPTY_DEVICE_SAMPLES = 5, MOST_EMPTY_MISSES = 8 };

static int launch_empty_kernel(void *stream, int64_t copy)
{
    (void)copy;
    return fw_launch_hold(stream, 0);
}

static fw_benchmark empty_kernels_on(void *stream)
{
    return (fw_benchmark){
        .run = launch_empty_kernel, .data = stream, .stream = stream, .warm = true};
}

/* On a stream of its own, since the benchmark's may be one that must not be captured. */
static void *capture_empty_kernels(int64_t calls)
{
    const fw_cuda_driver *cuda = fw_cuda();
    void *stream;
    if (cuda->stream_create(&stream, FW_CUDA_STREAM_NON_BLOCKING))
        return NULL;
    const fw_benchmark empty = empty_kernels_on(stream);
    void *graph = fw_capture_batch(&empty, calls);
    cuda->stream_destroy(stream);
    return graph;
}

/* NaN where the stream cannot be held, as under a tool that makes every launch wait. */
static bool time_empty_kernels(const fw_sampler *sampler, bool in_graph, int64_t calls,
                               double *seconds)
{
    const fw_sampler empty = {.benchmark = empty_kernels_on(sampler->benchmark.stream),
                              .result = sampler->result};
    fw_device_batch batch;
    bool ok =
        fw_device_batch_open(&batch, &empty, calls, in_graph ? capture_empty_kernels(calls) : NULL);

    double sorted[EMPTY_DEVICE_SAMPLES];
    size_t count = 0;
    for (int misses = 0; ok && count < EMPTY_DEVICE_SAMPLES && misses < MOST_EMPTY_MISSES;) {
        bool late = true;
        double sample = 0;
        ok = fw_device_batch_queue(&batch, fw_device_batch_hold(&batch, misses / 2), &late) &&
             fw_device_batch_read(&batch, &sample);
        if (late)
            misses++;
        else
            fw_sorted_insert(sorted, count++, sample);
    }
    fw_device_batch_close(&batch);
    *seconds = count ? fw_median_of_sorted(sorted, count).median : NAN;
    return ok;
}

/* The time of `calls` empty kernels, as a fixed part and a part for each; zeros if it is unknown.
 */
static bool fit_empty_kernels(const fw_sampler *sampler, bool in_graph, int64_t calls,
                              double *fixed, double *each)
{
    double fewer, more;
    if (!time_empty_kernels(sampler, in_graph, calls, &fewer) ||
        !time_empty_kernels(sampler, in_graph, calls + EXTRA_EMPTY_KERNELS, &more))
        return false;
    *each = fmax(more - fewer, 0) / EXTRA_EMPTY_KERNELS;
    *fixed = *each > 0 ? fmax(fewer - *each * (double)calls, 0) : 0;
    return true;
}

bool fw_measure_batch_overhead(const fw_device_batch *like, fw_batch_overhead *overhead)
{
    double each, graph_fixed;
    *overhead = (fw_batch_overhead){0};
    if (!fit_empty_kernels(like->sampler, like->graph != NULL, like->calls,
                           &overhead->fixed_seconds, &each))
        return false;
    if (like->graph)
        return true;
    if (!fit_empty_kernels(like->sampler, true, like->calls, &graph_fixed,
                           &overhead->empty_seconds))
        return false;
    if (overhead->empty_seconds > 0)
        overhead->gap_seconds = fmax(each - overhead->empty_seconds, 0);
    return true;
}
