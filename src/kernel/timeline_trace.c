#include "kernel/site.h"
#include "kernel/timeline.h"

#include <inttypes.h>

/* Twice what a multiprocessor holds at once. */
enum { MOST_BLOCK_TRACKS = 64 };

typedef struct {
    size_t count;
    struct {
        int64_t number;
        uint64_t busy_until;
    } items[MOST_BLOCK_TRACKS];
} block_tracks;

/* The multiprocessor's first track that is free when the block starts. */
static int64_t track_for_block(block_tracks *tracks, fw_trace *trace, int device,
                               const fw_warp_span *block)
{
    size_t place = 0;
    while (place < tracks->count && place < MOST_BLOCK_TRACKS - 1 &&
           tracks->items[place].busy_until > block->start)
        place++;
    if (place == tracks->count) {
        char name[64];
        snprintf(name, sizeof name, "GPU %d SM %d slot %d", device, block->multiprocessor,
                 (int)place);
        tracks->items[tracks->count++].number = fw_trace_track(trace, name);
    }
    tracks->items[place].busy_until = block->end;
    return tracks->items[place].number;
}

void fw_block_timeline_trace(const fw_kernel_context *context, fw_trace *trace,
                             double seconds_per_tick)
{
    const fw_block_timeline *timeline = &context->timeline;
    block_tracks tracks = {0};
    for (size_t i = 0; i < timeline->block_count; i++) {
        const fw_warp_span *block = &timeline->blocks[i];
        const fw_kernel_site *site = fw_kernel_site_numbered(block->site);
        if (i > 0 && block->multiprocessor != block[-1].multiprocessor)
            tracks.count = 0;
        if (!site)
            continue;
        char name[FW_KERNEL_SITE_NAME_BYTES + 32];
        snprintf(name, sizeof name, "%s block %" PRIu64, site->name, block->block);
        fw_trace_slice(trace, track_for_block(&tracks, trace, context->device, block), name,
                       fw_gpu_clock_to_host(&timeline->clock, block->start, seconds_per_tick),
                       fw_gpu_clock_to_host(&timeline->clock, block->end, seconds_per_tick));
    }
}
