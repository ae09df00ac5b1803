/* The table of cards against their published rates, in TFLOP/s and GB/s. */
#include <stdio.h>

#include "driver/roofline.h"
#include "engine/backend.h"
#include "support/test.h"

/* A card's name, capability, multiprocessors and MHz; its memory's MHz and bits. */
#define CARD(model, capability, count, mhz, memory_mhz, bits)                                      \
    (fw_card)                                                                                      \
    {                                                                                              \
        .name = "NVIDIA " model, .compute_capability = capability, .multiprocessors = count,       \
        .max_sm_clock_khz = 1000 * mhz, .memory_clock_khz = 1000 * memory_mhz,                     \
        .memory_bus_bits = bits                                                                    \
    }

static void assert_rounds_to(double roof, double published)
{
    if (published == 0)
        assert_true(isnan(roof));
    else
        assert_near(roof, published, 0.01 * published);
}

TEST(matches_the_published_rates)
{
    const struct {
        fw_card card;
        double teraflops[FW_UNIT_COUNT];
        double gbytes_per_second;
    } sheets[] = {
        {CARD("V100", 70, 80, 1530, 877, 4096), {7.8, 15.7, 0, 0, 125}, 900},
        {CARD("T4", 75, 40, 1590, 5001, 256), {0.2544, 8.141}, 320},
        {CARD("A100", 80, 108, 1410, 1215, 5120), {9.7, 19.5, 19.5, 156, 312}, 1555},
        {CARD("A40", 86, 84, 1740, 7251, 384), {37.4 / 64, 37.4}, 696},
        {CARD("L40", 89, 142, 2490, 9001, 384), {1.41, 90.52}, 864},
        {CARD("RTX 5090", 120, 170, 2407, 14001, 512), {104.8 / 64, 104.8}, 1792},
        {CARD("H20-3e", 90, 78, 1980, 3201, 6016), {0}, 4800},
        {CARD("H800", 90, 132, 1980, 2619, 5120), {0}, 3352},
    };
    for (size_t i = 0; i < sizeof sheets / sizeof *sheets; i++) {
        const fw_roofs roofs = fw_card_roofs(&sheets[i].card);
        for (int unit = 0; unit < FW_UNIT_COUNT; unit++)
            assert_rounds_to(roofs.gflops[unit] / 1e3, sheets[i].teraflops[unit]);
        assert_rounds_to(roofs.gbytes_per_second, sheets[i].gbytes_per_second);
    }
}

static double teraflops(fw_card card, fw_unit unit)
{
    return fw_card_roofs(&card).gflops[unit] / 1e3;
}

TEST(later_cards_publish_their_tensor_rates_for_a_lower_clock)
{
    assert_rounds_to(teraflops(CARD("H200", 90, 132, 1980, 0, 0), FW_UNIT_FP64), 33.5);
    assert_rounds_to(teraflops(CARD("H200", 90, 132, 1980, 0, 0), FW_UNIT_TENSOR_FP64), 66.9);
    assert_rounds_to(teraflops(CARD("H100", 90, 132, 1830, 0, 0), FW_UNIT_TENSOR_FP16), 989.4);
    assert_rounds_to(teraflops(CARD("B200", 100, 148, 1980, 0, 0), FW_UNIT_FP64), 37.51);
    assert_rounds_to(teraflops(CARD("B200", 100, 148, 1860, 0, 0), FW_UNIT_TENSOR_TF32), 1130);
    assert_rounds_to(teraflops(CARD("B200", 100, 148, 1860, 0, 0), FW_UNIT_TENSOR_FP16), 2250);
}

TEST(shared_memory_has_no_known_roof)
{
    fw_card gb10 = CARD("GB10", 121, 48, 2418, 8533, 256);
    gb10.integrated = true;
    assert_true(isnan(fw_card_roofs(&gb10).gbytes_per_second));
}

static double share(fw_backend *gpu, fw_routine_id routine)
{
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    record.seconds = 1;
    record.flops = 1949e9;
    record.bytes = 777.6e9;
    fw_set_roofline(&record, gpu, &(fw_call){.routine = routine, .precision = FW_PRECISION_D},
                    false);
    return fw_case_roofline_share(&record);
}

TEST(a_roof_that_is_neither_known_nor_measured_is_missing)
{
    fw_backend a100 = {.info = {.gpu = true,
                                .card = CARD("A100", 80, 108, 1410, 1215, 5120),
                                .math_mode = "default"}};
    fw_backend future = a100, emulating = a100;
    future.info.device_index = 1;
    future.info.card.compute_capability = 990;
    emulating.info.math_mode[0] = 'X';
    assert_near(share(&a100, FW_GEMM), 0.5, 1e-6);
    assert_near(share(&future, FW_AXPY), 0.5, 1e-6);
    assert_true(isnan(share(&future, FW_GEMM)));
    assert_true(isnan(share(&emulating, FW_GEMM)));
    assert_true(isnan(share(&a100, FW_SETMATRIX)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_published_rates),
        cmocka_unit_test(later_cards_publish_their_tensor_rates_for_a_lower_clock),
        cmocka_unit_test(shared_memory_has_no_known_roof),
        cmocka_unit_test(a_roof_that_is_neither_known_nor_measured_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
