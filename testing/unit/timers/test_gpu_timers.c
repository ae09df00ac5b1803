/* The waiting clocks and the GPU timer through a program's life: before CUDA, during, and after a
 * reset and a fault. The tests run in that order. */
#include "support/gpu.h"
#include "support/stderr_capture.h"
#include "support/test.h"

#include <flopwatch.h>
#include <flopwatch/magma.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL 0.05

/* On a real card the host may be late with a launch, by up to 4% of KERNEL. */
#define assert_lasted(seconds, expected)                                                           \
    assert_between(seconds, 0.99 * (expected), (expected) + (test_gpu_is_fake() ? 5e-5 : 2e-3))

static void *on_thread(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    void *result;
    assert_int_equal(pthread_create(&thread, NULL, function, argument), 0);
    pthread_join(thread, &result);
    return result;
}

static void assert_timers_work_on_the_host(void)
{
    fw_gpu_timer timer = {0};
    const double before = test_clock(), start = wtime();
    fw_gpu_timer_start(&timer, NULL);
    test_sleep(0.01);
    assert_false(fw_gpu_timer_ready(&timer));
    fw_gpu_timer_stop(&timer);
    assert_true(fw_gpu_timer_ready(&timer));
    const double timed = fw_gpu_timer_seconds(&timer), waited = magma_sync_wtime(NULL) - start;
    const double longest = (test_gpu_is_fake() ? 0.01 : test_clock() - before) + 5e-5;
    assert_between(timed, 0.0099, longest);
    assert_between(waited, 0.0099, longest);
    assert_int_equal(fw_gpu_error(), 0);
    assert_string_equal(fw_gpu_error_name(), "");
    assert_false(test_gpu_is_active(0));
}

TEST(timers_work_before_cuda_and_make_no_context)
{
    assert_timers_work_on_the_host();
    test_gpu_require();
    assert_timers_work_on_the_host();
}

TEST(a_timer_started_before_the_first_cuda_call_still_covers_the_work)
{
    fw_gpu_timer timer = {0};
    const double before = test_clock();
    fw_gpu_timer_start(&timer, NULL);
    test_gpu_use(0);
    test_gpu_spin(NULL, KERNEL);
    fw_gpu_timer_stop(&timer);
    const double seconds = fw_gpu_timer_seconds(&timer);
    assert_lasted(seconds, test_clock() - before);
    assert_true(seconds >= KERNEL);
}

TEST(each_clock_waits_for_what_it_promises)
{
    void *stream = test_gpu_stream(), *other = test_gpu_stream();
    const double start = fw_wtime();
    test_gpu_spin(stream, 10 * KERNEL);
    magma_wtime();
    fw_stream_wtime(other);
    magma_sync_wtime(NULL);
    assert_true(test_gpu_is_busy(stream));
    assert_lasted(magma_sync_wtime(stream) - start, 10 * KERNEL);

    const magma_timestr_t before = get_current_time();
    test_gpu_spin(stream, KERNEL);
    assert_lasted(GetTimerValue(before, get_current_time()) * 1e-3, KERNEL);
    test_gpu_spin(other, KERNEL);
    wtime();
    assert_false(test_gpu_is_busy(other));
}

/* Each returns NULL if the thread was left without a context, as it began. */
static void *wait_for_device(void *unused)
{
    (void)unused;
    fw_sync_wtime();
    return (void *)(intptr_t)(test_gpu_current() + 1);
}

static void *wait_for_stream(void *stream)
{
    fw_stream_wtime(stream);
    return (void *)(intptr_t)(test_gpu_current() + 1);
}

TEST(a_thread_that_has_not_touched_cuda_waits_too)
{
    void *stream = test_gpu_stream();
    test_gpu_spin(stream, KERNEL);
    assert_null(on_thread(wait_for_device, NULL));
    assert_false(test_gpu_is_busy(stream));
    test_gpu_spin(stream, KERNEL);
    assert_null(on_thread(wait_for_stream, stream));
    assert_false(test_gpu_is_busy(stream));
    test_gpu_spin(NULL, KERNEL);
    assert_null(on_thread(wait_for_stream, NULL));
    assert_false(test_gpu_is_busy(NULL));
    assert_false(test_gpu_count() > 1 && test_gpu_is_active(1));
}

TEST(the_gpu_timer_is_polled_without_waiting)
{
    void *stream = test_gpu_stream();
    fw_gpu_timer timer = {0};
    assert_true(isnan(fw_gpu_timer_seconds(&timer)));
    fw_gpu_timer_start(&timer, stream);
    test_gpu_spin(stream, 10 * KERNEL);
    assert_true(isnan(fw_gpu_timer_seconds(&timer)));
    fw_gpu_timer_stop(&timer);
    assert_false(fw_gpu_timer_ready(&timer));
    assert_true(test_gpu_is_busy(stream));
    const double seconds = fw_gpu_timer_seconds(&timer);
    assert_lasted(seconds, 10 * KERNEL);
    assert_true(fw_gpu_timer_ready(&timer) && fw_gpu_timer_seconds(&timer) == seconds);
}

TEST(the_scope_timer_prints_on_leaving)
{
    void *stream = test_gpu_stream();
    stderr_capture capture;
    stderr_capture_begin(&capture);
    {
        char name[] = "100%s\033spin";
        FW_TIME_SCOPE(name, stream);
        memset(name, 0, sizeof name); /* as a C++ temporary would be gone */
        test_gpu_spin(stream, KERNEL);
    }
    const char *text = stderr_capture_end(&capture), *expected = "100%s\\x1bspin: ";
    assert_memory_equal(text, expected, strlen(expected));
    char *unit;
    assert_lasted(strtod(text + strlen(expected), &unit) * 1e-3, KERNEL);
    assert_string_equal(unit, " ms\n");
}

TEST(a_graph_capture_survives_timers_on_it_and_beside_it)
{
    void *captured = test_gpu_stream(), *beside = test_gpu_stream();
    fw_gpu_timer inside = {0}, outside = {0};
    test_gpu_begin_capture(captured);
    fw_gpu_timer_start(&inside, captured);
    fw_gpu_timer_start(&outside, beside);
    test_gpu_spin(captured, KERNEL);
    test_gpu_spin(beside, KERNEL);
    fw_gpu_timer_stop(&inside);
    fw_gpu_timer_stop(&outside);
    fw_gpu_timer_ready(&outside);
    fw_stream_wtime(captured);
    fw_stream_wtime(beside);
    assert_true(isnan(fw_gpu_timer_seconds(&inside)));
    assert_lasted(fw_gpu_timer_seconds(&outside), KERNEL);
    assert_true(test_gpu_end_capture(captured));
    assert_int_equal(fw_gpu_error(), 0);
}

TEST(a_timer_follows_its_stream_to_another_device)
{
    if (test_gpu_count() < 2)
        skip();
    fw_gpu_timer timer = {0};
    test_gpu_use(1);
    fw_gpu_timer_start(&timer, NULL);
    test_gpu_spin(NULL, KERNEL);
    test_gpu_use(0);
    fw_gpu_timer_stop(&timer);
    assert_lasted(fw_gpu_timer_seconds(&timer), KERNEL);
    assert_int_equal(test_gpu_current(), 0);
}

TEST(a_reset_loses_the_pending_time_and_nothing_else)
{
    fw_gpu_timer pending = {0}, running = {0}, later = {0};
    fw_gpu_timer_start(&pending, NULL);
    fw_gpu_timer_stop(&pending);
    fw_gpu_timer_start(&running, NULL);
    test_gpu_reset(0);
    assert_true(isnan(fw_gpu_timer_seconds(&pending)));
    assert_timers_work_on_the_host();

    test_gpu_use(0);
    fw_gpu_timer_stop(&running);
    assert_true(isnan(fw_gpu_timer_seconds(&running)));
    fw_gpu_timer_start(&later, NULL);
    test_gpu_spin(NULL, KERNEL);
    fw_gpu_timer_stop(&later);
    assert_lasted(fw_gpu_timer_seconds(&later), KERNEL);
    assert_int_equal(fw_gpu_error(), 0);
}

TEST(a_fault_is_named_once_and_gives_no_time)
{
    fw_gpu_timer timer = {0};
    stderr_capture capture;
    stderr_capture_begin(&capture);
    fw_gpu_timer_start(&timer, NULL);
    test_gpu_fault(NULL);
    fw_gpu_timer_stop(&timer);
    fw_sync_wtime();
    fw_stream_wtime(NULL);
    const double seconds = fw_gpu_timer_seconds(&timer);
    const char *text = stderr_capture_end(&capture);
    assert_true(isnan(seconds));
    assert_non_null(strstr(text, "CUDA_ERROR_ILLEGAL_ADDRESS"));
    assert_string_equal(strchr(text, '\n'), "\n");
    assert_int_equal(fw_gpu_error(), 700);
    assert_string_equal(fw_gpu_error_name(), "CUDA_ERROR_ILLEGAL_ADDRESS");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_work_before_cuda_and_make_no_context),
        cmocka_unit_test(a_timer_started_before_the_first_cuda_call_still_covers_the_work),
        cmocka_unit_test(each_clock_waits_for_what_it_promises),
        cmocka_unit_test(a_thread_that_has_not_touched_cuda_waits_too),
        cmocka_unit_test(the_gpu_timer_is_polled_without_waiting),
        cmocka_unit_test(the_scope_timer_prints_on_leaving),
        cmocka_unit_test(a_graph_capture_survives_timers_on_it_and_beside_it),
        cmocka_unit_test(a_timer_follows_its_stream_to_another_device),
        cmocka_unit_test(a_reset_loses_the_pending_time_and_nothing_else),
        cmocka_unit_test(a_fault_is_named_once_and_gives_no_time),
    };
    if (argc > 1) /* such as "*fault*", under compute-sanitizer */
        cmocka_set_skip_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
