/* Where threads' regions land. Barriers fix the order, and the fake clock the times. */
#include "report.h"
#include "support/fake_clock.h"
#include "support/stderr_capture.h"

#include <pthread.h>

#define CLOSE 1e-5
enum { WORKERS = 8 };

static pthread_barrier_t barrier;

static void meet(void)
{
    pthread_barrier_wait(&barrier);
}

/* Runs `work` in several threads, and `main_part` meanwhile. All of them meet(). */
static void run_beside(int count, void *(*work)(void *), void (*main_part)(void))
{
    pthread_t threads[WORKERS];
    pthread_barrier_init(&barrier, NULL, (unsigned)count + 1);
    for (intptr_t i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, (void *)i), 0);
    if (main_part)
        main_part();
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    pthread_barrier_destroy(&barrier);
}

static void *wait_in_inner(void *unused)
{
    fw_begin("inner");
    fw_add_flops(1e8);
    meet();
    meet();
    fw_end("inner");
    return unused;
}

static void let_a_tenth_pass(void)
{
    meet();
    fake_clock_advance(0.1);
    meet();
}

TEST(workers_hang_under_the_main_thread_s_region)
{
    fw_begin("outer");
    run_beside(WORKERS, wait_in_inner, let_a_tenth_pass);
    fw_end("outer");
    take_report();
    assert_int_equal(report.regions.count, 2);
    assert_int_equal(row("outer/inner")->calls, WORKERS);
    assert_int_equal(row("outer/inner")->threads, WORKERS);
    assert_near(row("outer/inner")->total_seconds, 0.1, CLOSE);
    assert_near(row("outer/inner")->thread_seconds, 0.8, CLOSE);
    assert_near(row("outer/inner")->gflops, 8, 1e-3);
    assert_near(row("outer")->gflops, 8, 1e-3);

    stderr_capture capture;
    stderr_capture_begin(&capture);
    fw_report(NULL);
    const char *text = stderr_capture_end(&capture);
    assert_true(strstr(text, "longest") && strstr(text, "thread sum") && strstr(text, "800.0 ms"));
}

TEST(threads_made_anew_for_each_step_add_up_to_wall_time)
{
    for (int step = 0; step < 50; step++)
        run_beside(4, wait_in_inner, let_a_tenth_pass);
    take_report();
    assert_int_equal(row("inner")->calls, 200);
    assert_int_equal(row("inner")->threads, 4);
    assert_near(row("inner")->total_seconds, 5, 1e-3);
    assert_near(row("inner")->gflops, 4, 1e-3);
}

static void *work_under_a_lock(void *unused)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    fw_begin("locked");
    fake_clock_advance(0.1);
    fw_begin("sum");
    fake_clock_advance(0.1);
    fw_add_flops(1e8);
    fw_end("sum");
    fw_end("locked");
    pthread_mutex_unlock(&lock);
    meet(); /* or the next thread would continue this one's figures */
    return unused;
}

TEST(threads_that_take_turns_have_the_rate_of_one)
{
    run_beside(4, work_under_a_lock, meet);
    take_report();
    assert_int_equal(row("locked/sum")->threads, 4);
    assert_near(row("locked/sum")->gflops, 1, 1e-3);
    assert_near(row("locked")->gflops, 0.5, 1e-3);
    assert_near(row("locked")->total_seconds, 0.8, 1e-4);
    assert_near(row("locked")->longest_thread_seconds, 0.2, 1e-4);
}

/* In each step the main thread says which workers are to be inside, and then lets time pass. */
enum { STEPPERS = 4 };
static int steps;
static unsigned inside, (*choose_inside)(int step);
static double seconds_with_any_inside;

static void *follow_steps(void *index)
{
    bool open = false;
    for (int step = 0; step <= steps; step++) {
        meet();
        if (open != (inside >> (intptr_t)index & 1))
            (open = !open) ? fw_begin("work") : fw_end("work");
        meet();
    }
    return NULL;
}

static void lead_steps(void)
{
    seconds_with_any_inside = 0;
    for (int step = 0; step <= steps; step++) {
        inside = step < steps ? choose_inside(step) : 0;
        meet();
        meet();
        const double seconds = 1e-3 * (1 + drand48());
        fake_clock_advance(seconds);
        seconds_with_any_inside += inside ? seconds : 0;
    }
}

static const fw_region_record *run_steps(int count, unsigned (*choose)(int step))
{
    fw_reset();
    srand48(count);
    steps = count;
    choose_inside = choose;
    run_beside(STEPPERS, follow_steps, lead_steps);
    take_report();
    return row("work");
}

static unsigned all_together(int step)
{
    return step % 3 ? 0 : 0xf;
}

static unsigned one_lags_in_turn(int step)
{
    return step % 4 == 0 ? 0xf : step % 4 == 3 ? 0 : 1u << step / 4 % STEPPERS;
}

static unsigned any_at_random(int step)
{
    (void)step;
    const long drawn = lrand48();
    return drawn & drawn >> STEPPERS & 0xf;
}

TEST(staggered_threads_show_the_time_with_any_inside)
{
    unsigned (*const patterns[])(int) = {one_lags_in_turn, any_at_random};
    for (size_t i = 0; i < 2; i++) {
        const double exact = run_steps(100, patterns[i])->total_seconds;
        assert_near(exact / seconds_with_any_inside, 1, 1e-3);
    }
    const double together = run_steps(100, all_together)->total_seconds;
    assert_near(together / seconds_with_any_inside, 1, 1e-3);
}

/* One worker and the main thread each do three phases; these are their scripts of steps. */
static const char *worker_script, *main_script;

/* A letter ends the open phase and begins that one, '.' only ends it, and '|' is a meeting. */
static void play(const char *script)
{
    char open[2] = "";
    for (; *script; script++) {
        if (*script == '|') {
            meet();
            continue;
        }
        if (*open)
            fw_end(open);
        *open = *script == '.' ? '\0' : *script;
        if (*open)
            fw_begin(open);
    }
}

static void *play_worker(void *unused)
{
    play(worker_script);
    return unused;
}

static void play_main(void)
{
    play(main_script);
}

TEST(the_main_thread_s_share_lands_on_the_same_rows)
{
    static const char *const scripts[][3] = {{"in step", "a||b||c||.", "|a||b||c.|"},
                                             {"worker ahead", "a||bc.", "|abc.|"},
                                             {"worker first", "|a||bc.", "a||bc.|"},
                                             {"worker behind", "ab||c||.", "|a||bc.|"}};
    for (size_t i = 0; i < sizeof scripts / sizeof scripts[0]; i++) {
        main_script = scripts[i][1];
        worker_script = scripts[i][2];
        fw_reset();
        fw_begin(scripts[i][0]);
        run_beside(1, play_worker, play_main);
        fw_end(scripts[i][0]);
        take_report();
        assert_int_equal(report.regions.count, 4);
        for (size_t j = 1; j < 4; j++) {
            assert_int_equal(report.regions.items[j].path.parent, 0);
            assert_int_equal(report.regions.items[j].threads, 2);
        }
    }
}

TEST(a_lasting_worker_follows_the_main_thread)
{
    main_script = "||p||q||.";
    worker_script = "|w.||w.||w.|";
    run_beside(1, play_worker, play_main);
    take_report();
    assert_int_equal(row("w")->calls + row("p/w")->calls + row("q/w")->calls, 3);
}

static void *add_without_a_region(void *unused)
{
    fw_add_flops(10);
    fw_count("rows", 1);
    return unused;
}

TEST(a_worker_without_regions_adds_to_the_main_thread_s)
{
    fw_begin("loop");
    run_beside(WORKERS, add_without_a_region, NULL);
    fw_end("loop");
    take_report();
    assert_int_equal(row("loop")->calls, 1);
    assert_true(row("loop")->flops == 10 * WORKERS);
    assert_true(row("loop")->counters.items[0].value == WORKERS);
}

static void *end_with_a_region_open(void *unused)
{
    fw_begin("left open");
    fake_clock_advance(1);
    return unused;
}

TEST(a_thread_s_end_closes_its_regions)
{
    run_beside(1, end_with_a_region_open, NULL);
    fake_clock_advance(5);
    take_report();
    assert_int_equal(row("left open")->missed_ends, 1);
    assert_near(row("left open")->total_seconds, 1, 1e-3);
}

static void reset_and_report_meanwhile(void)
{
    meet();
    fake_clock_advance(1);
    fw_reset();
    fake_clock_advance(2);
    take_report();
    meet();
}

TEST(a_reset_reaches_waiting_threads)
{
    run_beside(2, wait_in_inner, reset_and_report_meanwhile);
    assert_int_equal(row("inner")->open_calls, 2);
    assert_near(row("inner")->thread_seconds, 4, CLOSE);
    take_report();
    assert_int_equal(row("inner")->calls, 2);
    assert_near(row("inner")->thread_seconds, 4, 1e-4);
    assert_true(row("inner")->flops == 0);
}

static void *add_at_each_meeting(void *unused)
{
    for (int i = 0; i < 4; i++) {
        meet();
        fw_add_flops(100);
        meet();
    }
    return unused;
}

static int calls_to_a_meeting;

static void poll_and_meet(void)
{
    for (int i = 1; i <= 4 * calls_to_a_meeting; i++) {
        FW_SCOPE("poll");
        fw_add_flops(1);
        fake_clock_advance(1);
        if (i % calls_to_a_meeting == 0) {
            meet();
            meet();
        }
    }
}

TEST(work_outside_regions_goes_only_to_a_region_that_waits_for_it)
{
    for (calls_to_a_meeting = 1; calls_to_a_meeting <= 3; calls_to_a_meeting += 2) {
        fw_reset();
        fw_begin("run");
        run_beside(1, add_at_each_meeting, poll_and_meet);
        fw_end("run");
        take_report();
        const bool is_pool = calls_to_a_meeting == 1;
        assert_true(row("run/poll")->flops == (is_pool ? 404 : 12));
        assert_int_equal(row("run/poll")->lower_bound, !is_pool);
        assert_true(row("run")->flops == 400 + 4 * calls_to_a_meeting);
    }
}

static void use_the_pool_unevenly(void)
{
    for (int i = 0; i < 5; i++) {
        FW_SCOPE(i % 2 ? "always" : "sometimes");
        if (i != 2) {
            meet();
            meet();
        }
    }
}

TEST(a_region_that_always_uses_a_pool_keeps_its_work)
{
    run_beside(1, add_at_each_meeting, use_the_pool_unevenly);
    take_report();
    assert_int_equal(row("always")->flops, 200);
    assert_false(row("always")->lower_bound);
}

static void *miss_the_ends_of_each_job(void *unused)
{
    for (int job = 0; job < 5; job++) {
        meet();
        fw_begin("a");
        fw_begin("b");
        meet();
    }
    meet();
    return unused;
}

static void hand_out_jobs(void)
{
    for (int job = 0; job < 5; job++) {
        fw_begin("step");
        meet();
        meet();
        fake_clock_advance(1);
        fw_end("step");
        fake_clock_advance(5);
    }
    meet();
}

TEST(a_pool_s_missed_ends_close_with_the_region_that_set_it_to_work)
{
    run_beside(3, miss_the_ends_of_each_job, hand_out_jobs);
    take_report();
    assert_int_equal(report.regions.count, 3);
    assert_int_equal(row("step/a/b")->missed_ends, 15);
    assert_near(row("step/a")->total_seconds, 5, 1e-3);
}

// NOLINTNEXTLINE(misc-no-recursion): five deep
static void descend(int depth)
{
    meet();
    fw_begin("a");
    meet();
    if (depth > 1)
        descend(depth - 1);
    else
        meet();
    fw_end("a");
}

static void *recurse_meanwhile(void *unused)
{
    void (*const volatile not_inlined)(int) = descend;
    not_inlined(5);
    return unused;
}

TEST(a_background_thread_s_recursion_is_no_missed_end)
{
    run_beside(1, recurse_meanwhile, hand_out_jobs);
    take_report();
    assert_int_equal(row("a")->missed_ends, 0);
    assert_near(row("a")->total_seconds, 30, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGION_TEST(workers_hang_under_the_main_thread_s_region),
        REGION_TEST(threads_made_anew_for_each_step_add_up_to_wall_time),
        REGION_TEST(threads_that_take_turns_have_the_rate_of_one),
        REGION_TEST(staggered_threads_show_the_time_with_any_inside),
        REGION_TEST(the_main_thread_s_share_lands_on_the_same_rows),
        REGION_TEST(a_lasting_worker_follows_the_main_thread),
        REGION_TEST(a_worker_without_regions_adds_to_the_main_thread_s),
        REGION_TEST(a_thread_s_end_closes_its_regions),
        REGION_TEST(a_reset_reaches_waiting_threads),
        REGION_TEST(work_outside_regions_goes_only_to_a_region_that_waits_for_it),
        REGION_TEST(a_region_that_always_uses_a_pool_keeps_its_work),
        REGION_TEST(a_pool_s_missed_ends_close_with_the_region_that_set_it_to_work),
        REGION_TEST(a_background_thread_s_recursion_is_no_missed_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
