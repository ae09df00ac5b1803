#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/sizes.h"
#include "results/results.h"
#include "support/test.h"

/* The sizes of `text` as "m,n,k m,n,k", or the cause of its refusal. */
static const char *expand(const char *text)
{
    static char listed[1024];
    fw_size_list sizes = {0};
    const char *error = fw_sizes_append(&sizes, text);
    size_t used = 0;
    for (size_t i = 0; i < sizes.count; i++)
        used += snprintf(listed + used, sizeof listed - used, "%s%" PRId64 ",%" PRId64 ",%" PRId64,
                         i ? " " : "", sizes.items[i].m, sizes.items[i].n, sizes.items[i].k);
    free(sizes.items);
    return error ? error : listed;
}

TEST(follows_magma)
{
    assert_string_equal(expand("5"), "5,5,5");
    assert_string_equal(expand("0"), "0,0,0");
    assert_string_equal(expand("5,7"), "5,7,7");
    assert_string_equal(expand("5,7,9"), "5,7,9");
    assert_string_equal(expand("1:8:3"), "1,1,1 4,4,4 7,7,7");
    assert_string_equal(expand("7:1:-3"), "7,7,7 4,4,4 1,1,1");
    assert_string_equal(expand("1:9:1,10:30:10,4"), "1,10,4 2,20,4 3,30,4");
    assert_string_equal(expand("3:9:0"), "3,3,3");
    assert_string_equal(expand("3:9:0,1:2:1"), "3,1,1 3,2,2");
}

TEST(multiplies)
{
    assert_string_equal(expand("256:1024:x2"), "256,256,256 512,512,512 1024,1024,1024");
    assert_string_equal(expand("1:99:X10,5"), "1,5,5 10,5,5");
    assert_string_equal(expand("4611686018427387904:9223372036854775807:x2,1"),
                        "4611686018427387904,1,1");
}

TEST(names_the_cause_of_a_refusal)
{
    static const char *const refusals[][2] = {{"", "expected"},
                                              {"abc", "expected"},
                                              {"1,", "expected"},
                                              {"1.5", "expected"},
                                              {"1e3", "expected"},
                                              {"1:2:3:4", "expected"},
                                              {"-5", "negative"},
                                              {"5:-1:-1", "negative"},
                                              {"1:10", "needs a step"},
                                              {"10:1:1", "ends before"},
                                              {"1:10:-1", "start >= end"},
                                              {"0:8:x2", "start at 0"},
                                              {"1:8:x1", "at least 2"},
                                              {"1,2,3,4", "repeat"},
                                              {"0:100000:1", "100,000"},
                                              {"0:9223372036854775807:1", "100,000"},
                                              {"99999999999999999999", "too large"}};
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        assert_non_null(strstr(expand(refusals[i][0]), refusals[i][1]));
}

TEST(accumulates_up_to_the_limit)
{
    fw_size_list sizes = {0};
    assert_null(fw_sizes_append(&sizes, "1:99999:1"));
    assert_non_null(fw_sizes_append(&sizes, "1:2:1"));
    assert_null(fw_sizes_append(&sizes, "7,8"));
    assert_int_equal(sizes.count, FW_MOST_CASES);
    assert_int_equal(sizes.items[FW_MOST_CASES - 1].fields, 2);
    free(sizes.items);
}

TEST(ranges_match_a_plain_loop)
{
    unsigned seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        const int low = rand_r(&seed) % 50, high = low + rand_r(&seed) % 200;
        const int other_high = rand_r(&seed) % 200, step = 1 + rand_r(&seed) % 20;
        char text[64];
        snprintf(text, sizeof text, "%d:%d:%d,%d:0:-3", low, high, step, other_high);
        fw_size_list sizes = {0};
        assert_null(fw_sizes_append(&sizes, text));
        size_t count = 0;
        for (int m = low, n = other_high; m <= high && n >= 0; m += step, n -= 3, count++) {
            assert_true(count < sizes.count);
            const fw_size size = sizes.items[count];
            assert_true(size.m == m && size.n == n && size.k == n);
        }
        assert_int_equal(count, sizes.count);
        free(sizes.items);
    }
}

TEST(survives_fuzzing)
{
    static const char *const pieces[] = {"0",
                                         "1",
                                         "2",
                                         "37",
                                         ":",
                                         ":",
                                         ",",
                                         "x",
                                         "-",
                                         "+",
                                         " ",
                                         "\xff",
                                         "9223372036854775807",
                                         "-9223372036854775808"};
    unsigned seed = 2;
    int accepted = 0;
    for (int trial = 0; trial < 200000; trial++) {
        char text[256] = "";
        for (int left = rand_r(&seed) % 10, used = 0; left > 0; left--)
            used += snprintf(text + used, sizeof text - used, "%s",
                             pieces[rand_r(&seed) % (sizeof pieces / sizeof *pieces)]);
        fw_size_list sizes = {0};
        const char *error = fw_sizes_append(&sizes, text);
        assert_true(error ? sizes.count == 0 : sizes.count >= 1 && sizes.count <= FW_MOST_CASES);
        for (size_t i = 0; i < sizes.count; i++)
            assert_true(sizes.items[i].m >= 0 && sizes.items[i].n >= 0 && sizes.items[i].k >= 0);
        accepted += !error;
        free(sizes.items);
    }
    assert_true(accepted > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_magma),
        cmocka_unit_test(multiplies),
        cmocka_unit_test(names_the_cause_of_a_refusal),
        cmocka_unit_test(accumulates_up_to_the_limit),
        cmocka_unit_test(ranges_match_a_plain_loop),
        cmocka_unit_test(survives_fuzzing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
