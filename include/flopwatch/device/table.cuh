/* Private: how a thread's totals reach the table in device memory. */
#ifndef FLOPWATCH_DEVICE_TABLE_CUH
#define FLOPWATCH_DEVICE_TABLE_CUH

#include "../kernel_stats.h"
#include "hardware.cuh"

#include <stddef.h>

namespace fw_device
{

/* A name's key, which the compiler works out from a literal. Names meet by content, so source
 * files need to share no symbol. */
struct label {
    const char *name;
    fw_word key;
    unsigned order;

    template <size_t bytes>
    FW_DEVICE label(const char (&text)[bytes], unsigned kind, unsigned declared)
        : name(text), order(declared)
    {
        static_assert(bytes > 1, "flopwatch: a name in a kernel must not be empty");
        static_assert(bytes <= FW_KERNEL_NAME_BYTES,
                      "flopwatch: a name in a kernel may have at most 127 bytes");
        fw_word hash = 0xcbf29ce484222325; /* FNV-1a */
#pragma unroll
        for (size_t i = 0; i < bytes && text[i]; i++)
            hash = (hash ^ static_cast<unsigned char>(text[i])) * 0x100000001b3;
        key = hash << 2 | kind;
    }

    FW_DEVICE unsigned home() const
    {
        return unsigned(key >> 2) % FW_KERNEL_NAMES;
    }

    FW_DEVICE void copy_to(fw_kernel_label &stored) const
    {
#pragma unroll 1
        for (unsigned i = 0; i < FW_KERNEL_NAME_BYTES - 1 && name[i]; i++)
            stored.name[i] = name[i];
        stored.order = order;
    }
};

/* Looks for a name's slot: from its home round the names, then among the surplus, where names get
 * keys only so that the host can count them. */
struct slot_search {
    fw_kernel_table &table;
    const label &named;
    unsigned tried;

    FW_DEVICE unsigned slot() const
    {
        return tried < FW_KERNEL_NAMES ? (named.home() + tried) % FW_KERNEL_NAMES : tried;
    }

    /* False if another name got there first. */
    FW_DEVICE bool claim()
    {
        fw_word &key = table.keys[slot()];
        const unsigned lanes = __activemask();
        fw_word owner = __ldcg(&key);
        if (!owner && leads(lanes)) {
            owner = atomicCAS(&key, fw_word{0}, named.key);
            if (!owner && tried < FW_KERNEL_NAMES)
                named.copy_to(table.labels[slot()]);
        }
        return __shfl_sync(lanes, !owner || owner == named.key, __ffs(lanes) - 1);
    }

    /* True once it is over. A key never changes, so only a cached zero can be out of date. */
    FW_DEVICE bool advance()
    {
        fw_word owner = 0;
#pragma unroll 1
        for (; tried < FW_KERNEL_KEYS; tried++) {
            owner = table.keys[slot()];
            if (!owner || owner == named.key)
                break;
        }
        if (owner || tried == FW_KERNEL_KEYS || claim())
            return true;
        tried++;
        return false;
    }
};

FW_DEVICE unsigned slot_of(fw_kernel_table &table, const label &named)
{
    if (__builtin_expect(table.keys[named.home()] == named.key, true))
        return named.home();
    /* The first try stands apart. In a loop with an atomic the compiler lets the warp's other lanes
     * run on, and they would stay apart from these for the rest of the kernel. */
    slot_search search{table, named, 0};
    if (!search.advance())
        while (!search.advance())
            continue;
    return min(search.slot(), unsigned{FW_KERNEL_SURPLUS_SLOT});
}

/* A thread's visits to a phase. */
struct durations {
    fw_word count = 0, sum = 0, longest = 0, shortest = 0;

    FW_DEVICE void include(fw_word duration)
    {
        /* For a phase with one visit, this form lets all three share a register. */
        shortest = count ? min(shortest, duration) : duration;
        longest = max(longest, duration);
        sum += duration;
        count++;
    }

    FW_DEVICE void add_to(fw_kernel_shard &shard, unsigned slot) const
    {
        if (!count)
            return;
        /* Extremes only grow, so an old reading at worst costs a needless atomic. */
        const fw_kernel_extremes known = shard.extremes[slot];
        send_sum(shard.sums[slot].count, count);
        send_sum(shard.sums[slot].sum, sum);
        if ((longest > known.longest) | (~shortest > known.shortest_inverted)) {
            send_maximum(shard.extremes[slot].longest, longest);
            send_maximum(shard.extremes[slot].shortest_inverted, ~shortest);
        }
    }
};

/* Blocks share no memory that a warp could use without a barrier, so the host joins their warps. */
FW_DEVICE void add_to_timeline(const fw_probe &probe, unsigned on_multiprocessor, fw_word start,
                               fw_word end)
{
    fw_kernel_timeline &timeline = *global_pointer<fw_kernel_timeline>(probe.timeline);
    if (is_first_warp_of_block())
        send_sum(global_pointer<fw_kernel_table>(probe.table)->timeline_blocks, 1);
    const fw_word index = atomicAdd(&timeline.claimed, fw_word{1});
    if (index >= timeline.capacity)
        return;
    fw_warp_span &span = reinterpret_cast<fw_warp_span *>(&timeline + 1)[index];
    span.start = start;
    span.end = end;
    span.block = (fw_word{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    span.launch = uint16_t(launch_number());
    span.site = uint16_t(probe.site);
    span.multiprocessor = uint16_t(on_multiprocessor);
    span.warps_in_block = uint16_t(warps_in_block());
}

} // namespace fw_device

#endif
