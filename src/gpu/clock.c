#include "gpu/clock.h"

#include "clock/clock.h"

#include <math.h>

/* Over less than this, the error of the two readings outweighs the drift between them. */
#define SHORTEST_DRIFT_SECONDS 0.05

enum { CLOCK_KERNEL_TRIES = 8 };

static const char clock_kernel_ptx[] = ".version 6.0\n"
                                       ".target sm_50\n"
                                       ".address_size 64\n"
                                       ".visible .entry fw_read_clock(.param .u64 reading) {\n"
                                       "  .reg .u64 %reading, %now;\n"
                                       "  ld.param.u64 %reading, [reading];\n"
                                       "  mov.u64 %now, %globaltimer;\n"
                                       "  st.global.u64 [%reading], %now;\n"
                                       "}\n";

static void add_clock_pair(fw_gpu_clock *clock, fw_clock_pair pair)
{
    if (!clock->aligned)
        clock->first = pair;
    clock->last = pair;
    clock->aligned = true;
}

/* The two clocks drift apart by some parts in a million, which is milliseconds in a long run. */
double fw_gpu_clock_to_host(const fw_gpu_clock *clock, uint64_t nanoseconds,
                            double seconds_per_tick)
{
    const fw_clock_pair first = clock->first, last = clock->last;
    const double gpu_span = (double)(int64_t)(last.gpu_nanoseconds - first.gpu_nanoseconds) / 1e9;
    const double host_span = (double)(last.host_ticks - first.host_ticks) * seconds_per_tick;
    const double rate = gpu_span > SHORTEST_DRIFT_SECONDS ? host_span / gpu_span : 1;
    return (double)last.host_ticks * seconds_per_tick +
           (double)(int64_t)(nanoseconds - last.gpu_nanoseconds) / 1e9 * rate;
}

int fw_gpu_clock_align_by_kernel(fw_gpu_clock *clock, void *stream, uint64_t scratch)
{
    static void *_Atomic loaded_kernel; /* it belongs to no context, so it is kept */
    const fw_cuda_driver *cuda = fw_cuda();
    void *library, *kernel = loaded_kernel;
    int status;
    if (!kernel &&
        ((status = cuda->library_load(&library, clock_kernel_ptx, NULL, NULL, 0, NULL, NULL, 0)) ||
         (status = cuda->library_kernel(&kernel, library, "fw_read_clock"))))
        return status;
    loaded_kernel = kernel;

    /* The quickest of the round trips brackets its reading best. */
    fw_clock_pair best = {0};
    uint64_t quickest = UINT64_MAX;
    for (int i = 0; i < CLOCK_KERNEL_TRIES; i++) {
        const uint64_t before = fw_clock_ticks();
        if ((status = cuda->launch(kernel, 1, 1, 1, 1, 1, 1, 0, stream, (void *[]){&scratch}, 0)) ||
            (status = cuda->stream_synchronize(stream)))
            return status;
        const uint64_t trip = fw_clock_ticks() - before;
        if (trip >= quickest)
            continue;
        quickest = trip;
        best.host_ticks = before + trip / 2;
        if ((status = cuda->copy_to_host(&best.gpu_nanoseconds, scratch, sizeof scratch, stream)) ||
            (status = cuda->stream_synchronize(stream)))
            return status;
    }
    add_clock_pair(clock, best);
    return FW_CUDA_SUCCESS;
}

/* Events give only intervals, so their clock counts on from the latest aligned one. */
static bool read_event_clock(const fw_gpu_clock *clock, const fw_gpu_mark *mark,
                             uint64_t *nanoseconds)
{
    double since = 0;
    const bool read =
        !clock->aligned || fw_mark_seconds(&clock->mark, mark, false, &since) == FW_MARK_OK;
    *nanoseconds = clock->last.gpu_nanoseconds + (uint64_t)llround(since * 1e9);
    return read;
}

void fw_gpu_clock_align_by_event(fw_gpu_clock *clock, fw_event_pool *pool, void *stream,
                                 double patience)
{
    const double deadline = fw_clock_seconds() + patience;
    fw_clock_pair pair = {.host_ticks = fw_clock_ticks()};
    fw_gpu_mark mark;
    if (fw_mark_record(pool, stream, &mark) != FW_MARK_OK)
        return;
    /* The host's reading is the last at which it saw the event still ahead. */
    fw_mark_status status;
    for (uint64_t now = fw_clock_ticks();
         (status = fw_mark_reached(&mark, false)) == FW_MARK_PENDING &&
         fw_clock_seconds() < deadline;
         now = fw_clock_ticks())
        pair.host_ticks = now;
    const bool read = status == FW_MARK_OK && read_event_clock(clock, &mark, &pair.gpu_nanoseconds);
    fw_mark_release(pool, read ? &clock->mark : &mark);
    if (read) {
        clock->mark = mark;
        add_clock_pair(clock, pair);
    }
}

double fw_gpu_clock_mark_to_host(const fw_gpu_clock *clock, const fw_gpu_mark *mark,
                                 double seconds_per_tick)
{
    uint64_t nanoseconds;
    return clock->aligned && read_event_clock(clock, mark, &nanoseconds)
               ? fw_gpu_clock_to_host(clock, nanoseconds, seconds_per_tick)
               : NAN;
}
