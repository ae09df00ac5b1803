/* Kernel records: their merge, their text, and the joining of warps into blocks. */
#include "kernel/blocks.h"
#include "results/merge.h"
#include "results/write/json.h"
#include "results/write/kernels.h"
#include "results/write/save.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* `seconds` is the mean of two warps, which spend a quarter of it in the phase. */
static fw_kernel_record *add_kernel(fw_results *results, const char *region, const char *name,
                                    double seconds)
{
    fw_kernel_record *kernel = fw_list_add(&fw_kernel_record_type, &results->kernels);
    fw_phase_record *phase = fw_list_add(&fw_phase_record_type, &kernel->phases);
    fw_lanes_record *lanes = fw_list_add(&fw_lanes_record_type, &kernel->lanes);
    fw_kernel_counter_record *counter =
        fw_list_add(&fw_kernel_counter_record_type, &kernel->counters);
    if (region)
        fw_texts_add(&kernel->path, region);
    fw_set_text(&kernel->name, name);
    kernel->launches = 1;
    kernel->warps = (fw_warp_times){2, 2 * seconds, seconds / 2, seconds * 1.5, 0};
    *phase = (fw_phase_record){strdup(name), {2, seconds / 2, seconds / 4, seconds / 4, 0}, NAN, 1};
    *lanes = (fw_lanes_record){strdup(name), 10, (int64_t)(80 * seconds), NAN};
    *counter = (fw_kernel_counter_record){strdup(name), -1};
    fw_kernel_update_ratios(kernel);
    return kernel;
}

static char *written(fw_results_writer *writer, const fw_results *results)
{
    static char *text; /* or gcc takes the result for this variable's address */
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_true(writer(stream, results));
    fclose(stream);
    return text;
}

static bool write_for_terminal(FILE *stream, const fw_results *results)
{
    return fw_write_kernels(stream, results, 0, FW_STYLE_TERMINAL);
}

#define assert_contains(text, part)                                                                \
    if (!strstr(text, part))                                                                       \
    fail_msg("\"%s\" is not in:\n%s", part, text)

TEST(ranks_merge_by_region_and_name)
{
    fw_results first, second;
    fw_results_merger merger;
    fw_results_init(&first);
    fw_results_init(&second);
    fw_results_merger_init(&merger);
    add_kernel(&first, "solve", "spmv", 1)->dropped_blocks = 2;
    add_kernel(&second, NULL, "solve", 1);
    add_kernel(&second, "solve", "spmv", 3)->incomplete = true;
    assert_true(fw_results_merge(&merger, &first) && fw_results_merge(&merger, &second));

    const fw_kernel_record *merged = merger.results.kernels.items;
    assert_int_equal(merger.results.kernels.count, 2);
    assert_int_equal(merged[1].path.count, 0);
    assert_string_equal(merged->path.items[0], "solve");
    assert_int_equal(merged->launches, 2);
    assert_int_equal(merged->warps.count, 4);
    assert_near(merged->warps.min_seconds, 0.5, 0);
    assert_near(merged->warps.max_seconds, 4.5, 0);
    assert_near(merged->phases.items[0].share, 0.25, 0);
    assert_int_equal(merged->phases.items[0].early_exits, 2);
    assert_near(merged->lanes.items[0].utilisation, 0.5, 0);
    assert_int_equal(merged->counters.items[0].value, -2);
    assert_int_equal(merged->dropped_blocks, 2);
    assert_true(merged->incomplete);
    fw_results_merger_free(&merger);
    fw_results_free(&first);
    fw_results_free(&second);
}

TEST(the_table_groups_by_region_and_tells_what_is_left_out)
{
    fw_results results;
    fw_results_init(&results);
    char *text = written(write_for_terminal, &results);
    assert_string_equal(text, "");
    free(text);

    add_kernel(&results, "solve", "first", 1)->dropped_names = 3;
    add_kernel(&results, "write", "second", 1)->incomplete = true;
    fw_kernel_record *third = add_kernel(&results, "solve", "third\x1b[2J", 1);
    third->timeline_blocks = 9;
    third->dropped_blocks = 4;
    text = written(write_for_terminal, &results);
    assert_true(strstr(text, "third") < strstr(text, "write"));
    assert_null(strstr(strstr(text, "solve") + 1, "solve"));
    assert_null(strchr(text, '\x1b'));
    assert_contains(text, "25.0%");
    assert_contains(text, "first: 3 more names");
    assert_contains(text, "second: incomplete");
    assert_contains(text, "lacks 4 of 9 blocks");
    free(text);
    fw_results_free(&results);
}

TEST(json_and_csv_hold_exact_counters_and_harmless_names)
{
    fw_results results;
    fw_results_init(&results);
    add_kernel(&results, "solve", "=1+1", 1)->counters.items[0].value = INT64_MAX;
    char *json = written(fw_write_json, &results), *csv = written(fw_write_kernels_csv, &results);
    assert_contains(json, "9223372036854775807");
    assert_contains(csv, "9223372036854775807");
    assert_null(strstr(csv, ",=1+1"));

    int rows = 0, title_commas = 0, commas = 0;
    for (const char *letter = csv; *letter; letter++) {
        commas += *letter == ',';
        if (*letter == '\n' && rows++ == 0)
            title_commas = commas;
    }
    assert_int_equal(rows, 5);
    assert_int_equal(commas, rows * title_commas);
    free(json);
    free(csv);
    fw_results_free(&results);
}

static unsigned next_random(unsigned below)
{
    static uint64_t seed = 12345;
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(seed >> 33) % below;
}

/* Block b of replay r runs from 1000 r + b + 1 for 100 ns; the last replay loses some warps. */
TEST(shuffled_warps_join_into_the_blocks_that_are_whole)
{
    enum { REPLAYS = 3, BLOCKS = 40, MOST_WARPS = 8 };
    for (int trial = 0; trial < 50; trial++) {
        fw_warp_span spans[REPLAYS * BLOCKS * MOST_WARPS];
        const unsigned warps = 1 + next_random(MOST_WARPS);
        size_t count = 0, whole = 0;
        for (unsigned i = 0; i < REPLAYS * BLOCKS; i++) {
            const uint64_t block = i % BLOCKS, start = 1000 * (i / BLOCKS) + block + 1;
            const unsigned kept = warps - (i / BLOCKS == REPLAYS - 1 && next_random(2));
            whole += kept == warps;
            for (unsigned warp = 0; warp < kept; warp++) {
                const size_t place = next_random((unsigned)++count);
                spans[count - 1] = place < count - 1 ? spans[place] : (fw_warp_span){0};
                spans[place] = (fw_warp_span){.start = start + warp,
                                              .end = start + 100 - (warps - 1 - warp),
                                              .block = block,
                                              .multiprocessor = (uint16_t)(block % 3),
                                              .warps_in_block = (uint16_t)warps};
            }
        }
        assert_int_equal(fw_join_warps_into_blocks(spans, count), whole);
        for (size_t i = 0; i < whole; i++) {
            assert_int_equal(spans[i].start % 1000, spans[i].block + 1);
            assert_int_equal(spans[i].end - spans[i].start, 100);
            assert_true(i == 0 || spans[i - 1].multiprocessor < spans[i].multiprocessor ||
                        spans[i - 1].start < spans[i].start);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_merge_by_region_and_name),
        cmocka_unit_test(the_table_groups_by_region_and_tells_what_is_left_out),
        cmocka_unit_test(json_and_csv_hold_exact_counters_and_harmless_names),
        cmocka_unit_test(shuffled_warps_join_into_the_blocks_that_are_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
