/* Private: finds the last lane of a warp to leave the kernel. */
#ifndef FLOPWATCH_DEVICE_WARP_EXIT_CUH
#define FLOPWATCH_DEVICE_WARP_EXIT_CUH

#include "hardware.cuh"

namespace fw_device
{

/* True in exactly one of the lanes that `entered` at `start`. Lanes that return at different places
 * must not wait for each other, so they count themselves in the warp's `tally`. Its upper bits hold
 * the start, which outbids whatever a warp that was killed may have left there. */
FW_DEVICE bool is_last_to_exit(fw_word &tally, unsigned entered, fw_word start)
{
    constexpr unsigned count_bits = 6;
    const unsigned leaving = __activemask() & entered;
    if (!leads(leaving))
        return false;
    if (leaving == entered)
        return true;
    send_maximum(tally, start << count_bits);
    const unsigned gone = atomicAdd(&tally, fw_word(__popc(leaving))) % (1u << count_bits);
    if (gone + __popc(leaving) != __popc(entered))
        return false;
    tally = 0;
    return true;
}

} // namespace fw_device

#endif
