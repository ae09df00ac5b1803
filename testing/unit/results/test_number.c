#include "written.h"

#include "base/number.h"

#include <float.h>
#include <string.h>

static void assert_reads_back(double value)
{
    fw_number number = fw_format_exact(value);
    if (strtod(number.text, NULL) != value)
        fail_msg("%.17g was written as %s", value, number.text);
}

TEST(any_double_reads_back)
{
    for (int i = 0; i < 50000; i++) {
        uint64_t bits = random_bits();
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            assert_reads_back(value);
        assert_reads_back(ldexp(1 + (double)(bits >> 12) / 0x1p52, i % 100 - 40));
    }
    const double edges[] = {DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 0x1p53, 0x1p63, -0x1p63, 1e18};
    for (size_t i = 0; i < sizeof edges / sizeof edges[0]; i++)
        assert_reads_back(edges[i]);
}

TEST(the_neighbours_of_powers_of_ten_read_back)
{
    for (int power = -12; power <= 19; power++) {
        double below = pow(10, power), above = below;
        for (int step = 0; step < 200; step++) {
            assert_reads_back(below = nextafter(below, 0));
            assert_reads_back(above = nextafter(above, INFINITY));
        }
    }
}

TEST(short_numbers_stay_short)
{
    assert_string_equal(fw_format_exact(0.1).text, "0.1");
    assert_string_equal(fw_format_exact(-0.0004).text, "-0.0004");
    assert_string_equal(fw_format_exact(2.5e-7).text, "0.00000025");
    assert_string_equal(fw_format_exact(12e6).text, "12000000");
    assert_string_equal(fw_format_integer(INT64_MIN).text, "-9223372036854775808");
}

TEST(units_suit_the_value)
{
    assert_string_equal(fw_format_seconds(12.346e-6).text, "12.35 us");
    assert_string_equal(fw_format_seconds(0.99996).text, "1.000 s");
    assert_string_equal(fw_format_seconds(2e-10).text, "0.2000 ns");
    assert_string_equal(fw_format_seconds(86400).text, "86400 s");
    assert_string_equal(fw_format_seconds(0).text, "0 s");
    assert_string_equal(fw_format_bytes(1000).text, "1000 B");
    assert_string_equal(fw_format_bytes(1.5 * 0x1p30).text, "1.500 GiB");
    assert_string_equal(fw_format_significant(99.996).text, "100.0");
    assert_string_equal(fw_format_significant(1e300).text, "1.000e+300");
    assert_string_equal(fw_format_fixed(-0.001, 2).text, "0.00");
    assert_string_equal(fw_format_percent(0.1234).text, "12.3%");
}

TEST(what_is_missing_is_never_a_number)
{
    const double missing[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(fw_format_exact(missing[i]).text, "-");
        assert_string_equal(fw_format_seconds(missing[i]).text, "-");
        assert_string_equal(fw_format_bytes(missing[i]).text, "-");
        assert_string_equal(fw_format_percent(missing[i]).text, "-");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_double_reads_back),
        cmocka_unit_test(the_neighbours_of_powers_of_ten_read_back),
        cmocka_unit_test(short_numbers_stay_short),
        cmocka_unit_test(units_suit_the_value),
        cmocka_unit_test(what_is_missing_is_never_a_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
