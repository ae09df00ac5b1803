/* The host side on the fake driver, whose memory is the host's: the tests write what a kernel
 * would. They run in order, from before CUDA has started to a process without room for sites. */
#include "collected.h"
#include "flopwatch.h"
#include "flopwatch/device/layout.h"
#include "support/fake_cuda.h"
#include "support/gpu.h"
#include "support/stderr_capture.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { ITEMS_SLOT = 9, SWEEP_SLOT = 2 };

static fw_kernel_table *table_of(fw_probe probe)
{
    assert_true(probe.table != 0);
    return (fw_kernel_table *)(uintptr_t)probe.table;
}

/* Two warps, of 3 and 5 us, which spend 1 us each in "sweep" and add `items` each. */
static fw_probe run_kernel(fw_probe probe, int64_t items)
{
    fw_kernel_table *table = table_of(probe);
    table->keys[ITEMS_SLOT] = 4 | FW_KEY_COUNTER;
    table->labels[ITEMS_SLOT] = (fw_kernel_label){"items", 1};
    table->keys[SWEEP_SLOT] = 4 | FW_KEY_PHASE;
    table->labels[SWEEP_SLOT] = (fw_kernel_label){"sweep", 2};
    table->launches++;
    for (int warp = 0; warp < 2; warp++) {
        fw_kernel_shard *shard = &table->shards[warp * (FW_KERNEL_SHARDS - 1)];
        const fw_word lifetime = 3000 + 2000 * warp;
        shard->sums[FW_KERNEL_WARPS_SLOT].count++;
        shard->sums[FW_KERNEL_WARPS_SLOT].sum += lifetime;
        shard->extremes[FW_KERNEL_WARPS_SLOT] = (fw_kernel_extremes){lifetime, ~lifetime};
        shard->sums[SWEEP_SLOT].count++;
        shard->sums[SWEEP_SLOT].sum += 1000;
        shard->sums[ITEMS_SLOT].sum += items;
    }
    return probe;
}

static int64_t items_of(const char *region, const char *name)
{
    return collected_kernel(region, name)->counters.items[0].value;
}

static int lines_in(const char *text)
{
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(a_probe_before_cuda_makes_no_context_and_says_that_it_missed)
{
    const fw_probe probe = fw_kernel_probe("early");
    fw_kernel_counter_add(probe, "items", 3);
    assert_int_equal(probe.table, 0);
    collect_kernels();
    assert_int_equal(items_of(NULL, "early"), 3);
    assert_true(collected_kernel(NULL, "early")->incomplete);
    assert_int_equal(fake_cuda.contexts_made, 0);
}

TEST(results_stand_under_their_region_and_probes_do_not_wait)
{
    test_gpu_use(0);
    void *stream = test_gpu_stream();
    test_gpu_spin(stream, 1);
    fw_begin("solve");
    run_kernel(fw_kernel_probe("spmv"), 1);
    fw_begin("smooth");
    run_kernel(fw_kernel_probe("spmv"), 10);
    const int allocations = fake_cuda.live_allocations;
    run_kernel(fw_kernel_probe("spmv"), 10);
    fw_end("smooth");
    fw_end("solve");
    assert_true(test_gpu_is_busy(stream));
    assert_int_equal(fake_cuda.live_allocations, allocations);

    assert_int_equal(collect_kernels()->count, 2);
    assert_false(test_gpu_is_busy(stream));
    const fw_kernel_record *inner = collected_kernel("smooth", "spmv");
    assert_string_equal(inner->path.items[0], "solve");
    assert_int_equal(inner->launches, 2);
    assert_near(inner->warps.total_seconds, 16e-6, 0);
    assert_near(inner->warps.min_seconds, 3e-6, 0);
    assert_near(inner->warps.max_seconds, 5e-6, 0);
    assert_near(inner->phases.items[0].share, 0.25, 0);
    assert_false(inner->incomplete);
    assert_int_equal(items_of("solve", "spmv"), 2);
    assert_int_equal(items_of("smooth", "spmv"), 40);
}

/* Writes what a launch of warps of 1 to 9 us would, every fourth of which visits "sweep" for half
 * its time. Returns the true total of that phase. */
static double run_sampled_kernel(fw_probe probe, int warps, unsigned short seed[3])
{
    fw_kernel_table *table = table_of(probe);
    table->keys[SWEEP_SLOT] = 4 | FW_KEY_PHASE;
    table->labels[SWEEP_SLOT] = (fw_kernel_label){"sweep", 1};
    table->launches++;
    table->launched_warps += warps;
    table->common_phases = 3;
    double nanoseconds = 0;
    for (int warp = 0; warp < warps; warp++) {
        const fw_word lifetime = 1000 + nrand48(seed) % 8000, visits = warp % 4 == 0;
        const fw_word in_sweep = visits * lifetime / 2;
        const long shard = warp < 8 ? FW_KERNEL_SAMPLE_SHARDS : nrand48(seed) / 1000 % 1024;
        nanoseconds += (double)in_sweep;
        if (warp >= 8 && shard >= FW_KERNEL_SAMPLE_SHARDS)
            continue;
        fw_kernel_sums *sums = table->shards[shard].sums;
        sums[FW_KERNEL_WARPS_SLOT].count++;
        sums[FW_KERNEL_WARPS_SLOT].sum += lifetime;
        sums[SWEEP_SLOT].count += visits;
        sums[SWEEP_SLOT].sum += in_sweep;
    }
    return nanoseconds / 1e9;
}

TEST(the_error_of_a_sample_holds_the_truth_19_times_in_20)
{
    enum { TRIALS = 200, WARPS = 20000 };
    unsigned short seed[3] = {1, 2, 3};
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        fw_reset();
        const double truth = run_sampled_kernel(fw_kernel_probe("sampled"), WARPS, seed);
        const fw_kernel_record *kernel = collect_kernels()->items;
        const fw_warp_times *sweep = &kernel->phases.items[0].times;
        assert_int_equal(kernel->warps.count, WARPS);
        assert_in_range(kernel->untimed_warps, 0.975 * WARPS, 0.99 * WARPS);
        assert_in_range(sweep->count, 0.15 * WARPS, 0.35 * WARPS);
        held += fabs(sweep->total_seconds - truth) <= sweep->error_seconds;
    }
    assert_in_range(held, 0.90 * TRIALS, 0.99 * TRIALS);

    stderr_capture capture;
    stderr_capture_begin(&capture);
    fw_report(NULL);
    const char *report = stderr_capture_end(&capture);
    assert_true(strstr(report, " +/- ") && strstr(report, "a sample stands for"));
}

TEST(errors_of_two_devices_add_in_quadrature)
{
    double errors[2];
    for (int devices = 1; devices <= 2; devices++) {
        fw_reset();
        for (int device = devices - 1; device >= 0; device--) {
            test_gpu_use(device);
            run_sampled_kernel(fw_kernel_probe("sampled"), 20000, (unsigned short[]){4, 5, 6});
        }
        const fw_kernel_record *kernel = collect_kernels()->items;
        errors[devices - 1] =
            kernel->warps.error_seconds + kernel->phases.items->times.error_seconds;
    }
    assert_near(errors[1] / errors[0], sqrt(2), 1e-9);
}

TEST(the_text_report_has_the_kernels)
{
    stderr_capture capture;
    run_kernel(fw_kernel_probe("spmv"), 1);
    stderr_capture_begin(&capture);
    fw_report(NULL);
    assert_non_null(strstr(stderr_capture_end(&capture), "sweep"));
}

static void *launch_from_worker(void *unused)
{
    test_gpu_use(1);
    run_kernel(fw_kernel_probe("spmv"), 10);
    return unused;
}

TEST(a_workers_kernel_on_another_device_joins_the_main_threads_row)
{
    pthread_t worker;
    fw_begin("parallel");
    run_kernel(fw_kernel_probe("spmv"), 1);
    pthread_create(&worker, NULL, launch_from_worker, NULL);
    pthread_join(worker, NULL);
    fw_end("parallel");
    assert_int_equal(collect_kernels()->count, 1);
    assert_int_equal(items_of("parallel", "spmv"), 22);
    assert_int_equal(test_gpu_current(), 0);
}

enum { COUNTING_THREADS = 4, COUNTS_PER_THREAD = 50 };

static void *count_from_worker(void *unused)
{
    for (int i = 0; i < COUNTS_PER_THREAD; i++)
        fw_kernel_counter_add(fw_kernel_probe("shared"), "items", 1);
    return unused;
}

TEST(threads_may_probe_and_count_while_reports_are_taken)
{
    pthread_t workers[COUNTING_THREADS];
    for (int i = 0; i < COUNTING_THREADS; i++)
        pthread_create(&workers[i], NULL, count_from_worker, NULL);
    for (int i = 0; i < COUNTING_THREADS; i++) {
        collect_kernels();
        pthread_join(workers[i], NULL);
    }
    collect_kernels();
    assert_int_equal(items_of(NULL, "shared"), COUNTING_THREADS * COUNTS_PER_THREAD);
}

TEST(a_kernels_set_ends_what_the_host_did_before)
{
    const fw_probe probe = run_kernel(fw_kernel_probe("counting"), 4);
    fw_kernel_counter_set(probe, "items", 100);
    run_kernel(probe, 1);
    fw_kernel_counter_add(probe, "items", -10);
    assert_int_equal(fw_kernel_counter_get(probe, "items"), 92);
    table_of(probe)->shards[0].sums[ITEMS_SLOT] = (fw_kernel_sums){.count = 1, .sum = 7};
    table_of(probe)->shards[FW_KERNEL_SHARDS - 1].sums[ITEMS_SLOT].sum = 0;
    assert_int_equal(fw_kernel_counter_get(probe, "items"), 7);
    fw_kernel_counter_add(probe, "items", 1);
    assert_int_equal(fw_kernel_counter_get(probe, "unknown"), 0);
    collect_kernels();
    assert_int_equal(items_of(NULL, "counting"), 8);

    fw_reset();
    assert_int_equal(collect_kernels()->count, 0);
    assert_int_equal(fw_kernel_counter_get(run_kernel(probe, 1), "items"), 2);
}

TEST(a_lane_mark_that_overflowed_gives_no_figure)
{
    fw_kernel_table *table = table_of(run_kernel(fw_kernel_probe("endless"), 1));
    table->keys[0] = 4 | FW_KEY_LANES;
    table->labels[0] = (fw_kernel_label){"loop", 3};
    table->shards[5].sums[0] = (fw_kernel_sums){.count = 10, .sum = 80};
    collect_kernels();
    assert_near(collected_kernel(NULL, "endless")->lanes.items[0].utilisation, 0.25, 0);
    table->shards[5].exceptions[0] = 1;
    collect_kernels();
    assert_true(isnan(collected_kernel(NULL, "endless")->lanes.items[0].utilisation));
    assert_true(collected_kernel(NULL, "endless")->incomplete);
}

TEST(a_first_probe_leaves_a_capture_valid)
{
    void *stream = test_gpu_stream();
    test_gpu_begin_capture(stream);
    assert_true(fw_kernel_probe("captured").table != 0);
    assert_true(test_gpu_end_capture(stream));
}

/* A card whose clock counts from 1970, and runs 100 parts in a million fast. */
static uint64_t card_nanoseconds(int64_t host_nanoseconds)
{
    return 1800000000000000000u + (uint64_t)(host_nanoseconds + host_nanoseconds / 10000);
}

static void answer_clock_kernel(const char *kernel, void **arguments, int64_t start_ns)
{
    if (strcmp(kernel, "fw_read_clock") == 0)
        **(uint64_t **)arguments[0] = card_nanoseconds(start_ns);
}

TEST(blocks_stand_on_the_hosts_axis_though_the_clocks_drift)
{
    fake_cuda.on_launch = answer_clock_kernel;
    const fw_probe probe = run_kernel(fw_kernel_timeline_probe("waves"), 1);
    fw_kernel_timeline *timeline = (fw_kernel_timeline *)(uintptr_t)probe.timeline;
    fw_warp_span *spans = (fw_warp_span *)(timeline + 1);
    test_sleep(100);
    fw_begin("host");
    const uint64_t now = card_nanoseconds(llround(fw_wtime() * 1e9));
    fw_end("host");
    test_sleep(100);
    const uint64_t starts[] = {0, 10, 1000};
    for (int i = 0; i < 3; i++)
        spans[i] = (fw_warp_span){.start = now + starts[i],
                                  .end = now + starts[i] + 1000,
                                  .block = i,
                                  .site = (uint16_t)probe.site,
                                  .warps_in_block = 1};
    timeline->claimed = timeline->capacity + 5;
    table_of(probe)->timeline_blocks = 8;

    traced_block blocks[3];
    assert_int_equal(traced_blocks("waves", blocks, 3), 3);
    assert_near(blocks[0].start, traced_slice("host").start, 10e-6);
    assert_near(blocks[0].end - blocks[0].start, 1e-6, 2e-9);
    assert_true(blocks[1].track != blocks[0].track && blocks[2].track == blocks[0].track);
    collect_kernels();
    assert_int_equal(collected_kernel(NULL, "waves")->dropped_blocks, 5);
    fw_reset();
    assert_int_equal(traced_blocks("waves", blocks, 3), 0);
}

TEST(blocks_of_one_warp_do_not_overfill_the_trace)
{
    enum { HALF_OF_THE_TRACE = 1 << 19, SLICE_BYTES = 80 };
    const fw_probe probe = run_kernel(fw_kernel_timeline_probe("small"), 1);
    fw_kernel_timeline *timeline = (fw_kernel_timeline *)(uintptr_t)probe.timeline;
    timeline->claimed = table_of(probe)->timeline_blocks = timeline->capacity;
    for (uint64_t i = 0; i < timeline->capacity; i++)
        ((fw_warp_span *)(timeline + 1))[i] = (fw_warp_span){.start = i + 1,
                                                             .end = i + 2,
                                                             .block = i,
                                                             .site = (uint16_t)probe.site,
                                                             .warps_in_block = 1};
    collect_kernels();
    const fw_kernel_record *kernel = collected_kernel(NULL, "small");
    assert_in_range(kernel->timeline_blocks - kernel->dropped_blocks, 1000,
                    HALF_OF_THE_TRACE / SLICE_BYTES);
}

TEST(a_device_reset_keeps_what_was_collected_and_flags_the_rest)
{
    run_kernel(fw_kernel_probe("kept"), 1);
    fw_kernel_collect();
    run_kernel(fw_kernel_probe("lost"), 1);
    test_gpu_reset(0);
    test_gpu_use(0);
    run_kernel(fw_kernel_probe("kept"), 1);
    collect_kernels();
    assert_int_equal(items_of(NULL, "kept"), 4);
    assert_false(collected_kernel(NULL, "kept")->incomplete);
    assert_true(collected_kernel(NULL, "lost")->incomplete);
}

TEST(a_report_does_not_vouch_for_later_launches_with_a_kept_probe)
{
    const fw_probe probe = run_kernel(fw_kernel_probe("reused"), 1);
    fw_kernel_collect();
    run_kernel(probe, 1);
    collect_kernels();
    assert_false(collected_kernel(NULL, "reused")->incomplete);
    run_kernel(probe, 1);
    test_gpu_reset(0);
    test_gpu_use(0);
    collect_kernels();
    assert_true(collected_kernel(NULL, "reused")->incomplete);
    fw_reset();
    assert_int_equal(collect_kernels()->count, 0);
}

TEST(a_child_process_does_not_report_its_parents_kernels)
{
    int status;
    run_kernel(fw_kernel_probe("parent"), 1);
    const pid_t child = fork();
    if (child == 0)
        _exit(collect_kernels()->count != 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_int_equal(collect_kernels()->count, 1);
}

TEST(a_kernel_that_faults_is_incomplete)
{
    stderr_capture capture;
    test_gpu_use(1);
    const fw_probe probe = run_kernel(fw_kernel_probe("faulty"), 1);
    fw_kernel_collect();
    run_kernel(probe, 1);
    test_gpu_fault(NULL);
    stderr_capture_begin(&capture);
    collect_kernels();
    assert_non_null(strstr(stderr_capture_end(&capture), "CUDA_ERROR"));
    assert_true(collected_kernel(NULL, "faulty")->incomplete);
    test_gpu_use(0);
}

TEST(misuse_and_limits_get_one_warning_each_and_are_reported)
{
    stderr_capture capture;
    char name[16];
    const fw_probe probe = fw_kernel_probe("named");
    fake_cuda.most_allocation_bytes = 1;
    stderr_capture_begin(&capture);
    fw_kernel_counter_set(probe, NULL, 1);
    fw_kernel_counter_set(probe, "", 1);
    assert_int_equal(fw_kernel_probe(NULL).table, 0);
    assert_int_equal(fw_kernel_probe("").table, 0);
    for (int i = 0; i < 5000; i++) {
        snprintf(name, sizeof name, "k%d", i);
        assert_int_equal(fw_kernel_probe(name).table, 0);
    }
    const char *warnings = stderr_capture_end(&capture);
    assert_int_equal(lines_in(warnings), 4);
    assert_non_null(strstr(warnings, "OUT_OF_MEMORY"));
    assert_non_null(strstr(warnings, "4096 pairs"));

    const fw_kernel_list *kernels = collect_kernels();
    int64_t with_sites = 0;
    for (size_t i = 0; i < kernels->count; i++)
        with_sites += kernels->items[i].name[0] == 'k';
    assert_true(collected_kernel(NULL, "named")->incomplete);
    assert_true(collected_kernel(NULL, "k0")->incomplete);
    assert_int_equal(collected_kernel(NULL, "(not recorded)")->launches, 5002 - with_sites);
}

int main(void)
{
#define HOST_TEST(name) cmocka_unit_test_setup(name, forget_results)
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_probe_before_cuda_makes_no_context_and_says_that_it_missed),
        HOST_TEST(results_stand_under_their_region_and_probes_do_not_wait),
        HOST_TEST(the_text_report_has_the_kernels),
        HOST_TEST(a_workers_kernel_on_another_device_joins_the_main_threads_row),
        HOST_TEST(the_error_of_a_sample_holds_the_truth_19_times_in_20),
        HOST_TEST(errors_of_two_devices_add_in_quadrature),
        HOST_TEST(threads_may_probe_and_count_while_reports_are_taken),
        HOST_TEST(a_kernels_set_ends_what_the_host_did_before),
        HOST_TEST(a_lane_mark_that_overflowed_gives_no_figure),
        HOST_TEST(a_first_probe_leaves_a_capture_valid),
        HOST_TEST(blocks_stand_on_the_hosts_axis_though_the_clocks_drift),
        HOST_TEST(blocks_of_one_warp_do_not_overfill_the_trace),
        HOST_TEST(a_device_reset_keeps_what_was_collected_and_flags_the_rest),
        HOST_TEST(a_report_does_not_vouch_for_later_launches_with_a_kept_probe),
        HOST_TEST(a_child_process_does_not_report_its_parents_kernels),
        HOST_TEST(a_kernel_that_faults_is_incomplete),
        HOST_TEST(misuse_and_limits_get_one_warning_each_and_are_reported),
    };
    keep_trace();
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
