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

static int read_timeline_clocks(const fw_card *card, uint64_t address, fw_card_moment *moment)
{
    return fw_card_read_clocks(card, address + offsetof(fw_kernel_timeline, clock_reading), moment);
}

static int write_timeline_header(const fw_card *card, uint64_t address)
{
    const fw_kernel_timeline header = {.capacity = card->timeline.capacity};
    return fw_card_write(card, address, &header, sizeof header);
}

static int open_card_timeline(fw_card *card)
{
    fw_card_timeline *timeline = &card->timeline;
    uint64_t address;
    int status = fw_card_allocate(card, timeline_bytes(timeline->capacity), &address);
    if (status == FW_CUDA_SUCCESS)
        status = write_timeline_header(card, address);
    if (status == FW_CUDA_SUCCESS)
        status = read_timeline_clocks(card, address, &timeline->first);
    if (status == FW_CUDA_SUCCESS) {
        timeline->last = timeline->first;
        timeline->address = address;
    }
    return status;
}

uint64_t fw_timeline_address(fw_card *card, size_t trace_room)
{
    fw_card_visit visit;
    if (card->timeline.tried || !fw_card_enter(card, &visit))
        return card->timeline.address;
    const size_t warps = trace_room / 2 / sizeof(fw_warp_span);
    card->timeline.tried = true;
    card->timeline.capacity = warps < MOST_TIMELINE_WARPS ? warps : MOST_TIMELINE_WARPS;
    const int status = open_card_timeline(card);
    fw_card_leave(&visit);
    if (status != FW_CUDA_SUCCESS)
        fw_warn("device %d has no block timeline: %s while making it", card->device,
                fw_cuda_error_name(status));
    return card->timeline.address;
}

static void keep_timeline_blocks(fw_card *card, fw_warp_span *blocks, size_t count)
{
    free(card->timeline.blocks);
    card->timeline.blocks = blocks;
    card->timeline.block_count = count;
    for (size_t i = 0; i < fw_kernel_sites.count; i++)
        if (fw_kernel_sites.numbered[i]->card == card)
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

static int read_timeline_spans(fw_card *card)
{
    const fw_card_timeline *timeline = &card->timeline;
    fw_kernel_timeline header;
    int status = fw_card_read(card, &header, timeline->address, sizeof header);
    if (status != FW_CUDA_SUCCESS || header.claimed == 0 || timeline->capacity == 0)
        return status;
    size_t count = header.claimed < timeline->capacity ? header.claimed : timeline->capacity;
    fw_warp_span *spans = malloc(count * sizeof *spans);
    if (!spans)
        return FW_CUDA_SUCCESS; /* the report counts the blocks as dropped */
    status = fw_card_read(card, spans, timeline->address + sizeof header, count * sizeof *spans);
    if (status != FW_CUDA_SUCCESS) {
        free(spans);
        return status;
    }
    count = spans_that_fit_the_file(spans, count, timeline->capacity);
    keep_timeline_blocks(card, spans, fw_join_warps_into_blocks(spans, count));
    return status;
}

void fw_timeline_read(fw_card *card, bool waited)
{
    fw_card_visit visit;
    if (!card->timeline.address || !fw_card_enter(card, &visit))
        return;
    int status = read_timeline_spans(card);
    if (status == FW_CUDA_SUCCESS && waited)
        status = read_timeline_clocks(card, card->timeline.address, &card->timeline.last);
    fw_card_leave(&visit);
    fw_cuda_check(status, "reading the block timeline");
}

void fw_timeline_clear(fw_card *card)
{
    fw_card_visit visit;
    const uint64_t address = card->timeline.address;
    keep_timeline_blocks(card, NULL, 0);
    if (!address || !fw_card_enter(card, &visit))
        return;
    int status = fw_card_zero(card, address, timeline_bytes(card->timeline.capacity));
    if (status == FW_CUDA_SUCCESS)
        status = write_timeline_header(card, address);
    fw_card_leave(&visit);
    fw_cuda_check(status, "clearing the block timeline");
}
