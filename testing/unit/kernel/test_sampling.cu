/* Large launches of short warps, which are sampled, against the times that they record themselves,
 * on a real card. */
#include "device_test.cuh"

#include <numeric>

constexpr int many_blocks = 1 << 14, many_warps = many_blocks * threads / 32, launches = 4;
constexpr int rare_warp = 12345, long_warp = 7777;
constexpr double long_seconds = 300e-6;

/* The warps of a block differ in length, which a sample with a fixed stride would miss. */
__global__ void uneven_warps(bool last, double *own_seconds, fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_phase work(kernel, "work"), rare(kernel, "rare");
    fw_counter lanes(kernel, "lanes");
    const unsigned warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    const double length = last && warp == long_warp ? long_seconds : 2e-6 * (1 + warp % 8);
    double seconds = 0;
    FW_PHASE_BEGIN(work)
        const double start = fw_kernel_wtime();
        spin(length);
        seconds = fw_kernel_wtime() - start;
    FW_PHASE_END(work)
    if (last && warp == rare_warp) {
        FW_PHASE_BEGIN(rare)
            spin(1e-6);
        FW_PHASE_END(rare)
    }
    lanes.add(1);
    if (lane() == 0)
        atomicAdd(&own_seconds[warp], seconds);
}

static const fw_kernel_record *run_uneven_warps(int grid, fw_probe probe, double *true_seconds)
{
    shared_array<double> seconds(many_warps);
    for (int i = 0; i < launches; i++)
        uneven_warps<<<grid, threads>>>(i == launches - 1, seconds.items, probe);
    const fw_kernel_record *kernel = finished_kernel("uneven");
    *true_seconds = std::accumulate(seconds.items, seconds.items + many_warps, 0.0);
    return kernel;
}

TEST(timed_sample_gives_the_total_and_misses_no_long_warp_or_rare_phase)
{
    double truth;
    const fw_kernel_record *kernel =
        run_uneven_warps(many_blocks, fw_kernel_probe("uneven"), &truth);
    const fw_warp_times &work = kernel->phases.items[0].times,
                        &rare = kernel->phases.items[1].times;
    assert_true(kernel->untimed_warps > launches * many_warps / 4);
    assert_int_equal(kernel->launches, launches);
    assert_int_equal(kernel->warps.count, launches * many_warps);
    assert_int_equal(work.count, launches * many_warps);
    assert_int_equal(kernel->counters.items[0].value, launches * many_warps * 32);

    /* The phase also holds the kernel's own two readings of the clock. */
    assert_between(work.error_seconds, 0.001 * truth, 0.04 * truth);
    assert_between(work.total_seconds, truth - 2.5 * work.error_seconds,
                   1.05 * truth + 2.5 * work.error_seconds);
    assert_true(work.max_seconds >= long_seconds);
    assert_true(rare.min_seconds >= 1e-6);
    assert_int_equal(rare.count, 1);
}

TEST(small_launches_and_timelines_time_every_warp)
{
    double truth;
    assert_int_equal(run_uneven_warps(4096, fw_kernel_probe("uneven"), &truth)->untimed_warps, 0);
    fw_reset();
    const fw_kernel_record *kernel =
        run_uneven_warps(many_blocks, fw_kernel_timeline_probe("uneven"), &truth);
    assert_int_equal(kernel->untimed_warps, 0);
    assert_int_equal(kernel->phases.items[1].times.count, 1);
    assert_near(kernel->warps.error_seconds, 0, 0);
}

int main(int argc, char **argv)
{
    start_device_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(timed_sample_gives_the_total_and_misses_no_long_warp_or_rare_phase),
        DEVICE_TEST(small_launches_and_timelines_time_every_warp),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr) != 0;
}
