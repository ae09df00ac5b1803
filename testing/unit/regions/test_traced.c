/* Regions under the tracer, against kernels of known length: on the fake CUPTI and on a card. */
#include "gpu/driver.h"
#include "report.h"
#include "support/gpu.h"
#include "support/stderr_capture.h"

#include <pthread.h>

/* Within 1% or, for each kernel, 1 us: a spinning kernel outlasts its span by nearly that. */
#define assert_kernels(seconds, expected, kernels)                                                 \
    assert_between(seconds, 0.999 * (expected),                                                    \
                   (expected) + fmax(0.01 * (expected), 1e-6 * (kernels)))
#define assert_lasts(seconds, expected) assert_kernels(seconds, expected, 1)

/* For what also holds the host's time, with which a real one may be late. */
#define assert_about(seconds, expected)                                                            \
    assert_between(seconds, 0.9 * (expected), 1.01 * (expected) + (test_gpu_is_fake() ? 0 : 1e-3))

static void *stream, *other;

/* 1e9 flops, so that 1 / gflops is the time that the rate rests on. */
static void spin_and_end(const char *name, void *on, double seconds)
{
    assert_int_equal(test_gpu_spin(on, seconds), 0);
    fw_add_flops(1e9);
    fw_end(name);
}

TEST(work_in_the_region_that_starts_cuda_is_seen)
{
    fw_gpu_begin("first", NULL);
    test_gpu_use(0);
    spin_and_end("first", NULL, 0.01);
    take_report();
    assert_lasts(row("first")->gpu_seconds, 0.01);
    assert_lasts(1 / row("first")->gflops, 0.01);
    assert_null(report.gpu.not_traced);
    stream = test_gpu_stream();
    other = test_gpu_stream();
}

TEST(the_launcher_has_the_time_and_the_waiter_waits)
{
    fw_begin("A");
    spin_and_end("A", stream, 0.05);
    assert_true(test_gpu_is_busy(stream));
    fw_begin("B");
    test_gpu_wait(stream);
    fw_end("B");
    take_report();
    assert_lasts(row("A")->gpu_seconds, 0.05);
    assert_about(1 / row("A")->gflops, 0.05);
    assert_false(row("A")->waiting_seconds > 0);
    assert_true(isnan(row("B")->gpu_seconds));
    assert_about(row("B")->waiting_seconds, 0.05);
    assert_about(report.gpu.waiting_seconds, 0.05);
}

TEST(any_stream_counts_and_overlap_once)
{
    fw_begin("both");
    fw_gpu_begin("long", stream);
    spin_and_end("long", other, 0.02);
    fw_gpu_begin("short", stream);
    spin_and_end("short", stream, 0.002);
    fw_end("both");
    take_report();
    assert_lasts(1 / row("both/long")->gflops, 0.02);
    assert_lasts(1 / row("both/short")->gflops, 0.002);
    assert_lasts(row("both")->gpu_seconds, 0.02);
    assert_int_equal(row("both")->gpu_launches, 2);
    assert_lasts(report.gpu.busy_seconds, 0.02);
    assert_int_equal(report.gpu.kernels.count, 1);
    const fw_gpu_kernel *kernel = &report.gpu.kernels.items[0];
    assert_string_equal(kernel->name, "test_spin");
    assert_true(kernel->launches == 2 && kernel->regions.count == 2);
    assert_lasts(kernel->seconds, 0.022);
    assert_string_equal(kernel->regions.items[0].path.items[1], "long");
}

TEST(the_flat_view_counts_overlap_once_too)
{
    fw_begin("one");
    fw_gpu_begin("kernel", stream);
    spin_and_end("kernel", stream, 0.02);
    fw_end("one");
    fw_gpu_begin("kernel", other);
    spin_and_end("kernel", other, 0.01);
    assert_lasts(fw_region_gpu_seconds("kernel"), 0.02);
    assert_lasts(2 / fw_region_gflops("kernel"), 0.02);
}

TEST(short_kernels_keep_their_own_length)
{
    enum { CALLS = 12000 };
    for (int i = 0; i < CALLS; i++) {
        fw_gpu_begin("short", stream);
        spin_and_end("short", stream, 8e-6);
    }
    take_report();
    assert_kernels(row("short")->gpu_seconds, CALLS * 8e-6, CALLS);
    assert_near(row("short")->gpu_seconds, report.gpu.kernels.items[0].seconds, 1e-5);
    assert_kernels(1 / row("short")->gflops, 8e-6, 1);
}

TEST(a_plain_rate_covers_the_host_and_the_gpu)
{
    fw_begin("in turn");
    test_host_work(0.01);
    spin_and_end("in turn", stream, 0.03);
    fw_begin("look-ahead");
    test_host_work(0.01);
    fw_add_flops(1e9);
    fw_end("look-ahead");
    test_gpu_wait(stream);
    fw_begin("together");
    test_gpu_spin(stream, 0.01);
    test_host_work(0.02);
    fw_add_flops(1e9);
    fw_end("together");
    take_report();
    assert_about(1 / row("in turn")->gflops, 0.04);
    assert_about(1 / row("look-ahead")->gflops, 0.01);
    assert_about(1 / row("together")->gflops, 0.02);
}

static void *spin_from_a_new_thread(void *name)
{
    test_gpu_use(0);
    if (name)
        fw_begin(name);
    test_gpu_spin(name ? stream : other, name ? 0.01 : 0.03);
    if (name)
        fw_end(name);
    return NULL;
}

TEST(a_worker_s_launches_go_to_its_region_or_the_main_thread_s)
{
    fw_begin("spawn");
    for (int named = 0; named < 2; named++) {
        pthread_t thread;
        pthread_create(&thread, NULL, spin_from_a_new_thread, named ? (char[]){"worker"} : NULL);
        pthread_join(thread, NULL);
        test_gpu_wait(named ? stream : other);
    }
    fw_end("spawn");
    take_report();
    assert_lasts(row("spawn/worker")->gpu_seconds, 0.01);
    assert_lasts(row("spawn")->gpu_seconds, 0.04);
}

TEST(a_capture_has_no_rate_and_the_graph_s_launch_has_the_time)
{
    void *graph, *executable;
    test_gpu_begin_capture(stream);
    fw_gpu_begin("kernel", stream);
    spin_and_end("kernel", stream, 0.01);
    fw_begin("plain");
    spin_and_end("plain", stream, 0.01);
    fw_gpu_begin("beside", other);
    spin_and_end("beside", other, 0.001);
    take_report();
    assert_int_equal(fw_cuda()->capture_end(stream, &graph), 0);
    assert_int_equal(fw_cuda()->graph_instantiate(&executable, graph, 0), 0);
    fw_gpu_begin("replay", NULL);
    fw_cuda()->graph_launch(executable, stream);
    fw_end("replay");
    take_report();
    assert_true(row("kernel")->captured_calls == 1 && row("kernel")->flops == 0);
    assert_true(isnan(row("kernel")->gpu_seconds) && isnan(row("plain")->gflops));
    assert_lasts(1 / row("beside")->gflops, 0.001);
    assert_lasts(row("replay")->gpu_seconds, 0.02);
}

static const fw_gpu_copy *copies(fw_copy_direction direction)
{
    const fw_gpu_copy *copy = report.gpu.copies.items;
    while (copy < report.gpu.copies.items + report.gpu.copies.count - 1 &&
           copy->direction != direction)
        copy++;
    assert_int_equal(copy->direction, direction);
    return copy;
}

TEST(copies_have_their_bytes_and_a_blocking_one_waits)
{
    static char host[1 << 20];
    uint64_t device;
    assert_int_equal(fw_cuda()->memory_allocate(&device, sizeof host), 0);
    fw_begin("up");
    fw_cuda()->memory_set(device, 0, sizeof host, stream);
    fw_cuda()->copy_to_device(device, host, sizeof host, stream);
    fw_end("up");
    test_gpu_spin(stream, 0.02);
    fw_begin("down");
    fw_cuda()->copy_to_host(host, device, 1000, stream);
    fw_end("down");
    take_report();
    fw_cuda()->memory_free(device);
    assert_int_equal(report.gpu.copies.count, 3);
    assert_true(copies(FW_COPY_TO_DEVICE)->bytes == sizeof host &&
                copies(FW_COPY_TO_DEVICE)->pageable);
    assert_true(copies(FW_COPY_TO_HOST)->bytes == 1000 && !copies(FW_COPY_FILL)->pageable);
    assert_int_equal(row("up")->gpu_launches, 2);
    assert_about(row("down")->waiting_seconds, 0.0202);
    assert_between(row("down")->gpu_seconds, 1e-9, 1e-3);
    assert_lasts(report.gpu.kernel_seconds, 0.02);
    assert_true(report.gpu.kernel_seconds < report.gpu.busy_seconds &&
                report.gpu.busy_seconds < report.gpu.observed_seconds);
}

TEST(two_devices_add_up)
{
    if (test_gpu_count() < 2)
        skip();
    test_gpu_use(1);
    fw_gpu_begin("both", NULL);
    test_gpu_spin(NULL, 0.02);
    test_gpu_use(0);
    spin_and_end("both", NULL, 0.01);
    take_report();
    assert_lasts(row("both")->gpu_seconds, 0.03);
    assert_int_equal(report.gpu.devices, 2);
}

static void keep_timing(void *data, const fw_call_timing *timing)
{
    *(fw_call_timing *)data = *timing;
}

TEST(an_intercepted_call_has_the_time_of_its_own_kernels)
{
    const fw_library_call call = {.name = "dgemm", .length = 5, .flops = 1e9};
    fw_call_timing timing = {0};
    test_gpu_spin(stream, 0.005);
    assert_true(fw_internal_gpu_call_begin(&call, stream));
    test_gpu_spin(stream, 0.002);
    test_host_work(0.02);
    test_gpu_spin(other, 0.001);
    fw_internal_gpu_call_end(&call, keep_timing, &timing);
    take_report();
    assert_true(timing.traced);
    assert_lasts(timing.gpu_seconds, 0.003);
    assert_lasts(1 / row("dgemm")->gflops, 0.003);
}

TEST(a_reset_forgets_work_in_flight)
{
    fw_gpu_begin("kernel", stream);
    spin_and_end("kernel", stream, 0.03);
    fw_reset();
    fw_gpu_begin("kernel", stream);
    spin_and_end("kernel", stream, 0.01);
    take_report();
    assert_lasts(1 / row("kernel")->gflops, 0.01);
    assert_int_equal(report.gpu.kernels.items[0].launches, 1);
}

TEST(a_device_reset_loses_nothing)
{
    for (int i = 0; i < 2; i++) {
        fw_gpu_begin("kernel", NULL);
        spin_and_end("kernel", NULL, 0.01);
        test_gpu_wait(NULL);
        test_gpu_reset(0);
        test_gpu_use(0);
    }
    assert_lasts(fw_region_gpu_seconds("kernel"), 0.02);
    assert_int_equal(fw_gpu_error(), 0);
}

/* Last, since it spoils the context. */
TEST(a_fault_is_named_and_gives_no_rate)
{
    stderr_capture capture;
    stderr_capture_begin(&capture);
    fw_begin("outer");
    fw_gpu_begin("faults", NULL);
    test_gpu_fault(NULL);
    fw_add_flops(1e6);
    fw_end("faults");
    fw_end("outer");
    take_report();
    assert_non_null(strstr(stderr_capture_end(&capture), "CUDA_ERROR_ILLEGAL_ADDRESS"));
    assert_true(isnan(row("outer/faults")->gflops) && isnan(row("outer")->gflops));
    assert_true(row("outer/faults")->unresolved_calls == 1 && report.gpu.dropped_launches == 1);
}

int main(void)
{
    start_afresh(NULL); /* before CUDA starts */
    test_gpu_require();
    const struct CMUnitTest tests[] = {
        REGION_TEST(work_in_the_region_that_starts_cuda_is_seen),
        REGION_TEST(the_launcher_has_the_time_and_the_waiter_waits),
        REGION_TEST(any_stream_counts_and_overlap_once),
        REGION_TEST(the_flat_view_counts_overlap_once_too),
        REGION_TEST(short_kernels_keep_their_own_length),
        REGION_TEST(a_plain_rate_covers_the_host_and_the_gpu),
        REGION_TEST(a_worker_s_launches_go_to_its_region_or_the_main_thread_s),
        REGION_TEST(a_capture_has_no_rate_and_the_graph_s_launch_has_the_time),
        REGION_TEST(copies_have_their_bytes_and_a_blocking_one_waits),
        REGION_TEST(two_devices_add_up),
        REGION_TEST(an_intercepted_call_has_the_time_of_its_own_kernels),
        REGION_TEST(a_reset_forgets_work_in_flight),
        REGION_TEST(a_device_reset_loses_nothing),
        REGION_TEST(a_fault_is_named_and_gives_no_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
