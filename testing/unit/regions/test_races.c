/* Threads come, go and time regions while others report and reset. Also built with
 * ThreadSanitizer. */
#include "report.h"
#include "support/gpu.h"

#include <pthread.h>
#include <stdatomic.h>

enum { WORKERS = 3, WAVES = 10, CALLS = 300, NAMES = 20 };

static atomic_bool finished, impossible_report;
static const char *report_path = "/dev/null";

static void *make_calls(void *stream)
{
    for (int i = 0; i < CALLS; i++) {
        char name[16];
        snprintf(name, sizeof name, "task %d", i % NAMES);
        FW_SCOPE("work");
        fw_count("tasks", 1);
        if (i % 10 == 0)
            fw_gpu_begin(name, stream);
        else
            fw_begin(name);
        if (i % 10 == 0)
            test_gpu_spin(stream, 0);
        fw_add_flops(1);
        fw_end(name);
    }
    return NULL;
}

/* No thread can have spent more time in a region than has passed. */
static void *keep_reporting(void *with_resets)
{
    const double start = fw_wtime();
    for (int round = 0; !finished; round++) {
        fw_results results;
        impossible_report |= !fw_internal_collect(&results);
        for (size_t i = 0; i < results.regions.count; i++)
            impossible_report |= results.regions.items[i].total_seconds > fw_wtime() - start + 60;
        fw_results_free(&results);
        if (*(bool *)with_resets && round % 3 == 0)
            fw_reset();
        impossible_report |= fw_report(report_path) != 0;
    }
    return NULL;
}

static void run_waves(bool with_resets)
{
    void *stream = test_gpu_stream();
    pthread_t reporter, workers[WORKERS];
    finished = false;
    assert_int_equal(pthread_create(&reporter, NULL, keep_reporting, &with_resets), 0);
    for (int wave = 0; wave < WAVES; wave++) {
        FW_SCOPE(wave % 2 ? "odd" : "even");
        for (int i = 0; i < WORKERS; i++)
            assert_int_equal(pthread_create(&workers[i], NULL, make_calls, stream), 0);
        make_calls(stream);
        for (int i = 0; i < WORKERS; i++)
            pthread_join(workers[i], NULL);
    }
    finished = true;
    pthread_join(reporter, NULL);
    assert_false(impossible_report);
}

TEST(reports_lose_no_call)
{
    run_waves(false);
    take_report();
    const int calls = WAVES / 2 * (WORKERS + 1) * CALLS;
    assert_int_equal(report.regions.count, 2 * (2 + NAMES));
    assert_int_equal(row("odd/work")->calls, calls);
    assert_true(row("even")->flops == calls);
    assert_true(row("even/work")->counters.items[0].value == calls);
    const fw_region_record *task = row("odd/work/task 0");
    assert_int_equal(report.gpu.not_traced ? task->gpu_calls : task->gpu_launches, calls / NAMES);
}

TEST(resets_leave_the_tree_whole)
{
    run_waves(true);
    fw_reset();
    take_report();
    assert_int_equal(report.regions.count, 0);
    run_waves(false);
    assert_int_equal(fw_region_calls("work"), WAVES * (WORKERS + 1) * CALLS);
}

/* Given the name of a trace, every call is traced, and takes the slow path. */
int main(int argc, char **argv)
{
    if (argc > 1) {
        setenv("FLOPWATCH_TRACE_MIB", "1", true);
        report_path = argv[1];
    }
    test_gpu_use(0);
    const struct CMUnitTest tests[] = {REGION_TEST(reports_lose_no_call),
                                       REGION_TEST(resets_leave_the_tree_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
