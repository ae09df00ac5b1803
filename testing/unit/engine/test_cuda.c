/* What only the CUDA back end does. */
#include "calls.h"

#include <stdlib.h>

TEST(a_record_names_the_card_and_the_method)
{
    run(backend, "dgemm n=256", (fw_case_options){.time_transfers = true});
    assert_outcome(FW_STATUS_OK, NULL);
    assert_string_equal(record.backend, "cuda");
    assert_string_equal(record.cache, "cold");
    assert_string_equal(record.library, "cuBLAS");
    assert_true(*record.device && record.sm_clock_mhz > 0 && record.host_seconds > 0);
    assert_true(record.transfer_seconds > 4 * 256 * 256 * 8 / 1e12);
}

TEST(what_the_libraries_lack_is_skipped_and_the_next_case_runs)
{
    static const char *const cases[][2] = {
        {"dgesvd m=5 n=9", "m >= n"},          {"dgeev n=5 jobvl=V", "left eigenvectors"},
        {"sgetrf m=5 n=4 batch=3", "square"},  {"dgemm n=300000", "of memory"},
        {"sgetrf n=46341", "32-bit integers"}, {"saxpy n=2147483648", "32-bit integers"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run(backend, cases[i][0], (fw_case_options){0});
        assert_outcome(FW_STATUS_SKIPPED, cases[i][1]);
    }
    run(backend, "dgetrf n=100", (fw_case_options){0});
    assert_outcome(FW_STATUS_OK, NULL);
    assert_string_equal(record.library, "cuSOLVER");
}

TEST(a_job_under_another_name_says_so)
{
    static const char *const cases[][3] = {
        {"dgesdd n=40", "cuSOLVER", "as cusolverDnDgesvd"},
        {"zheevr n=40 k=3", "cuSOLVER", "as cusolverDnZheevdx"},
        {"strtrs n=40", "cuBLAS", "as cublasStrsm_v2"},
        {"dgesv n=9 batch=4", "cuBLAS", "as cublasDgetrfBatched and cublasDgetrsBatched"},
        {"dsyrk n=40", "cuBLAS", NULL},
        {"zfft n=64", "cuFFT", NULL}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run(backend, cases[i][0], (fw_case_options){0});
        assert_outcome(FW_STATUS_OK, cases[i][2]);
        assert_string_equal(record.library, cases[i][1]);
        assert_int_equal(!record.reason, !cases[i][2]);
    }
}

/* Which routines can be captured depends on their size, and on the version of cuSOLVER. */
TEST(a_routine_that_refuses_capture_is_called_directly)
{
    const fw_call call = parsed("dsytrf n=256");
    fw_record_free(&fw_case_type, &record);
    fw_job *job = fw_job_open(backend, &call, &(fw_case_options){0}, &record);
    job->benchmark.capturable = true;
    fw_job_measure(job, &record);
    fw_job_close(job);
    assert_outcome(FW_STATUS_OK, NULL);
}

TEST(an_info_on_the_device_fails_the_case)
{
    static const char *const cases[] = {"dpotrf n=50", "sposv n=50", "cpotrf n=9 batch=4",
                                        "dgetrf n=9 batch=4", "zgesv n=50"};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run(backend, cases[i], (fw_case_options){.matrix = "zero", .unchecked = true});
        assert_outcome(FW_STATUS_FAILED, "info = 1");
        assert_true(isnan(record.gflops));
    }
}

TEST(the_tensor_cores_tf32_fails_as_single_precision)
{
    if (backend->info.card.compute_capability < 80)
        skip();
    for (int64_t size = 128; size <= 8192; size *= 4) {
        const fw_call call = {
            .routine = FW_GEMM, .precision = FW_PRECISION_TF32, .m = size, .n = size, .k = size};
        fw_job *job = call_once(&call, &(fw_case_options){0});
        assert_between(error_share(job), 0, 0.4);
        job->arguments.call.precision = FW_PRECISION_S;
        assert_between(error_share(job), 10, 1000);
        fw_job_close(job);
    }
}

TEST(a_math_mode_from_the_environment_is_recorded)
{
    char reason[FW_REASON_SIZE];
    setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
    fw_backend *second = fw_backend_open_cuda(0, reason);
    unsetenv("NVIDIA_TF32_OVERRIDE");
    assert_non_null(strstr(second->info.math_mode, "NVIDIA_TF32_OVERRIDE=0"));
    fw_backend_close(second);
    assert_null(fw_backend_open_cuda(fw_cuda_device_count(reason), reason));
    assert_non_null(strstr(reason, "there is no GPU"));
}

int main(int argc, char **argv)
{
    open_backend(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_names_the_card_and_the_method),
        cmocka_unit_test(what_the_libraries_lack_is_skipped_and_the_next_case_runs),
        cmocka_unit_test(a_job_under_another_name_says_so),
        cmocka_unit_test(a_routine_that_refuses_capture_is_called_directly),
        cmocka_unit_test(an_info_on_the_device_fails_the_case),
        cmocka_unit_test(the_tensor_cores_tf32_fails_as_single_precision),
        cmocka_unit_test(a_math_mode_from_the_environment_is_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
