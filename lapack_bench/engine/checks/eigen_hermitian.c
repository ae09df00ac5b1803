/* Checks of the eigenvalues of a Hermitian matrix, or of a pencil with a definite one. */
#include "catalogue/rules.h"
#include "engine/checks/spectrum.h"

static fw_probe read_values(fw_check *check, const fw_job *job)
{
    const fw_view found =
        fw_view_block(job->after[FW_SLOT_W], 0, 0, fw_wanted_values(check->call), 1);
    const fw_probe values = fw_read(check, found);
    fw_expect_sorted(check, values, 1);
    return values;
}

static fw_view eigenvectors(const fw_check *check)
{
    const int64_t n = check->call->n;
    return fw_routines[check->call->routine].selects
               ? fw_after(check, FW_SLOT_V)
               : fw_view_block(fw_after(check, FW_SLOT_A), 0, 0, n, n);
}

/* `norm` is about that of the matrix whose eigenvalues they are. */
static void expect_witnessed(fw_check *check, fw_probe values, double norm)
{
    fw_call with_vectors = *check->call;
    with_vectors.jobz = 'V';
    const fw_probe right = read_values(check, fw_call_witness(check, &with_vectors));
    for (int64_t i = 0; i < values.length; i++)
        fw_expect_near(check, fw_value_of_sum(values.at[i]), fw_value_of_sum(right.at[i]), norm);
}

void fw_check_syev(fw_check *check)
{
    const fw_view a = fw_before(check, FW_SLOT_A);
    const fw_probe values = read_values(check, check->job);
    const double squared_norm = fw_total(check, a, NULL).square;
    if (values.length == a.rows) {
        fw_expect_trace(check, a, values, squared_norm);
        fw_expect_near(check, fw_sum_of_powers(values, 2), fw_value_of(squared_norm, 0),
                       2 * squared_norm);
    } else if (check->call->jobz == 'N') {
        expect_witnessed(check, values, sqrt(squared_norm));
    }
    if (check->call->jobz == 'V') {
        fw_expect_orthonormal(check, eigenvectors(check));
        fw_expect_mapped(check, a, eigenvectors(check), eigenvectors(check), values);
    }
}

/* Its vectors are orthogonal only to a multiple of n epsilons. */
void fw_check_syevr(fw_check *check)
{
    if (check->call->jobz == 'V')
        check->terms = 16 * check->call->n * check->call->n;
    fw_check_syev(check);
}

/* A x, with the rounding that A's norm allows. The vectors of the lowest eigenvalues may meet only
 * A's smallest elements, but the reduction mixed those with the largest. */
static fw_probe times_normwise(fw_check *check, fw_view a, fw_probe x)
{
    const fw_probe y = fw_times(check, a, x);
    const double share = fw_length(x) / (double)x.length;
    const double square = fw_total(check, a, NULL).square * share * share;
    for (int64_t i = 0; i < y.length; i++)
        y.at[i].square = fmax(y.at[i].square, square);
    return y;
}

static void expect_pencil_vectors(fw_check *check, fw_view a, fw_view b, fw_probe values)
{
    const int64_t type = check->call->itype;
    const fw_view z = eigenvectors(check), adjoint = fw_view_op(z, 'C');
    const fw_probe p = fw_random_probe(check, values.length), zp = fw_times(check, z, p);
    const fw_probe scaled = fw_times_values(values, false, fw_resized(check, p, p.length));
    const fw_probe z_scaled = fw_times(check, z, scaled);
    const fw_probe azp = times_normwise(check, a, zp), bzp = fw_times(check, b, zp);
    if (type == 1)
        fw_expect_equal(check, azp, fw_times(check, b, z_scaled));
    else
        fw_expect_equal(check, type == 2 ? times_normwise(check, a, bzp) : fw_times(check, b, azp),
                        z_scaled);
    /* Type 3 has Z^H inv(B) Z = I, from which Z^H A Z = diag(values) follows. */
    if (type == 3)
        fw_expect_equal(check, fw_times(check, adjoint, azp), scaled);
    else
        fw_expect_equal(check, fw_times(check, adjoint, bzp), p);
}

void fw_check_sygv(fw_check *check)
{
    const fw_view a = fw_before(check, FW_SLOT_A), b = fw_before(check, FW_SLOT_B);
    const fw_probe values = read_values(check, check->job);
    fw_expect_cholesky(check, FW_SLOT_B);
    if (check->call->jobz == 'V') {
        expect_pencil_vectors(check, a, b, values);
        return;
    }
    /* B is made well conditioned, so any of its eigenvalues is near their mean. */
    const double mean = sqrt(fw_total(check, b, NULL).square / (double)b.rows);
    const double norm = sqrt(fw_total(check, a, NULL).square);
    expect_witnessed(check, values, check->call->itype == 1 ? norm / mean : norm * mean);
}
