/* Checks of eigenvalues and singular values. Their sum and the sum of their squares must be those
 * that the matrix implies; vectors, where the job has them, must satisfy their equation. */
#include "catalogue/rules.h"
#include "engine/checks/probe.h"

static fw_value value_of_sum(fw_sum sum)
{
    return fw_value_of(sum.re, sum.im);
}

static fw_value sum_of_powers(fw_probe values, int power)
{
    fw_value sum = {0, 0};
    for (int64_t i = 0; i < values.length; i++) {
        const fw_value value = value_of_sum(values.at[i]);
        const fw_value term = power == 2 ? fw_value_product(value, value) : value;
        sum = fw_value_of(sum.re + term.re, sum.im + term.im);
    }
    return sum;
}

static void expect_trace(fw_check *check, fw_view a, fw_probe values, double squared_norm)
{
    a.mirror = 0;
    const fw_sum trace = fw_total(check, fw_view_band(a, 0, 0), NULL);
    fw_expect_near(check, sum_of_powers(values, 1), value_of_sum(trace),
                   sqrt(squared_norm) + hypot(trace.re, trace.im));
}

/* `direction` is 1 for ascending and -1 for descending. */
static void expect_sorted(fw_check *check, fw_probe values, double direction)
{
    for (int64_t i = 1; i < values.length; i++)
        if (direction * (values.at[i].re - values.at[i - 1].re) < 0)
            fw_check_reject(check, "the values are out of order");
}

/* Multiplies x by the values, element by element, and returns it. */
static fw_probe times_values(fw_probe values, bool conjugate, fw_probe x)
{
    for (int64_t i = 0; i < values.length; i++) {
        const fw_value value = {values.at[i].re, conjugate ? -values.at[i].im : values.at[i].im};
        fw_sum product = {0};
        fw_sum_add_product(&product, value, x.at[i], true);
        x.at[i] = product;
    }
    return x;
}

static void expect_orthonormal(fw_check *check, fw_view vectors)
{
    const fw_probe p = fw_random_probe(check, vectors.columns);
    fw_expect_equal(check, fw_times(check, fw_view_op(vectors, 'C'), fw_times(check, vectors, p)),
                    p);
}

/* A right = left diag(values) */
static void expect_mapped(fw_check *check, fw_view a, fw_view right, fw_view left, fw_probe values)
{
    const fw_probe p = fw_random_probe(check, values.length);
    const fw_probe mapped =
        fw_times(check, a, fw_times(check, right, fw_resized(check, p, right.columns)));
    times_values(values, false, p);
    fw_expect_equal(check, fw_times(check, left, fw_resized(check, p, left.columns)), mapped);
}

void fw_check_syevd(fw_check *check)
{
    const fw_view a = fw_before(check, FW_SLOT_A);
    const fw_probe values = fw_read(check, fw_after(check, FW_SLOT_W));
    const double squared_norm = fw_total(check, a, NULL).square;
    expect_sorted(check, values, 1);
    expect_trace(check, a, values, squared_norm);
    fw_expect_near(check, sum_of_powers(values, 2), fw_value_of(squared_norm, 0), 2 * squared_norm);
    if (check->call->jobz == 'V') {
        const fw_view vectors = fw_view_block(fw_after(check, FW_SLOT_A), 0, 0, a.rows, a.rows);
        expect_orthonormal(check, vectors);
        expect_mapped(check, a, vectors, vectors, values);
    }
}

/* For vectors of one side only: A^H A V = V diag(values)^2. */
static void expect_gram_vectors(fw_check *check, fw_view a, fw_view vectors, fw_probe values)
{
    const fw_probe p = fw_random_probe(check, values.length);
    const fw_probe mapped =
        fw_times(check, a, fw_times(check, vectors, fw_resized(check, p, vectors.columns)));
    times_values(values, false, times_values(values, false, p));
    fw_expect_equal(check, fw_times(check, vectors, fw_resized(check, p, vectors.columns)),
                    fw_times(check, fw_view_op(a, 'C'), mapped));
}

void fw_check_gesvd(fw_check *check)
{
    const fw_call *call = check->call;
    const fw_view a = fw_before(check, FW_SLOT_A), overwritten = fw_after(check, FW_SLOT_A);
    const fw_probe values = fw_read(check, fw_after(check, FW_SLOT_W));
    const double squared_norm = fw_total(check, a, NULL).square;
    expect_sorted(check, fw_resized(check, values, values.length + 1), -1); /* down to 0 */
    fw_expect_near(check, sum_of_powers(values, 2), fw_value_of(squared_norm, 0), 2 * squared_norm);

    const fw_view u = call->jobu == 'O' ? fw_view_block(overwritten, 0, 0, call->m, values.length)
                                        : fw_after(check, FW_SLOT_U);
    const fw_view vt = call->jobvt == 'O' ? fw_view_block(overwritten, 0, 0, values.length, call->n)
                                          : fw_after(check, FW_SLOT_V);
    const fw_view v = fw_view_op(vt, 'C');
    expect_orthonormal(check, u);
    expect_orthonormal(check, v);
    if (u.columns && v.columns)
        expect_mapped(check, a, v, u, values);
    else if (u.columns)
        expect_gram_vectors(check, fw_view_op(a, 'C'), u, values);
    else if (v.columns)
        expect_gram_vectors(check, a, v, values);
}

static fw_probe read_eigenvalues(fw_check *check)
{
    const fw_probe values = fw_read(check, fw_after(check, FW_SLOT_W));
    const fw_probe imaginary = fw_read(check, fw_after(check, FW_SLOT_WI));
    return imaginary.length ? fw_add(check, values, fw_value_of(0, 1), imaginary) : values;
}

/* Real geev stores the vectors of a + ib and a - ib as one real and one imaginary part, on which A
 * acts as the block (a b; -b a). Returns the number of such pairs. */
static int64_t times_real_blocks(fw_check *check, fw_probe values, bool conjugate, fw_probe x)
{
    int64_t pairs = 0;
    for (int64_t i = 0; i < values.length; i++) {
        const double a = values.at[i].re, b = conjugate ? -values.at[i].im : values.at[i].im;
        const fw_sum first = x.at[i];
        if (b == 0) {
            x.at[i] = (fw_sum){a * first.re, 0, a * a * first.square};
            continue;
        }
        if (i + 1 == values.length)
            fw_check_reject(check, "a complex eigenvalue has no conjugate");
        const fw_sum second = x.at[++i];
        const double square = (a * a + b * b) * (first.square + second.square) / 2;
        x.at[i - 1] = (fw_sum){a * first.re + b * second.re, 0, square};
        x.at[i] = (fw_sum){a * second.re - b * first.re, 0, square};
        pairs++;
    }
    return pairs;
}

/* op(A) V = V op(diag(values)), and every vector has length 1. */
static void expect_eigenvectors(fw_check *check, char trans, fw_view vectors, fw_probe values)
{
    const fw_probe p = fw_random_probe(check, values.length);
    const fw_probe mapped = fw_times(check, fw_view_op(fw_before(check, FW_SLOT_A), trans),
                                     fw_times(check, vectors, p));
    double count = (double)values.length;
    if (fw_is_complex(vectors.precision))
        times_values(values, trans == 'C', p);
    else
        count -= (double)times_real_blocks(check, values, trans == 'C', p);
    fw_expect_equal(check, fw_times(check, vectors, p), mapped);
    fw_expect_near(check, fw_value_of(fw_total(check, vectors, NULL).square, 0),
                   fw_value_of(count, 0), 2 * count);
}

void fw_check_geev(fw_check *check)
{
    const fw_view a = fw_before(check, FW_SLOT_A), transposed = fw_view_op(a, 'T');
    const fw_probe values = read_eigenvalues(check);
    const double squared_norm = fw_total(check, a, NULL).square;
    expect_trace(check, a, values, squared_norm);
    fw_expect_near(check, sum_of_powers(values, 2), value_of_sum(fw_total(check, a, &transposed)),
                   2 * squared_norm);
    if (check->call->jobvl == 'V')
        expect_eigenvectors(check, 'C', fw_after(check, FW_SLOT_U), values);
    if (check->call->jobvr == 'V')
        expect_eigenvectors(check, 'N', fw_after(check, FW_SLOT_V), values);
}
