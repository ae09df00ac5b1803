/* Private: the card's registers and warp instructions. Nothing here waits for another lane, since
 * that lane may be at a barrier that in turn waits for this one to exit. */
#ifndef FLOPWATCH_DEVICE_HARDWARE_CUH
#define FLOPWATCH_DEVICE_HARDWARE_CUH

#include "layout.h"

#define FW_DEVICE __device__ __forceinline__

namespace fw_device
{

constexpr unsigned warp_lanes = 32;

/* Saying that an address is in global memory gives the fast form of loads and atomics. */
template <typename T> FW_DEVICE T *global_pointer(uint64_t address)
{
    return static_cast<T *>(__cvta_global_to_generic(address));
}

/* Atomics that nobody waits for. */
FW_DEVICE void send_sum(fw_word &total, fw_word value)
{
    asm volatile("red.global.add.u64 [%0], %1;" ::"l"(__cvta_generic_to_global(&total)), "l"(value)
                 : "memory");
}

FW_DEVICE void send_maximum(fw_word &maximum, fw_word value)
{
    asm volatile("red.global.max.u64 [%0], %1;" ::"l"(__cvta_generic_to_global(&maximum)),
                 "l"(value)
                 : "memory");
}

FW_DEVICE fw_word nanoseconds()
{
    fw_word now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)::"memory");
    return now;
}

/* For spans of less than four seconds. */
FW_DEVICE unsigned low_nanoseconds()
{
    unsigned now;
    asm volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(now)::"memory");
    return now;
}

FW_DEVICE fw_word cycles()
{
    fw_word now;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(now)::"memory");
    return now;
}

FW_DEVICE unsigned low_cycles()
{
    unsigned now;
    asm volatile("mov.u32 %0, %%clock;" : "=r"(now));
    return now;
}

FW_DEVICE unsigned multiprocessor()
{
    unsigned id;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
    return id;
}

FW_DEVICE unsigned warp_in_multiprocessor()
{
    unsigned id;
    asm volatile("mov.u32 %0, %%warpid;" : "=r"(id));
    return id;
}

FW_DEVICE unsigned lane()
{
    unsigned id;
    asm("mov.u32 %0, %%laneid;" : "=r"(id));
    return id;
}

FW_DEVICE fw_word launch_number()
{
    fw_word id;
    asm("mov.u64 %0, %%gridid;" : "=l"(id));
    return id;
}

FW_DEVICE bool is_first_warp_of_block()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x < warp_lanes;
}

FW_DEVICE bool is_first_warp_of_grid()
{
    return (blockIdx.x | blockIdx.y | blockIdx.z) == 0 && is_first_warp_of_block();
}

FW_DEVICE unsigned warps_in_block()
{
    return (blockDim.x * blockDim.y * blockDim.z + warp_lanes - 1) / warp_lanes;
}

FW_DEVICE fw_word warps_in_grid()
{
    return fw_word{gridDim.x} * gridDim.y * gridDim.z * warps_in_block();
}

/* Whether this is the lowest of `lanes`, which include it. */
FW_DEVICE bool leads(unsigned lanes)
{
    unsigned lower;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lower));
    return (lanes & lower) == 0;
}

/* Counts a pass, and whether a lower lane passed with it. As one statement it leaves the compiler's
 * unrolling of the loop around it as it was. */
FW_DEVICE void count_pass(fw_word &passes, unsigned &followed)
{
    asm volatile("{ .reg .b32 active, lower;\n"
                 "  activemask.b32 active;\n"
                 "  mov.u32 lower, %%lanemask_lt;\n"
                 "  and.b32 lower, lower, active;\n"
                 "  min.u32 lower, lower, 1;\n"
                 "  add.u32 %1, %1, lower;\n"
                 "  add.u64 %0, %0, 1; }"
                 : "+l"(passes), "+r"(followed));
}

/* True, though the optimiser cannot know. */
FW_DEVICE bool opaque_true()
{
    unsigned one;
    asm volatile("mov.u32 %0, 1;" : "=r"(one)::"memory");
    return one != 0;
}

/* An instruction that needs `bits` and cannot be dropped. At most it signals an unused event. */
FW_DEVICE void consume(unsigned bits)
{
    asm volatile("{ .reg .pred rare; setp.eq.u32 rare, %0, 0x7fa5c3e1; @rare pmevent 15; }"
                 :
                 : "r"(bits)
                 : "memory");
}

/* From Ampere on, a warp runs on past a barrier until its next memory instruction, and a 64-bit
 * clock read is not one. A store that is never enabled is, and needs no shared memory. */
FW_DEVICE void finish_barriers()
{
    asm volatile("{ .reg .pred never; .reg .b32 bytes;\n"
                 "  mov.u32 bytes, %%dynamic_smem_size;\n"
                 "  setp.eq.u32 never, bytes, %0;\n"
                 "  @never st.volatile.shared.u32 [bytes], bytes; }"
                 :
                 : "n"(~0u)
                 : "memory");
}

FW_DEVICE fw_word ordered_nanoseconds()
{
    finish_barriers();
    return nanoseconds();
}

/* One atomic for all the lanes that run together, where the card can add across them. */
FW_DEVICE void send_warp_sum(fw_word &total, fw_word value)
{
#if __CUDA_ARCH__ >= 800
    constexpr unsigned piece_bits = 22; /* 32 pieces add up within 32 bits */
    constexpr unsigned piece_mask = (1u << piece_bits) - 1;
    const unsigned lanes = __activemask();
    fw_word sum = 0;
    for (unsigned shift = 0; shift < 64; shift += piece_bits)
        sum += fw_word{__reduce_add_sync(lanes, unsigned(value >> shift) & piece_mask)} << shift;
    value = leads(lanes) ? sum : 0;
#endif
    if (value)
        send_sum(total, value);
}

} // namespace fw_device

#endif
