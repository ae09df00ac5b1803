#include "regions/gpu/tracks.h"

#include "regions/gpu/work_table.h"
#include "regions/record/misuse.h"
#include "regions/record/thread.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *region; /* or NULL */
    uint64_t start, end;
    uint32_t device, stream;
    /* while writing: a graph's branches overlap in one stream, and a track's may not */
    size_t level;
} gpu_slice;

static FW_LIST(gpu_slice) gpu_slices;
static int64_t gpu_slices_credit;

static const char *name_of_work(const fw_gpu_work *work)
{
    static const char *const copies[] = {
        [FW_WORK_TO_DEVICE] = "copy to device", [FW_WORK_TO_HOST] = "copy to host",
        [FW_WORK_ON_DEVICE] = "copy on device", [FW_WORK_BETWEEN_DEVICES] = "copy between devices",
        [FW_WORK_ON_HOST] = "copy on host",     [FW_WORK_FILL] = "fill"};
    return work->kind == FW_WORK_KERNEL ? fw_lasting_kernel_name(work->symbol) : copies[work->kind];
}

void fw_gpu_tracks_add(const fw_region_node *node, const fw_gpu_work *work)
{
    const gpu_slice slice = {.name = name_of_work(work),
                             .region = node ? node->path->name : NULL,
                             .start = work->start,
                             .end = work->end,
                             .device = work->device,
                             .stream = work->stream};
    const int64_t bytes =
        fw_timeline_cost(slice.name) + (slice.region ? fw_timeline_cost(slice.region) : 0);
    if (fw_timeline_pay(&gpu_slices_credit, bytes) && fw_list_reserve(&gpu_slices, sizeof slice, 1))
        gpu_slices.items[gpu_slices.count++] = slice;
    else
        fw_misuse(FW_TRACE_FULL, fw_name_of(NULL, 0));
}

void fw_gpu_tracks_clear(void)
{
    gpu_slices.count = 0;
    gpu_slices_credit = 0;
}

static int compare_gpu_tracks(const gpu_slice *one, const gpu_slice *other)
{
    if (one->device != other->device)
        return one->device < other->device ? -1 : 1;
    if (one->stream != other->stream)
        return one->stream < other->stream ? -1 : 1;
    return (one->level > other->level) - (one->level < other->level);
}

static int by_gpu_track_and_start(const void *first, const void *second)
{
    const gpu_slice *one = first, *other = second;
    const int order = compare_gpu_tracks(one, other);
    return order ? order : (one->start > other->start) - (one->start < other->start);
}

/* Gives each slice the first level of its stream that is free, and sorts them by track. */
static bool assign_gpu_levels(gpu_slice *slices, size_t count)
{
    qsort(slices, count, sizeof *slices, by_gpu_track_and_start);
    uint64_t *level_ends = calloc(count + 1, sizeof *level_ends);
    if (!level_ends)
        return false;
    for (size_t i = 0, levels = 0; i < count; i++) {
        gpu_slice *slice = &slices[i];
        if (i > 0 && (slice->device != slice[-1].device || slice->stream != slice[-1].stream))
            levels = 0;
        while (slice->level < levels && level_ends[slice->level] > slice->start)
            slice->level++;
        levels += slice->level == levels;
        level_ends[slice->level] = slice->end;
    }
    free(level_ends);
    qsort(slices, count, sizeof *slices, by_gpu_track_and_start);
    return true;
}

static void write_gpu_track(fw_trace *trace, const gpu_slice *first, const gpu_slice *end,
                            double tick)
{
    char name[64];
    snprintf(name, sizeof name, first->level ? "GPU %u stream %u (%zu)" : "GPU %u stream %u",
             (unsigned)first->device, (unsigned)first->stream, first->level + 1);
    const int64_t track = fw_trace_track(trace, name);
    for (const gpu_slice *slice = first, *last; slice < end;) {
        for (last = slice; last + 1 < end && last[1].region == slice->region;)
            last++;
        if (slice->region)
            fw_trace_slice(trace, track, slice->region, (double)slice->start * tick,
                           (double)last->end * tick);
        for (; slice <= last; slice++)
            fw_trace_slice(trace, track, slice->name, (double)slice->start * tick,
                           (double)slice->end * tick);
    }
}

bool fw_gpu_tracks_write(fw_trace *trace, double seconds_per_tick)
{
    /* A copy, so that the tracer is not held up while the file is written. */
    fw_tracer_lock();
    const size_t count = gpu_slices.count;
    gpu_slice *slices = calloc(count + 1, sizeof *slices);
    if (slices && count > 0)
        memcpy(slices, gpu_slices.items, count * sizeof *slices);
    fw_tracer_unlock();
    const bool ready = slices && assign_gpu_levels(slices, count);
    for (size_t first = 0, end = 0; ready && first < count; first = end) {
        while (end < count && compare_gpu_tracks(&slices[first], &slices[end]) == 0)
            end++;
        write_gpu_track(trace, slices + first, slices + end, seconds_per_tick);
    }
    free(slices);
    return ready;
}
