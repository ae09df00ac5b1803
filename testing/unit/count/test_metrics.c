/* The real CUPTI's host half, which knows every chip's metrics without a GPU. */
#include "base/dynamic.h"
#include "gpu/count/cupti_profiler.h"
#include "gpu/count/metrics.h"
#include "support/test.h"

#include <string.h>

static int metrics_with(const fw_metric_plan *plan, const char *part)
{
    int count = 0;
    for (const fw_metric_set *set = plan->sets; set < plan->sets + FW_METRIC_SETS; set++)
        for (size_t i = 0; i < set->count; i++)
            count += strstr(set->names[i], part) != NULL;
    return count;
}

TEST(every_chip_counts_in_two_passes_and_has_its_tensor_types_once)
{
    const struct {
        const char *chip;
        int fp64, tf32, fp16;
    } chips[] = {
        {"TU102", 0, 0, 2},
        {"GA100", 1, 1, 2},
        {"GA102", 1, 1, 2},
        {"AD102", 1, 1, 2},
        {"GH100", 1, 1, 1},
#if CUPTI_MAJOR >= 13
        {"GB100", 1, 1, 2},
        {"GB202", 1, 1, 2}
#endif
    };
    assert_true(fw_profiler_load(fw_dynamic_open(CUPTI)));
    for (size_t i = 0; i < sizeof chips / sizeof *chips; i++) {
        fw_metric_plan plan;
        assert_int_equal(fw_metric_plan_make(chips[i].chip, &plan), FW_CUPTI_SUCCESS);
        assert_int_equal(plan.usual.passes, 2);
        assert_in_range(plan.tensor.passes, 1, 9);
        assert_int_equal(metrics_with(&plan, "src_fp64"), chips[i].fp64);
        assert_int_equal(metrics_with(&plan, "src_tf32"), chips[i].tf32);
        assert_int_equal(metrics_with(&plan, "src_fp16"), chips[i].fp16);
        fw_metric_plan_free(&plan);
    }
}

TEST(an_unknown_chip_is_not_supported)
{
    fw_metric_plan plan;
    assert_true(fw_profiler_load(fw_dynamic_open(CUPTI)));
    assert_int_equal(fw_metric_plan_make("XY999", &plan), FW_CUPTI_NOT_SUPPORTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_chip_counts_in_two_passes_and_has_its_tensor_types_once),
        cmocka_unit_test(an_unknown_chip_is_not_supported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
