/* Where the regions and the work of OpenMP's teams land. */
#include "report.h"
#include "support/fake_clock.h"

#include <omp.h>

static void do_a_share(bool in_region)
{
    if (in_region)
        fw_begin("share");
    fw_add_flops(1);
    if (in_region)
        fw_end("share");
}

static void share_late_work(bool as_tasks, bool in_regions)
{
#pragma omp parallel num_threads(3)
    for (int step = 0; step < 60; step++) {
#pragma omp master
        fw_begin("phase");
#pragma omp barrier
        if (step >= 50 && as_tasks) {
#pragma omp task
            do_a_share(in_regions);
        } else if (step >= 50) {
            do_a_share(in_regions);
        }
#pragma omp barrier
#pragma omp master
        fw_end("phase");
#pragma omp barrier
        fw_add_flops(100);
#pragma omp barrier
    }
}

TEST(the_master_s_region_gets_team_work_that_begins_late)
{
    for (int kind = 0; kind < 4; kind++) {
        char name[16], path[32];
        snprintf(name, sizeof name, "kind %d", kind);
        snprintf(path, sizeof path, "%s/phase", name);
        fw_begin(name);
        share_late_work(kind & 1, kind & 2);
        fw_end(name);
        take_report();
        assert_int_equal(row(path)->flops, 30);
        assert_int_equal(row(name)->flops, 18030);
    }
}

TEST(openmp_s_workers_ignore_what_only_the_main_thread_does)
{
    fw_begin("team");
#pragma omp parallel num_threads(3)
    {
#pragma omp master
        fw_begin("output");
#pragma omp barrier
        const bool is_worker = omp_get_thread_num() > 0;
        if (is_worker)
            fw_begin("compute");
#pragma omp barrier
        fw_end(is_worker ? "compute" : "output");
    }
    fw_end("team");
    take_report();
    assert_int_equal(row("team/compute")->calls, 2);
    assert_int_equal(row("team/output")->calls, 1);
}

TEST(a_worker_s_missed_ends_close_with_the_region_around_its_team)
{
    for (int step = 0; step < 20; step++) {
        fw_begin("step");
#pragma omp parallel num_threads(3)
        {
            fw_begin("a");
            fw_begin("b");
        }
        fake_clock_advance(1);
        fw_end("step");
        fake_clock_advance(5);
    }
    take_report();
    assert_int_equal(report.regions.count, 3);
    assert_int_equal(row("step/a/b")->missed_ends, 60);
    assert_int_equal(row("step/a/b")->open_calls, 0);
    assert_near(row("step/a")->total_seconds, 20, 1e-3);
    assert_near(row("step/a")->thread_seconds, 60, 1e-3);
}

TEST(a_region_that_first_ran_alone_is_then_a_share_of_the_team_s_work)
{
    for (int threads = 0; threads < 4; threads += 3) {
#pragma omp parallel num_threads(3) if (threads > 0)
        for (int i = 0; i < 100 && threads > 0; i++) {
            FW_SCOPE(i % 2 ? "odd" : "even");
            FW_SCOPE("inside");
            fw_add_flops(1);
        }
        for (int i = 0; i < 2; i++) {
            FW_SCOPE(i % 2 ? "odd" : "even");
        }
    }
    take_report();
    assert_int_equal(report.regions.count, 4);
    assert_true(row("odd")->flops == 150 && row("even")->flops == 150);
    assert_int_equal(row("odd/inside")->missed_ends + row("odd")->missed_ends, 0);
}

TEST(a_critical_section_gets_none_of_the_team_s_work)
{
    fw_begin("loop");
#pragma omp parallel num_threads(3)
    for (int turn = 0; turn < 6; turn++) {
        const bool has_turn = turn % 3 == omp_get_thread_num();
        if (has_turn)
            fw_begin("update");
#pragma omp barrier
        fw_add_flops(has_turn ? 1 : 100);
#pragma omp barrier
        if (has_turn)
            fw_end("update");
#pragma omp barrier
    }
    fw_end("loop");
    take_report();
    assert_true(row("loop/update")->flops == 6 && row("loop")->flops == 1206);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGION_TEST(the_master_s_region_gets_team_work_that_begins_late),
        REGION_TEST(openmp_s_workers_ignore_what_only_the_main_thread_does),
        REGION_TEST(a_worker_s_missed_ends_close_with_the_region_around_its_team),
        REGION_TEST(a_region_that_first_ran_alone_is_then_a_share_of_the_team_s_work),
        REGION_TEST(a_critical_section_gets_none_of_the_team_s_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
