/* The statistics of `flopwatch compare`, against tables and by simulation. */
#include "support/test.h"

#include "compare/ratio.h"

#include <stdlib.h>

TEST(critical_values_agree_with_the_tables)
{
    /* One more than the largest significant U of Mann and Whitney's two-sided test. */
    assert_int_equal(fw_rank_sum_depth(3, 3, 0.05), 0);
    assert_int_equal(fw_rank_sum_depth(4, 4, 0.05), 1);
    assert_int_equal(fw_rank_sum_depth(10, 10, 0.05), 24);
    assert_int_equal(fw_rank_sum_depth(5, 20, 0.01), 14);
    assert_int_equal(fw_rank_sum_depth(20, 20, 0.01), 106);
    assert_near(fw_student_quantile(1, 0.05), 12.706, 1e-3);
    assert_near(fw_student_quantile(4, 0.001), 8.610, 1e-3);
    assert_near(fw_student_quantile(9, 0.01), 3.250, 1e-3);
}

TEST(the_approximation_for_many_runs_errs_on_the_safe_side)
{
    double exact = (double)fw_rank_sum_depth(64, 64, 1e-4) / (64 * 64);
    assert_between((double)fw_rank_sum_depth(64, 65, 1e-4) / (64 * 65), 0.95 * exact, exact);
    assert_int_equal(fw_rank_sum_depth(1, 10000, 1e-4), 0);
}

TEST(the_ratio_and_its_ends_are_ratios_of_pairs)
{
    for (int trial = 0; trial < 200; trial++) {
        size_t m = 6 + (size_t)lrand48() % 7, n = 6 + (size_t)lrand48() % 7;
        double base[12], new[12], pairs[144];
        for (size_t i = 0; i < 12; i++) {
            /* Every other trial is full of ties. */
            base[i] = trial % 2 ? 1 + drand48() : (double)(1 + lrand48() % 3);
            new[i] = trial % 2 ? 1 + drand48() : (double)(1 + lrand48() % 3);
        }
        for (size_t i = 0; i < m * n; i++)
            pairs[i] = new[i / m] / base[i % m];
        double median = fw_median_of(pairs, m * n);
        size_t depth = fw_rank_sum_depth(m, n, 0.05);
        fw_ratio ratio = fw_ratio_of(base, m, new, n, 0.05);
        assert_true(ratio.low == pairs[depth - 1] && ratio.high == pairs[m * n - depth]);
        assert_between(ratio.ratio, pairs[(m * n - 1) / 2] * (1 - 1e-15), median * (1 + 1e-15));
    }
}

static double log_normal_time(void)
{
    return exp(0.1 * sqrt(-2 * log(1 - drand48())) * cos(2 * M_PI * drand48()));
}

static double often_disturbed_time(void)
{
    return (drand48() < 0.4 ? 1.7 : 1) + 0.01 * drand48();
}

static double share_of_misses(size_t runs, double (*time)(void), bool by_ranks)
{
    enum { TRIALS = 4000 };
    int misses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double base[14], new[14];
        for (size_t i = 0; i < runs; i++) {
            base[i] = time();
            new[i] = 1.2 * time();
        }
        fw_ratio ratio = fw_ratio_of(base, runs, new, runs, 0.05);
        assert_true(ratio.by_ranks == by_ranks);
        misses += !(ratio.low <= 1.2 && 1.2 <= ratio.high);
    }
    return (double)misses / TRIALS;
}

TEST(intervals_miss_as_often_as_they_say)
{
    assert_between(share_of_misses(3, log_normal_time, false), 0.038, 0.062);
    assert_between(share_of_misses(14, often_disturbed_time, true), 0.038, 0.062);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(critical_values_agree_with_the_tables),
        cmocka_unit_test(the_approximation_for_many_runs_errs_on_the_safe_side),
        cmocka_unit_test(the_ratio_and_its_ends_are_ratios_of_pairs),
        cmocka_unit_test(intervals_miss_as_often_as_they_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
