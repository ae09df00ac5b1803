/* What a case's record says, on the linked library and on one that misbehaves. */
#include "calls.h"
#include "engine/operands/generate.h"
#include "odd_blas.h"
#include "tf32.h"

#include <dlfcn.h>
#include <stdlib.h>

static fw_backend *odd;
static odd_blas_state *odd_state;

TEST(a_record_names_its_case_and_method)
{
    run(backend, "DGEMM k=30 n=20 m=10", (fw_case_options){0});
    assert_outcome(FW_STATUS_OK, NULL);
    assert_string_equal(record.name, "dgemm m=10 n=20 k=30");
    assert_string_equal(record.routine, "dgemm");
    assert_string_equal(record.backend, "cpu");
    assert_string_equal(record.method, "host");
    assert_string_equal(record.cache, "cold");
    assert_string_equal(record.fill, "rands");
    assert_true(record.m == 10 && record.n == 20 && record.k == 30 && record.flops == 12000);
    assert_true(record.first_seconds > 0 && record.host_seconds == record.seconds);
    assert_between(record.residual, 1e-17, 1e-15);

    run(backend, "ssyevd n=5", (fw_case_options){.warm = true, .unchecked = true});
    assert_outcome(FW_STATUS_OK, NULL);
    assert_string_equal(record.cache, "warm");
    assert_true(record.nominal_flops && record.m == FW_MISSING && isnan(record.residual));
}

TEST(the_seed_fixes_the_residual_and_the_tolerance_scales_the_limit)
{
    run(backend, "sgetrf n=40", (fw_case_options){.seed = 5});
    const double residual = record.residual, limit = record.residual_limit;
    run(backend, "sgetrf n=40", (fw_case_options){.seed = 5, .tolerance = 60});
    assert_true(record.residual == residual && record.residual_limit == 2 * limit);
    run(backend, "sgetrf n=40", (fw_case_options){.seed = 6, .tolerance = 0.01});
    assert_true(record.residual != residual);
    assert_outcome(FW_STATUS_FAILED, "wrong answer");
}

TEST(what_cannot_run_is_skipped_with_its_reason)
{
    const fw_case_options defaults = {0};
    run(backend, "dgemm n=1000000", defaults);
    assert_outcome(FW_STATUS_SKIPPED, "needs 43.66 TiB");
    run(odd, "dgetrf n=9223372036854775807", defaults);
    assert_outcome(FW_STATUS_SKIPPED, "of memory");
    run(backend, "hgemm n=10", defaults);
    assert_outcome(FW_STATUS_SKIPPED, "only on a GPU");
    run(odd, "dgemm n=10", defaults);
    assert_outcome(FW_STATUS_SKIPPED, "odd_blas.so has no dgemm");
    run(backend, "dgemm n=10", (fw_case_options){.matrix = "rand_geo"});
    assert_outcome(FW_STATUS_SKIPPED, "unknown matrix 'rand_geo'");

    fw_record_free(&fw_case_type, &record);
    fw_run_case(backend, &(fw_call){.routine = FW_ORGQR, .m = 2, .n = 3}, &defaults, &record);
    assert_outcome(FW_STATUS_SKIPPED, "m >= n >= k");
}

/* LAPACK answers a zero matrix with a zero solution, and no error. */
TEST(least_squares_of_a_zero_matrix_pass)
{
    run(backend, "dgels m=9 n=4", (fw_case_options){.matrix = "zero"});
    assert_outcome(FW_STATUS_OK, NULL);
}

TEST(sizes_past_32_bits_are_refused_by_name)
{
    if (backend->info.integer_bits == 64)
        skip();
    static const char *const cases[] = {"saxpy n=2147483648", "sdot n=1100000000 incy=2",
                                        "sgetrf n=1 lda=2147483648", "ssyevd n=32767 jobz=V",
                                        "sgesvd m=3000000 n=800 jobu=O"};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run(backend, cases[i], (fw_case_options){0});
        assert_outcome(FW_STATUS_SKIPPED, "32-bit integers");
    }
}

TEST(a_wrong_answer_or_an_info_has_no_rate)
{
    *odd_state = (odd_blas_state){.added_to_result = 1e-11};
    run(odd, "dtrsv n=30", (fw_case_options){0});
    assert_outcome(FW_STATUS_FAILED, "wrong answer: the error is");
    odd_state->added_to_result = NAN;
    run(odd, "dtrsv n=30", (fw_case_options){0});
    assert_outcome(FW_STATUS_FAILED, "NaN");
    odd_state->info = -4;
    run(odd, "dgetrf n=30", (fw_case_options){.unchecked = true});
    assert_outcome(FW_STATUS_FAILED, "info = -4");
    run(backend, "zpotrf n=30 batch=2", (fw_case_options){.matrix = "heev"});
    assert_outcome(FW_STATUS_FAILED, "not positive definite");
    run(backend, "dgetrf n=30", (fw_case_options){.matrix = "zero"});
    assert_outcome(FW_STATUS_FAILED, "info = 1: the matrix is singular");
}

TEST(every_call_gets_the_same_input_and_its_string_lengths)
{
    for (int warm = 0; warm < 2; warm++) {
        *odd_state = (odd_blas_state){0};
        run(odd, "dtrsv n=6", (fw_case_options){.warm = warm});
        assert_outcome(FW_STATUS_OK, NULL);
        assert_true(odd_state->calls > 1);
        assert_int_equal(odd_state->changed_inputs, 0);
        assert_int_equal(odd_state->bad_lengths, 0);
    }
}

TEST(a_librarys_conventions_are_found_out)
{
    *odd_state = (odd_blas_state){0};
    assert_int_equal(odd->info.integer_bits, 64);
    assert_int_equal(odd->info.threads, FW_MISSING);
    assert_false(fw_backend_set_threads(odd, 2));
    run(odd, "zdotc n=9 incx=2", (fw_case_options){0});
    assert_outcome(FW_STATUS_OK, NULL);
    run(odd, "dgetrf m=9 n=7", (fw_case_options){.matrix = "rand_dominant"});
    assert_outcome(FW_STATUS_OK, NULL);
    assert_true(odd_state->own_dscal_calls > 0); /* not the linked library's */
}

TEST(what_is_no_blas_is_refused)
{
    char reason[FW_REASON_SIZE];
    assert_null(fw_backend_open_cpu("/no/such/libblas.so", reason));
    assert_non_null(strstr(reason, "/no/such/libblas.so"));
    assert_null(fw_backend_open_cpu("libm.so.6", reason));
    assert_non_null(strstr(reason, "no BLAS or LAPACK routine"));
    assert_null(fw_backend_open_cpu("", reason));
}

TEST(threads_belong_to_a_back_end)
{
    if (strcmp(backend->info.library, "OpenBLAS") != 0 || !fw_backend_set_threads(backend, 2))
        skip();
    char reason[FW_REASON_SIZE];
    fw_backend *same_library = fw_backend_open_cpu(NULL, reason);
    assert_true(fw_backend_set_threads(same_library, 1));
    run(backend, "daxpy n=5", (fw_case_options){0});
    int (*threads_in_use)(void) = (int (*)(void))dlsym(RTLD_DEFAULT, "openblas_get_num_threads");
    assert_true(record.threads == 2 && threads_in_use() == 2);
    assert_false(fw_backend_set_threads(backend, 0));
    assert_true(fw_backend_set_threads(backend, 1));
    fw_backend_close(same_library);
}

TEST(threads_make_and_check_the_same_operands)
{
    const fw_call call = parsed("sgemm m=901 n=2 k=1700 batch=3 transa=T");
    const int threads = backend->info.threads;
    fw_job *job = call_once(&call, &(fw_case_options){0});
    const double share = error_share(job);
    backend->info.threads = 2;
    memset(job->memory, 0, job->copy_bytes);
    assert_true(fw_generate_operands(job));
    assert_memory_equal(job->before[FW_SLOT_A].data, job->after[FW_SLOT_A].data,
                        3 * job->after[FW_SLOT_A].batch_step);
    assert_true(error_share(job) == share && share < 1);
    backend->info.threads = threads;
    fw_job_close(job);
}

static void pass_off_tf32(const fw_call *call)
{
    if (fw_routines[call->routine].family != FW_FAMILY_LEVEL3 ||
        fw_precisions[call->precision].real != FW_PRECISION_S)
        return;
    fw_job *job = call_once(call, &(fw_case_options){.warm = true});
    const double honest = error_share(job);
    fw_job_restore(job->binding, 0);
    for (fw_slot slot = FW_SLOT_A; slot <= FW_SLOT_B; slot++) {
        float *elements = (float *)job->after[slot].data;
        for (size_t i = 0; i < job->after[slot].batch_step / sizeof *elements; i++)
            elements[i] = rounded_to_tf32(elements[i]);
    }
    job->benchmark.run(job->binding, 0);
    const double cheating = error_share(job);
    if (honest > 0.5 || cheating < 2)
        note_fault(call, "%.3g of the limit in FP32, and %.3g in TF32", honest, cheating);
    fw_job_close(job);
}

TEST(tf32_fails_as_single_precision_at_every_size)
{
    for (int64_t size = 4; size <= 256; size *= 4)
        for_each_routine((fw_call){.m = size, .n = size, .k = size}, pass_off_tf32);
    static const char *const cases[] = {"sgemm n=1",
                                        "sgemm n=2 k=1",
                                        "sgemm m=3000 n=300 k=2",
                                        "sgemm m=200 n=200 k=4096",
                                        "sgemm m=8 n=8 k=300000",
                                        "strsm m=2100 n=16"};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const fw_call call = parsed(cases[i]);
        pass_off_tf32(&call);
    }
    end_of_faults();
}

TEST(tf32_inside_a_factorisation_fails)
{
    for (int tf32 = 0; tf32 < 2; tf32++) {
        *odd_state = (odd_blas_state){.tf32 = tf32};
        run(odd, "spotrf n=200", (fw_case_options){0});
        assert_outcome(tf32 ? FW_STATUS_FAILED : FW_STATUS_OK, NULL);
    }
    assert_true(record.residual > 10 * record.residual_limit);
}

TEST(memory_is_twice_the_operands_or_a_fixed_pool)
{
    const fw_call large = parsed("dgemv n=1024"), small = parsed("dgetrf n=8");
    fw_job *job = call_once(&large, &(fw_case_options){0});
    assert_int_equal(job->copies, 1);
    assert_between((double)job->copy_bytes, 8 << 20, 1.01 * (8 << 20));
    fw_job_close(job);
    job = call_once(&small, &(fw_case_options){.align = 32});
    assert_true(job->copies >= 64 && job->copies * job->copy_bytes <= 4 << 20);
    assert_int_equal(job->arguments.stride[FW_SLOT_A], 32);
    fw_job_close(job);
}

TEST(a_transform_is_named_by_the_library_that_ran_it)
{
    char reason[FW_REASON_SIZE];
    fw_backend *threaded = fw_backend_open_cpu("libfftw3_threads.so.3", reason);
    if (!threaded)
        skip();
    assert_string_equal(threaded->info.library, "FFTW");
    assert_true(fw_backend_set_threads(threaded, 2));
    run(threaded, "zfft n=64 batch=8", (fw_case_options){0});
    assert_outcome(FW_STATUS_OK, NULL);
    assert_int_equal(record.threads, 2);
    run(threaded, "dgemm n=8", (fw_case_options){0});
    assert_outcome(FW_STATUS_SKIPPED, "FFTW has no dgemm");
    fw_backend_close(threaded);

    run(backend, "drfft n=64", (fw_case_options){0});
    assert_outcome(FW_STATUS_OK, NULL);
    assert_int_equal(record.threads, 1);
    assert_string_equal(record.library, strstr(backend->info.library, "MKL") ? "MKL" : "FFTW");
}

int main(int argc, char **argv)
{
    open_backend(argc, argv);
    char reason[FW_REASON_SIZE];
    odd = fw_backend_open_cpu(ODD_BLAS, reason);
    odd_state = dlsym(dlopen(ODD_BLAS, RTLD_NOW | RTLD_NOLOAD), ODD_BLAS_STATE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_names_its_case_and_method),
        cmocka_unit_test(the_seed_fixes_the_residual_and_the_tolerance_scales_the_limit),
        cmocka_unit_test(what_cannot_run_is_skipped_with_its_reason),
        cmocka_unit_test(least_squares_of_a_zero_matrix_pass),
        cmocka_unit_test(sizes_past_32_bits_are_refused_by_name),
        cmocka_unit_test(a_wrong_answer_or_an_info_has_no_rate),
        cmocka_unit_test(every_call_gets_the_same_input_and_its_string_lengths),
        cmocka_unit_test(a_librarys_conventions_are_found_out),
        cmocka_unit_test(what_is_no_blas_is_refused),
        cmocka_unit_test(threads_belong_to_a_back_end),
        cmocka_unit_test(threads_make_and_check_the_same_operands),
        cmocka_unit_test(tf32_fails_as_single_precision_at_every_size),
        cmocka_unit_test(tf32_inside_a_factorisation_fails),
        cmocka_unit_test(memory_is_twice_the_operands_or_a_fixed_pool),
        cmocka_unit_test(a_transform_is_named_by_the_library_that_ran_it),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fw_backend_close(odd);
    return failures != 0;
}
