/* Checks of the routines that make or use Householder reflectors. */
#include "catalogue/rules.h"
#include "engine/checks/columns.h"
#include "engine/checks/probe.h"

static double length_of(fw_probe x)
{
    double square = 0;
    for (int64_t i = 0; i < x.length; i++)
        square += x.at[i].re * x.at[i].re + x.at[i].im * x.at[i].im;
    return sqrt(square);
}

/* fw_reflect for reflectors that the routine made, which must also keep lengths. */
static fw_probe reflect_unitarily(fw_check *check, fw_view vectors, fw_view tau, int64_t offset,
                                  char trans, fw_probe x)
{
    const double before = length_of(x);
    fw_reflect(check, vectors, tau, offset, trans, x);
    fw_expect_near(check, fw_value_of(length_of(x), 0), fw_value_of(before, 0), 2 * before);
    return x;
}

void fw_check_geqrf(fw_check *check)
{
    const fw_view factors = fw_after(check, FW_SLOT_A);
    const fw_probe p = fw_random_probe(check, factors.columns);
    const fw_probe r = fw_times(check, fw_view_triangle(factors, 'U', 'N'), p);
    fw_expect_equal(check,
                    reflect_unitarily(check, factors, fw_after(check, FW_SLOT_TAU), 0, 'N', r),
                    fw_times(check, fw_before(check, FW_SLOT_A), p));
}

static fw_probe times_given_q(fw_check *check, fw_probe x)
{
    return fw_reflect(check, fw_before(check, FW_SLOT_A), fw_before(check, FW_SLOT_TAU), 0,
                      check->call->trans, x);
}

void fw_check_orgqr(fw_check *check)
{
    const fw_probe p = fw_random_probe(check, check->call->n);
    fw_expect_equal(check, fw_times(check, fw_after(check, FW_SLOT_A), p),
                    times_given_q(check, fw_resized(check, p, check->call->m)));
}

void fw_check_ormqr(fw_check *check)
{
    const fw_view c = fw_before(check, FW_SLOT_C);
    const fw_probe p = fw_random_probe(check, c.columns);
    const fw_probe result = fw_times(check, fw_after(check, FW_SLOT_C), p);
    fw_expect_equal(check, result,
                    check->call->side == 'L' ? times_given_q(check, fw_times(check, c, p))
                                             : fw_times(check, c, times_given_q(check, p)));
}

/* A little under the largest singular value, by two steps of the power method. */
static double estimate_norm(fw_check *check, fw_view a)
{
    const fw_probe x =
        fw_times(check, fw_view_op(a, 'C'), fw_times(check, a, fw_random_probe(check, a.columns)));
    return length_of(x) == 0 ? 0 : length_of(fw_times(check, a, x)) / length_of(x);
}

/* Only A^H times the residual vanishes. The errors line up with A's columns, so it scales them by
 * its norm, and not as it would random ones. */
static void expect_normal_equations(fw_check *check, fw_view a, fw_probe residual)
{
    double squares = 0;
    for (int64_t i = 0; i < residual.length; i++)
        squares += residual.at[i].square;
    const double remainder = length_of(fw_times(check, fw_view_op(a, 'C'), residual));
    fw_expect_near(check, fw_value_of(remainder, 0), fw_value_of(0, 0),
                   estimate_norm(check, a) * sqrt(squares));
}

void fw_check_gels(fw_check *check)
{
    const int64_t k = check->call->k;
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), check->call->trans);
    const fw_view x = fw_view_block(fw_after(check, FW_SLOT_B), 0, 0, a.columns, k);
    const fw_view b = fw_view_block(fw_before(check, FW_SLOT_B), 0, 0, a.rows, k);
    const fw_probe p = fw_random_probe(check, k);
    const fw_probe fitted = fw_times(check, a, fw_times(check, x, p)),
                   wanted = fw_times(check, b, p);
    if (a.rows > a.columns)
        expect_normal_equations(check, a, fw_add(check, fitted, fw_value_of(-1, 0), wanted));
    else
        fw_expect_equal(check, fitted, wanted);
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
