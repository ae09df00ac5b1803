/* The whole catalogue gives right answers on a back end. */
#include "calls.h"

/* A right answer must pass with room to spare, or some other seed would fail it. */
#define LARGEST_SHARE 0.4

static fw_case_options options;

static void expect_right(const fw_call *call)
{
    fw_job *job = call_once(call, &options);
    const double share = job ? error_share(job) : 0;
    if (share > LARGEST_SHARE)
        note_fault(call, "%s, %.3g of the limit; %s", options.matrix ? options.matrix : "default",
                   share, backend->error);
    fw_job_close(job);
}

static void expect_every_variant_right(fw_call like)
{
    options = (fw_case_options){.warm = true, .seed = like.n};
    for_each_variant(like, expect_right);
    end_of_faults();
}

TEST(size_one)
{
    expect_every_variant_right((fw_call){.m = 1, .n = 1, .k = 1});
}

TEST(size_two)
{
    expect_every_variant_right((fw_call){.m = 2, .n = 2, .k = 2});
}

TEST(odd_sizes)
{
    expect_every_variant_right((fw_call){.m = 37, .n = 37, .k = 37});
}

TEST(tall_and_padded)
{
    expect_every_variant_right((fw_call){.m = 71, .n = 19, .k = 6, .stride = {3}});
}

TEST(wide_and_padded)
{
    expect_every_variant_right((fw_call){.m = 13, .n = 41, .k = 50, .stride = {1}});
}

TEST(no_inner_dimension)
{
    expect_every_variant_right((fw_call){.m = 5, .n = 3, .k = 0});
}

TEST(batches)
{
    expect_every_variant_right((fw_call){.m = 1, .n = 1, .k = 1, .batch = 2});
    expect_every_variant_right((fw_call){.m = 9, .n = 9, .k = 5, .batch = 7, .stride = {2}});
    expect_every_variant_right((fw_call){.m = 9, .n = 9, .k = 1, .batch = 3});
    expect_every_variant_right((fw_call){.m = 20, .n = 35, .k = 8, .batch = 3});
}

TEST(blocked_sizes_aligned)
{
    options = (fw_case_options){.warm = true, .align = 32};
    for_each_routine((fw_call){.m = 161, .n = 141, .k = 130}, expect_right);
    end_of_faults();
}

static void expect_right_if_level1(const fw_call *call)
{
    if (fw_routines[call->routine].family == FW_FAMILY_LEVEL1)
        expect_right(call);
}

TEST(long_vectors)
{
    options = (fw_case_options){.warm = true};
    for_each_routine((fw_call){.n = 100003}, expect_right_if_level1);
    for_each_routine((fw_call){.n = 8192, .stride = {2}}, expect_right_if_level1);
    end_of_faults();
}

static void expect_right_unless_it_must_be_regular(const fw_call *call)
{
    const fw_routine_id id = call->routine;
    const bool definite = strstr(options.matrix, "poev") || strstr(options.matrix, "dominant") ||
                          strstr(options.matrix, "identity");
    const bool singular = strstr(options.matrix, "zero") || strstr(options.matrix, "ones");
    const bool solves = id == FW_GETRF || id == FW_GESV || id == FW_SYTRF || id == FW_GELS ||
                        id == FW_HETRF || id == FW_SYSV || id == FW_HESV || id == FW_DSGESV ||
                        id == FW_GTSV || (id == FW_GELSD && backend->info.gpu);
    if (id == FW_POTRF || id == FW_POSV ? definite : !(solves && singular))
        expect_right(call);
}

TEST(kinds_of_matrix)
{
    static const char *const kinds[] = {
        "rand",     "randn",   "rand_dominant", "zero",          "ones",
        "identity", "svd_geo", "poev_arith",    "heev_cluster1", "diag_logrand"};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        options = (fw_case_options){.warm = true, .matrix = kinds[i], .cond = 1000};
        for_each_routine((fw_call){.m = 33,
                                   .n = 29,
                                   .k = 17,
                                   .jobz = 'V',
                                   .jobu = 'S',
                                   .jobvt = 'S',
                                   .jobvr = 'V',
                                   .jobvs = 'V'},
                         expect_right_unless_it_must_be_regular);
    }
    end_of_faults();
}

/* One direction outweighs the rest in these, so rounding errors are far from independent. */
TEST(errors_that_line_up)
{
    static const char *const cases[][2] = {{"dgels m=20000 n=100", "rand"},
                                           {"sgels m=600 n=400 k=9", "rand"},
                                           {"sgeev n=300", "rand_dominant"},
                                           {"sgemm m=9 n=9 k=20000", "ones"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const fw_call call = parsed(cases[i][0]);
        options = (fw_case_options){.warm = true, .matrix = cases[i][1]};
        if (fw_backend_supports(backend, &call, (char[FW_REASON_SIZE]){0}))
            expect_right(&call);
    }
    end_of_faults();
}

/* Sizes with large primes take other algorithms, and long ones test the check's own sums. */
TEST(long_transforms)
{
    static const char *const cases[] = {"zfft n=262144",         "cfft n=100003",
                                        "drfft m=1009 n=64",     "srfft n=65536 batch=3",
                                        "dirfft m=30 n=31 k=32", "sirfft m=4099 batch=2"};
    options = (fw_case_options){.warm = true};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const fw_call call = parsed(cases[i]);
        if (fw_backend_supports(backend, &call, (char[FW_REASON_SIZE]){0}))
            expect_right(&call);
    }
    end_of_faults();
}

static void expect_measured(const fw_call *call)
{
    fw_record_free(&fw_case_type, &record);
    fw_run_case(backend, call, &options, &record);
    const bool empty = call->n == 0;
    if (record.status != FW_STATUS_OK)
        note_fault(call, "%s", record.reason);
    else if (empty ? record.flops != 0 || !isnan(record.gflops)
                   : !(record.seconds > 0 && record.residual < record.residual_limit))
        note_fault(call, "%g flops in %g s", record.flops, record.seconds);
}

TEST(size_zero_has_no_rate)
{
    options = (fw_case_options){0};
    for_each_variant((fw_call){0}, expect_measured);
    end_of_faults();
}

/* Many calls on many copies: each must get the same input, and graphs must replay rightly. */
TEST(measured_repeatedly)
{
    options = (fw_case_options){.budget_seconds = 1e-4};
    for_each_routine((fw_call){.m = 24, .n = 17, .k = 9}, expect_measured);
    if (backend->info.gpu) /* where the routines turn to other algorithms */
        for_each_routine((fw_call){.m = 300, .n = 270, .k = 260}, expect_measured);
    options.warm = true;
    for_each_routine(
        (fw_call){
            .m = 8, .n = 8, .k = 8, .batch = 5, .place = FW_IN_PLACE, .layout = FW_INTERLEAVED},
        expect_measured);
    end_of_faults();
}

int main(int argc, char **argv)
{
    open_backend(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_one),
        cmocka_unit_test(size_two),
        cmocka_unit_test(odd_sizes),
        cmocka_unit_test(tall_and_padded),
        cmocka_unit_test(wide_and_padded),
        cmocka_unit_test(no_inner_dimension),
        cmocka_unit_test(batches),
        cmocka_unit_test(blocked_sizes_aligned),
        cmocka_unit_test(long_vectors),
        cmocka_unit_test(kinds_of_matrix),
        cmocka_unit_test(errors_that_line_up),
        cmocka_unit_test(long_transforms),
        cmocka_unit_test(size_zero_has_no_rate),
        cmocka_unit_test(measured_repeatedly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
