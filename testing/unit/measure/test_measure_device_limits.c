/* What only the fake driver can bring about, or count. */
#include "spin_job.h"
#include "support/fake_cuda.h"

TEST(a_throttled_card_keeps_its_samples_and_is_flagged)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 50e-6};
    assert_false(measured_by("graph", spin_benchmark(&job, true)).throttled);
    fake_cuda.sm_mhz = 1400;
    const fw_measurement result = measured_by("graph", spin_benchmark(&job, true));
    assert_true(result.throttled && result.converged);
    assert_near(result.sm_clock_mhz, 1400, 0.1);
    assert_near(result.seconds, 50e-6, 0.1e-6);
}

TEST(without_memory_for_a_flush_the_result_says_warm)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 50e-6};
    fake_cuda.most_allocation_bytes = 1024;
    assert_false(measured_by("graph", spin_benchmark(&job, true)).cold);
    fake_cuda.most_allocation_bytes = UINT64_MAX;
}

TEST(a_warm_restored_batch_stays_within_the_cache)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 2e-6};
    fw_benchmark benchmark = spin_benchmark(&job, true);
    benchmark.warm = true;
    benchmark.restore = restore_spin_job;
    assert_int_equal(measured_by("graph", benchmark).batch, 1);
    benchmark.copy_bytes = FAKE_CUDA_L2_BYTES / 10;
    assert_int_equal(measured_by("graph", benchmark).batch, 5);
}

TEST(the_pause_between_launches_is_not_the_calls)
{
    spin_job job = {.seconds = 3e-6};
    fake_cuda.gap_ns = 900;
    const fw_measurement result = measured_by("queued", spin_benchmark(&job, false));
    assert_near(result.seconds, 3e-6, 0.01e-6);
    assert_near(result.streaming_seconds, 3e-6, 0.01e-6);
    fake_cuda.gap_ns = 0;
}

TEST(only_the_streaming_time_has_the_write_backs)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 40e-6};
    fake_cuda.write_back_ns = 8000;
    for (int capturable = 0; capturable < 2; capturable++) {
        fw_benchmark benchmark = spin_benchmark(&job, capturable);
        for (benchmark.copies = 2; benchmark.copies < 200; benchmark.copies *= 3) {
            const fw_measurement result = measured_by(capturable ? "graph" : "queued", benchmark);
            assert_near(result.seconds, 40e-6, 0.01e-6);
            assert_near(result.streaming_seconds, 48e-6, 0.01e-6);
        }
    }
    fake_cuda.write_back_ns = 0;
}

static int run_slowly_at_first(void *data, int64_t copy)
{
    spin_job *job = data;
    const int status = job->calls ? 0 : test_gpu_spin(job->stream, 20e-3);
    return status ? status : run_spin_job(job, copy);
}

TEST(a_long_first_call_gives_the_host_time_only_if_it_was_ordinary)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 20e-3};
    fw_benchmark benchmark = spin_benchmark(&job, true);
    assert_near(measured_by("graph", benchmark).host_seconds, 20e-3, 20e-6);
    assert_int_equal(job.calls, 2); /* the first, and the one that is captured */

    job = (spin_job){.stream = job.stream, .seconds = 50e-6};
    benchmark.run = run_slowly_at_first;
    const fw_measurement result = measured_by("graph", benchmark);
    assert_between(result.host_seconds, 54e-6, 70e-6);
    assert_near(result.streaming_seconds, 50e-6, 0.01e-6);
}

static int restore_slowly(void *data, int64_t copy)
{
    (void)copy;
    return test_gpu_spin(((spin_job *)data)->stream, 10e-3);
}

TEST(a_slow_restore_keeps_the_budget)
{
    spin_job job = {.stream = test_gpu_stream(), .seconds = 2e-6};
    fw_benchmark benchmark = spin_benchmark(&job, true);
    benchmark.restore = restore_slowly;
    benchmark.copy_bytes = 8;
    for (int warm = 0; warm < 2; warm++) {
        benchmark.warm = warm;
        const double start = fw_wtime();
        const fw_measurement result = measured_by("graph", benchmark);
        assert_between(fw_wtime() - start, 0.05, 0.1);
        assert_near(result.seconds, 2e-6, 0.01e-6);
        assert_true(result.samples >= 3);
    }
}

TEST(a_stream_on_another_device_is_measured_there)
{
    test_gpu_use(1);
    spin_job job = {.stream = test_gpu_stream(), .seconds = 50e-6};
    test_gpu_use(0);
    assert_near(measured_by("graph", spin_benchmark(&job, true)).seconds, 50e-6, 0.1e-6);
    assert_int_equal(test_gpu_current(), 0);
}

TEST(measuring_leaves_nothing_behind)
{
    assert_int_equal(fake_cuda.live_events + fake_cuda.live_allocations + fake_cuda.live_graphs, 0);
    assert_int_equal(fake_cuda.contexts_made, 2);
}

TEST(timers_reuse_their_events)
{
    const int made_before = fake_cuda.events_made;
    fw_gpu_timer timer = {0};
    for (int i = 0; i < 1000; i++) {
        fw_gpu_timer_start(&timer, NULL);
        if (i % 2)
            fw_gpu_timer_stop(&timer);
        if (i % 3)
            fw_gpu_timer_seconds(&timer);
    }
    assert_int_equal(fake_cuda.events_made - made_before, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throttled_card_keeps_its_samples_and_is_flagged),
        cmocka_unit_test(without_memory_for_a_flush_the_result_says_warm),
        cmocka_unit_test(a_warm_restored_batch_stays_within_the_cache),
        cmocka_unit_test(the_pause_between_launches_is_not_the_calls),
        cmocka_unit_test(only_the_streaming_time_has_the_write_backs),
        cmocka_unit_test(a_long_first_call_gives_the_host_time_only_if_it_was_ordinary),
        cmocka_unit_test(a_slow_restore_keeps_the_budget),
        cmocka_unit_test(a_stream_on_another_device_is_measured_there),
        cmocka_unit_test(measuring_leaves_nothing_behind),
        cmocka_unit_test(timers_reuse_their_events),
    };
    test_gpu_use(0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
