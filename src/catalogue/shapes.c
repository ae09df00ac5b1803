/* The rules for operands' sizes and for illegal calls, and the table that is made of the rows. A
 * rule may set more slots than a routine that shares it has. */
#include "catalogue/rules.h"
#include "catalogue/signature.h"

static fw_operand shaped(fw_form form, int64_t rows, int64_t columns)
{
    return (fw_operand){.form = form, .rows = rows, .columns = columns};
}

static fw_operand shaped_vector(int64_t length)
{
    return shaped(FW_FORM_VECTOR, length, 1);
}

static fw_operand shaped_reals(int64_t length)
{
    return shaped(FW_FORM_REAL_VECTOR, fw_larger(length, 0), 1);
}

static fw_operand shaped_general(int64_t rows, int64_t columns)
{
    return shaped(FW_FORM_GENERAL, rows, columns);
}

static fw_operand shaped_square(const fw_call *call, int64_t order)
{
    return shaped(fw_routines[call->routine].form, order, order);
}

/* The stored matrix that `trans` turns into one of this size. */
static fw_operand shaped_before(char trans, int64_t rows, int64_t columns)
{
    return trans == 'N' ? shaped_general(rows, columns) : shaped_general(columns, rows);
}

/* A row gives the form of these three: square(DEFINITE). */
#define shape_square(of) shape_around_square, .form = FW_FORM_##of
#define shape_sided(of) shape_by_side, .form = FW_FORM_##of
#define shape_update(of) shape_of_update, .form = FW_FORM_##of

/* A is n by n, and has k right-hand sides. */
static void shape_around_square(const fw_call *call, fw_operand *operands)
{
    const int64_t n = call->n;
    operands[FW_SLOT_A] = shaped_square(call, n);
    operands[FW_SLOT_B] = operands[FW_SLOT_C] = shaped_general(n, call->k);
    operands[FW_SLOT_X] = operands[FW_SLOT_Y] = shaped_vector(n);
    operands[FW_SLOT_PIVOTS] = shaped(FW_FORM_PIVOTS, n, 1);
    operands[FW_SLOT_D] = shaped_reals(n);
    operands[FW_SLOT_E] = shaped_reals(n - 1);
    operands[FW_SLOT_TAU] = shaped_vector(operands[FW_SLOT_E].rows);
}

/* A is m by n, and has k right-hand sides. */
static void shape_general(const fw_call *call, fw_operand *operands)
{
    const int64_t m = call->m, n = call->n, order = fw_smaller(m, n);
    operands[FW_SLOT_A] = shaped_general(m, n);
    operands[FW_SLOT_B] = shaped_general(fw_larger(m, n), call->k);
    operands[FW_SLOT_X] = shaped_vector(m);
    operands[FW_SLOT_Y] = shaped_vector(n);
    operands[FW_SLOT_PIVOTS] = shaped(FW_FORM_PIVOTS, order, 1);
    operands[FW_SLOT_D] = operands[FW_SLOT_W] = shaped_reals(order);
    operands[FW_SLOT_E] = shaped_reals(order - 1);
    operands[FW_SLOT_TAU] = operands[FW_SLOT_TAUP] = shaped_vector(order);
}

static void shape_level1(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_X] = operands[FW_SLOT_Y] = shaped_vector(call->n);
    operands[FW_SLOT_RESULT] =
        fw_routines[call->routine].is_norm ? shaped_reals(1) : shaped_vector(1);
}

static void shape_gemv(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_A] = shaped_general(call->m, call->n);
    operands[FW_SLOT_X] = shaped_vector(call->trans == 'N' ? call->n : call->m);
    operands[FW_SLOT_Y] = shaped_vector(call->trans == 'N' ? call->m : call->n);
}

static void shape_gemm(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_A] = shaped_before(call->transa, call->m, call->k);
    operands[FW_SLOT_B] = shaped_before(call->transb, call->k, call->n);
    operands[FW_SLOT_C] = shaped_general(call->m, call->n);
}

static void shape_by_side(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_A] = shaped_square(call, fw_side_order(call));
    operands[FW_SLOT_B] = operands[FW_SLOT_C] = shaped_general(call->m, call->n);
}

static void shape_of_update(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_A] = operands[FW_SLOT_B] = shaped_before(call->trans, call->n, call->k);
    operands[FW_SLOT_C] = shaped_square(call, call->n);
}

static void shape_gbsv(const fw_call *call, fw_operand *operands)
{
    const double rows = 2 * (double)call->kl + (double)call->ku + 1;
    shape_around_square(call, operands);
    operands[FW_SLOT_A] = shaped(FW_FORM_BAND, rows < 0x1p53 ? (int64_t)rows : INT64_MAX, call->n);
}

static void shape_gtsv(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_B] = shaped_general(call->n, call->k);
    operands[FW_SLOT_D] = shaped_vector(call->n);
    operands[FW_SLOT_DL] = operands[FW_SLOT_DU] = shaped_vector(fw_larger(call->n - 1, 0));
}

static void shape_geqp3(const fw_call *call, fw_operand *operands)
{
    shape_general(call, operands);
    operands[FW_SLOT_PIVOTS].rows = call->n;
}

static void shape_orgqr(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_A] = shaped(FW_FORM_REFLECTORS, call->m, call->n);
    operands[FW_SLOT_TAU] = shaped_vector(call->k);
}

static void shape_ormqr(const fw_call *call, fw_operand *operands)
{
    const int64_t length = fw_side_order(call), k = call->k;
    operands[FW_SLOT_A] = fw_routines[call->routine].by_rows
                              ? shaped(FW_FORM_REFLECTORS, k, length)
                              : shaped(FW_FORM_REFLECTORS, length, k);
    operands[FW_SLOT_TAU] = shaped_vector(k);
    operands[FW_SLOT_C] = shaped_general(call->m, call->n);
}

static void shape_syev(const fw_call *call, fw_operand *operands)
{
    const int64_t n = call->n;
    operands[FW_SLOT_A] = shaped(FW_FORM_HERMITIAN, n, n);
    operands[FW_SLOT_B] = shaped(FW_FORM_DEFINITE, n, n);
    operands[FW_SLOT_W] = shaped_reals(n);
    operands[FW_SLOT_V] = shaped_general(n, call->jobz == 'V' ? call->k : 0);
}

/* How many singular vectors of this length a job stores in an array of their own. */
static int64_t stored_singular_vectors(char job, int64_t length, int64_t values)
{
    return job == 'A' ? length : job == 'S' ? values : 0;
}

static void shape_gesvd(const fw_call *call, fw_operand *operands)
{
    const fw_call jobs = fw_with_svd_jobs(*call);
    const int64_t m = call->m, n = call->n, values = fw_smaller(m, n);
    operands[FW_SLOT_A] = shaped_general(m, n);
    operands[FW_SLOT_W] = shaped_reals(values);
    operands[FW_SLOT_U] = shaped_general(m, stored_singular_vectors(jobs.jobu, m, values));
    operands[FW_SLOT_V] = shaped_general(stored_singular_vectors(jobs.jobvt, n, values), n);
}

static void shape_geev(const fw_call *call, fw_operand *operands)
{
    const int64_t n = call->n;
    operands[FW_SLOT_A] = operands[FW_SLOT_B] = shaped_general(n, n);
    operands[FW_SLOT_W] = operands[FW_SLOT_BETA] = shaped_vector(n);
    operands[FW_SLOT_WI] = shaped_vector(fw_precisions[call->precision].is_complex ? 0 : n);
    operands[FW_SLOT_U] = shaped_general(n, call->jobvl == 'V' ? n : 0);
    operands[FW_SLOT_V] = shaped_general(n, call->jobvr == 'V' || call->jobvs == 'V' ? n : 0);
}

static void shape_transfer(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_A] = operands[FW_SLOT_B] = shaped_general(call->m, call->n);
}

/* A transform's points, of which `m` lie side by side. */
static fw_operand shaped_points(const fw_call *call, double m)
{
    const double points = m * (double)call->n * (double)call->k;
    return shaped_vector(points < 0x1p62 ? (int64_t)points : INT64_MAX);
}

static void shape_fft(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_X] = operands[FW_SLOT_Y] = shaped_points(call, (double)call->m);
}

/* Real points have m / 2 + 1 complex coefficients, each of two reals. */
static void shape_rfft(const fw_call *call, fw_operand *operands)
{
    operands[FW_SLOT_X] = shaped_points(call, (double)call->m);
    operands[FW_SLOT_Y] = shaped_points(call, (double)(call->m - call->m % 2) + 2);
}

static void shape_irfft(const fw_call *call, fw_operand *operands)
{
    shape_rfft(call, operands);
    const fw_operand points = operands[FW_SLOT_X];
    operands[FW_SLOT_X] = operands[FW_SLOT_Y];
    operands[FW_SLOT_Y] = points;
}

static const char *fault_transpose(const fw_call *call)
{
    if (fw_routines[call->routine].conjugates && fw_precisions[call->precision].is_complex)
        return call->trans == 'T' ? "trans must be N or C" : NULL;
    return call->trans == 'C' ? "trans must be N or T" : NULL;
}

static const char *fault_orgqr(const fw_call *call)
{
    if (fw_routines[call->routine].by_rows)
        return call->n >= call->m && call->m >= call->k ? NULL : "it needs n >= m >= k";
    return call->m >= call->n && call->n >= call->k ? NULL : "it needs m >= n >= k";
}

static const char *fault_ormqr(const fw_call *call)
{
    if (call->k > fw_side_order(call))
        return call->side == 'R' ? "with side=R it needs k <= n" : "with side=L it needs k <= m";
    return fault_transpose(call);
}

static const char *fault_selection(const fw_call *call)
{
    return call->k <= call->n ? NULL : "it needs k <= n, as k counts eigenvalues";
}

static const char *fault_gesvd(const fw_call *call)
{
    return call->jobu == 'O' && call->jobvt == 'O' ? "jobu and jobvt cannot both be O" : NULL;
}

#define FW_GROUP_LEVEL1 .family = FW_FAMILY_LEVEL1
#define FW_GROUP_LEVEL2 .family = FW_FAMILY_LEVEL2
#define FW_GROUP_LEVEL3 .family = FW_FAMILY_LEVEL3
#define FW_GROUP_LAPACK .family = FW_FAMILY_LAPACK, .in_place = true
#define FW_GROUP_CUSOLVER FW_GROUP_LAPACK
#define FW_GROUP_TRANSFER .family = FW_FAMILY_TRANSFER
#define FW_GROUP_FFT .family = FW_FAMILY_FFT, .batched = true, .needs_k = true
#define FW_GROUP_MAGMA FW_GROUP_LAPACK, .count_only = true
#define FW_STEMS(...) FW_QUOTE_STEMS(__VA_ARGS__)
#define FW_QUOTE_STEMS(form, real, other) .real_name = #real, .complex_name = #other
// clang-format off
#define FW_ROW(id, names, group, list, shape_rule, count_rule, ...) \
    {FW_STEMS(FW_NAMES_##names), FW_GROUP_##group, .signature = FW_SIGNATURE(FW_ARGS_##list), \
     .shape = shape_##shape_rule, .count = fw_count_##count_rule, FW_AFTER_FIRST(__VA_ARGS__, )},
// clang-format on

const fw_routine fw_routines[FW_RATED_COUNT] = {FW_BENCHMARKED(FW_ROW) FW_ONLY_RATED(FW_ROW)};
