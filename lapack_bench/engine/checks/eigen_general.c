/* Checks of the eigenvalues of a general matrix or pencil, and of Schur forms. */
#include "catalogue/rules.h"
#include "engine/checks/spectrum.h"

static fw_probe read_eigenvalues(fw_check *check, const fw_job *job)
{
    const fw_probe values = fw_read(check, job->after[FW_SLOT_W]);
    const fw_probe imaginary = fw_read(check, job->after[FW_SLOT_WI]);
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

/* Multiplies x by op(diag(values)), and returns the number of vectors that are stored. */
static double times_eigenvalues(fw_check *check, fw_probe values, char trans, fw_probe x)
{
    if (!fw_is_complex(check->call->precision))
        return (double)(values.length - times_real_blocks(check, values, trans == 'C', x));
    fw_times_values(values, trans == 'C', x);
    return (double)values.length;
}

/* op(A) V = V op(diag(values)), and every vector has length 1. */
static void expect_eigenvectors(fw_check *check, char trans, fw_view vectors, fw_probe values)
{
    const fw_probe p = fw_random_probe(check, values.length);
    const fw_probe mapped = fw_times(check, fw_view_op(fw_before(check, FW_SLOT_A), trans),
                                     fw_times(check, vectors, p));
    const double count = times_eigenvalues(check, values, trans, p);
    fw_expect_equal(check, fw_times(check, vectors, p), mapped);
    fw_expect_near(check, fw_value_of(fw_total(check, vectors, NULL).square, 0),
                   fw_value_of(count, 0), 2 * count);
}

/* The traces of the matrix and of its square. Returns its squared norm. */
static double expect_traces(fw_check *check, fw_view a, fw_probe values)
{
    const fw_view transposed = fw_view_op(a, 'T');
    const double squared_norm = fw_total(check, a, NULL).square;
    fw_expect_trace(check, a, values, squared_norm);
    fw_expect_near(check, fw_sum_of_powers(values, 2),
                   fw_value_of_sum(fw_total(check, a, &transposed)), 2 * squared_norm);
    return squared_norm;
}

void fw_check_geev(fw_check *check)
{
    const fw_probe values = read_eigenvalues(check, check->job);
    expect_traces(check, fw_before(check, FW_SLOT_A), values);
    if (check->call->jobvl == 'V')
        expect_eigenvectors(check, 'C', fw_after(check, FW_SLOT_U), values);
    if (check->call->jobvr == 'V')
        expect_eigenvectors(check, 'N', fw_after(check, FW_SLOT_V), values);
}

/* Upper triangular with the values on its diagonal, but for a 2 x 2 block for each conjugate pair.
 */
static void expect_schur_form(fw_check *check, fw_view t, fw_probe values, double norm)
{
    const bool is_real = !fw_is_complex(t.precision);
    const fw_probe diagonal = fw_diagonal(check, t, 0), below = fw_diagonal(check, t, -1);
    bool triangular = fw_total(check, fw_view_band(t, -FW_ALL_DIAGONALS, -2), NULL).square == 0;
    for (int64_t i = 0; i < values.length; i++) {
        const fw_value value = {values.at[i].re, is_real ? 0 : values.at[i].im};
        fw_expect_near(check, fw_value_of_sum(diagonal.at[i]), value, norm);
        triangular &= below.at[i].square == 0 || (is_real && values.at[i].im < 0);
    }
    if (!triangular)
        fw_check_reject(check, "the Schur form is not triangular");
}

void fw_check_gees(fw_check *check)
{
    const fw_view a = fw_before(check, FW_SLOT_A), t = fw_after(check, FW_SLOT_A);
    const fw_probe values = read_eigenvalues(check, check->job);
    const double squared_norm = expect_traces(check, a, values);
    fw_expect_near(check, fw_value_of(expect_traces(check, t, values), 0),
                   fw_value_of(squared_norm, 0), 2 * squared_norm);
    expect_schur_form(check, t, values, sqrt(squared_norm));
    if (check->call->jobvs == 'V') {
        const fw_view z = fw_after(check, FW_SLOT_V);
        const fw_probe p = fw_random_probe(check, a.rows);
        fw_expect_orthonormal(check, z);
        fw_expect_equal(check, fw_times(check, a, fw_times(check, z, p)),
                        fw_times(check, z, fw_times(check, t, p)));
    }
}

/* A pencil's eigenvalues are the ratios alpha / beta, which may be infinite. */
typedef struct {
    fw_probe alpha;
    fw_probe beta;
} ratios;

/* Scaled so that |alpha|^2 + |beta|^2 = 1. */
static ratios read_ratios(fw_check *check, const fw_job *job)
{
    const ratios values = {read_eigenvalues(check, job), fw_read(check, job->after[FW_SLOT_BETA])};
    for (int64_t i = 0; i < values.alpha.length; i++) {
        fw_sum *alpha = &values.alpha.at[i], *beta = &values.beta.at[i];
        const double length = sqrt(alpha->square + beta->square);
        if (!(length > 0 && isfinite(length)))
            fw_check_reject(check, "an eigenvalue is not a number");
        *alpha = (fw_sum){alpha->re / length, alpha->im / length, 0};
        *beta = (fw_sum){beta->re / length, beta->im / length, 0};
    }
    return values;
}

/* The squared distance of two eigenvalues on the Riemann sphere. */
static double squared_chord(ratios first, int64_t i, ratios second, int64_t j)
{
    const fw_value one =
        fw_value_product(fw_value_of_sum(first.alpha.at[i]), fw_value_of_sum(second.beta.at[j]));
    const fw_value other =
        fw_value_product(fw_value_of_sum(first.beta.at[i]), fw_value_of_sum(second.alpha.at[j]));
    return (one.re - other.re) * (one.re - other.re) + (one.im - other.im) * (one.im - other.im);
}

/* In a real pencil the second of a pair must be the conjugate of the first. It is made exactly
 * that, as the two share their vectors. */
static void join_conjugates(fw_check *check, ratios values)
{
    for (int64_t i = 0; i + 1 < values.alpha.length; i++) {
        if (values.alpha.at[i].im == 0)
            continue;
        values.alpha.at[i].im *= -1;
        fw_expect_near(check, fw_value_of(sqrt(squared_chord(values, i, values, i + 1)), 0),
                       fw_value_of(0, 0), 1);
        values.alpha.at[i + 1] = values.alpha.at[i];
        values.beta.at[i + 1] = values.beta.at[i];
        values.alpha.at[i++].im *= -1;
    }
}

/* op(A) V op(beta) = op(B) V op(alpha). A vector's largest element has |re| + |im| = 1. */
static void expect_pencil_vectors(fw_check *check, char trans, fw_view vectors, ratios values)
{
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), trans);
    const fw_view b = fw_view_op(fw_before(check, FW_SLOT_B), trans);
    const fw_probe p = fw_random_probe(check, a.rows);
    const fw_probe by_beta =
        fw_times_values(values.beta, trans == 'C', fw_resized(check, p, p.length));
    const double count = times_eigenvalues(check, values.alpha, trans, p);
    fw_expect_equal(check, fw_times(check, a, fw_times(check, vectors, by_beta)),
                    fw_times(check, b, fw_times(check, vectors, p)));
    if (fw_total(check, vectors, NULL).square < 0.49 * count)
        fw_check_reject(check, "the vectors are too short");
}

/* Each value is paired with the nearest witness that is left. A perturbation of the matrices moves
 * it by up to its condition number, which is about the root of n. */
static void expect_witnessed(fw_check *check, ratios values)
{
    fw_call with_vectors = *check->call;
    with_vectors.jobvr = 'V';
    const ratios right = read_ratios(check, fw_call_witness(check, &with_vectors));
    const int64_t n = with_vectors.n;
    for (int64_t i = 0; i < n; i++) {
        int64_t nearest = i;
        double least = INFINITY;
        for (int64_t j = i; j < n; j++) {
            const double distance = squared_chord(values, i, right, j);
            if (distance < least)
                least = distance, nearest = j;
        }
        fw_expect_near(check, fw_value_of(sqrt(least), 0), fw_value_of(0, 0), sqrt((double)n));
        right.alpha.at[nearest] = right.alpha.at[i];
        right.beta.at[nearest] = right.beta.at[i];
    }
}

void fw_check_ggev(fw_check *check)
{
    const ratios values = read_ratios(check, check->job);
    if (!fw_is_complex(check->call->precision))
        join_conjugates(check, values);
    if (check->call->jobvl == 'V')
        expect_pencil_vectors(check, 'C', fw_after(check, FW_SLOT_U), values);
    if (check->call->jobvr == 'V')
        expect_pencil_vectors(check, 'N', fw_after(check, FW_SLOT_V), values);
    if (check->call->jobvl == 'N' && check->call->jobvr == 'N')
        expect_witnessed(check, values);
}
