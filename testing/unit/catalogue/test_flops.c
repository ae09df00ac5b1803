#include "catalogue/call.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int64_t next_integer(char **row)
{
    return strtoll(strsep(row, ","), NULL, 10);
}

/* The table holds the values of MAGMA's formulas. */
TEST(every_count_is_magmas)
{
    FILE *table = fopen(FLOP_COUNTS, "r");
    assert_non_null(table);
    char line[128];
    assert_non_null(fgets(line, sizeof line, table));
    int rows = 0;
    for (; fgets(line, sizeof line, table); rows++) {
        char *row = line, name[32];
        const char *stem = strsep(&row, ",");
        snprintf(name, sizeof name, "%.1s%.20s", strsep(&row, ","), stem);
        fw_shape shape;
        shape.m = next_integer(&row);
        shape.n = next_integer(&row);
        shape.k = next_integer(&row);
        shape.side = *strsep(&row, ",");
        const double expected = strtod(row, NULL), flops = fw_flops(name, shape);
        if (!(fabs(flops - expected) <= fmax(0.5, 1e-12 * expected)))
            fail_msg("row %d, %s: %.17g, not %.17g", rows + 2, name, flops, expected);
        name[0] = name[0] == 'd' ? 'S' : 'C';
        assert_true(fw_flops(name, shape) == flops);
    }
    fclose(table);
    assert_int_equal(rows, 528);
}

TEST(known_counts)
{
    assert_true(fw_flops("dgemm", (fw_shape){1024, 1024, 1024, 0}) == 2147483648.0);
    assert_true(fw_flops("zgemm", (fw_shape){1000, 1000, 1000, 0}) == 8e9);
    assert_true(fw_flops("hgemm", (fw_shape){100, 200, 300, 0}) == 12e6);
    assert_true(fw_flops("DPOTRF", (fw_shape){.n = 1000}) == 333833500);
    assert_true(fw_flops("dtrsm", (fw_shape){.m = 3, .n = 5, .side = 'r'}) == 75);
    assert_true(fw_flops("dznrm2", (fw_shape){.n = 10}) == 40);
    assert_true(fw_flops("dgemm", (fw_shape){INT64_MAX, 1 << 30, 2, 0}) == 0x1p95);
}

TEST(drivers_are_the_sum_of_their_steps)
{
    const fw_shape square = {50, 50, 7, 0}, tall = {90, 50, 7, 0};
    assert_true(fw_flops("zgesv", square) ==
                fw_flops("zgetrf", square) + fw_flops("zgetrs", square));
    assert_true(fw_flops("dposv", square) ==
                fw_flops("dpotrf", square) + fw_flops("dpotrs", square));
    assert_true(fw_flops("dgels", tall) == fw_flops("dgeqrf", tall) + fw_flops("dgeqrs", tall));
}

TEST(what_is_unknown_is_nan)
{
    static const char *const names[] = {NULL,     "",      "d",     "gemm",   "dgem",
                                        "dgemmx", "dgbsv", "dherk", "zorgqr", "hgetrf"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
        assert_true(isnan(fw_flops(names[i], (fw_shape){5, 5, 5, 0})));
    assert_true(isnan(fw_flops("dgemm", (fw_shape){5, -1, 5, 0})));
    assert_true(isnan(fw_flops("dtrsm", (fw_shape){5, 5, 0, 'X'})));
    assert_true(fw_flops("dpotrf", (fw_shape){-1, 1, -1, 'X'}) == 1);
}

TEST(no_count_is_negative_and_an_empty_problem_has_none)
{
    for (fw_routine_id id = 0; id < FW_RATED_COUNT; id++) {
        for (fw_precision precision = 0; precision < FW_PRECISION_COUNT; precision++) {
            char name[FW_ROUTINE_NAME_SIZE];
            if (!fw_routine_name(id, precision, name) || id == FW_GBSV)
                continue;
            assert_true(fw_flops(name, (fw_shape){5, 0, 5, 0}) == 0);
            for (int sizes = 0; sizes < 64; sizes++)
                assert_true(fw_flops(name, (fw_shape){sizes % 4, sizes / 4 % 4, sizes / 16, 0}) >=
                            0);
        }
    }
}

static fw_call call_of(const char *text)
{
    fw_call call;
    assert_true(fw_call_parse(text, &call, NULL));
    return call;
}

TEST(bytes_count_what_is_read_and_written)
{
    static const struct {
        const char *text;
        double bytes;
    } cases[] = {
        {"daxpy n=1000 incx=3", 24000},
        {"sdot n=1000", 8000},
        {"dgemv m=10 n=20 lda=64", 8 * (200 + 20 + 2 * 10)},
        {"zhemv n=10", 16 * (55 + 10 + 20)},
        {"hgemm n=10 batch=3", 3 * 2 * 400},
        {"cheevd n=10", 2 * 8 * 55 + 40},
        {"dsetmatrix n=10", 800},
        {"dcopymatrix n=10", 1600},
        {"dgemm m=10 n=0 k=5", 0},
        {"dgetrs n=10 k=0", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const fw_call call = call_of(cases[i].text);
        assert_near(fw_call_bytes(&call), cases[i].bytes, 0);
    }
}

TEST(a_batch_and_vectors_add_work)
{
    const fw_call batch = call_of("dgemm n=10 batch=7"), values = call_of("dsyevd n=30"),
                  vectors = call_of("dsyevd n=30 jobz=V");
    assert_near(fw_call_flops(&batch), 14000, 0);
    assert_near(fw_call_flops(&values), 36000, 0);
    assert_near(fw_call_flops(&vectors), 126000, 0);
}

TEST(a_row_stops_at_its_level)
{
    fw_call call;
    assert_true(fw_flops("dlarfg", (fw_shape){.n = 9}) > 0);
    assert_false(fw_call_parse("dlarfg n=9", &call, NULL));
    assert_false(fw_routine_find("dgeqrt", &call));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_count_is_magmas),
        cmocka_unit_test(known_counts),
        cmocka_unit_test(a_row_stops_at_its_level),
        cmocka_unit_test(drivers_are_the_sum_of_their_steps),
        cmocka_unit_test(what_is_unknown_is_nan),
        cmocka_unit_test(no_count_is_negative_and_an_empty_problem_has_none),
        cmocka_unit_test(bytes_count_what_is_read_and_written),
        cmocka_unit_test(a_batch_and_vectors_add_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
