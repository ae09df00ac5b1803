/* Which method each kind of GPU callback gets, and that its answer is the kernel's time. */
#include "spin_job.h"
#include "support/stderr_capture.h"

#include <stdlib.h>
#include <string.h>

/* What a real card adds, and the fake one does not. A kernel takes about 1 us to start and end,
 * where a pair of events around each call would add 5. A call that is waited for pays its launch.
 */
#define KERNEL_COST (test_gpu_is_fake() ? 0 : 2e-6)
#define LAUNCH_COST (test_gpu_is_fake() ? 0 : 40e-6)

#define assert_kernel_time(seconds, expected)                                                      \
    assert_between(seconds, 0.995 * (expected), 1.005 * (expected) + KERNEL_COST)
#define assert_call_time(seconds, expected)                                                        \
    assert_between(seconds, 0.995 * (expected), 1.005 * (expected) + LAUNCH_COST)

/* A call that waits, or works elsewhere, is traced where there is CUPTI. */
static bool has_cupti;

static void assert_stepped_down(const char *otherwise, fw_benchmark benchmark, double expected)
{
    const fw_measurement result = measured_by(has_cupti ? "traced" : otherwise, benchmark);
    if (has_cupti)
        assert_kernel_time(result.seconds, expected);
    else
        assert_between(result.seconds, expected, 1.005 * expected + 20e-6 + LAUNCH_COST);
    assert_true(isnan(result.streaming_seconds));
}

TEST(capturable_calls_are_replayed_from_a_graph)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 5e-6};
    fw_benchmark benchmark = spin_benchmark(&job, true);
    benchmark.restore = restore_spin_job;
    const fw_measurement result = measured_by("graph", benchmark);
    assert_kernel_time(result.seconds, 5e-6);
    assert_kernel_time(result.streaming_seconds, 5e-6);
    assert_true(result.cold && result.batch == 1 && job.restores > result.samples);
    assert_between(result.host_seconds - result.seconds, 4e-6 - KERNEL_COST, 20e-6 + LAUNCH_COST);
    assert_between(result.sm_clock_mhz, 100, 5000);
}

static int run_a_step_longer_by_turns(void *data, int64_t copy)
{
    spin_job *job = data;
    job->seconds = job->calls % 2 ? 1.024e-6 : 1.056e-6;
    return run_spin_job(job, copy);
}

TEST(a_median_is_not_sought_more_finely_than_cupti_steps)
{
    spin_job job = {.stream = test_gpu_stream()};
    fw_benchmark benchmark = spin_benchmark(&job, false);
    benchmark.run = run_a_step_longer_by_turns;
    assert_true(!has_cupti || measured_by("queued", benchmark).converged);
}

static int run_two_kernels(void *data, int64_t copy)
{
    const int status = run_spin_job(data, copy);
    return status ? status : run_spin_job(data, copy);
}

TEST(a_call_of_two_kernels_has_the_time_of_both)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 5e-6};
    fw_benchmark benchmark = spin_benchmark(&job, true);
    const double one = measured_by("graph", benchmark).seconds;
    benchmark.run = run_two_kernels;
    assert_near(measured_by("graph", benchmark).seconds, 2 * one, 0.01e-6 + KERNEL_COST / 4);
}

TEST(other_calls_are_queued_behind_a_hold)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 5e-6};
    assert_kernel_time(measured_by("queued", spin_benchmark(&job, false)).seconds, 5e-6);
    job.stream = NULL; /* the legacy stream cannot be captured, whatever is declared */
    assert_kernel_time(measured_by("queued", spin_benchmark(&job, true)).seconds, 5e-6);
    assert_int_equal(job.failures, 0);
}

TEST(the_copies_change_only_whether_there_is_a_streaming_time)
{
    for (int capturable = 0; capturable < 2; capturable++) {
        const char *method = capturable ? "graph" : "queued";
        spin_job job = {.stream = test_gpu_stream(), .seconds = 10e-6};
        fw_benchmark benchmark = spin_benchmark(&job, capturable);
        const fw_measurement many = measured_by(method, benchmark);
        assert_kernel_time(many.seconds, 10e-6);
        assert_near(many.streaming_seconds, many.seconds, 0.01e-6 + KERNEL_COST / 4);
        for (benchmark.copies = 1; benchmark.copies <= 2; benchmark.copies++) {
            const fw_measurement few = measured_by(method, benchmark);
            assert_near(few.seconds, many.seconds, 0.01e-6 + KERNEL_COST / 8);
            assert_true(isnan(few.streaming_seconds));
        }
    }
}

/* The tracer adds about 0.3 us to each kernel that it records. */
TEST(a_traced_program_gets_the_same_times)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 2e-6};
    const fw_measurement before = measured_by("graph", spin_benchmark(&job, true));
    fw_begin("traced");
    test_gpu_spin(job.stream, 1e-6);
    const fw_measurement during = measured_by("graph", spin_benchmark(&job, true));
    fw_end("traced");
    assert_near(during.seconds, before.seconds, 0.01e-6 + KERNEL_COST / 12);
    assert_near(during.streaming_seconds, before.streaming_seconds, 0.01e-6 + KERNEL_COST / 20);
}

TEST(a_callback_that_waits_neither_hangs_nor_fails)
{
    spin_job job = {.stream = test_gpu_stream(), .waits = true};
    for (job.seconds = 5e-6; job.seconds < 10e-3; job.seconds *= 30)
        assert_stepped_down("events", spin_benchmark(&job, false), job.seconds);
    assert_int_equal(job.failures, 0);
}

TEST(a_hybrid_routine_is_timed_with_its_work_on_the_host)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 1e-3, .host_seconds = 4e-3};
    fw_benchmark benchmark = spin_benchmark(&job, false);
    assert_call_time(measured_by(has_cupti ? "traced" : "events", benchmark).seconds, 5e-3);
    job.seconds = 0;
    assert_call_time(measured_by(has_cupti ? "sync" : "events", benchmark).seconds, 4e-3);
}

TEST(one_wrongly_declared_capturable_is_still_measured)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 2e-3, .waits = true};
    assert_stepped_down("events", spin_benchmark(&job, true), 2e-3);
}

TEST(a_late_kernel_load_costs_only_its_own_sample)
{
    for (int64_t call = 3; call < 400; call *= 3) {
        spin_job job = {.stream = test_gpu_stream(), .seconds = 20e-6, .slow_call = call};
        assert_kernel_time(measured_by("queued", spin_benchmark(&job, false)).seconds, 20e-6);
        assert_int_equal(job.failures, 0);
    }
}

TEST(work_on_another_stream_is_noticed)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 10e-3};
    fw_benchmark elsewhere = spin_benchmark(&job, true), undeclared = elsewhere;
    elsewhere.stream = test_gpu_stream();
    undeclared.stream = NULL;
    undeclared.gpu = false;
    stderr_capture capture;
    stderr_capture_begin(&capture);
    assert_stepped_down("sync", elsewhere, 10e-3);
    assert_stepped_down("sync", undeclared, 10e-3);
    assert_int_equal(strstr(stderr_capture_end(&capture), "on another stream") == NULL, has_cupti);

    job.seconds = 4e-6; /* over before the host could see it */
    assert_stepped_down("sync", elsewhere, 4e-6);
    elsewhere.capturable = false;
    assert_stepped_down("sync", elsewhere, 4e-6);
}

TEST(a_call_that_queues_nothing_gets_no_device_time)
{
    spin_job job = {.stream = test_gpu_stream()};
    assert_between(measured_by("sync", spin_benchmark(&job, true)).seconds, 0,
                   1e-6 + LAUNCH_COST / 4);
    assert_between(measured_by("sync", spin_benchmark(&job, false)).seconds, 0,
                   1e-6 + LAUNCH_COST / 4);
}

static int work_on_the_host(void *data, int64_t copy)
{
    (void)data;
    (void)copy;
    test_sleep(1e-4);
    return 0;
}

TEST(host_work_in_a_gpu_program_is_timed_on_the_host)
{
    measured_by("host", (fw_benchmark){.run = work_on_the_host, .warm = true});
}

TEST(a_pair_of_kernels_gives_their_ratio)
{
    spin_job slower = {.stream = test_gpu_stream(), .seconds = 300e-6}, faster = slower;
    faster.seconds = 100e-6;
    const fw_benchmark first = spin_benchmark(&slower, true),
                       second = spin_benchmark(&faster, true);
    fw_comparison result;
    assert_int_equal(fw_measure_pair(&first, &second, &result), 0);
    assert_between(result.ratio, result.low_ratio, result.high_ratio);
    assert_kernel_time(result.first.seconds, 300e-6);
    assert_kernel_time(result.second.seconds, 100e-6);
    assert_near(result.ratio, 3, test_gpu_is_fake() ? 0.01 : 0.04);
}

TEST(a_stream_under_capture_is_refused_and_left_valid)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 5e-6};
    const fw_benchmark benchmark = spin_benchmark(&job, true);
    fw_measurement result;
    test_gpu_begin_capture(job.stream);
    assert_int_equal(fw_measure(&benchmark, &result), -1);
    assert_true(test_gpu_end_capture(job.stream));
    assert_non_null(strstr(result.error, "graph capture"));
}

TEST(measuring_works_after_a_reset)
{
    test_gpu_reset(0);
    test_gpu_use(0);
    spin_job job = {.stream = test_gpu_stream(), .seconds = 20e-6};
    assert_kernel_time(measured_by("graph", spin_benchmark(&job, true)).seconds, 20e-6);
}

TEST(a_fault_is_named_and_gives_no_time)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 5e-6, .faulting_call = 14};
    const fw_benchmark benchmark = spin_benchmark(&job, false);
    fw_measurement result;
    assert_int_equal(fw_measure(&benchmark, &result), -1);
    assert_non_null(strstr(result.error, "CUDA_ERROR_ILLEGAL_ADDRESS"));
    assert_true(isnan(result.seconds));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capturable_calls_are_replayed_from_a_graph),
        cmocka_unit_test(a_call_of_two_kernels_has_the_time_of_both),
        cmocka_unit_test(a_median_is_not_sought_more_finely_than_cupti_steps),
        cmocka_unit_test(other_calls_are_queued_behind_a_hold),
        cmocka_unit_test(the_copies_change_only_whether_there_is_a_streaming_time),
        cmocka_unit_test(a_callback_that_waits_neither_hangs_nor_fails),
        cmocka_unit_test(a_hybrid_routine_is_timed_with_its_work_on_the_host),
        cmocka_unit_test(one_wrongly_declared_capturable_is_still_measured),
        cmocka_unit_test(a_late_kernel_load_costs_only_its_own_sample),
        cmocka_unit_test(work_on_another_stream_is_noticed),
        cmocka_unit_test(a_call_that_queues_nothing_gets_no_device_time),
        cmocka_unit_test(host_work_in_a_gpu_program_is_timed_on_the_host),
        cmocka_unit_test(a_pair_of_kernels_gives_their_ratio),
        cmocka_unit_test(a_stream_under_capture_is_refused_and_left_valid),
        cmocka_unit_test(a_traced_program_gets_the_same_times),
        cmocka_unit_test(measuring_works_after_a_reset),
        cmocka_unit_test(a_fault_is_named_and_gives_no_time),
    };
    if (argc > 1) /* such as "*fault*", under compute-sanitizer */
        cmocka_set_skip_filter(argv[1]);
    has_cupti = !getenv("FLOPWATCH_GPU");
    test_gpu_use(0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
