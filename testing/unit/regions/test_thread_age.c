/* Work that a thread adds only once, outside any region. Its age needs the real clock. */
#include "report.h"

#include <pthread.h>
#include <unistd.h>

static pthread_barrier_t barrier;

static void *add_when_told(void *unused)
{
    pthread_barrier_wait(&barrier);
    fw_add_flops(100);
    return unused;
}

static void start(pthread_t *thread)
{
    pthread_barrier_init(&barrier, NULL, 2);
    assert_int_equal(pthread_create(thread, NULL, add_when_told, NULL), 0);
}

static void finish(pthread_t thread)
{
    pthread_barrier_wait(&barrier);
    pthread_join(thread, NULL);
    pthread_barrier_destroy(&barrier);
}

TEST(an_older_thread_s_work_stays_out_of_a_region_that_did_without_it)
{
    pthread_t thread;
    fw_begin("run");
    start(&thread);
    usleep(300000);
    for (int i = 0; i < 3; i++) {
        FW_SCOPE("poll");
        fw_add_flops(1);
        if (i == 2)
            finish(thread);
    }
    fw_end("run");
    take_report();
    assert_int_equal(row("run/poll")->flops, 3);
    assert_int_equal(row("run")->flops, 103);
}

TEST(a_region_gets_the_work_of_a_thread_that_it_started)
{
    for (int i = 0; i < 3; i++) {
        FW_SCOPE("product");
        if (i == 2) {
            pthread_t thread;
            start(&thread);
            usleep(30000);
            finish(thread);
        }
    }
    take_report();
    assert_int_equal(row("product")->flops, 100);
    assert_false(row("product")->lower_bound);
}

TEST(a_region_gets_the_work_of_a_pool_that_it_has_never_done_without)
{
    for (int round = 0; round < 2; round++) {
        pthread_t thread;
        fw_reset();
        start(&thread);
        usleep(30000);
        fw_begin("job");
        finish(thread);
        fw_end("job");
        take_report();
        assert_int_equal(row("job")->flops, 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGION_TEST(an_older_thread_s_work_stays_out_of_a_region_that_did_without_it),
        REGION_TEST(a_region_gets_the_work_of_a_thread_that_it_started),
        REGION_TEST(a_region_gets_the_work_of_a_pool_that_it_has_never_done_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
