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
    const size_t bad_line = fw_plan_text(&plan, copy, size, error);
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

static void assert_gives(const char *text, size_t bad_line, const char *expected)
{
    char *copy = strdup(text), found[FW_CALL_TEXT_SIZE] = "";
    fw_bench_plan plan;
    fw_bench_plan_init(&plan);
    assert_int_equal(fw_plan_text(&plan, copy, strlen(copy), found), bad_line);
    if (bad_line) {
        assert_non_null(strstr(found, expected));
    } else {
        assert_int_equal(plan.tasks.count, 1);
        fw_call_format(&plan.tasks.items[0].call, found);
        assert_string_equal(found, expected);
    }
    fw_bench_plan_free(&plan);
    free(copy);
}

TEST(reads_tables)
{
    static const char *const texts[] = {
        "routine,m,n,k\r\ndgemm,40,30,20\r\n",
        "sep=;\nOur shapes;;\n;;\nK; N ;M;Routine;uplo\n20,0;30;\"40\";dgemm;\n;;;\n",
        "\xEF\xBB\xBF\"routine\"\tm\tn\tk\tnote\rdgemm\t4.0E+01\t30\t20\t\"a\t\"\"b\"\"\nc\"",
        "case\n\"dgemm m=40 n=30 k=20\"\n",
        "case,backend,m\ndgemm m=40 n=30 k=20,cpu,40\ndgemm m=40 n=30 k=20,cuda,40\n",
        "\"dgemm m=40 n=30 k=20\";;\r\n",
        "dgemm\xC2\xA0m=40,n=30,k=20\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_gives(texts[i], 0, "dgemm m=40 n=30 k=20");
}

TEST(refuses_tables_that_are_in_doubt)
{
    assert_gives("routine;n\ndgemm;1.000\n", 2, "'1.000'");
    assert_gives("routine,n\ndgemm,1,000\n", 2, "more cells");
    assert_gives("routine,n,n\ndgemm,1,2\n", 2, "twice");
    assert_gives("routine,n,note\ndgemm,1,\"a\nb\"\ndgemm,2,\"c\n", 4, "never closed");
    assert_gives("case,m\ndgemm n=4,5\n", 2, "column m has '5'");
    assert_gives("dgemm n=3\ndgemm,40,30\n", 2, "key=value");
}

TEST(survives_fuzzing)

{
    static const char *const pieces[] = {
        "dgemm n=1",   "dgemm",        " ",           "k",  "=", "7", "#",  "\r",
        "\n",          "\xEF\xBB\xBF", "\xEF",        "\"", ",", ";", "\t", "\xC2",
        "routine,n\n", "case;m\n",     "dgemm,2.0\n", "" /* a NUL */};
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
        cmocka_unit_test(reads_tables),
        cmocka_unit_test(refuses_tables_that_are_in_doubt),
        cmocka_unit_test(survives_fuzzing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
