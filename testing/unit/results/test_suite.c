#include "gpu/card.h"
#include "support/test.h"

#include "flopwatch.h"
#include "results/read/reader.h"
#include "support/fake_cuda.h"
#include "support/gpu.h"
#include "support/stderr_capture.h"

#include <fcntl.h>
#include <fenv.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

static char path[64];

static int sleep_a_millisecond(void *data, int64_t copy)
{
    (void)data;
    (void)copy;
    test_sleep(1e-3);
    return 0;
}

static int spin_a_millisecond(void *stream, int64_t copy)
{
    (void)copy;
    return test_gpu_spin(stream, 1e-3);
}

static int go_wrong(void *data, int64_t copy)
{
    (void)data;
    (void)copy;
    return 7;
}

static fw_results saved_results(void)
{
    fw_results results;
    fw_read_error error;
    assert_true(fw_read_results(path, &results, &error));
    assert_int_equal(remove(path), 0);
    return results;
}

TEST(rates_rest_on_the_streaming_time_and_the_cache_is_not_given_as_memory)
{
    test_gpu_use(0);
    const double peak = fw_card_memory_roof(0), bytes = 1e4 * peak; /* 10 us at the peak */
    const fw_measurement lone = {.seconds = 8e-6, .method = FW_METHOD_GRAPH, .cold = true};
    fw_measurement streamed = lone, warm = lone;
    streamed.streaming_seconds = 20e-6;
    warm.cold = false;
    fw_suite suite = {.json = path};
    fw_suite_add(&suite, "streamed", &streamed, 4e4, bytes);
    fw_suite_add(&suite, "lone", &lone, 4e4, bytes);
    fw_suite_add(&suite, "warm", &warm, 4e4, bytes);
    assert_int_equal(fw_suite_finish(&suite), 0);

    fw_results results = saved_results();
    const fw_case *cases = results.cases.items;
    assert_true(cases[0].seconds == 8e-6 && cases[0].streaming_seconds == 20e-6);
    assert_near(cases[0].gflops, 2, 1e-9);
    assert_near(cases[0].gbytes_per_second, 0.5 * peak, 1e-6);
    assert_near(cases[1].gflops, 5, 1e-9);
    assert_true(isnan(cases[1].streaming_seconds) && isnan(cases[1].gbytes_per_second));
    assert_near(cases[2].gbytes_per_second, 1.25 * peak, 1e-6);
    assert_true(fw_case_outruns_memory(&cases[2]) && isnan(fw_case_roofline_share(&cases[2])));
    fw_results_free(&results);
}

TEST(host_and_gpu_cases_reach_the_file)
{
    test_gpu_use(0);
    void *stream = test_gpu_stream();
    const fw_benchmark host = {.run = sleep_a_millisecond, .warm = true};
    const fw_benchmark device = {.run = spin_a_millisecond, .data = stream, .stream = stream};
    fw_suite suite = {.json = path};
    assert_int_equal(fw_suite_measure(&suite, "nap m=3 n=512 k=7x", &host, 2e6, 0), 0);
    assert_int_equal(fw_suite_measure(&suite, "spin", &device, 0, 4e6), 0);
    assert_int_equal(fw_suite_finish(&suite), 0);

    fw_results results = saved_results();
    const fw_case *nap = &results.cases.items[0], *spin = &results.cases.items[1];
    assert_string_equal(nap->routine, "nap");
    assert_string_equal(nap->backend, "cpu");
    assert_true(nap->m == 3 && nap->n == 512 && nap->k == FW_MISSING);
    assert_near(nap->gflops * nap->seconds, 2e-3, 1e-12);
    assert_true(isnan(nap->gbytes_per_second) && isnan(spin->gflops));
    assert_string_equal(spin->backend, "cuda");
    assert_near(spin->seconds, 1e-3, 1e-5);
    assert_near(spin->gbytes_per_second * spin->seconds, 4e-3, 1e-12);
    assert_int_equal(results.machine.gpus.count, 1);
    assert_string_equal(spin->device, results.machine.gpus.items[0].name);
    fw_results_free(&results);
}

TEST(a_failure_has_no_rate_and_gives_status_1)
{
    setenv(FW_BENCH_JSON_VARIABLE, path, 1);
    fw_suite suite = {0};
    assert_int_equal(fw_suite_measure(&suite, "a", &(fw_benchmark){.run = go_wrong}, 1e6, 0), -1);
    fw_suite_fail(&suite, "b", "wrong answer");
    fw_suite_skip(&suite, "c", NULL);
    assert_int_equal(fw_suite_finish(&suite), 1);
    unsetenv(FW_BENCH_JSON_VARIABLE);

    fw_results results = saved_results();
    assert_int_equal(results.cases.items[0].status, FW_STATUS_FAILED);
    assert_true(isnan(results.cases.items[0].gflops));
    assert_string_equal(results.cases.items[1].reason, "wrong answer");
    assert_int_equal(results.cases.items[2].status, FW_STATUS_SKIPPED);
    fw_results_free(&results);
    assert_int_equal(fw_suite_finish(&suite), 0);
}

TEST(a_repeated_name_is_numbered)
{
    const char *given[] = {"a", "b", "a", "a #2", "a"},
               *kept[] = {"a", "b", "a #2", "a #2 #2", "a #3"};
    fw_suite suite = {.json = path};
    for (size_t i = 0; i < 5; i++)
        fw_suite_skip(&suite, given[i], "not today");
    assert_int_equal(fw_suite_finish(&suite), 0);
    fw_results results = saved_results();
    for (size_t i = 0; i < 5; i++)
        assert_string_equal(results.cases.items[i].name, kept[i]);
    fw_results_free(&results);
}

TEST(a_marked_name_gives_each_suite_its_own_file)
{
    char pattern[sizeof path + 4];
    snprintf(pattern, sizeof pattern, "%s.%%p", path);
    setenv(FW_BENCH_JSON_VARIABLE, pattern, 1);
    assert_int_equal(fw_suite_finish(&(fw_suite){0}), 0);
    assert_int_equal(fw_suite_finish(&(fw_suite){0}), 0);
    unsetenv(FW_BENCH_JSON_VARIABLE);

    glob_t found;
    snprintf(pattern, sizeof pattern, "%s.*", path);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 2);
    for (size_t i = 0; i < found.gl_pathc; i++)
        remove(found.gl_pathv[i]);
    globfree(&found);
}

TEST(no_floating_point_exception_reaches_the_program)
{
    fw_suite suite = {.json = path, .csv = "/dev/null"};
    feclearexcept(FE_ALL_EXCEPT);
    fw_suite_add(&suite, "a", &(fw_measurement){.seconds = 1, .host_seconds = NAN}, 0, 0);
    fw_suite_skip(&suite, "b", NULL);
    assert_int_equal(fw_suite_finish(&suite), 0);
    assert_int_equal(fetestexcept(FE_ALL_EXCEPT), 0);
    assert_int_equal(remove(path), 0);
}

TEST(a_lost_case_or_file_gives_status_2)
{
    stderr_capture capture;
    stderr_capture_begin(&capture);
    fw_suite suite = {0};
    fw_suite_skip(&suite, NULL, NULL);
    int nameless = fw_suite_finish(&suite);
    int unwritable = fw_suite_finish(&(fw_suite){.csv = "no/such/folder.csv"});
    const char *warnings = stderr_capture_end(&capture);
    assert_true(nameless == 2 && unwritable == 2);
    assert_non_null(strstr(warnings, "it has no name"));
    assert_non_null(strstr(warnings, "cannot write no/such/folder.csv: No such file"));
}

TEST(cases_past_the_limit_are_counted_in_the_file)
{
    stderr_capture capture;
    stderr_capture_begin(&capture);
    fflush(stdout);
    const int shown = dup(STDOUT_FILENO), hidden = open("/dev/null", O_WRONLY);
    dup2(hidden, STDOUT_FILENO);
    fw_suite suite = {.json = path};
    for (int i = 0; i < FW_MOST_CASES + 3; i++)
        fw_suite_skip(&suite, "a", NULL);
    const int status = fw_suite_finish(&suite);
    dup2(shown, STDOUT_FILENO);
    close(shown);
    close(hidden);
    assert_string_equal(stderr_capture_end(&capture),
                        "flopwatch: a case is left out of the suite: the limit is 100,000 cases\n");
    assert_int_equal(status, 2);

    fw_results results = saved_results();
    assert_int_equal(results.cases.count, FW_MOST_CASES);
    assert_int_equal(results.run.notes.count, 1);
    assert_string_equal(results.run.notes.items[0], "Cases left out of the suite: 3.");
    fw_results_free(&results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(host_and_gpu_cases_reach_the_file),
        cmocka_unit_test(rates_rest_on_the_streaming_time_and_the_cache_is_not_given_as_memory),
        cmocka_unit_test(a_failure_has_no_rate_and_gives_status_1),
        cmocka_unit_test(a_repeated_name_is_numbered),
        cmocka_unit_test(a_marked_name_gives_each_suite_its_own_file),
        cmocka_unit_test(no_floating_point_exception_reaches_the_program),
        cmocka_unit_test(a_lost_case_or_file_gives_status_2),
        cmocka_unit_test(cases_past_the_limit_are_counted_in_the_file),
    };
    test_gpu_require();
    snprintf(path, sizeof path, "suite-%ld.json", (long)getpid());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
