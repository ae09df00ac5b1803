/* Checks of the triangular factorisations, and of the solvers and inverses that use them. */
#include "catalogue/rules.h"
#include "engine/checks/columns.h"
#include "engine/checks/probe.h"

/* Applies getrf's interchanges to x, and returns it. */
static fw_probe permute(fw_check *check, fw_probe x)
{
    const int64_t *pivots = fw_read_pivots(check);
    const int64_t count = check->job->operands[FW_SLOT_PIVOTS].rows;
    for (int64_t member = 0; member < check->call->batch; member++) {
        fw_sum *rows = x.at + member * x.length;
        for (int64_t i = 0; i < count; i++) {
            const int64_t pivot = pivots[member * count + i];
            if (pivot <= i || pivot > x.length)
                fw_check_reject(check, "a pivot is out of range");
            const fw_sum kept = rows[i];
            rows[i] = rows[pivot - 1];
            rows[pivot - 1] = kept;
        }
    }
    return x;
}

/* op(L U) x */
static fw_probe times_lu(fw_check *check, fw_view factors, char trans, fw_probe x)
{
    const int64_t rank = fw_smaller(factors.rows, factors.columns);
    const fw_view l = fw_view_triangle(fw_view_block(factors, 0, 0, factors.rows, rank), 'L', 'U');
    const fw_view u =
        fw_view_triangle(fw_view_block(factors, 0, 0, rank, factors.columns), 'U', 'N');
    if (trans == 'N')
        return fw_times(check, l, fw_times(check, u, x));
    return fw_times(check, fw_view_op(u, trans), fw_times(check, fw_view_op(l, trans), x));
}

void fw_check_getrf(fw_check *check)
{
    const fw_probe p = fw_random_probe(check, check->call->n);
    fw_expect_equal(check, times_lu(check, fw_after(check, FW_SLOT_A), 'N', p),
                    permute(check, fw_times(check, fw_before(check, FW_SLOT_A), p)));
}

static void expect_lu_solution(fw_check *check, fw_view factors)
{
    const char trans = check->call->trans;
    const fw_probe p = fw_random_probe(check, check->call->k);
    const fw_probe x = fw_times(check, fw_after(check, FW_SLOT_B), p);
    const fw_probe b = fw_times(check, fw_before(check, FW_SLOT_B), p);
    permute(check, trans == 'N' ? b : x);
    fw_expect_equal(check, times_lu(check, factors, trans, x), b);
}

void fw_check_getrs(fw_check *check)
{
    expect_lu_solution(check, fw_before(check, FW_SLOT_A));
}

/* LAPACK makes X A - I small, not A X - I, so this tests the transpose: (L U)^T P X^T p = p. */
void fw_check_getri(fw_check *check)
{
    const fw_probe p = fw_random_probe(check, check->call->n);
    const fw_probe x = fw_times(check, fw_view_op(fw_after(check, FW_SLOT_A), 'T'), p);
    fw_expect_equal(check, times_lu(check, fw_before(check, FW_SLOT_A), 'T', permute(check, x)), p);
}

void fw_check_gesv(fw_check *check)
{
    fw_check_getrf(check);
    expect_lu_solution(check, fw_after(check, FW_SLOT_A));
}

/* L L^H x, or U^H U x */
static fw_probe times_cholesky(fw_check *check, fw_view factor, fw_probe x)
{
    const char uplo = check->call->uplo;
    const fw_view l = fw_view_op(fw_view_triangle(factor, uplo, 'N'), uplo == 'L' ? 'N' : 'C');
    return fw_times(check, l, fw_times(check, fw_view_op(l, 'C'), x));
}

/* Clears the elements of one parity, and returns x. */
static fw_probe clear_alternate(const fw_check *check, fw_probe x, int parity)
{
    for (int64_t member = 0; member < check->call->batch; member++)
        for (int64_t i = parity; i < x.length; i += 2)
            x.at[member * x.length + i] = (fw_sum){0};
    return x;
}

void fw_expect_cholesky(fw_check *check, fw_slot slot)
{
    const fw_view a = fw_before(check, slot), factor = fw_after(check, slot);
    const fw_probe p = fw_random_probe(check, check->call->n);
    fw_expect_equal(check, times_cholesky(check, factor, p), fw_times(check, a, p));

    /* Again for the odd rows and even columns alone, where no large diagonal hides TF32. */
    clear_alternate(check, p, 1);
    fw_expect_equal(check, clear_alternate(check, times_cholesky(check, factor, p), 0),
                    clear_alternate(check, fw_times(check, a, p), 0));
}

void fw_check_potrf(fw_check *check)
{
    fw_expect_cholesky(check, FW_SLOT_A);
}

static void expect_cholesky_solution(fw_check *check, fw_view factor)
{
    const fw_probe p = fw_random_probe(check, check->call->k);
    fw_expect_equal(check,
                    times_cholesky(check, factor, fw_times(check, fw_after(check, FW_SLOT_B), p)),
                    fw_times(check, fw_before(check, FW_SLOT_B), p));
}

void fw_check_potrs(fw_check *check)
{
    expect_cholesky_solution(check, fw_before(check, FW_SLOT_A));
}

void fw_check_posv(fw_check *check)
{
    fw_check_potrf(check);
    expect_cholesky_solution(check, fw_after(check, FW_SLOT_A));
}

void fw_check_potri(fw_check *check)
{
    fw_view inverse = fw_after(check, FW_SLOT_A);
    inverse.mirror = 'C';
    const fw_probe p = fw_random_probe(check, check->call->n);
    fw_expect_equal(
        check, times_cholesky(check, fw_before(check, FW_SLOT_A), fw_times(check, inverse, p)), p);
}

void fw_check_trtri(fw_check *check)
{
    const fw_probe p = fw_random_probe(check, check->call->n);
    const fw_probe solved = fw_times(check, fw_after(check, FW_SLOT_A), p);
    fw_expect_equal(check, fw_times(check, fw_before(check, FW_SLOT_A), solved), p);
}

/* The pivots as they would be if rows and columns were counted from the end. */
static const int64_t *reversed_pivots(fw_check *check, const int64_t *pivots, int64_t n)
{
    int64_t *reversed = fw_check_allocate(check, n * sizeof *reversed);
    for (int64_t i = 0; i < n; i++) {
        const int64_t pivot = pivots[n - 1 - i];
        if (pivot >= -n && pivot <= n)
            reversed[i] = (pivot < 0 ? -(n + 1) : n + 1) - pivot;
    }
    return reversed;
}

/* Counted from the end, an upper triangle's factors are a lower one's. */
static fw_view as_lower(const fw_check *check, fw_view view)
{
    return check->call->uplo == 'U' ? fw_view_reversed(view) : view;
}

static fw_probe times_indefinite_factors(fw_check *check, fw_probe x)
{
    const int64_t *pivots = fw_read_pivots(check);
    if (check->call->uplo == 'U')
        pivots = reversed_pivots(check, pivots, x.length);
    return fw_times_ldl(check, as_lower(check, fw_after(check, FW_SLOT_A)), pivots, x);
}

void fw_check_sytrf(fw_check *check)
{
    const fw_probe p = fw_random_probe(check, check->call->n);
    const fw_probe expected = fw_times(check, as_lower(check, fw_before(check, FW_SLOT_A)), p);
    fw_expect_equal(check, times_indefinite_factors(check, p), expected);
}

void fw_check_sysv(fw_check *check)
{
    fw_check_sytrf(check);
    const fw_probe p = fw_random_probe(check, check->call->k);
    const fw_probe x = fw_times(check, as_lower(check, fw_after(check, FW_SLOT_B)), p);
    fw_expect_equal(check, times_indefinite_factors(check, x),
                    fw_times(check, as_lower(check, fw_before(check, FW_SLOT_B)), p));
}

static void expect_solution(fw_check *check, fw_view a, fw_slot solution)
{
    const fw_probe p = fw_random_probe(check, check->call->k);
    fw_expect_equal(check, fw_times(check, a, fw_times(check, fw_after(check, solution), p)),
                    fw_times(check, fw_before(check, FW_SLOT_B), p));
}

void fw_check_trtrs(fw_check *check)
{
    expect_solution(check, fw_view_op(fw_before(check, FW_SLOT_A), check->call->trans), FW_SLOT_B);
}

void fw_check_dsgesv(fw_check *check)
{
    /* Its own test lets it stop at a residual of about n epsilons, on the probes' scale. */
    check->terms = check->call->n * check->call->n;
    expect_solution(check, fw_before(check, FW_SLOT_A), FW_SLOT_C);
}

void fw_check_gbsv(fw_check *check)
{
    const fw_call *call = check->call;
    fw_view a =
        fw_view_block(fw_before(check, FW_SLOT_A), call->kl + call->ku, 0, call->n, call->n);
    a.column_step -= a.row_step; /* each column is stored one row higher than the last */
    check->terms = call->kl + call->ku + 1;
    expect_solution(check, fw_view_band(a, -call->kl, call->ku), FW_SLOT_B);
}

void fw_check_gtsv(fw_check *check)
{
    static const struct {
        fw_slot slot;
        int row, column; /* of its first element */
    } diagonals[] = {{FW_SLOT_DL, 1, 0}, {FW_SLOT_D, 0, 0}, {FW_SLOT_DU, 0, 1}};
    const fw_probe p = fw_random_probe(check, check->call->k);
    const fw_probe x = fw_times(check, fw_after(check, FW_SLOT_B), p);
    const fw_probe product = fw_zero_probe(check, x.length);
    for (size_t d = 0; d < sizeof diagonals / sizeof diagonals[0]; d++) {
        const fw_probe elements = fw_read(check, fw_before(check, diagonals[d].slot));
        for (int64_t i = 0; i < elements.length; i++)
            fw_sum_add_product(&product.at[i + diagonals[d].row], fw_value_of_sum(elements.at[i]),
                               x.at[i + diagonals[d].column], true);
    }
    fw_expect_equal(check, product, fw_times(check, fw_before(check, FW_SLOT_B), p));
}
