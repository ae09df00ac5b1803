/* The loop's logic, on the fake clock: each call costs exactly what the test says. */
#include "support/fake_clock.h"
#include "support/test.h"

#include <flopwatch.h>
#include <stdlib.h>
#include <string.h>

enum { COPIES = 40 };

typedef struct {
    double seconds, first_seconds, noise;
    double drift; /* the relative slowing in a second of the clock since `since` */
    double since, restore_seconds;
    int64_t calls, failing_call, highest_copy;
    bool restores;
    int uses[COPIES]; /* since the last restore */
    unsigned short seed[3];
} job;

static int run_job(void *data, int64_t copy)
{
    job *work = data;
    assert_in_range(copy, 0, COPIES - 1);
    assert_true(++work->uses[copy] == 1 || !work->restores);
    work->highest_copy = copy > work->highest_copy ? copy : work->highest_copy;
    const double slowing = work->drift ? work->drift * (fw_wtime() - work->since) : 0;
    fake_clock_advance(work->seconds * (1 + slowing + work->noise * erand48(work->seed)) +
                       (work->calls == 0 ? work->first_seconds : 0));
    return ++work->calls == work->failing_call ? 13 : 0;
}

static int restore_job(void *data, int64_t copy)
{
    job *work = data;
    work->uses[copy] = 0;
    fake_clock_advance(50e-6 + work->restore_seconds);
    return 0;
}

static fw_benchmark benchmark_of(job *work)
{
    return (fw_benchmark){.run = run_job,
                          .restore = work->restores ? restore_job : NULL,
                          .data = work,
                          .copies = COPIES,
                          .operands = work->uses,
                          .copy_bytes = sizeof *work->uses};
}

static fw_measurement measured(fw_benchmark benchmark)
{
    fw_measurement result;
    assert_int_equal(fw_measure(&benchmark, &result), 0);
    assert_string_equal(result.error, "");
    return result;
}

TEST(a_short_call_is_batched_and_its_first_call_shown_apart)
{
    job work = {.seconds = 30e-9, .first_seconds = 0.2};
    fw_benchmark benchmark = benchmark_of(&work);
    benchmark.warm = true;
    const double start = fw_wtime();
    const fw_measurement result = measured(benchmark);
    assert_between(fw_wtime() - start, 0.2, 0.21);
    assert_near(result.seconds, 30e-9, 1e-11);
    assert_near(result.first_seconds, 0.2, 1e-6);
    assert_true(result.converged && !result.cold && result.batch > 1000);
    assert_true(result.host_seconds == result.seconds && isnan(result.sm_clock_mhz));
    assert_string_equal(fw_method_name(result.method), "host");
    assert_int_equal(work.highest_copy, 0);
}

TEST(restoring_is_untimed_and_no_copy_is_used_twice)
{
    for (int warm = 0; warm < 2; warm++) {
        job work = {.seconds = 200e-9, .restores = true};
        fw_benchmark benchmark = benchmark_of(&work);
        benchmark.warm = warm;
        const fw_measurement result = measured(benchmark);
        assert_near(result.seconds, 200e-9, 1e-10);
        assert_int_equal(result.batch, COPIES);
        assert_int_equal(result.cold, !warm);
        assert_int_equal(work.uses[0], 1);
    }
}

TEST(a_slow_restore_shrinks_the_batch_and_keeps_the_budget)
{
    for (int us = 500; us < 20000; us *= 3) {
        job work = {.seconds = 20e-9, .restores = true, .restore_seconds = us * 1e-6};
        const double start = fw_wtime();
        const fw_measurement result = measured(benchmark_of(&work));
        assert_between(fw_wtime() - start, 0.02, 0.08);
        assert_in_range(result.samples, 3, 100);
        assert_near(result.seconds, 20e-9, 1e-9);
    }
}

TEST(one_cold_copy_is_timed_a_call_at_a_time)
{
    job work = {.seconds = 400e-6};
    const fw_measurement result = measured((fw_benchmark){.run = run_job, .data = &work});
    assert_near(result.seconds, 400e-6, 1e-9);
    assert_true(result.cold && result.batch == 1 && work.highest_copy == 0);
}

TEST(noise_spends_the_budget_and_says_so)
{
    job work = {.seconds = 1e-3, .noise = 1};
    const double start = fw_wtime();
    const fw_measurement result = measured(benchmark_of(&work));
    assert_between(fw_wtime() - start, 0.05, 0.06);
    assert_false(result.converged);
    assert_between(1.5e-3, result.low_seconds, result.high_seconds);
    assert_between(result.min_seconds, 1e-3, result.low_seconds);
    assert_between(result.confidence, 0.95, 1);
}

TEST(long_calls_are_not_repeated_more_than_they_must_be)
{
    job slow = {.seconds = 0.3}, very_slow = {.seconds = 30};
    assert_int_equal(measured(benchmark_of(&slow)).samples, 3);
    assert_int_equal(slow.calls, 4);
    const fw_measurement result = measured(benchmark_of(&very_slow));
    assert_int_equal(very_slow.calls, 2);
    assert_near(result.seconds, 30, 1e-6);
    assert_true(isnan(result.low_seconds) && !result.converged);
}

TEST(a_failed_call_gives_its_status_and_no_time)
{
    for (int64_t call = 1; call < 100; call += 7) {
        job work = {.seconds = 1e-6, .failing_call = call};
        const fw_benchmark benchmark = benchmark_of(&work);
        fw_measurement result;
        assert_int_equal(fw_measure(&benchmark, &result), -1);
        assert_string_equal(result.error, "the run callback returned 13");
        assert_true(isnan(result.seconds) && isnan(result.first_seconds));
        assert_int_equal(work.calls, call);
    }
}

TEST(bad_settings_are_named)
{
    const struct {
        fw_benchmark benchmark;
        const char *cause;
    } bad[] = {{{0}, "run callback"},
               {{.run = run_job, .copies = -1}, "copies"},
               {{.run = run_job, .operands = ""}, "copy_bytes"},
               {{.run = run_job, .precision = 1}, "precision"},
               {{.run = run_job, .budget_seconds = NAN}, "budget_seconds"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        fw_measurement result;
        assert_int_equal(fw_measure(&bad[i].benchmark, &result), -1);
        assert_non_null(strstr(result.error, bad[i].cause));
    }
}

TEST(a_pair_keeps_its_ratio_while_the_machine_slows)
{
    job slower = {.seconds = 3e-4, .drift = 20, .since = fw_wtime()}, faster = slower;
    faster.seconds = 2e-4;
    const fw_benchmark first = benchmark_of(&slower), second = benchmark_of(&faster);
    fw_comparison result;
    assert_int_equal(fw_measure_pair(&first, &second, &result), 0);
    assert_near(result.ratio, 1.5, 0.01);
    assert_between(1.5, result.low_ratio, result.high_ratio);
    assert_true(result.first.high_seconds > 1.05 * result.first.low_seconds);

    faster.failing_call = faster.calls + 5;
    assert_int_equal(fw_measure_pair(&first, &second, &result), -1);
    assert_true(isnan(result.ratio) && isnan(result.first.seconds));
    assert_string_equal(result.first.error, "the run callback returned 13");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_call_is_batched_and_its_first_call_shown_apart),
        cmocka_unit_test(restoring_is_untimed_and_no_copy_is_used_twice),
        cmocka_unit_test(a_slow_restore_shrinks_the_batch_and_keeps_the_budget),
        cmocka_unit_test(one_cold_copy_is_timed_a_call_at_a_time),
        cmocka_unit_test(noise_spends_the_budget_and_says_so),
        cmocka_unit_test(long_calls_are_not_repeated_more_than_they_must_be),
        cmocka_unit_test(a_failed_call_gives_its_status_and_no_time),
        cmocka_unit_test(bad_settings_are_named),
        cmocka_unit_test(a_pair_keeps_its_ratio_while_the_machine_slows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
