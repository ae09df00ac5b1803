/* Private: which warps write their times. Writing takes a few hundred instructions, too many for
 * each short warp of a large launch, so some of those are drawn and the host scales them up. What a
 * sample could miss is always written: long warps, and those that visit a rare phase. */
#ifndef FLOPWATCH_DEVICE_SAMPLING_CUH
#define FLOPWATCH_DEVICE_SAMPLING_CUH

#include "../kernel_stats.h"
#include "hardware.cuh"

namespace fw_device
{

constexpr unsigned sampling_odds = 64, learning_odds = 1024, large_launch_warps = 1 << 14;

/* A bit for each phase, by its order of declaration. The kernel itself is number 0. */
FW_DEVICE unsigned phase_bit(unsigned order)
{
    return 1u << order % 32;
}

FW_DEVICE bool are_common(const fw_probe &probe, unsigned phases)
{
    return probe.common_phases && !(phases & ~*global_pointer<unsigned>(probe.common_phases));
}

/* A random number, the same in the lanes that draw it together. */
struct lot {
    unsigned bits = 0;

    FW_DEVICE void draw()
    {
        bits = low_cycles() * 0x9e3779b1u; /* 2^32 over the golden ratio */
    }

    /* True one time in `odds`. */
    FW_DEVICE bool wins(unsigned odds) const
    {
        return bits <= ~0u / odds;
    }

    /* Of a lot that wins a place in the sample. */
    FW_DEVICE unsigned sample_shard() const
    {
        return bits / (~0u / sampling_odds / FW_KERNEL_SAMPLE_SHARDS + 1);
    }
};

/* A phase stays rare until about a thousand warps of large launches have visited it. */
FW_DEVICE void learn_common_phases(fw_kernel_table &table, const lot &own, unsigned visited)
{
    if (own.wins(learning_odds) && warps_in_grid() > large_launch_warps)
        asm volatile("red.global.or.b32 [%0], %1;"
                     :
                     : "l"(__cvta_generic_to_global(&table.common_phases)), "r"(visited)
                     : "memory");
}

} // namespace fw_device

#endif
