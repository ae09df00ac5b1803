/* Output under a locale whose decimal point is not a point. LOCPATH holds it. */
#include "written.h"

#include "results/write/cases.h"
#include "results/write/csv.h"
#include "results/write/json.h"

#include <locale.h>
#include <string.h>

static const char *everything_written(void)
{
    fw_results results;
    fw_results_init(&results);
    fw_case *record = fw_list_add(&fw_case_type, &results.cases);
    assert_true(record && fw_set_text(&record->name, "tiny"));
    record->seconds = 1.25e-15;
    record->flops = 1.5e20;
    record->host_seconds = 1234.5;
    fw_case_update_rates(record);
    FILE *stream = written_open();
    assert_true(fw_write_json(stream, &results) && fw_write_cases_csv(stream, &results) &&
                fw_write_cases(stream, &results.cases, FW_STYLE_TERMINAL));
    fw_results_free(&results);
    return written_close(stream);
}

TEST(output_is_the_same_and_the_locale_is_left_alone)
{
    char expected[8192], number[16];
    snprintf(expected, sizeof expected, "%s", everything_written());
    assert_non_null(strstr(expected, "\"flops\":1.5e+20"));
    if (!setlocale(LC_NUMERIC, "comma"))
        skip();
    assert_string_equal(everything_written(), expected);
    snprintf(number, sizeof number, "%.1f", 1.5);
    assert_string_equal(number, "1,5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_is_the_same_and_the_locale_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
