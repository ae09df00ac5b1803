#include "profile/activity.h"
#include "profile/names.h"
#include "profile/sharing.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

TEST(names_are_as_people_write_them)
{
    static const char *const pairs[][2] = {{"__grid_MOD_step", "grid::step"},
                                           {"__grid_MOD_step._omp_fn.3", "grid::step"},
                                           {"__grid.part_MOD_step", "grid::step"},
                                           {"grid_mp_step_", "grid::step"},
                                           {"_QMgridPstep..omp_par", "grid::step"},
                                           {"_QMgridFstepPinner", "grid::step::inner"},
                                           {"_QPstep", "step"},
                                           {"step_.constprop.0", "step"},
                                           {"inner.0", "inner"},
                                           {"MAIN__._omp_fn.0", "main program"},
                                           {"_ZN4grid4stepEi.omp_outlined", "grid::step(int)"},
                                           {"_ZGVbN2v_exp", "_ZGVbN2v_exp"},
                                           {".omp_outlined.", ".omp_outlined."},
                                           {"exp@@GLIBC_2.29", "exp"},
                                           {"Rf_eval", "Rf_eval"}};
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        char *name = fw_procedure_name(pairs[i][0]);
        assert_string_equal(name, pairs[i][1]);
        free(name);
    }
}

TEST(any_symbol_gets_a_name)
{
    static const char *const pieces[] = {"_", "_MOD_", "_mp_", "_Q", "M", "P", ".", "@", "a", "_Z"};
    unsigned seed = 1;
    for (int i = 0; i < 20000; i++) {
        char symbol[64], *end = symbol;
        for (int count = 1 + rand_r(&seed) % 6; count > 0; count--)
            end = stpcpy(end, pieces[rand_r(&seed) % (sizeof pieces / sizeof pieces[0])]);
        char *name = fw_procedure_name(symbol);
        assert_true(name && *name);
        free(name);
    }
}

TEST(code_is_sorted_by_library_and_by_name)
{
    assert_int_equal(fw_library_activity("libscipy_openblas64_-ff651d7f.so"), FW_ACTIVITY_BLAS);
    assert_int_equal(fw_library_activity("libfftw3f_omp.so.3"), FW_ACTIVITY_FFT);
    assert_int_equal(fw_library_activity("libmpi.so.40"), FW_ACTIVITY_MPI);
    assert_int_equal(fw_library_activity("mca_btl_vader.so"), FW_ACTIVITY_MPI);
    assert_int_equal(fw_library_activity("libmpir.so.23"), FW_ACTIVITY_OTHER);
    assert_int_equal(fw_symbol_activity("dgemm_kernel_ZEN", FW_ACTIVITY_OWN), FW_ACTIVITY_BLAS);
    assert_int_equal(fw_symbol_activity("dgetrf_", FW_ACTIVITY_OWN), FW_ACTIVITY_BLAS);
    assert_int_equal(fw_symbol_activity("fftwf_execute", FW_ACTIVITY_OWN), FW_ACTIVITY_FFT);
    assert_int_equal(fw_symbol_activity("write", FW_ACTIVITY_OTHER), FW_ACTIVITY_ASLEEP);
    assert_int_equal(fw_symbol_activity("write", FW_ACTIVITY_OWN), FW_ACTIVITY_OWN);
    assert_int_equal(fw_symbol_activity("step_", FW_ACTIVITY_OWN), FW_ACTIVITY_OWN);
}

/* Against a count of the running threads in every nanosecond. */
TEST(each_moment_is_shared_equally)
{
    enum { STRETCHES = 12, MOMENTS = 100 };
    for (unsigned round = 0, seed = 1; round < 200; round++) {
        fw_sharing sharing = {0};
        fw_stretch all[STRETCHES];
        double seconds[STRETCHES] = {0};
        int running[2 * MOMENTS] = {0};
        for (int i = 0; i < STRETCHES; i++) {
            const uint64_t start = rand_r(&seed) % MOMENTS;
            all[i] = (fw_stretch){start, start + rand_r(&seed) % 30, &seconds[i]};
            fw_sharing_add(&sharing, all[i]);
            for (uint64_t moment = start; moment < all[i].end; moment++)
                running[moment]++;
        }
        while (sharing.pending.count > 0)
            fw_sharing_settle(&sharing, sharing.settled + rand_r(&seed) % 40);
        for (int i = 0; i < STRETCHES; i++) {
            double expected = 0;
            for (uint64_t moment = all[i].start; moment < all[i].end; moment++)
                expected += 1.0 / running[moment];
            assert_near(seconds[i] * 1e9, expected, 1e-5);
        }
        free(sharing.pending.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_are_as_people_write_them),
                                       cmocka_unit_test(any_symbol_gets_a_name),
                                       cmocka_unit_test(code_is_sorted_by_library_and_by_name),
                                       cmocka_unit_test(each_moment_is_shared_equally)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
