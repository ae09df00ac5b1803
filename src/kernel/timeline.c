#include "kernel/timeline.h"

#include "base/warn.h"
#include "gpu/error.h"
#include "kernel/blocks.h"
#include "kernel/site.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TIMELINE_WARPS = 1 << 23 };

static size_t timeline_bytes(size_t warps)
{
    return sizeof(fw_kernel_timeline) + warps * sizeof(fw_warp_span);
}

static int align_timeline_clock(fw_kernel_context *context, uint64_t address)
{
    return fw_gpu_clock_align_by_kernel(&context->timeline.clock, context->stream,
                                        address + offsetof(fw_kernel_timeline, clock_reading));
}

static int write_timeline_header(const fw_kernel_context *context, uint64_t address)
{
    const fw_kernel_timeline header = {.capacity = context->timeline.capacity};
    return fw_kernel_context_write(context, address, &header, sizeof header);
}

static int open_context_timeline(fw_kernel_context *context)
{
    fw_block_timeline *timeline = &context->timeline;
    uint64_t address;
    int status = fw_kernel_context_allocate(context, timeline_bytes(timeline->capacity), &address);
    if (status == FW_CUDA_SUCCESS)
        status = write_timeline_header(context, address);
    if (status == FW_CUDA_SUCCESS)
        status = align_timeline_clock(context, address);
    if (status == FW_CUDA_SUCCESS)
        timeline->address = address;
    return status;
}

uint64_t fw_block_timeline_address(fw_kernel_context *context, size_t trace_room)
{
    fw_context_visit visit;
    if (context->timeline.tried || !fw_kernel_context_enter(context, &visit))
        return context->timeline.address;
    const size_t warps = trace_room / 2 / sizeof(fw_warp_span);
    context->timeline.tried = true;
    context->timeline.capacity = warps < MOST_TIMELINE_WARPS ? warps : MOST_TIMELINE_WARPS;
    const int status = open_context_timeline(context);
    fw_kernel_context_leave(&visit);
    if (status != FW_CUDA_SUCCESS)
        fw_warn("device %d has no block timeline: %s while making it", context->device,
                fw_cuda_error_name(status));
    return context->timeline.address;
}

static void keep_timeline_blocks(fw_kernel_context *context, fw_warp_span *blocks, size_t count)
{
    free(context->timeline.blocks);
    context->timeline.blocks = blocks;
    context->timeline.block_count = count;
    for (size_t i = 0; i < fw_kernel_sites.count; i++)
        if (fw_kernel_sites.numbered[i]->context == context)
            fw_kernel_sites.numbered[i]->kept_blocks = 0;
    for (size_t i = 0; i < count; i++) {
        fw_kernel_site *site = fw_kernel_site_numbered(blocks[i].site);
        if (site)
            site->kept_blocks++;
    }
}

/* How many of the first spans make a trace file no larger than the buffer. */
static size_t spans_that_fit_the_file(const fw_warp_span *spans, size_t count, size_t capacity)
{
    const double slice_bytes = 96;
    double room = (double)timeline_bytes(capacity);
    for (size_t i = 0; i < count; i++) {
        const fw_kernel_site *site = fw_kernel_site_numbered(spans[i].site);
        if (site && spans[i].warps_in_block)
            room -= (slice_bytes + (double)strlen(site->name)) / spans[i].warps_in_block;
        if (room < 0)
            return i;
    }
    return count;
}

static int read_timeline_spans(fw_kernel_context *context)
{
    const fw_block_timeline *timeline = &context->timeline;
    fw_kernel_timeline header;
    int status = fw_kernel_context_read(context, &header, timeline->address, sizeof header);
    if (status != FW_CUDA_SUCCESS || header.claimed == 0 || timeline->capacity == 0)
        return status;
    size_t count = header.claimed < timeline->capacity ? header.claimed : timeline->capacity;
    fw_warp_span *spans = malloc(count * sizeof *spans);
    if (!spans)
        return FW_CUDA_SUCCESS; /* the report counts the blocks as dropped */
    status = fw_kernel_context_read(context, spans, timeline->address + sizeof header,
                                    count * sizeof *spans);
    if (status != FW_CUDA_SUCCESS) {
        free(spans);
        return status;
    }
    count = spans_that_fit_the_file(spans, count, timeline->capacity);
    keep_timeline_blocks(context, spans, fw_join_warps_into_blocks(spans, count));
    return status;
}

void fw_block_timeline_read(fw_kernel_context *context, bool waited)
{
    fw_context_visit visit;
    if (!context->timeline.address || !fw_kernel_context_enter(context, &visit))
        return;
    int status = read_timeline_spans(context);
    if (status == FW_CUDA_SUCCESS && waited)
        status = align_timeline_clock(context, context->timeline.address);
    fw_kernel_context_leave(&visit);
    fw_cuda_check(status, "reading the block timeline");
}

void fw_block_timeline_clear(fw_kernel_context *context)
{
    fw_context_visit visit;
    const uint64_t address = context->timeline.address;
    keep_timeline_blocks(context, NULL, 0);
    if (!address || !fw_kernel_context_enter(context, &visit))
        return;
    int status =
        fw_kernel_context_zero(context, address, timeline_bytes(context->timeline.capacity));
    if (status == FW_CUDA_SUCCESS)
        status = write_timeline_header(context, address);
    fw_kernel_context_leave(&visit);
    fw_cuda_check(status, "clearing the block timeline");
}
