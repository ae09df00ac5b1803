/* A wait at a barrier belongs to the phase that holds the barrier, on a real card. In each kernel
 * one warp works for 20 us, and all the others only wait for it. */
#include "device_test.cuh"

#include <cooperative_groups.h>

namespace groups = cooperative_groups;

constexpr double work_seconds = 20e-6;
constexpr int launches = 5;

enum barrier { syncthreads, counting, named, block_group, tile_group, grid_group };

template <barrier kind> struct meeting {
    FW_DEVICE void operator()() const
    {
        if (threadIdx.x < 32 && (kind != grid_group || blockIdx.x == 0))
            spin(work_seconds);
        if (kind == syncthreads)
            __syncthreads();
        else if (kind == counting)
            __syncthreads_count(1);
        else if (kind == named)
            asm volatile("bar.sync 1, %0;" ::"n"(threads) : "memory");
        else if (kind == block_group)
            groups::this_thread_block().sync();
        else
            groups::this_grid().sync();
    }
};

template <> struct meeting<tile_group> {
    FW_DEVICE void operator()() const
    {
        __shared__ groups::block_tile_memory<threads> memory;
        const auto tile = groups::tiled_partition<threads / 2>(groups::this_thread_block(memory));
        if (tile.thread_rank() < 32)
            spin(work_seconds);
        tile.sync();
    }
};

template <barrier kind> __global__ void meet(fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase holding(kernel, "holding"), following(kernel, "following");
    FW_PHASE_BEGIN(holding)
        meeting<kind>()();
    FW_PHASE_END(holding)
    meeting<kind>()();
    FW_PHASE_BEGIN(following)
        spin(1e-6);
        __syncwarp();
    FW_PHASE_END(following)
    meeting<kind>()();
}

static void check_barrier(void (*launched)(fw_probe))
{
    fw_probe probe = fw_kernel_probe("meet");
    void *arguments[] = {&probe};
    for (int i = 0; i < launches; i++)
        assert_cuda(cudaLaunchCooperativeKernel((void *)launched, blocks, threads, arguments));
    const fw_kernel_record *kernel = finished_kernel("meet");
    /* Warps do not start at quite the same time. */
    assert_between(kernel->phases.items[0].times.min_seconds, 0.85 * work_seconds,
                   1.3 * work_seconds);
    assert_between(kernel->phases.items[1].times.min_seconds, 1e-6, 0.15 * work_seconds);
    assert_true(kernel->warps.min_seconds > 2.85 * work_seconds);
    fw_reset();
}

TEST(timed_phases_end_after_the_barriers_of_a_block)
{
    check_barrier(meet<syncthreads>);
    check_barrier(meet<counting>);
    check_barrier(meet<named>);
}

TEST(timed_phases_end_after_the_barriers_of_cooperative_groups)
{
    check_barrier(meet<block_group>);
    check_barrier(meet<tile_group>);
    check_barrier(meet<grid_group>);
}

__global__ void read_clocks_across_barriers(double *seconds, uint64_t *cycles)
{
    const double start = fw_kernel_wtime();
    meeting<syncthreads>()();
    const double end = fw_kernel_wtime();
    const uint64_t first_cycle = fw_kernel_cycles();
    meeting<syncthreads>()();
    cycles[threadIdx.x] = fw_kernel_cycles() - first_cycle;
    seconds[threadIdx.x] = end - start;
}

TEST(the_clocks_are_read_after_a_barrier)
{
    shared_array<double> seconds(threads);
    shared_array<uint64_t> cycles(threads);
    read_clocks_across_barriers<<<1, threads>>>(seconds.items, cycles.items);
    assert_cuda(cudaDeviceSynchronize());
    assert_true(seconds.items[threads - 1] > 0.85 * work_seconds);
    assert_true(cycles.items[threads - 1] > 0.85 * cycles.items[0]);
}

int main(int argc, char **argv)
{
    start_device_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(timed_phases_end_after_the_barriers_of_a_block),
        DEVICE_TEST(timed_phases_end_after_the_barriers_of_cooperative_groups),
        DEVICE_TEST(the_clocks_are_read_after_a_barrier),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr) != 0;
}
