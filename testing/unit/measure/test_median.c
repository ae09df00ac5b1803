#include "support/test.h"

#include "base/median.h"

#include <stdlib.h>

TEST(small_counts_give_the_textbook_intervals)
{
    const double sorted[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    assert_true(isnan(fw_median_of_sorted(sorted, 1).low) && isnan(fw_median_confidence(1)));
    const fw_median six = fw_median_of_sorted(sorted, 6), nine = fw_median_of_sorted(sorted, 9);
    assert_true(six.median == 3.5 && six.low == 1 && six.high == 6);
    assert_true(nine.median == 5 && nine.low == 2 && nine.high == 8);
    assert_near(fw_median_confidence(3), 0.75, 1e-12);
    assert_near(fw_median_confidence(9), 1 - 20.0 / 512, 1e-12);
}

TEST(the_confidence_is_at_least_95_percent_from_six_samples_on)
{
    for (size_t count = FW_MEDIAN_CONFIDENT_COUNT; count <= 10000; count += 1 + count / 200)
        assert_between(fw_median_confidence(count), 0.95, count < 100 ? 1 : 0.975);
}

TEST(the_interval_holds_the_median_of_a_skewed_distribution_as_often_as_it_says)
{
    enum { TRIALS = 4000, COUNT = 25 };
    unsigned short seed[3] = {1, 2, 3};
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double sorted[COUNT];
        for (size_t i = 0; i < COUNT; i++)
            fw_sorted_insert(sorted, i, -log(1 - erand48(seed)));
        const fw_median found = fw_median_of_sorted(sorted, COUNT);
        held += found.low <= log(2) && log(2) <= found.high;
    }
    assert_near((double)held / TRIALS, fw_median_confidence(COUNT), 0.012);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_counts_give_the_textbook_intervals),
        cmocka_unit_test(the_confidence_is_at_least_95_percent_from_six_samples_on),
        cmocka_unit_test(
            the_interval_holds_the_median_of_a_skewed_distribution_as_often_as_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
