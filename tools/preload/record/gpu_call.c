#include "preload/record/gpu_call.h"

#include "gpu/driver.h"
#include "preload/interfaces/readers.h"
#include "preload/record/matmul.h"
#include "preload/record/regions_link.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>

/* For the times in the tallies of GPU calls, which arrive on any thread. */
static pthread_mutex_t gpu_times_lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t nanoseconds_of(double seconds)
{
    return seconds > 0 ? (uint64_t)(seconds * 1e9 + 0.5) : 0;
}

static void add_gpu_time(void *data, const fw_call_timing *timing)
{
    fw_tally *tally = data;
    if (!tally || isnan(timing->gpu_seconds))
        return;
    pthread_mutex_lock(&gpu_times_lock);
    tally->by_events += !timing->traced;
    fw_tally_time(tally, nanoseconds_of(timing->gpu_seconds));
    pthread_mutex_unlock(&gpu_times_lock);
}

/* False if the handle does not give its stream. */
static bool read_gpu_call(const fw_argument_map *map, const fw_frame *frame, fw_shape_key *key,
                          void **stream)
{
    int device = 0;
    if (fw_cuda())
        fw_cuda()->context_device(&device);
    key->variant.device = (int16_t)device;
    if (map->symbol.interface == FW_CUBLAS_LT) {
        *stream = fw_matmul_read(map, frame, key);
        return true;
    }
    if (map->symbol.interface == FW_CUFFT) {
        *stream = fw_fft_read_plan(map, frame, key);
        return true;
    }
    fw_shape_key_read(map, frame, key);
    fw_shape_key_read_found(frame, false, key);
    void *handle = (void *)frame->registers[0];
    if (handle && map->library.get_math_mode)
        map->library.get_math_mode(handle, &key->variant.math_mode);
    return handle && map->library.get_stream && map->library.get_stream(handle, stream) == 0;
}

void fw_time_gpu_call(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame)
{
    int error = errno;
    const fw_regions_link *regions = fw_regions_link_open();
    fw_shape_key key = {.map = map};
    void *stream = NULL;
    const bool has_stream = read_gpu_call(map, frame, &key, &stream);
    const fw_shape_record *shape = fw_shapes_find(&thread->shapes, &key);
    const bool timed =
        shape && regions && has_stream && regions->hooks.gpu_call_begin(&shape->work, stream);

    errno = error;
    fw_forward(frame, map->target, map->stack_words);
    error = errno;

    if (shape && (int)frame->result != 0) {
        key.variant.outcome = FW_OUTCOME_STATUS;
        shape = fw_shapes_find(&thread->shapes, &key);
    } else if (shape && map->found) {
        fw_shape_key_read_found(frame, true, &key);
        shape = fw_shapes_find(&thread->shapes, &key);
    }
    if (shape)
        shape->tally->calls++;
    if (timed)
        regions->hooks.gpu_call_end(shape ? &shape->work : &(fw_library_call){0}, add_gpu_time,
                                    shape ? shape->tally : NULL);
    errno = error;
}
