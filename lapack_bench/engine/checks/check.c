#include "engine/checks/check.h"

#include "catalogue/rules.h"
#include "catalogue/signature.h"
#include "engine/checks/probe.h"

#include <stdlib.h>

#define DEFAULT_TOLERANCE 30
/* TF32 makes an error of some 3400 single-precision epsilons, at every size. */
#define MOST_SINGLE_PRODUCT_GROWTH 32
/* However long the sums, this keeps the default limit in single precision under 1%. */
#define MOST_GROWTH 5000

/* A check holds about so many probes, and takes a batch in slices that keep them in the cache. */
enum { PROBES_IN_A_CHECK = 8, SLICE_ROWS = 1 << 15 };

#define CHECK(...) FW_CHECK_OF(__VA_ARGS__),
static void (*const checks[FW_ROUTINE_COUNT])(fw_check *) = {FW_BENCHMARKED(CHECK)};

static int64_t longest_side(const fw_call *call)
{
    if (fw_routines[call->routine].family == FW_FAMILY_FFT)
        return (int64_t)fmin(fmax((double)call->m, (double)call->n * (double)call->k), 0x1p62);
    return fw_larger(fw_larger(call->m, call->n), call->k);
}

/* The routine's allowance, in epsilons for each unit of tolerance. Roundings add up as a random
 * walk does, so it grows with the root of the length of the sums. */
static double error_growth(const fw_check *check)
{
    const fw_call *call = check->call;
    /* These round only their inputs or outputs coarsely, and sum in single precision. */
    if (call->precision > FW_PRECISION_Z)
        return 0.25;
    const double growth = 1 + sqrt((double)check->terms) / 16;
    const bool could_be_tf32 = fw_precisions[call->precision].real == FW_PRECISION_S &&
                               fw_routines[call->routine].family == FW_FAMILY_LEVEL3;
    return fmin(growth, could_be_tf32 ? MOST_SINGLE_PRODUCT_GROWTH : MOST_GROWTH);
}

static double error_limit(const fw_check *check)
{
    const fw_job *job = check->job;
    const double routine = fw_precisions[check->call->precision].epsilon * error_growth(check);
    const double own = fw_precisions[FW_PRECISION_D].epsilon * sqrt((double)check->probe_terms) / 8;
    /* Equal terms are all rounded the same way, so their errors add up in a straight line. */
    const bool equal_terms =
        job->kind.family == FW_KIND_ONES || job->kind.family == FW_KIND_KRONECKER;
    const double bias =
        equal_terms ? 1 + sqrt((double)fw_larger(check->terms, check->probe_terms)) / 4 : 1;
    const double tolerance =
        job->options.tolerance > 0 ? job->options.tolerance : DEFAULT_TOLERANCE;
    const double slack = fmax(fw_routines[check->call->routine].slack, 1);
    return tolerance * slack * bias * (routine + own);
}

/* A library that runs past the end of a column would destroy the rest of a caller's larger matrix.
 * The padding starts as NaN. */
static void expect_padding_kept(fw_check *check, fw_slot slot)
{
    const fw_operand *operand = &check->job->operands[slot];
    const fw_view view = check->job->after[slot];
    if (!operand->written || !fw_form_is_matrix(operand->form) || view.rows == 0 ||
        view.column_step == view.rows * view.row_step)
        return;
    const fw_view next_row = fw_view_block(view, view.rows, 0, 1, view.columns);
    const fw_probe padding = fw_read(check, fw_view_op(next_row, 'T'));
    for (int64_t i = 0; i < view.batch * padding.length; i++)
        if (!isnan(padding.at[i].re))
            fw_check_reject(check, "it wrote past the end of a column");
}

static bool run_check(fw_check *check)
{
    if (setjmp(check->way_out))
        return false;
    checks[check->call->routine](check);
    for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++)
        expect_padding_kept(check, slot);
    return true;
}

static bool check_members(fw_job *job, fw_residual *residual)
{
    const fw_call *call = &job->arguments.call;
    fw_check check = {.job = job,
                      .call = call,
                      .alpha = fw_scalar_value(call->precision, &job->arguments.alpha),
                      .beta = fw_scalar_value(call->precision, &job->arguments.beta),
                      .error = residual->error,
                      .terms = longest_side(call)};
    const bool completed = run_check(&check);
    *residual = (fw_residual){check.error, error_limit(&check)};
    fw_job_close(check.witness);
    fw_check_release(&check, 0);
    free(check.allocations.items);
    job->backend->methods->release(job->backend, check.staging);
    return completed;
}

static int64_t members_in_a_slice(const fw_call *call)
{
    if (fw_routines[call->routine].signature & FW_WRITTEN_BIT(FW_SLOT_TAU))
        return 1; /* reflectors are applied to one vector at a time */
    return fw_smaller(fw_larger(SLICE_ROWS / longest_side(call), 1), call->batch);
}

double fw_check_bytes(const fw_call *call)
{
    if (fw_routines[call->routine].family == FW_FAMILY_LEVEL1)
        return 0;
    return (double)members_in_a_slice(call) * (double)longest_side(call) * PROBES_IN_A_CHECK *
           sizeof(fw_sum);
}

bool fw_check_job(const fw_job *job, fw_residual *residual)
{
    const fw_call *call = &job->arguments.call;
    const int64_t members = members_in_a_slice(call);
    *residual = (fw_residual){0};
    for (int64_t first = 0; first < call->batch; first += members) {
        fw_job slice = *job;
        slice.arguments.call.batch = fw_smaller(members, call->batch - first);
        for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++) {
            slice.before[slot].batch = slice.after[slot].batch = slice.arguments.call.batch;
            slice.before[slot].data += first * job->before[slot].batch_step;
            slice.after[slot].data += first * job->after[slot].batch_step;
        }
        if (!check_members(&slice, residual))
            return false;
    }
    return true;
}
