/* Private: which warps write their times. Writing takes a few hundred instructions, too many for
 * each short warp of a large launch, so some of those are drawn and the host scales them up. What a
 * sample could miss is always written: long warps, and those that visit a rare phase. */
#ifndef FLOPWATCH_DEVICE_SAMPLING_CUH
#define FLOPWATCH_DEVICE_SAMPLING_CUH

#include "../kernel_stats.h"
#include "hardware.cuh"

#include <stddef.h>

namespace fw_device
{

constexpr unsigned sampling_odds = 64, learning_odds = 1024, large_launch_warps = 1 << 14;

/* A bit for each phase, by its order of declaration. The kernel itself is number 0. */
FW_DEVICE unsigned phase_bit(unsigned order)
{
    return 1u << order % 32;
}

/* None, unless `wanted`. Written out, since the compiler would branch round the load. */
FW_DEVICE unsigned common_phases(const fw_probe &probe, bool wanted)
{
    unsigned phases = 0;
    asm volatile("{ .reg .pred wanted;\n"
                 "  setp.ne.u32 wanted, %1, 0;\n"
                 "  @wanted ld.global.u32 %0, [%2 + %3]; }"
                 : "+r"(phases)
                 : "r"(unsigned(wanted)), "l"(probe.table),
                   "n"(offsetof(fw_kernel_table, common_phases)));
    return phases;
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
