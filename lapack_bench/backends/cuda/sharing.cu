/* Processes take turns on a card, so a kernel that watches the clock sees another's turn as a gap.
 * Unlike NVML's list of processes, that works in a container, and passes over idle ones. */
#include "backends/cuda/sharing.h"

namespace
{

/* A turn lasts about 2 ms. The card's clock steps by 1 us at most. */
constexpr unsigned long long watch_ns = 3000000, shortest_turn_ns = 30000;

__device__ bool saw_a_gap;

__device__ unsigned long long card_ns()
{
    unsigned long long ns;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
    return ns;
}

__global__ void watch_for_a_gap()
{
    const unsigned long long start = card_ns();
    bool gap = false;
    for (unsigned long long last = start, now; !gap && last - start < watch_ns; last = now) {
        now = card_ns();
        gap = now - last > shortest_turn_ns;
    }
    saw_a_gap = gap;
}

} // namespace

bool fw_card_is_shared(cudaStream_t stream)
{
    bool shared = false;
    watch_for_a_gap<<<1, 1, 0, stream>>>();
    cudaMemcpyFromSymbolAsync(&shared, saw_a_gap, sizeof shared, 0, cudaMemcpyDeviceToHost, stream);
    return cudaStreamSynchronize(stream) == cudaSuccess && shared;
}
