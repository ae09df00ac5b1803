/* Timers and counters inside CUDA kernels. They need no relocatable device code, no shared memory
 * and no barrier, and are safe under divergence and early return.
 *
 *     __global__ void solve(double *x, fw_probe probe)
 *     {
 *         fw_kernel kernel(probe);
 *         fw_phase sweep(kernel, "sweep");
 *         fw_lanes inner(kernel, "inner loop");
 *         fw_counter updates(kernel, "updates");
 *
 *         FW_PHASE_BEGIN(sweep)
 *             while (...) {
 *                 inner.mark();
 *                 updates.add(1);
 *             }
 *         FW_PHASE_END(sweep)
 *     }
 *
 *     solve<<<blocks, threads, 0, stream>>>(x, fw_kernel_probe("solve"));
 *
 * The objects count in registers, and write to memory when they go out of scope: declare them
 * outside loops, and pass them to device functions by reference. Names are literals of at most 127
 * bytes, and a kernel may have 64. The objects' registers may lower occupancy. With
 * FLOPWATCH_DISABLE only the clocks are left; with FLOPWATCH=off the kernel reads them but records
 * nothing. */
#ifndef FLOPWATCH_KERNEL_CUH
#define FLOPWATCH_KERNEL_CUH

#include "device/hardware.cuh"
#include "kernel_stats.h"

/* Seconds on a clock that all multiprocessors of a card share, and that keeps its rate when theirs
 * changes. The origin is arbitrary, and recent enough for a double to hold every step. */
FW_DEVICE double fw_kernel_wtime()
{
    /* The card counts from 1970, where a double's step is 238 ns. Each source file keeps the last
     * multiple of 52 days before its first call, so they agree, and none sees the clock wrap. */
    constexpr fw_word era = fw_word{1} << 52;
    static fw_word kept_origin; /* plus one, since 0 means none yet */
    if (!kept_origin)
        kept_origin = fw_device::nanoseconds() / era * era + 1;
    const fw_word origin = kept_origin - 1;
    return double(fw_device::ordered_nanoseconds() - origin) * 1e-9;
}

/* The step of fw_kernel_wtime() and of phases, in seconds. It is measured, over 32 steps. */
FW_DEVICE double fw_kernel_wtick()
{
    fw_word smallest = ~fw_word{0};
    for (int seen = 0; seen < 32; seen++) {
        const fw_word before = fw_device::nanoseconds();
        fw_word after = fw_device::nanoseconds();
        while (after == before)
            after = fw_device::nanoseconds();
        smallest = min(smallest, after - before);
    }
    return double(smallest) * 1e-9;
}

/* This multiprocessor's cycles, for spans too short for the clock's step. Their rate varies, and
 * each multiprocessor has its own origin. */
FW_DEVICE uint64_t fw_kernel_cycles()
{
    fw_device::finish_barriers();
    return fw_device::cycles();
}

#ifdef FLOPWATCH_DISABLE
#include "device/disabled.cuh"
#else

#include "device/sampling.cuh"
#include "device/table.cuh"
#include "device/warp_exit.cuh"

#include <string.h>

/* Make this the kernel's first statement. It counts launches and warps, and times each warp from
 * here to the exit of its last lane. */
class fw_kernel
{
  public:
    FW_DEVICE explicit fw_kernel(const fw_probe &launched_with) : probe(launched_with)
    {
    }
    fw_kernel(const fw_kernel &) = delete;

    FW_DEVICE ~fw_kernel()
    {
        if (is_passed_over() || !records())
            return;
        const fw_word end = fw_device::ordered_nanoseconds();
        if (!sampled)
            fw_device::learn_common_phases(table(), lot, visited);
        if (!fw_device::is_last_to_exit(tally(), entered, start))
            return;
        fw_device::durations warp;
        warp.include(end - start - writing_nanoseconds);
        warp.add_to(shard_for_times(), FW_KERNEL_WARPS_SLOT);
        if (fw_device::is_first_warp_of_grid()) {
            fw_device::send_sum(table().launches, 1);
            fw_device::send_sum(table().launched_warps, fw_device::warps_in_grid());
        }
        if (probe.timeline)
            fw_device::add_to_timeline(probe, multiprocessor, start, end);
    }

  private:
    friend class fw_phase;
    friend class fw_lanes;
    friend class fw_counter;

    static constexpr unsigned places_per_multiprocessor = 64;

    FW_DEVICE fw_kernel_table &table() const
    {
        return *fw_device::global_pointer<fw_kernel_table>(probe.table);
    }

    /* With the lane in it, the compiler does not spend instructions on combining atomics. */
    FW_DEVICE unsigned own_shard() const
    {
        constexpr unsigned others = FW_KERNEL_SHARDS - FW_KERNEL_SAMPLE_SHARDS;
        return FW_KERNEL_SAMPLE_SHARDS + (multiprocessor + fw_device::lane()) % others;
    }

    FW_DEVICE fw_kernel_shard &shard() const
    {
        return table().shards[own_shard()];
    }

    FW_DEVICE fw_kernel_shard &shard_for_times() const
    {
        return table().shards[sampled ? lot.sample_shard() : own_shard()];
    }

    /* Settled when the warp first has times to write. The lanes of a divided warp could disagree,
     * so it is not sampled; nor is the first block, which counts the launch. */
    FW_DEVICE bool is_passed_over()
    {
        if (!settled) {
            const unsigned elapsed = unsigned(fw_device::nanoseconds()) - unsigned(start);
            const bool ordinary = (elapsed < unsigned(probe.short_warp_nanoseconds)) &
                                  (__activemask() == entered) & ((blockIdx.x | blockIdx.y) != 0);
            lot.draw();
            sampled = !(visited & ~fw_device::common_phases(probe, ordinary));
            passed_over = sampled & !lot.wins(fw_device::sampling_odds);
            settled = true;
        }
        return passed_over;
    }

    FW_DEVICE fw_word &tally() const
    {
        const unsigned place = multiprocessor * places_per_multiprocessor +
                               warp_in_multiprocessor % places_per_multiprocessor;
        return fw_device::global_pointer<fw_kernel_tallies>(probe.tallies)
            ->of_place[place % FW_KERNEL_WARP_PLACES];
    }

    FW_DEVICE bool records() const
    {
        return probe.table != 0;
    }

    /* Calls `write` with a name's slot. The time that this takes is not the kernel's own. */
    template <typename Write> FW_DEVICE void record(const fw_device::label &named, Write write)
    {
        if (!records())
            return;
        fw_device::finish_barriers();
        writing_nanoseconds -= fw_device::low_nanoseconds();
        write(fw_device::slot_of(table(), named));
        writing_nanoseconds += fw_device::low_nanoseconds();
    }

    const fw_probe probe;
    /* Read once, since a warp that is preempted may come back elsewhere. */
    const unsigned multiprocessor = fw_device::multiprocessor();
    const unsigned warp_in_multiprocessor = fw_device::warp_in_multiprocessor();
    const unsigned entered = __activemask();
    const fw_word start = fw_device::nanoseconds();
    unsigned writing_nanoseconds = 0, declared = 0, visited = fw_device::phase_bit(0);
    fw_device::lot lot;
    bool settled = false, sampled = false, passed_over = false;
};

/* A named section: see FW_PHASE_BEGIN. */
class fw_phase
{
  public:
    template <size_t bytes>
    FW_DEVICE fw_phase(fw_kernel &owner, const char (&name)[bytes])
        : kernel(owner), label(name, FW_KEY_PHASE, ++owner.declared)
    {
    }
    fw_phase(const fw_phase &) = delete;

    FW_DEVICE ~fw_phase()
    {
        if (kernel.is_passed_over())
            return;
        count_last_visit();
        kernel.record(label, [&](unsigned slot) {
            fw_kernel_shard &shard = kernel.shard_for_times();
            visits.add_to(shard, slot);
            if (early_exits)
                fw_device::send_sum(shard.exceptions[slot], early_exits);
        });
    }

    /* What FW_PHASE_BEGIN keeps on the stack. */
    class visit
    {
      public:
        FW_DEVICE explicit visit(fw_phase &visited) : phase(visited)
        {
        }
        visit(const visit &) = delete;

        /* Lanes that jump out ahead of the rest may be run before or after them, even after the
         * rest of the kernel, so their clock says nothing about the phase. */
        FW_DEVICE ~visit()
        {
            const fw_word end = fw_device::ordered_nanoseconds();
            const unsigned leaving = __activemask();
            phase.kernel.visited |= fw_device::phase_bit(phase.label.order);
            if (reached_end || leaving == entered) {
                phase.count_last_visit();
                phase.last_lanes = leaving;
                phase.last_nanoseconds = end - start;
            } else {
                phase.early_exits += fw_device::leads(leaving);
            }
        }

        bool reached_end = false;

      private:
        fw_phase &phase;
        const unsigned entered = __activemask();
        const fw_word start = fw_device::ordered_nanoseconds();
    };

  private:
    /* Put off, so that a warp that is passed over spends nothing on a phase that it visits once. */
    FW_DEVICE void count_last_visit()
    {
        if (last_lanes && fw_device::leads(last_lanes))
            visits.include(last_nanoseconds);
    }

    fw_kernel &kernel;
    const fw_device::label label;
    fw_device::durations visits;
    fw_word early_exits = 0, last_nanoseconds = 0;
    unsigned last_lanes = 0;
};

/* Time the statements between them, which form a block, with the waits at its barriers. Phases may
 * nest. A visit lasts until lanes reach the end, or until all that entered together jump out
 * together (return, break, continue). The block stands under a branch that the optimiser cannot
 * resolve, so that even arithmetic, which no memory clobber holds, stays between the two readings
 * of the clock. Lanes that return write their results first, which can add 2 us to the visit of
 * those that stay. */
// clang-format off
#define FW_PHASE_BEGIN(phase) \
    { fw_phase::visit fw_visit_of_##phase(phase); if (fw_device::opaque_true()) {
#define FW_PHASE_END(phase) \
    } fw_visit_of_##phase.reached_end = true; }
// clang-format on

/* Waits until a value has arrived. A load does not wait by itself, so without this its time falls
 * to the phase that first uses the value. */
template <typename T> FW_DEVICE void fw_kernel_await(const T &value)
{
    unsigned words[(sizeof(T) + sizeof(unsigned) - 1) / sizeof(unsigned)] = {};
    memcpy(words, &value, sizeof(T));
    for (const unsigned word : words)
        fw_device::consume(word);
}

/* Lane utilisation: the lanes that pass mark(), over 32 for each time that a warp passes it. This
 * is what the card ran, so the remainder of an unrolled loop has visits of its own. If one thread
 * passes 2^32 times, the figure is reported as missing. */
class fw_lanes
{
  public:
    template <size_t bytes>
    FW_DEVICE fw_lanes(fw_kernel &owner, const char (&name)[bytes])
        : kernel(owner), label(name, FW_KEY_LANES, ++owner.declared)
    {
    }
    fw_lanes(const fw_lanes &) = delete;

    FW_DEVICE void mark()
    {
        fw_device::count_pass(passes, followed);
    }

    FW_DEVICE ~fw_lanes()
    {
        kernel.record(label, [&](unsigned slot) {
            fw_kernel_shard &shard = kernel.shard();
            fw_device::send_warp_sum(shard.sums[slot].count, unsigned(passes) - followed);
            fw_device::send_warp_sum(shard.sums[slot].sum, passes);
            if (passes != unsigned(passes))
                fw_device::send_sum(shard.exceptions[slot], 1);
        });
    }

  private:
    fw_kernel &kernel;
    const fw_device::label label;
    fw_word passes = 0;
    unsigned followed = 0; /* narrow, since a carry shows in the time of a tight loop */
};

/* A signed 64-bit counter, which all threads and launches share with fw_kernel_counter_set() and
 * its siblings on the host. */
class fw_counter
{
  public:
    template <size_t bytes>
    FW_DEVICE fw_counter(fw_kernel &owner, const char (&name)[bytes])
        : kernel(owner), label(name, FW_KEY_COUNTER, ++owner.declared)
    {
    }
    fw_counter(const fw_counter &) = delete;

    /* Takes effect when the object goes out of scope. */
    FW_DEVICE void add(int64_t amount)
    {
        added += fw_word(amount);
    }

    /* Takes effect at once, and drops what this thread has added. Meant for one thread; if several
     * set the counter, one of their values stays. */
    FW_DEVICE void set(int64_t value)
    {
        added = 0;
        kernel.record(label, [&](unsigned slot) {
#pragma unroll 1
            for (int i = 0; i < FW_KERNEL_SHARDS; i++)
                kernel.table().shards[i].sums[slot].sum = i == 0 ? fw_word(value) : 0;
            fw_device::send_sum(kernel.shard().sums[slot].count, 1);
        });
    }

    FW_DEVICE ~fw_counter()
    {
        kernel.record(label, [&](unsigned slot) {
            fw_device::send_warp_sum(kernel.shard().sums[slot].sum, added);
        });
    }

  private:
    fw_kernel &kernel;
    const fw_device::label label;
    fw_word added = 0;
};

/* Statements or declarations that exist only in instrumented builds, on the device or the host. */
#define FW_INSTRUMENTED(...) __VA_ARGS__

#include "device/runtime.cuh"

#endif
#endif
