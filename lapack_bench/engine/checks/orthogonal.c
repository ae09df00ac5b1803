/* Checks of the routines that make or use Householder reflectors. */
#include "catalogue/rules.h"
#include "engine/checks/columns.h"
#include "engine/checks/spectrum.h"

/* fw_reflect for reflectors that the routine made, which must also keep lengths. */
static fw_probe reflect_unitarily(fw_check *check, fw_view vectors, fw_view tau, int64_t offset,
                                  char trans, fw_probe x)
{
    const double before = fw_length(x);
    fw_reflect(check, vectors, tau, offset, trans, x);
    fw_expect_near(check, fw_value_of(fw_length(x), 0), fw_value_of(before, 0), 2 * before);
    return x;
}

/* LQ, QL and RQ are checked as the QR factorisation of the matrix turned. */
static fw_view as_qr(const fw_check *check, fw_view view, fw_slot slot)
{
    return fw_view_as_qr(view, &fw_routines[check->call->routine], slot == FW_SLOT_A);
}

static fw_view qr_before(const fw_check *check, fw_slot slot)
{
    return as_qr(check, fw_before(check, slot), slot);
}

static fw_view qr_after(const fw_check *check, fw_slot slot)
{
    return as_qr(check, fw_after(check, slot), slot);
}

static fw_probe times_qr(fw_check *check, fw_probe x)
{
    const fw_view factors = qr_after(check, FW_SLOT_A);
    const fw_probe r = fw_times(check, fw_view_triangle(factors, 'U', 'N'), x);
    return reflect_unitarily(check, factors, qr_after(check, FW_SLOT_TAU), 0, 'N', r);
}

void fw_check_geqrf(fw_check *check)
{
    const fw_view a = qr_before(check, FW_SLOT_A);
    const fw_probe p = fw_random_probe(check, a.columns);
    fw_expect_equal(check, times_qr(check, p), fw_times(check, a, p));
}

/* The norms that choose the pivots are updated, and keep only half of their digits. */
static void expect_falling_diagonal(fw_check *check, fw_view r)
{
    const fw_probe diagonal = fw_diagonal(check, r, 0);
    const double noise = sqrt(fw_precisions[r.precision].epsilon) * fabs(diagonal.at[0].re);
    for (int64_t i = 1; i < diagonal.length; i++)
        if (fabs(diagonal.at[i].re) > 1.01 * fabs(diagonal.at[i - 1].re) + noise)
            fw_check_reject(check, "a pivot is not the longest column");
}

void fw_check_geqp3(fw_check *check)
{
    const int64_t n = check->call->n, *columns = fw_read_pivots(check);
    const fw_probe p = fw_random_probe(check, n), permuted = fw_zero_probe(check, n);
    for (int64_t j = 0; j < n; j++) {
        if (columns[j] < 1 || columns[j] > n || permuted.at[columns[j] - 1].square > 0)
            fw_check_reject(check, "the pivots are no permutation");
        permuted.at[columns[j] - 1] = p.at[j];
    }
    fw_expect_equal(check, times_qr(check, p),
                    fw_times(check, fw_before(check, FW_SLOT_A), permuted));
    expect_falling_diagonal(check, fw_after(check, FW_SLOT_A));
}

static fw_probe times_given_q(fw_check *check, char trans, fw_probe x)
{
    return fw_reflect(check, qr_before(check, FW_SLOT_A), qr_before(check, FW_SLOT_TAU), 0, trans,
                      x);
}

void fw_check_orgqr(fw_check *check)
{
    const fw_view q = qr_after(check, FW_SLOT_A);
    const fw_probe p = fw_random_probe(check, q.columns);
    fw_expect_equal(check, fw_times(check, q, p),
                    times_given_q(check, 'N', fw_resized(check, p, q.rows)));
}

void fw_check_orghr(fw_check *check)
{
    const fw_probe p = fw_random_probe(check, check->call->n);
    const fw_probe result = fw_times(check, fw_after(check, FW_SLOT_A), p);
    fw_expect_equal(
        check, result,
        fw_reflect(check, fw_before(check, FW_SLOT_A), fw_before(check, FW_SLOT_TAU), 1, 'N', p));
}

void fw_check_ormqr(fw_check *check)
{
    /* The Q of LQ is the adjoint of the product of its reflectors. */
    const char trans =
        (check->call->trans == 'N') != fw_routines[check->call->routine].by_rows ? 'N' : 'C';
    const fw_view c = qr_before(check, FW_SLOT_C);
    const fw_probe p = fw_random_probe(check, c.columns);
    const fw_probe result = fw_times(check, qr_after(check, FW_SLOT_C), p);
    fw_expect_equal(check, result,
                    check->call->side == 'L' ? times_given_q(check, trans, fw_times(check, c, p))
                                             : fw_times(check, c, times_given_q(check, trans, p)));
}

/* A little under the largest singular value, by two steps of the power method. */
static double estimate_norm(fw_check *check, fw_view a)
{
    const fw_probe x =
        fw_times(check, fw_view_op(a, 'C'), fw_times(check, a, fw_random_probe(check, a.columns)));
    return fw_length(x) == 0 ? 0 : fw_length(fw_times(check, a, x)) / fw_length(x);
}

/* Only A^H times the residual vanishes. The errors line up with A's columns, so it scales them by
 * its norm, and not as it would random ones. */
static void expect_normal_equations(fw_check *check, fw_view a, fw_probe residual)
{
    double squares = 0;
    for (int64_t i = 0; i < residual.length; i++)
        squares += residual.at[i].square;
    const double remainder = fw_length(fw_times(check, fw_view_op(a, 'C'), residual));
    fw_expect_near(check, fw_value_of(remainder, 0), fw_value_of(0, 0),
                   estimate_norm(check, a) * sqrt(squares));
}

static void expect_least_squares(fw_check *check, bool full_rank)
{
    const int64_t k = check->call->k;
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), check->call->trans);
    const fw_view x = fw_view_block(fw_after(check, FW_SLOT_B), 0, 0, a.columns, k);
    const fw_view b = fw_view_block(fw_before(check, FW_SLOT_B), 0, 0, a.rows, k);
    const fw_probe p = fw_random_probe(check, k);
    const fw_probe fitted = fw_times(check, a, fw_times(check, x, p)),
                   wanted = fw_times(check, b, p);
    if (a.rows > a.columns || !full_rank)
        expect_normal_equations(check, a, fw_add(check, fitted, fw_value_of(-1, 0), wanted));
    else
        fw_expect_equal(check, fitted, wanted);
}

void fw_check_gels(fw_check *check)
{
    expect_least_squares(check, true);
}

void fw_check_gelsd(fw_check *check)
{
    if (!check->job->operands[FW_SLOT_W].written) {
        fw_check_gels(check);
        return;
    }
    const fw_probe values = fw_checked_singular_values(check);
    const double negligible = 2 * fw_precisions[check->call->precision].epsilon * values.at[0].re;
    expect_least_squares(check, values.at[values.length - 1].re > negligible);
}

/* Multiplies by the matrix that has d on its diagonal, and e above it, below it or both. */
static fw_probe times_band(fw_check *check, fw_view d, fw_view e, bool above, bool below,
                           fw_probe x, int64_t rows)
{
    const fw_probe diagonal = fw_read(check, d), beside = fw_read(check, e);
    const fw_probe y = fw_resized(check, (fw_probe){x.at, 0}, rows);
    for (int64_t i = 0; i < diagonal.length; i++)
        fw_sum_add_product(&y.at[i], fw_value_of(diagonal.at[i].re, 0), x.at[i], true);
    for (int64_t i = 0; i < beside.length; i++) {
        const fw_value element = {beside.at[i].re, 0};
        if (above)
            fw_sum_add_product(&y.at[i], element, x.at[i + 1], true);
        if (below)
            fw_sum_add_product(&y.at[i + 1], element, x.at[i], true);
    }
    return y;
}

/* Counted from the end, what sytrd leaves in the upper triangle is what it leaves in the lower. */
static fw_view as_lower(const fw_check *check, fw_view view)
{
    return check->call->uplo == 'U' ? fw_view_reversed(view) : view;
}

void fw_check_sytrd(fw_check *check)
{
    const fw_view q = as_lower(check, fw_after(check, FW_SLOT_A));
    const fw_view tau = as_lower(check, fw_after(check, FW_SLOT_TAU));
    fw_probe x = fw_random_probe(check, q.rows);
    const fw_probe expected = fw_times(check, as_lower(check, fw_before(check, FW_SLOT_A)), x);
    x = reflect_unitarily(check, q, tau, 1, 'C', x);
    x = times_band(check, as_lower(check, fw_after(check, FW_SLOT_D)),
                   as_lower(check, fw_after(check, FW_SLOT_E)), true, true, x, q.rows);
    fw_expect_equal(check, fw_reflect(check, q, tau, 1, 'N', x), expected);
}

/* A = Q B P^H, where B is upper bidiagonal, or lower for a wide matrix. */
void fw_check_gebrd(fw_check *check)
{
    const fw_view factors = fw_after(check, FW_SLOT_A);
    const bool wide = factors.rows < factors.columns;
    fw_probe x = fw_random_probe(check, factors.columns);
    const fw_probe expected = fw_times(check, fw_before(check, FW_SLOT_A), x);
    x = reflect_unitarily(check, fw_view_op(factors, 'C'), fw_after(check, FW_SLOT_TAUP), !wide,
                          'C', x);
    x = times_band(check, fw_after(check, FW_SLOT_D), fw_after(check, FW_SLOT_E), !wide, wide, x,
                   factors.rows);
    x = reflect_unitarily(check, factors, fw_after(check, FW_SLOT_TAU), wide, 'N', x);
    fw_expect_equal(check, x, expected);
}

/* A = Q H Q^H */
void fw_check_gehrd(fw_check *check)
{
    const fw_view factors = fw_after(check, FW_SLOT_A), tau = fw_after(check, FW_SLOT_TAU);
    fw_probe x = fw_random_probe(check, factors.rows);
    const fw_probe expected = fw_times(check, fw_before(check, FW_SLOT_A), x);
    x = reflect_unitarily(check, factors, tau, 1, 'C', x);
    x = fw_times(check, fw_view_band(factors, -1, FW_ALL_DIAGONALS), x);
    fw_expect_equal(check, fw_reflect(check, factors, tau, 1, 'N', x), expected);
}
