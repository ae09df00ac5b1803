#include "written.h"

#include "results/readable_name.h"

#include <string.h>

static void assert_named(char *name, const char *expected)
{
    assert_string_equal(name, expected);
    free(name);
}

static const char *const names[][2] = {
    {"_Z5scalePdi", "scale"},
    {"_ZL5scalePdi", "scale"},
    {"_ZN12_GLOBAL__N_16hiddenILb1EdEEvPT0_", "hidden<true, double>"},
    {"_Z5applyIL2Op1EEvPFviE", "apply<1>"},
    {"_ZN2at6native11elementwiseILi4ENS0_3AddIfEESt5arrayIPcLm3EEEEviT0_T1_",
     "at::native::elementwise<4, at::native::Add<float>, std::array<char*, 3ul>>"},
    {"_ZN2at6native11elementwiseILi1EZNK4Grid4stepEvEUliE0_iEEviT0_T1_",
     "at::native::elementwise<1, Grid::step::lambda#2, int>"},
    {"_ZN2at6native11elementwiseILi4EZZZNS0_12_GLOBAL__N_15clampERifENKUlvE_clEvENKUlvE_clEvEUlfE_"
     "St5arrayIPcLm2EEEEviT0_T1_",
     "at::native::elementwise<4, at::native::clamp::lambda#1, std::array<char*, 2ul>>"},
    {"main$_omp_fn$0", "main (kernel 0)"},
    {"MAIN__$_omp_fn$12", "main (kernel 12)"},
    {"relax_$_omp_fn$1", "relax (kernel 1)"},
    {"relax$0$_omp_fn$1", "relax (kernel 1)"},
    {"__solver_MOD_step$_omp_fn$3", "solver::step (kernel 3)"},
    {"_ZN4Grid4stepEi$_omp_fn$0", "Grid::step (kernel 0)"},
    {"__omp_offloading_fd02_1a2b3c_add_left_l23", "add_left (line 23)"},
    {"__omp_offloading_10303_a__QMsolverPstep_l40", "solver::step (line 40)"},
    {"__omp_offloading_10303_a__QQmain_l7", "main (line 7)"},
    {"nvkernel_MAIN__F1L23_2", "main (line 23)"},
    {"nvkernel__Z4stepi_F1L12_2_", "step (line 12)"},
    {"_Z4stepi_12_gpu", "step (line 12)"},
    {"_Z4stepi_12_gpu__red", "step (reduction, line 12)"},
    {"step_12_gpu", "step_12_gpu"},
    {"triton_poi_fused_add_0", "triton_poi_fused_add_0"},
    {"sm90_xmma_gemm_f64f64_f64f64_f64_nn_n", "sm90_xmma_gemm_f64f64_f64f64_f64_nn_n"},
    {"(other kernels)", "(other kernels)"},
    {"_Z", "_Z"},
    {"_Z99short", "_Z99short"},
    {"", ""}};
enum { NAME_COUNT = sizeof names / sizeof names[0] };

TEST(symbols_read_as_people_write_them)
{
    for (size_t i = 0; i < NAME_COUNT; i++)
        assert_named(fw_readable_kernel_name(names[i][0]), names[i][1]);
}

TEST(a_symbol_too_long_for_the_demangler_keeps_its_outer_name)
{
    char symbol[5000] = "_ZN7cutlass13device_kernelI";
    const size_t start = strlen(symbol);
    memset(symbol + start, 'i', 4000);
    snprintf(symbol + start + 4000, 10, "EEvv");
    char *name = fw_readable_kernel_name(symbol);
    assert_int_equal(strncmp(name, "cutlass::device_kernel<", 23), 0);
    free(name);
}

TEST(a_long_name_gives_up_the_least_telling_parts_first)
{
    const char *name = "at::native::each<4, at::Add<std::pair<int, int>>, at::clamp::lambda#2>";
    assert_named(fw_shorten_name(name, strlen(name)), name);
    assert_named(fw_shorten_name(name, 50), "each<4, Add<pair<int, int>>, clamp::lambda#2>");
    assert_named(fw_shorten_name(name, 40), "each<4, Add<pair<>>, clamp::lambda#2>");
    assert_named(fw_shorten_name(name, 16), "each<4, Add<p...");
    assert_named(fw_shorten_name("gr\u00f6\u00df\u00dfere", 8), "gr\u00f6...");
}

/* Halves of two real symbols, with a random byte. The sanitizers watch the rest. */
TEST(any_symbol_gets_a_name_that_can_be_shortened)
{
    srand48(12);
    for (int round = 0; round < 20000; round++) {
        const char *head = names[lrand48() % NAME_COUNT][0],
                   *tail = names[lrand48() % NAME_COUNT][0];
        char symbol[512], noise[3];
        random_name(noise, sizeof noise);
        snprintf(symbol, sizeof symbol, "%.*s%s%s", (int)((size_t)lrand48() % (strlen(head) + 1)),
                 head, noise, tail + (size_t)lrand48() % (strlen(tail) + 1));
        const size_t width = 8 + (size_t)lrand48() % 60;
        char *name = fw_readable_kernel_name(symbol), *shortened = fw_shorten_name(name, width);
        assert_true(*name || !*symbol);
        assert_in_range(strlen(shortened), 0, width);
        free(name);
        free(shortened);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_read_as_people_write_them),
        cmocka_unit_test(a_symbol_too_long_for_the_demangler_keeps_its_outer_name),
        cmocka_unit_test(a_long_name_gives_up_the_least_telling_parts_first),
        cmocka_unit_test(any_symbol_gets_a_name_that_can_be_shortened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
