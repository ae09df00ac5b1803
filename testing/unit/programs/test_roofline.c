#include <stdio.h>

#include "driver/roofline.h"
#include "support/test.h"

static const fw_backend_info a100 = {.gpu = true,
                                     .compute_capability = 80,
                                     .multiprocessors = 108,
                                     .max_sm_clock_khz = 1410000,
                                     .memory_clock_khz = 1215000,
                                     .memory_bus_bits = 5120,
                                     .math_mode = "default"};

TEST(matches_the_data_sheet_of_an_a100)
{
    assert_near(fw_peak_gflops(&a100, FW_PRECISION_Z), 19500, 50);
    assert_near(fw_peak_gflops(&a100, FW_PRECISION_S), 19500, 50);
    assert_near(fw_peak_gflops(&a100, FW_PRECISION_TF32), 156000, 500);
    assert_near(fw_peak_gflops(&a100, FW_PRECISION_BF16), 312000, 500);
    assert_near(fw_peak_gbytes_per_second(&a100), 1555, 1);
}

static double teraflops(fw_backend_info gpu, const char *name, int mhz, fw_precision precision)
{
    snprintf(gpu.device, sizeof gpu.device, "NVIDIA %s", name);
    gpu.max_sm_clock_khz = 1000 * mhz;
    return fw_peak_gflops(&gpu, precision) / 1e3;
}

/* The published tensor rates are for a lower clock than the card's highest. */
TEST(matches_the_published_rates_of_later_cards)
{
    const fw_backend_info hopper = {.compute_capability = 90, .multiprocessors = 132},
                          b200 = {.compute_capability = 100, .multiprocessors = 148},
                          rtx4090 = {.compute_capability = 89, .multiprocessors = 128},
                          rtx5090 = {.compute_capability = 120, .multiprocessors = 170};
    assert_near(teraflops(hopper, "H200", 1980, FW_PRECISION_D), 66.9, 0.1);
    assert_near(teraflops(hopper, "H100", 1830, FW_PRECISION_FP16), 989.4, 0.1);
    assert_near(teraflops(b200, "B200", 1980, FW_PRECISION_D), 37.5, 0.1);
    assert_near(teraflops(b200, "B200", 1860, FW_PRECISION_TF32), 1130, 5);
    assert_near(teraflops(rtx4090, "RTX 4090", 2520, FW_PRECISION_D), 1.29, 0.01);
    assert_near(teraflops(rtx5090, "RTX 5090", 2407, FW_PRECISION_S), 104.8, 0.1);
    assert_true(isnan(teraflops(hopper, "H20-3e", 1980, FW_PRECISION_D)));
    assert_true(isnan(teraflops(hopper, "H800", 1980, FW_PRECISION_D)));
}

static double share(const fw_backend_info *gpu, fw_routine_id routine)
{
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    record.gflops = 1949;
    record.gbytes_per_second = 777.6;
    fw_set_roofline(&record, gpu, &(fw_call){.routine = routine, .precision = FW_PRECISION_D});
    return fw_case_roofline_share(&record);
}

TEST(an_unknown_roof_is_missing)
{
    fw_backend_info future = a100, emulating = a100;
    future.compute_capability = 990;
    emulating.math_mode[0] = 'X';
    assert_near(share(&a100, FW_GEMM), 0.5, 1e-6);
    assert_near(share(&future, FW_AXPY), 0.5, 1e-6);
    assert_true(isnan(share(&future, FW_GEMM)));
    assert_true(isnan(share(&emulating, FW_GEMM)));
    assert_true(isnan(share(&a100, FW_SETMATRIX)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_data_sheet_of_an_a100),
        cmocka_unit_test(matches_the_published_rates_of_later_cards),
        cmocka_unit_test(an_unknown_roof_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
