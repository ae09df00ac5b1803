/* GPU regions timed by events, on the fake driver and on a real card. */
#include "gpu/driver.h"
#include "report.h"
#include "support/gpu.h"
#include "support/stderr_capture.h"

#include <pthread.h>

/* On a real card a span also holds the launch, with which the host may be late. */
#define assert_lasts(seconds, expected)                                                            \
    assert_between(seconds, 0.99 * (expected), 1.01 * (expected) + (test_gpu_is_fake() ? 0 : 1e-3))

static void *stream;

static void spin_in_region(const char *name, void *on, double seconds, double flops)
{
    fw_gpu_begin(name, on);
    assert_int_equal(test_gpu_spin(on, seconds), 0);
    fw_add_flops(flops);
    fw_end(name);
}

static void spin_in_host_region(const char *name, void *on, double seconds, double flops)
{
    FW_SCOPE(name);
    assert_int_equal(test_gpu_spin(on, seconds), 0);
    fw_add_flops(flops);
}

TEST(before_cuda_a_gpu_region_is_a_host_region)
{
    fw_gpu_begin("early", NULL);
    test_sleep(0.01);
    fw_add_flops(1e6);
    fw_end("early");
    take_report();
    test_gpu_require();
    assert_false(test_gpu_is_active(0));
    assert_true(isnan(row("early")->gpu_seconds));
    assert_int_equal(row("early")->rate_basis, FW_RATE_HOST);
    test_gpu_use(0);
    stream = test_gpu_stream();
}

TEST(the_time_goes_to_the_region_that_launched)
{
    spin_in_region("A", stream, 0.05, 1e9);
    assert_true(test_gpu_is_busy(stream));
    fw_begin("B");
    test_gpu_wait(stream);
    fw_end("B");
    take_report();
    assert_lasts(row("A")->gpu_seconds, 0.05);
    assert_lasts(1 / row("A")->gflops, 0.05);
    assert_true(row("A")->total_seconds < row("B")->total_seconds);
    assert_true(isnan(row("B")->gpu_seconds));
}

TEST(a_host_region_gets_no_rate_and_the_report_says_why)
{
    fw_begin("around");
    spin_in_host_region("launch", stream, 0.02, 1e9);
    spin_in_region("kernel", stream, 0.01, 1e9);
    fw_end("around");
    take_report();
    assert_int_equal(row("around/launch")->rate_basis, FW_RATE_WITHHELD);
    assert_true(isnan(row("around/launch")->gflops) && isnan(row("around")->gflops));
    assert_lasts(row("around")->gpu_seconds, 0.01);
    assert_non_null(strstr(report.gpu.not_traced, "FLOPWATCH_GPU=events"));
}

TEST(a_gpu_region_open_at_a_reset_gets_no_rate_from_a_launch)
{
    fw_gpu_begin("kernel", stream);
    fw_reset();
    test_gpu_spin(stream, 0.01);
    fw_add_flops(1e3);
    fw_end("kernel");
    take_report();
    assert_int_equal(row("kernel")->unresolved_calls, 1);
    assert_true(isnan(row("kernel")->gflops));
}

TEST(an_open_region_gets_no_rate_from_a_launch)
{
    fw_begin("kernel");
    fw_gpu_begin("kernel", stream);
    test_host_work(0.001);
    test_gpu_spin(stream, 0.02);
    fw_add_flops(1);
    take_report();
    assert_true(isnan(row("kernel")->gflops) && isnan(row("kernel/kernel")->gflops));
    fw_end("kernel");
    fw_end("kernel");
    assert_lasts(fw_region_gpu_seconds("kernel"), 0.021);
}

static void *spin_from_a_new_thread(void *unused)
{
    fw_gpu_begin("worker", stream);
    test_gpu_use(0);
    test_gpu_spin(stream, 0.02);
    fw_add_flops(1e9);
    fw_end("worker");
    return unused;
}

TEST(a_thread_that_has_ended_keeps_its_gpu_time)
{
    pthread_t thread;
    fw_begin("spawn");
    assert_int_equal(pthread_create(&thread, NULL, spin_from_a_new_thread, NULL), 0);
    pthread_join(thread, NULL);
    fw_end("spawn");
    take_report();
    assert_lasts(row("spawn/worker")->gpu_seconds, 0.02);
}

TEST(work_on_another_stream_is_not_divided_by_this_one_s_time)
{
    void *other = test_gpu_stream();
    fw_gpu_begin("outer", stream);
    spin_in_region("same", stream, 0.01, 1e9);
    spin_in_region("other", other, 0.03, 1e12);
    fw_end("outer");
    take_report();
    assert_lasts(row("outer/other")->gpu_seconds, 0.03);
    assert_lasts(1 / row("outer")->gflops, 0.01);
}

TEST(a_capture_stays_valid)
{
    void *other = test_gpu_stream();
    spin_in_region("before", other, 0.001, 1);
    test_gpu_begin_capture(stream);
    fw_begin("around");
    spin_in_region("kernel", stream, 0.01, 1e9);
    spin_in_host_region("plain", stream, 0.01, 1e12);
    spin_in_region("beside", other, 0.001, 1);
    fw_end("around");
    take_report();
    assert_true(test_gpu_end_capture(stream));
    assert_int_equal(row("around/kernel")->captured_calls, 1);
    assert_true(isnan(row("around/kernel")->gpu_seconds) && row("around/kernel")->flops == 0);
    assert_true(isnan(row("around/plain")->gflops));
    assert_lasts(row("around/beside")->gpu_seconds, 0.001);
}

TEST(one_name_serves_two_devices)
{
    if (test_gpu_count() < 2)
        skip();
    spin_in_region("both", NULL, 0.01, 0);
    assert_false(test_gpu_is_active(1));
    test_gpu_use(1);
    spin_in_region("both", NULL, 0.02, 0);
    assert_lasts(fw_region_gpu_seconds("both"), 0.03);
    assert_int_equal(test_gpu_current(), 1);
    test_gpu_use(0);
}

static void keep_timing(void *data, const fw_call_timing *timing)
{
    *(fw_call_timing *)data = *timing;
}

TEST(an_intercepted_call_gives_its_region_flops_and_gpu_time)
{
    const fw_library_call call = {"dgemm", 5, 1e9, 0, false};
    fw_call_timing timing = {0};
    fw_begin("solve");
    assert_true(fw_internal_gpu_call_begin(&call, stream));
    test_gpu_spin(stream, 0.02);
    fw_internal_gpu_call_end(&call, keep_timing, &timing);
    fw_end("solve");
    take_report();
    assert_lasts(timing.gpu_seconds, 0.02);
    assert_true(row("solve/dgemm")->intercepted);
    assert_lasts(1 / row("solve/dgemm")->gflops, 0.02);
    assert_true(row("solve")->flops == 1e9);
}

TEST(a_reset_forgets_spans_in_flight)
{
    spin_in_region("kernel", stream, 0.03, 0);
    fw_reset();
    spin_in_region("kernel", stream, 0.01, 0);
    take_report();
    assert_int_equal(row("kernel")->gpu_calls + row("kernel")->unresolved_calls, 1);
    assert_lasts(row("kernel")->gpu_seconds, 0.01);
}

TEST(a_device_reset_loses_only_what_was_unread)
{
    spin_in_region("kernel", NULL, 0.01, 1e9);
    test_gpu_wait(NULL);
    spin_in_region("kernel", NULL, 0.01, 1e15);
    fw_gpu_begin("across", stream);
    test_gpu_reset(0);
    fw_begin("inside");
    fw_add_flops(1);
    fw_end("inside");
    fw_end("across");
    assert_false(test_gpu_is_active(0));
    test_gpu_use(0);
    spin_in_region("kernel", NULL, 0.01, 1e9);
    take_report();
    assert_int_equal(row("kernel")->gpu_calls, 2);
    assert_int_equal(row("kernel")->unresolved_calls, 1);
    assert_lasts(1 / row("kernel")->gflops, 0.01);
    assert_int_equal(row("across")->unresolved_calls, 1);
    assert_int_equal(fw_gpu_error(), 0);
}

TEST(a_host_region_after_the_work_saves_it_from_a_device_reset)
{
    spin_in_region("kernel", NULL, 20e-6, 0);
    fw_begin("wait");
    test_gpu_wait(NULL);
    fw_end("wait");
    test_gpu_reset(0);
    assert_between(fw_region_gpu_seconds("kernel"), 19e-6, 1e-3);
    test_gpu_use(0);
}

/* Last, since it spoils the context. */
TEST(a_fault_is_named_and_gives_no_time)
{
    stderr_capture capture;
    stderr_capture_begin(&capture);
    fw_begin("outer");
    fw_gpu_begin("faults", NULL);
    test_gpu_fault(NULL);
    fw_add_flops(1e6);
    fw_end("faults");
    test_gpu_wait(NULL);
    fw_end("outer");
    take_report();
    assert_non_null(strstr(stderr_capture_end(&capture), "CUDA_ERROR_ILLEGAL_ADDRESS"));
    assert_true(isnan(row("outer/faults")->gpu_seconds) && isnan(row("outer/faults")->gflops));
    assert_true(isnan(row("outer")->gflops));
    assert_string_equal(report.region_summary.gpu_error, "CUDA_ERROR_ILLEGAL_ADDRESS");
}

int main(void)
{
    setenv("FLOPWATCH_GPU", "events", true);
    const struct CMUnitTest tests[] = {
        REGION_TEST(before_cuda_a_gpu_region_is_a_host_region),
        REGION_TEST(the_time_goes_to_the_region_that_launched),
        REGION_TEST(a_host_region_gets_no_rate_and_the_report_says_why),
        REGION_TEST(a_gpu_region_open_at_a_reset_gets_no_rate_from_a_launch),
        REGION_TEST(an_open_region_gets_no_rate_from_a_launch),
        REGION_TEST(a_thread_that_has_ended_keeps_its_gpu_time),
        REGION_TEST(work_on_another_stream_is_not_divided_by_this_one_s_time),
        REGION_TEST(a_capture_stays_valid),
        REGION_TEST(one_name_serves_two_devices),
        REGION_TEST(an_intercepted_call_gives_its_region_flops_and_gpu_time),
        REGION_TEST(a_reset_forgets_spans_in_flight),
        REGION_TEST(a_device_reset_loses_only_what_was_unread),
        REGION_TEST(a_host_region_after_the_work_saves_it_from_a_device_reset),
        REGION_TEST(a_fault_is_named_and_gives_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
