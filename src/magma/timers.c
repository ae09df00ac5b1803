/* MAGMA's timers share one object file, so that a static link that needs one takes them all and
 * leaves MAGMA's out. They are weak, so that a link which takes MAGMA's anyway still succeeds. */
#include "flopwatch/magma.h"

#include "base/linkage.h"
#include "clock/clock.h"
#include "flopwatch/timers.h"
#include "gpu/wait.h"

/* NULL unless MAGMA 2 is linked. A queue's layout changes between releases, so only MAGMA reads it.
 * Builds of MAGMA for other GPUs lack the first. */
__attribute__((weak)) void *magma_queue_get_cuda_stream(magma_queue_t queue);
__attribute__((weak)) void magma_queue_sync_internal(magma_queue_t queue, const char *function,
                                                     const char *file, int line);

FW_REPLACEABLE magma_timestr_t get_current_time(void)
{
    fw_gpu_wait_device();
    const uint64_t microseconds = (uint64_t)fw_system_nanoseconds() / 1000;
    return (magma_timestr_t){.sec = (unsigned)(microseconds / 1000000),
                             .usec = (unsigned)(microseconds % 1000000)};
}

FW_REPLACEABLE double GetTimerValue(magma_timestr_t start, magma_timestr_t end)
{
    /* Signed differences of the unsigned fields survive both a wrap and reversed arguments. */
    const int seconds = (int)(end.sec - start.sec);
    const int microseconds = (int)(end.usec - start.usec);
    return 1e3 * seconds + 1e-3 * microseconds;
}

FW_REPLACEABLE double magma_wtime(void)
{
    return fw_clock_seconds();
}

FW_REPLACEABLE double magma_sync_wtime(fw_queue_or_stream given)
{
    if (magma_queue_get_cuda_stream)
        fw_gpu_wait_stream(given.queue ? magma_queue_get_cuda_stream(given.queue) : NULL);
    else if (magma_queue_sync_internal)
        magma_queue_sync_internal(given.queue, __func__, "flopwatch", __LINE__);
    else
        fw_gpu_wait_stream(given.stream);
    return fw_clock_seconds();
}
