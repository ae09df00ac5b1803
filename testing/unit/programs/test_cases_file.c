#include <stdlib.h>
#include <string.h>

#include "program/plan/plan.h"
#include "support/test.h"

#define PICK(choices, seed) (choices)[rand_r(seed) % (sizeof(choices) / sizeof *(choices))]

/* Parses a copy of just the right size, so that a sanitizer sees any step past its end. */
static size_t parse(const char *text, size_t size, size_t *cases)
{
    char *copy = calloc(size + 1, 1), error[FW_CALL_ERROR_SIZE] = "";
    memcpy(copy, text, size);
    fw_bench_plan plan;
    fw_bench_plan_init(&plan);
    const size_t bad_line = fw_plan_lines(&plan, copy, size, error);
    assert_int_equal(bad_line != 0, *error != '\0');
    *cases = plan.tasks.count;
    fw_bench_plan_free(&plan);
    free(copy);
    return bad_line;
}

TEST(counts_lines_whatever_ends_them)
{
    static const char *const lines[] = {"dgemm n=3", "\tZPOTRF  N=4 # n=x", "", " \t", "# dgemm"};
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    unsigned seed = 4;
    for (int trial = 0; trial < 1000; trial++) {
        const char *end = PICK(ends, &seed);
        const int line_count = rand_r(&seed) % 20;
        char text[1024];
        size_t size = snprintf(text, sizeof text, "%s", trial % 2 ? "\xEF\xBB\xBF" : "");
        size_t expected = 0, cases;
        for (int i = 0; i < line_count; i++) {
            const size_t kind = rand_r(&seed) % 5;
            size += snprintf(text + size, sizeof text - size, "%s%s", lines[kind], end);
            expected += kind < 2;
        }
        assert_int_equal(parse(text, size, &cases), 0);
        assert_int_equal(cases, expected);
        size += snprintf(text + size, sizeof text - size, "dgemm n=-1");
        assert_int_equal(parse(text, size, &cases), line_count + 1);
    }
}

TEST(survives_fuzzing)
{
    static const char *const pieces[] = {"dgemm n=1", "dgemm", " ",  "k",  "=",
                                         "7",         "#",     "\r", "\n", "\xEF\xBB\xBF",
                                         "\xEF",      "" /* a NUL */};
    unsigned seed = 5;
    size_t accepted = 0;
    for (int trial = 0; trial < 20000; trial++) {
        char text[256];
        size_t size = 0, cases;
        for (int left = rand_r(&seed) % 12; left > 0; left--) {
            const char *piece = PICK(pieces, &seed);
            snprintf(text + size, sizeof text - size, "%s", piece);
            size += *piece ? strlen(piece) : 1;
        }
        assert_true(parse(text, size, &cases) <= size);
        accepted += cases;
    }
    assert_true(accepted > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_lines_whatever_ends_them),
        cmocka_unit_test(survives_fuzzing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
