/* Every check fails a wrong answer. */
#include "calls.h"

#include "catalogue/rules.h"

static const fw_case_options options = {.warm = true};

static fw_value peek(const fw_view *view, fw_place place)
{
    fw_scalar element;
    assert_true(backend->methods->copy(backend, &element, fw_view_address(view, place),
                                       fw_precisions[view->precision].bytes));
    return fw_load((const char *)&element, view->precision);
}

static void poke(const fw_view *view, fw_place place, fw_value value)
{
    fw_scalar element;
    fw_store((char *)&element, view->precision, value);
    assert_true(backend->methods->copy(backend, fw_view_address(view, place), &element,
                                       fw_precisions[view->precision].bytes));
}

/* The solvers whose checks leave their factors alone. */
static bool only_solution_is_checked(const fw_call *call)
{
    const fw_routine_id id = call->routine;
    return id == FW_GELS || id == FW_GELSD || id == FW_DSGESV || id == FW_GBSV || id == FW_GTSV;
}

static bool is_unspecified_in_a(const fw_job *job, fw_place place)
{
    const fw_call call = fw_with_svd_jobs(job->arguments.call);
    const fw_routine *routine = &fw_routines[call.routine];
    const int64_t above = place.column - place.row;
    if (call.routine == FW_GESVD || call.routine == FW_GESDD)
        return !(call.jobu == 'O' && place.column < call.m) &&
               !(call.jobvt == 'O' && place.row < call.n);
    if (call.routine == FW_GEES ||
        call.routine == FW_GEESX) /* without vectors, only T's norm tells */
        return above > 0 && call.jobvs == 'N';
    if (routine->iterative)
        return call.jobz == 'N' || routine->selects;
    return (call.routine == FW_SYTRD || call.routine == FW_GEBRD) && above >= -1 && above <= 1;
}

/* Elements that the routine's contract leaves unspecified, or defines twice. */
static bool is_unspecified(const fw_job *job, fw_slot slot, fw_place place)
{
    const fw_call *call = &job->arguments.call;
    const int64_t above = place.column - place.row;
    if (only_solution_is_checked(call))
        return slot == FW_SLOT_B ? place.row >= (call->trans == 'N' ? call->n : call->m)
                                 : slot != FW_SLOT_C && slot != FW_SLOT_W;
    if (slot == FW_SLOT_A && is_unspecified_in_a(job, place))
        return true;
    if (slot == FW_SLOT_W && fw_routines[call->routine].selects)
        return place.row >= call->k;
    if (job->operands[slot].form >= FW_FORM_TRIANGULAR && !(slot == FW_SLOT_A && call->jobz == 'V'))
        return above == 0 ? call->diag == 'U' : (above > 0) != (call->uplo == 'U');
    return (slot == FW_SLOT_B && call->routine == FW_GGEV) ||
           (slot == FW_SLOT_X && call->routine == FW_IRFFT);
}

static void expect_noticed(fw_job *job, fw_slot slot, fw_place place)
{
    const fw_view *view = &job->after[slot];
    const fw_value right = peek(view, place);
    /* A third of the digits, or a large change where there are few. */
    const double epsilon = fw_precisions[view->precision].epsilon;
    const double change = view->precision > FW_PRECISION_Z ? 2 : 2 * cbrt(epsilon);
    const fw_value wrongs[] = {{right.re + change, right.im}, {NAN, 0}};
    for (size_t i = 0; i < sizeof wrongs / sizeof wrongs[0]; i++) {
        poke(view, place, wrongs[i]);
        if (error_share(job) < 1)
            note_fault(&job->arguments.call, "slot %d, element (%d, %d) may be %g instead of %g",
                       slot, (int)place.row, (int)place.column, wrongs[i].re, right.re);
        backend->error[0] = '\0';
    }
    poke(view, place, right);
}

static void corrupt_each_corner(const fw_call *call)
{
    fw_job *job = call_once(call, &options);
    for (fw_slot slot = 0; job && slot < FW_SLOT_COUNT; slot++) {
        const fw_view *view = &job->after[slot];
        if (!job->operands[slot].written || slot == FW_SLOT_PIVOTS || !view->rows || !view->columns)
            continue;
        for (int corner = 0; corner < (view->columns > 1 ? 4 : 2); corner++) {
            const fw_place place = {view->batch - 1, corner % 2 ? view->rows - 1 : 0,
                                    corner / 2 ? view->columns - 1 : 0};
            const bool spare_scale = call->routine == FW_GEBRD && corner &&
                                     slot == (call->m < call->n ? FW_SLOT_TAU : FW_SLOT_TAUP);
            if (!is_unspecified(job, slot, place) && !spare_scale)
                expect_noticed(job, slot, place);
        }
    }
    if (job && error_share(job) >= 1)
        note_fault(call, "wrong after being put right");
    fw_job_close(job);
}

TEST(one_wrong_element_fails)
{
    for_each_variant((fw_call){.m = 12, .n = 9, .k = 7}, corrupt_each_corner);
    for_each_routine((fw_call){.m = 8, .n = 11, .k = 5, .stride = {2}}, corrupt_each_corner);
    for_each_routine((fw_call){.m = 6, .n = 6, .k = 6, .batch = 50, .layout = FW_INTERLEAVED},
                     corrupt_each_corner);
    end_of_faults();
}

TEST(a_wrong_element_of_a_long_vector_or_batch_fails)
{
    static const char *const cases[] = {"daxpy n=10000",           "sscal n=8192",
                                        "zcopy n=4097 incy=2",     "dgetrf n=8 batch=4100",
                                        "dgemv m=100001 n=2",      "zgemm m=70000 n=2 k=3 transa=C",
                                        "dtrmm m=70000 n=2 side=R"};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const fw_call call = parsed(cases[i]);
        corrupt_each_corner(&call);
    }
    end_of_faults();
}

TEST(writing_into_the_padding_fails)
{
    static const char *const cases[] = {"dgemm n=5 ldc=6", "cgerc m=1 n=4 lda=9",
                                        "spotrf n=4 lda=7 batch=3"};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const fw_call call = parsed(cases[i]);
        fw_job *job = call_once(&call, &options);
        assert_true(error_share(job) < 1);
        const fw_view *view = &job->after[call.routine == FW_GEMM ? FW_SLOT_C : FW_SLOT_A];
        poke(view, (fw_place){view->batch - 1, view->rows, view->columns - 1}, fw_value_of(0, 0));
        assert_false(error_share(job) < 1);
        fw_job_close(job);
    }
}

static void corrupt_a_pivot(const fw_call *call)
{
    fw_job *job = call_once(call, &options);
    static const int64_t wrongs[] = {0, -77, 1 << 30, 9};
    for (size_t i = 0; job && job->operands[FW_SLOT_PIVOTS].written &&
                       !only_solution_is_checked(call) && i < sizeof wrongs / sizeof wrongs[0];
         i++) {
        const fw_view *pivots = &job->after[FW_SLOT_PIVOTS];
        for (int64_t row = 0; row < 4; row++)
            assert_true(backend->methods->copy(backend, pivots->data + row * pivots->row_step,
                                               &wrongs[i], pivots->row_step));
        if (error_share(job) < 1)
            note_fault(call, "pivots may be %d", (int)wrongs[i]);
        backend->error[0] = '\0';
    }
    fw_job_close(job);
}

TEST(wrong_pivots_fail)
{
    for_each_variant((fw_call){.m = 9, .n = 9, .k = 2}, corrupt_a_pivot);
    end_of_faults();
}

static void do_nothing(const fw_call *call)
{
    fw_job *job = call_once(call, &options);
    if (job && fw_job_restore(job->binding, 0) == 0 && error_share(job) < 1)
        note_fault(call, "passes without being called");
    fw_job_close(job);
}

TEST(a_routine_that_does_nothing_fails)
{
    for_each_routine((fw_call){.m = 7, .n = 7, .k = 3}, do_nothing);
    end_of_faults();
}

int main(int argc, char **argv)
{
    open_backend(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_element_fails),
        cmocka_unit_test(a_wrong_element_of_a_long_vector_or_batch_fails),
        cmocka_unit_test(writing_into_the_padding_fails),
        cmocka_unit_test(wrong_pivots_fail),
        cmocka_unit_test(a_routine_that_does_nothing_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
