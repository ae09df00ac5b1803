#include "peers.h"

#include "base/median.h"
#include "kernels.h"
#include "workloads.h"

#include <cuda_runtime_api.h>
#include <cupti.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { PEER_SAMPLES = 31, FLUSH_BYTES = 1 << 28, CUPTI_BUFFER_BYTES = 1 << 16 };

/* Kernel time that CUPTI has delivered; its callbacks take no context argument. */
static atomic_ullong kernel_nanoseconds;

/* The flush owes nothing to the library's. It reads, since a memset would leave the call to pay for
 * writing the cache back. */
static double median_of_cold_calls(const fw_benchmark *benchmark,
                                   double (*time_call)(const fw_benchmark *))
{
    double *flush;
    MUST(cudaMalloc((void **)&flush, FLUSH_BYTES));
    MUST(cudaMemset(flush, 0, FLUSH_BYTES));
    double sorted[PEER_SAMPLES];
    for (size_t i = 0; i < PEER_SAMPLES; i++) {
        MUST(launch_read(benchmark->stream, flush, FLUSH_BYTES / sizeof *flush));
        MUST(cudaDeviceSynchronize());
        fw_sorted_insert(sorted, i, time_call(benchmark));
    }
    MUST(cudaFree(flush));
    return fw_median_of_sorted(sorted, PEER_SAMPLES).median;
}

static double call_with_wall_clock(const fw_benchmark *benchmark)
{
    const double start = fw_sync_wtime();
    MUST(benchmark->run(benchmark->data, 0));
    return fw_sync_wtime() - start;
}

static double call_with_event_pair(const fw_benchmark *benchmark)
{
    fw_gpu_timer timer = {0};
    fw_gpu_timer_start(&timer, benchmark->stream);
    MUST(benchmark->run(benchmark->data, 0));
    fw_gpu_timer_stop(&timer);
    return fw_gpu_timer_seconds(&timer);
}

static void give_buffer(uint8_t **buffer, size_t *bytes, size_t *most_records)
{
    *buffer = malloc(CUPTI_BUFFER_BYTES);
    *bytes = CUPTI_BUFFER_BYTES;
    *most_records = 0;
}

static void take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t bytes,
                        size_t used)
{
    (void)context;
    (void)stream;
    (void)bytes;
    CUpti_Activity *record = NULL;
    while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
        /* Later versions of the record begin as this one does. */
        const CUpti_ActivityKernel9 *kernel = (const CUpti_ActivityKernel9 *)record;
        kernel_nanoseconds += kernel->end - kernel->start;
    }
    free(buffer);
}

static double call_with_cupti(const fw_benchmark *benchmark)
{
    MUST(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    kernel_nanoseconds = 0;
    MUST(benchmark->run(benchmark->data, 0));
    MUST(cudaDeviceSynchronize());
    MUST(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    return (double)kernel_nanoseconds * 1e-9;
}

double time_by_sync_and_wall_clock(const fw_benchmark *benchmark)
{
    return median_of_cold_calls(benchmark, call_with_wall_clock);
}

double time_by_event_pair(const fw_benchmark *benchmark)
{
    return median_of_cold_calls(benchmark, call_with_event_pair);
}

double time_by_cupti(const fw_benchmark *benchmark)
{
    MUST(cuptiActivityRegisterCallbacks(give_buffer, take_buffer));
    MUST(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));
    const double seconds = median_of_cold_calls(benchmark, call_with_cupti);
    MUST(cuptiActivityDisable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));
    return seconds;
}
