/* Batches of kernels of known length, on the fake CUPTI and on a card. */
#include "flopwatch/timers.h"
#include "gpu/driver.h"
#include "gpu/trace/batch.h"
#include "support/gpu.h"
#include "support/test.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* A spinning kernel outlasts its span by its start and its end. */
#define KERNEL_SLACK 2e-6

#define assert_ticks(ticks, seconds, kernels)                                                      \
    assert_between(fw_ticks_to_seconds(ticks), 0.999 * (seconds),                                  \
                   1.001 * (seconds) + KERNEL_SLACK * (kernels))

static void keep_result(void *kept, const fw_gpu_batch_result *result)
{
    *(fw_gpu_batch_result *)kept = *result;
}

static fw_gpu_batch_result finish(fw_gpu_batch *batch)
{
    fw_gpu_batch_result result = {.pieces = UINT64_MAX};
    fw_gpu_batch_end(batch, keep_result, &result);
    fw_tracer_flush(true);
    assert_true(result.pieces != UINT64_MAX);
    return result;
}

static int status_of_child(bool (*run)(void))
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        exit(!run());
    int status;
    waitpid(child, &status, 0);
    return status;
}

static bool first_kernel_is_seen(void)
{
    fw_gpu_batch *batch = fw_gpu_batch_begin(false);
    test_gpu_use(0);
    return finish(batch).pieces == 1 && fw_tracer_status() == FW_TRACER_ON;
}

TEST(tracing_starts_with_cuda_also_in_a_child)
{
    assert_int_equal(fw_tracer_status(), FW_TRACER_ARMED);
    assert_int_equal(status_of_child(first_kernel_is_seen), 0);
    assert_true(first_kernel_is_seen());
    assert_null(getenv("CUDA_INJECTION64_PATH"));
}

static bool flush_returns(void)
{
    fw_tracer_flush(true);
    return fw_tracer_obstacle() != NULL;
}

TEST(a_child_forked_with_work_in_flight_exits)
{
    test_gpu_spin(NULL, 0.01);
    assert_int_equal(status_of_child(flush_returns), 0);
    test_gpu_wait(NULL);
}

TEST(overlap_counts_once_and_a_gap_only_in_the_span)
{
    void *one = test_gpu_stream(), *other = test_gpu_stream();
    fw_gpu_batch *outer = fw_gpu_batch_begin(false), *inner = fw_gpu_batch_begin(false);
    test_gpu_spin(one, 0.02);
    test_gpu_spin(other, 0.001);
    assert_ticks(finish(inner).busy_ticks, 0.02, 1);
    test_sleep(0.005);
    test_gpu_spin(other, 0.002);
    const fw_gpu_batch_result all = finish(outer);
    assert_int_equal(all.pieces, 3);
    assert_ticks(all.busy_ticks, 0.022, 2);
    assert_true(fw_ticks_to_seconds(all.span_ticks) > 0.027);
}

static void *launch_two_kernels(void *unused)
{
    test_gpu_use(0);
    test_gpu_spin(NULL, 0.001);
    return unused;
}

TEST(another_threads_work_counts_only_if_asked_for)
{
    for (int all_threads = 0; all_threads < 2; all_threads++) {
        fw_gpu_batch *batch = fw_gpu_batch_begin(all_threads);
        pthread_t thread;
        pthread_create(&thread, NULL, launch_two_kernels, NULL);
        pthread_join(thread, NULL);
        assert_int_equal(finish(batch).pieces, 2 * all_threads);
    }
}

TEST(a_graphs_kernels_belong_to_its_launch)
{
    const fw_cuda_driver *cuda = fw_cuda();
    void *stream = test_gpu_stream(), *graph, *executable;
    fw_gpu_batch *batch = fw_gpu_batch_begin(false);
    test_gpu_begin_capture(stream);
    for (int i = 0; i < 3; i++)
        test_gpu_spin(stream, 0.001);
    const fw_gpu_batch_result captured = finish(batch);
    assert_true(captured.captured && !captured.incomplete && captured.pieces == 0);
    assert_int_equal(cuda->capture_end(stream, &graph), 0);
    assert_int_equal(cuda->graph_instantiate(&executable, graph, 0), 0);

    batch = fw_gpu_batch_begin(false);
    cuda->graph_launch(executable, stream);
    const fw_gpu_batch_result launched = finish(batch);
    assert_true(!launched.captured && !launched.incomplete && launched.pieces == 3);
    assert_ticks(launched.busy_ticks, 0.003, 3);
}

TEST(a_pause_leaves_out_only_its_own_launches)
{
    fw_gpu_batch *batch = fw_gpu_batch_begin(false);
    test_gpu_spin(NULL, 0.001);
    fw_tracer_pause();
    test_gpu_spin(NULL, 0.002);
    fw_tracer_resume();
    test_gpu_spin(NULL, 0.004);
    const fw_gpu_batch_result result = finish(batch);
    assert_true(result.incomplete);
    assert_ticks(result.busy_ticks, 0.005, 2);
}

TEST(no_kernel_is_lost_over_many_buffers)
{
    fw_gpu_batch *batch = fw_gpu_batch_begin(false);
    for (int i = 0; i < 20000; i++)
        test_gpu_spin(NULL, 5e-6);
    const fw_gpu_batch_result result = finish(batch);
    assert_true(!result.incomplete && result.pieces == 20000);
    assert_ticks(result.busy_ticks, 0.1, 20000);
}

TEST(tracing_starts_again_after_its_last_user_has_left)
{
    fw_tracer_release();
    assert_int_equal(fw_tracer_status(), FW_TRACER_IDLE);
    test_gpu_spin(NULL, 0.001);
    assert_int_equal(fw_tracer_acquire(), FW_TRACER_ON);
    fw_gpu_batch *batch = fw_gpu_batch_begin(false);
    test_gpu_spin(NULL, 0.003);
    assert_ticks(finish(batch).busy_ticks, 0.003, 1);
}

TEST(work_before_a_reset_is_kept)
{
    fw_gpu_batch *batch = fw_gpu_batch_begin(false);
    test_gpu_spin(NULL, 0.003);
    test_gpu_reset(0);
    assert_ticks(finish(batch).busy_ticks, 0.003, 1);
    test_gpu_use(0);
}

TEST(a_fault_ends_the_wait_and_gives_no_time)
{
    fw_gpu_batch *batch = fw_gpu_batch_begin(false);
    test_gpu_fault(test_gpu_stream());
    const double start = test_clock();
    assert_true(finish(batch).incomplete);
    assert_between(test_clock() - start, 0, 5);
    assert_int_equal(fw_gpu_error(), 700); /* an illegal address */
}

static bool has_gpu(void)
{
    return test_gpu_count() > 0;
}

int main(void)
{
    if (status_of_child(has_gpu) != 0)
        return 77;
    fw_tracer_acquire();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracing_starts_with_cuda_also_in_a_child),
        cmocka_unit_test(a_child_forked_with_work_in_flight_exits),
        cmocka_unit_test(overlap_counts_once_and_a_gap_only_in_the_span),
        cmocka_unit_test(another_threads_work_counts_only_if_asked_for),
        cmocka_unit_test(a_graphs_kernels_belong_to_its_launch),
        cmocka_unit_test(a_pause_leaves_out_only_its_own_launches),
        cmocka_unit_test(no_kernel_is_lost_over_many_buffers),
        cmocka_unit_test(tracing_starts_again_after_its_last_user_has_left),
        cmocka_unit_test(work_before_a_reset_is_kept),
        cmocka_unit_test(a_fault_ends_the_wait_and_gives_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
