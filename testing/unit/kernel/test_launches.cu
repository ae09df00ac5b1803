/* Regions, streams, graphs, resets and the block timeline, on a real card. */
#include "device_test.cuh"

#include <algorithm>
#include <map>
#include <thread>

__global__ void work(int amount, double seconds, fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_counter items(kernel, "items");
    spin(seconds);
    items.add(amount);
}

static int64_t items_under(const char *region)
{
    const fw_kernel_record *kernel = collected_kernel(region, "work");
    assert_false(kernel->incomplete);
    return kernel->counters.items[0].value;
}

static cudaStream_t new_stream()
{
    cudaStream_t stream;
    assert_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

TEST(a_launch_may_be_the_first_use_of_the_device_or_of_a_thread)
{
    work<<<1, 10>>>(1, 0, fw_kernel_probe("work"));
    std::thread([] { work<<<1, 5>>>(1, 0, fw_kernel_probe("work")); }).join();
    collect_kernels();
    assert_int_equal(items_under(nullptr), 15);
}

/* Ends only when the host says so, or after a time that fails the test. */
__global__ void wait_for_host(const volatile int *released, fw_probe probe)
{
    fw_kernel kernel(probe);
    fw_counter items(kernel, "items");
    const double deadline = fw_kernel_wtime() + 5;
    while (!*released && fw_kernel_wtime() < deadline)
        continue;
    items.add(*released);
}

TEST(timed_two_regions_run_one_kernel_at_once_and_probes_do_not_wait)
{
    int *released;
    assert_cuda(cudaMallocHost(&released, sizeof *released));
    *released = 0;
    const char *regions[] = {"left", "right"};
    for (int i = 0; i < 2; i++) {
        fw_begin(regions[i]);
        wait_for_host<<<1 + i, 64, 0, new_stream()>>>(released, fw_kernel_probe("work"));
        fw_end(regions[i]);
    }
    *static_cast<volatile int *>(released) = 1;
    collect_kernels();
    assert_int_equal(items_under("left"), 64);
    assert_int_equal(items_under("right"), 128);
}

TEST(a_graph_records_each_replay_under_the_region_that_captured_it)
{
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    assert_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    fw_begin("captured");
    work<<<2, 64, 0, stream>>>(1, 0, fw_kernel_timeline_probe("work"));
    fw_end("captured");
    assert_cuda(cudaStreamEndCapture(stream, &graph));
    assert_cuda(cudaGraphInstantiate(&executable, graph));
    assert_cuda(cudaGraphLaunch(executable, stream));
    fw_reset();
    for (int i = 0; i < 3; i++)
        assert_cuda(cudaGraphLaunch(executable, stream));
    collect_kernels();
    assert_int_equal(collected_kernel("captured", "work")->launches, 3);
    assert_int_equal(items_under("captured"), 3 * 128);
    traced_block found[6];
    assert_int_equal(traced_blocks("work", found, 6), 6);
}

static int blocks_at_once(int block_threads)
{
    int multiprocessors, each;
    assert_cuda(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    assert_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, work, block_threads, 0));
    return multiprocessors * each;
}

TEST(timed_waves_appear_in_order_on_the_hosts_clock)
{
    constexpr double block_seconds = 200e-6, clock_doubt = 20e-6;
    const int wave = blocks_at_once(1024), count = wave + wave / 2;
    fw_begin("waves");
    work<<<count, 1024>>>(1, block_seconds, fw_kernel_timeline_probe("work"));
    assert_cuda(cudaDeviceSynchronize());
    fw_end("waves");

    std::vector<traced_block> found(count);
    assert_int_equal(traced_blocks("work", found.data(), count), count);
    const traced_block host = traced_slice("waves");
    std::map<long, double> busy_until;
    double first_start = INFINITY, shortest = INFINITY;
    for (int i = 0; i < count; i++) {
        assert_int_equal(found[i].block, i);
        assert_between(found[i].start, host.start - clock_doubt, host.end);
        assert_between(found[i].end, found[i].start + 0.999 * block_seconds,
                       host.end + clock_doubt);
        assert_true(found[i].start >= busy_until[found[i].track] - 1e-9);
        busy_until[found[i].track] = found[i].end;
        first_start = std::min(first_start, found[i].start);
        shortest = std::min(shortest, found[i].end - found[i].start);
    }
    assert_near(shortest, block_seconds, 0.03 * block_seconds);
    for (int i = wave; i < count; i++)
        assert_true(found[i].start >= first_start + 0.999 * block_seconds);
}

TEST(a_full_timeline_counts_the_blocks_that_it_lacks)
{
    constexpr int count = 10 * 20 * 30;
    work<<<dim3(10, 20, 30), dim3(10, 5, 3)>>>(1, 0, fw_kernel_timeline_probe("work"));
    const fw_kernel_record *kernel = finished_kernel("work");
    std::vector<traced_block> found(count);
    assert_int_equal(kernel->timeline_blocks, count);
    assert_between(double(kernel->dropped_blocks), 1, count - 1);
    assert_int_equal(traced_blocks("work", found.data(), count), count - kernel->dropped_blocks);
    assert_int_equal(kernel->counters.items[0].value, count * 150);
}

TEST(results_outlive_a_device_reset)
{
    for (int i = 0; i < 2; i++) {
        work<<<1, 10>>>(1, 0, fw_kernel_timeline_probe("work"));
        assert_cuda(cudaDeviceReset());
    }
    collect_kernels();
    assert_int_equal(items_under(nullptr), 20);
}

int main(int argc, char **argv)
{
    start_device_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_launch_may_be_the_first_use_of_the_device_or_of_a_thread),
        DEVICE_TEST(timed_two_regions_run_one_kernel_at_once_and_probes_do_not_wait),
        DEVICE_TEST(a_graph_records_each_replay_under_the_region_that_captured_it),
        DEVICE_TEST(timed_waves_appear_in_order_on_the_hosts_clock),
        DEVICE_TEST(a_full_timeline_counts_the_blocks_that_it_lacks),
        DEVICE_TEST(results_outlive_a_device_reset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr) != 0;
}
