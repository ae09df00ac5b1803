/* What only the fake CUPTI can arrange: small buffers, dropped records and other tools. */
#include "flopwatch/timers.h"
#include "gpu/trace/tracer.h"
#include "support/fake_cuda.h"
#include "support/fake_cupti.h"
#include "support/gpu.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { LAUNCHES = 3000, STREAMS = 4 };

/* Each launch is its own owner. */
typedef struct {
    int64_t start_ns, ns;
    int pieces, endings;
    fw_launch_outcome outcome;
} launch;

static launch launches[LAUNCHES];
static int launch_count;
static fw_gpu_busy busy;

static void *launching(void)
{
    return &launches[launch_count++];
}

static void finished(void *owner, uint64_t launched, fw_launch_outcome outcome)
{
    assert_true(launched <= fw_ticks());
    ((launch *)owner)->endings++;
    ((launch *)owner)->outcome = outcome;
}

static void ran(void *owner, const fw_gpu_work *work)
{
    launch *own = owner;
    own->pieces++;
    assert_near((double)(work->end - work->start), (double)own->ns, 100);
    assert_string_equal(work->symbol, "test_spin");
    fw_gpu_busy_add(&busy, work);
}

static void *waiting(void)
{
    return NULL;
}

static void waited(void *owner, uint64_t start, uint64_t end)
{
    assert_true(!owner && start <= end);
}

static void note_truth(const char *kernel, void **arguments, int64_t start_ns)
{
    (void)kernel;
    launches[launch_count - 1].start_ns = start_ns;
    launches[launch_count - 1].ns = *(const int64_t *)arguments[0];
}

static void start_tracing(size_t records_to_a_buffer)
{
    static const fw_tracer_client client = {launching, finished, ran, waiting, waited};
    memset(launches, 0, sizeof launches);
    launch_count = 0;
    fw_gpu_busy_clear(&busy);
    fake_cuda.on_launch = note_truth;
    fake_cupti.records_to_a_buffer = records_to_a_buffer;
    fw_tracer_set_client(&client);
    assert_int_equal(fw_tracer_acquire(), FW_TRACER_ON);
}

static int by_start(const void *first, const void *second)
{
    const launch *one = first, *other = second;
    return (one->start_ns > other->start_ns) - (one->start_ns < other->start_ns);
}

static double true_busy_ns(void)
{
    qsort(launches, (size_t)launch_count, sizeof *launches, by_start);
    int64_t total = 0, reached = 0;
    for (const launch *each = launches; each < launches + launch_count; each++) {
        const int64_t from = each->start_ns > reached ? each->start_ns : reached;
        if (each->start_ns + each->ns > from) {
            reached = each->start_ns + each->ns;
            total += reached - from;
        }
    }
    return (double)total;
}

TEST(random_streams_give_the_true_union_while_ids_wrap)
{
    void *streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        streams[i] = test_gpu_stream();
    for (unsigned seed = 1; seed <= 8; seed++) {
        unsigned random = seed;
        fake_cupti.last_correlation = UINT32_MAX - LAUNCHES / 2;
        start_tracing(3 * (size_t)seed);
        while (launch_count < LAUNCHES) {
            const int roll = rand_r(&random) % 100;
            test_gpu_spin(streams[rand_r(&random) % STREAMS], 1e-6 * (roll ? 1 + roll % 7 : 400));
            if (roll % 10 == 1)
                test_sleep(1e-6 * roll);
        }
        fw_tracer_release();
        for (int i = 0; i < LAUNCHES; i++)
            assert_true(launches[i].pieces == 1 && launches[i].endings == 1 &&
                        launches[i].outcome == FW_LAUNCH_TRACED);
        const double truth = true_busy_ns();
        assert_near((double)fw_gpu_busy_ticks(&busy), truth, 1e-3 * truth);
    }
}

TEST(a_straggler_never_shortens_the_time_and_devices_add_up)
{
    fw_gpu_busy_clear(&busy);
    fw_gpu_busy_add(&busy, &(fw_gpu_work){.start = 50, .end = 60});
    fw_gpu_busy_add(&busy, &(fw_gpu_work){.start = 10, .end = 100});
    assert_int_equal(fw_gpu_busy_ticks(&busy), 90);
    fw_gpu_busy_add(&busy, &(fw_gpu_work){.start = 20, .end = 25, .device = 1});
    assert_int_equal(fw_gpu_busy_ticks(&busy), 95);
}

TEST(a_dropped_record_is_reported_to_its_owner)
{
    start_tracing(0);
    fake_cupti.records_to_drop = 1;
    test_gpu_spin(NULL, 1e-5);
    fw_tracer_flush(true);
    test_gpu_spin(NULL, 1e-5);
    fw_tracer_release();
    assert_true(launches[0].outcome == FW_LAUNCH_LOST && launches[0].pieces == 0);
    assert_true(launches[1].outcome == FW_LAUNCH_TRACED && launches[1].pieces == 1);
}

TEST(a_gpu_that_is_held_costs_bounded_memory_and_time)
{
    start_tracing(1);
    const double start = test_clock();
    test_gpu_spin(NULL, 1000);
    while (launch_count < 600)
        test_gpu_spin(NULL, 1e-6);
    fw_tracer_release();
    assert_between(test_clock() - start, 30, 40);
    assert_int_equal(fake_cupti.most_lent_buffers, 512);
    for (int i = 0; i < launch_count; i++)
        assert_true(launches[i].outcome == FW_LAUNCH_LOST && launches[i].endings == 1);
}

TEST(another_subscriber_keeps_cupti)
{
    fake_cupti.subscribed = true;
    assert_int_equal(fw_tracer_acquire(), FW_TRACER_TAKEN);
    fw_tracer_release();
    assert_true(fake_cupti.subscribed);
}

int main(void)
{
    test_gpu_use(0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_streams_give_the_true_union_while_ids_wrap),
        cmocka_unit_test(a_straggler_never_shortens_the_time_and_devices_add_up),
        cmocka_unit_test(a_dropped_record_is_reported_to_its_owner),
        cmocka_unit_test(a_gpu_that_is_held_costs_bounded_memory_and_time),
        cmocka_unit_test(another_subscriber_keeps_cupti),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
