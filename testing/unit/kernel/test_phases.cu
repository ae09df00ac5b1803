/* The clock and phases, on a real card. Another process may take the card for a while, which only
 * makes times longer, so upper limits are set on the shortest of several launches. */
#include "device_test.cuh"

#include <algorithm>

constexpr int launches = 5;
constexpr double us = 1e-6, coarsest_tick = 1.1 * us;

struct clock_reading {
    double start, end, tick;
    uint64_t cycles;
};

__global__ void read_clock(clock_reading *readings)
{
    const uint64_t cycles = fw_kernel_cycles();
    const double start = fw_kernel_wtime();
    spin(10 * us);
    const double end = fw_kernel_wtime();
    readings[blockIdx.x] = {start, end, fw_kernel_wtick(), fw_kernel_cycles() - cycles};
}

static double card_tick()
{
    shared_array<clock_reading> readings(1);
    read_clock<<<1, 1>>>(readings.items);
    assert_cuda(cudaDeviceSynchronize());
    return readings.items[0].tick;
}

TEST(timed_clock_keeps_its_step_and_orders_launches_on_all_multiprocessors)
{
    constexpr int many = 1024;
    const double tick = card_tick();
    assert_between(tick, 1e-9, coarsest_tick);
    shared_array<clock_reading> first(many), second(many);
    read_clock<<<many, 256>>>(first.items);
    read_clock<<<many, 256>>>(second.items);
    assert_cuda(cudaDeviceSynchronize());
    double first_end = 0;
    for (int i = 0; i < many; i++)
        first_end = std::max(first_end, first.items[i].end);
    assert_true(std::nextafter(first_end, INFINITY) - first_end < 2e-9);
    for (int i = 0; i < many; i++) {
        assert_true(second.items[i].start >= first_end);
        assert_true(first.items[i].cycles > 1000);
        assert_near(first.items[i].tick, tick, 0.1 * tick);
    }
}

__global__ void known_phases(fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase outer(kernel, "outer"), short_one(kernel, "10 us"), varied(kernel, "varied"),
        never(kernel, "never");
    FW_PHASE_BEGIN(outer)
        FW_PHASE_BEGIN(short_one)
            spin(10 * us);
        FW_PHASE_END(short_one)
        for (int i = 1; i <= 3; i++) {
            FW_PHASE_BEGIN(varied)
                spin(i * 5 * us);
            FW_PHASE_END(varied)
        }
    FW_PHASE_END(outer)
    if (blockIdx.y > 0) {
        FW_PHASE_BEGIN(never)
            spin(us);
        FW_PHASE_END(never)
    }
}

TEST(phases_are_counted_for_each_warp_in_the_order_of_the_source)
{
    known_phases<<<blocks, threads>>>(fw_kernel_probe("known"));
    known_phases<<<1, 33>>>(fw_kernel_probe("known"));
    const fw_kernel_record *kernel = finished_kernel("known");
    const char *names[] = {"outer", "10 us", "varied", "never"};
    const int visits[] = {1, 1, 3, 0};
    assert_int_equal(kernel->launches, 2);
    assert_int_equal(kernel->warps.count, warps + 2);
    assert_int_equal(kernel->phases.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(kernel->phases.items[i].name, names[i]);
        assert_int_equal(kernel->phases.items[i].times.count, visits[i] * (warps + 2));
    }
    assert_between(kernel->phases.items[0].share, 0, 1);
    assert_true(std::isnan(kernel->phases.items[3].times.total_seconds));
}

TEST(timed_phases_have_their_known_lengths)
{
    const double slack = 2 * card_tick() + 0.5 * us;
    for (int i = 0; i < launches; i++)
        known_phases<<<blocks, threads>>>(fw_kernel_probe("known"));
    const fw_phase_record *phases = finished_kernel("known")->phases.items;
    assert_between(phases[1].times.min_seconds, 10 * us, 10 * us + slack);
    assert_between(phases[2].times.min_seconds, 5 * us, 5 * us + slack);
    assert_between(phases[0].times.min_seconds, 40 * us, 40 * us + 4 * slack);
    assert_true(phases[2].times.max_seconds >= 15 * us);
    assert_true(phases[2].times.total_seconds >= launches * warps * 30 * us);
}

/* 4,096 dependent operations, whose result is needed only under a later condition. */
__global__ void arithmetic(float x, float *result, fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase work(kernel, "work");
    FW_PHASE_BEGIN(work)
#pragma unroll
        for (int i = 0; i < 4096; i++)
            x = x * x + 0.1f;
    FW_PHASE_END(work)
    if (result)
        *result = x;
}

TEST(timed_arithmetic_stays_inside_its_phase)
{
    shared_array<float> result(1);
    arithmetic<<<1, 32>>>(0.5f, result.items, fw_kernel_probe("arithmetic"));
    assert_true(finished_kernel("arithmetic")->phases.items[0].times.min_seconds > 4 * us);
}

__global__ void half_skip(int *sum, fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase upper(kernel, "upper warps"), odd(kernel, "odd lanes");
    __shared__ int values[threads];
    values[threadIdx.x] = 1;
    if (threadIdx.x >= threads / 2) {
        FW_PHASE_BEGIN(upper)
            values[threadIdx.x] += 10;
        FW_PHASE_END(upper)
    }
    if (threadIdx.x % 2) {
        FW_PHASE_BEGIN(odd)
            values[threadIdx.x] += 100;
        FW_PHASE_END(odd)
    }
    __syncthreads();
    atomicAdd(sum, values[threads - 1 - threadIdx.x]);
}

TEST(half_of_a_block_may_skip_a_phase)
{
    shared_array<int> sum(1);
    half_skip<<<blocks, threads>>>(sum.items, fw_kernel_probe("skip"));
    const fw_kernel_record *kernel = finished_kernel("skip");
    assert_int_equal(kernel->phases.items[0].times.count, warps / 2);
    assert_int_equal(kernel->phases.items[1].times.count, warps);
    assert_int_equal(sum.items[0], blocks * (threads + threads / 2 * 110));
}

static const unsigned leaving_lanes[] = {0x1, 0x55555555, 0xaaaaaaaa, 0xfffffffe};

/* The barrier counts on the lanes that left having exited. */
__global__ void early_return(unsigned leaving, fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase first(kernel, "first"), second(kernel, "second");
    FW_PHASE_BEGIN(first)
        if (leaving >> lane() & 1)
            return;
        spin(20 * us);
        __syncthreads();
    FW_PHASE_END(first)
    FW_PHASE_BEGIN(second)
        spin(60 * us);
    FW_PHASE_END(second)
}

__global__ void early_continue(unsigned leaving, fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase first(kernel, "first"), second(kernel, "second");
    for (int round = 0; round < 4; round++) {
        FW_PHASE_BEGIN(first)
            if (leaving >> (lane() + round) % 32 & 1)
                continue;
            spin(20 * us);
        FW_PHASE_END(first)
        FW_PHASE_BEGIN(second)
            spin(60 * us);
        FW_PHASE_END(second)
    }
}

__global__ void whole_warps_return(fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase only(kernel, "only");
    FW_PHASE_BEGIN(only)
        spin(5 * us);
        if (threadIdx.x >= 32)
            return;
        spin(5 * us);
    FW_PHASE_END(only)
}

TEST(a_warp_that_returns_together_ends_its_visit)
{
    whole_warps_return<<<blocks, threads>>>(fw_kernel_probe("together"));
    const fw_phase_record *only = finished_kernel("together")->phases.items;
    assert_int_equal(only->times.count, warps);
    assert_int_equal(only->early_exits, 0);
    assert_true(only->times.min_seconds >= 5 * us);
}

static void check_early_exits(void (*launched)(unsigned, fw_probe), int rounds, bool timed)
{
    for (const unsigned leaving : leaving_lanes) {
        fw_reset();
        for (int i = 0; i < launches; i++)
            launched<<<blocks, threads>>>(leaving, fw_kernel_probe("early"));
        const fw_kernel_record *kernel = finished_kernel("early");
        const fw_warp_times *first = &kernel->phases.items[0].times;
        assert_int_equal(kernel->launches, launches);
        assert_int_equal(kernel->warps.count, launches * warps);
        assert_int_equal(first->count, launches * warps * rounds);
        assert_int_equal(kernel->phases.items[1].times.count, launches * warps * rounds);
        assert_int_equal(kernel->phases.items[0].early_exits, launches * warps * rounds);
        assert_true(kernel->warps.min_seconds >= rounds * 80 * us);
        assert_between(first->min_seconds, 20 * us, timed ? 30 * us : INFINITY);
    }
}

TEST(lanes_that_leave_early_make_no_extra_visit)
{
    check_early_exits(early_return, 1, false);
    check_early_exits(early_continue, 4, false);
}

TEST(timed_visit_lasts_until_lanes_reach_its_end)
{
    check_early_exits(early_return, 1, true);
    check_early_exits(early_continue, 4, true);
}

int main(int argc, char **argv)
{
    start_device_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(phases_are_counted_for_each_warp_in_the_order_of_the_source),
        DEVICE_TEST(timed_clock_keeps_its_step_and_orders_launches_on_all_multiprocessors),
        DEVICE_TEST(timed_phases_have_their_known_lengths),
        DEVICE_TEST(timed_arithmetic_stays_inside_its_phase),
        DEVICE_TEST(half_of_a_block_may_skip_a_phase),
        DEVICE_TEST(a_warp_that_returns_together_ends_its_visit),
        DEVICE_TEST(lanes_that_leave_early_make_no_extra_visit),
        DEVICE_TEST(timed_visit_lasts_until_lanes_reach_its_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr) != 0;
}
