/* Checks of the BLAS, and of the copies. */
#include "catalogue/rules.h"
#include "engine/checks/probe.h"

/* A vector is checked as a matrix with this many rows and a column of leftovers, so that the probes
 * stay short. */
enum { FOLDED_ROWS = 4096, FOLDED_PIECES = 2 };

enum { BAND_ROWS = 1 << 15 };

static const fw_value zero = {0, 0};

static fw_view folded(fw_view vector, int piece)
{
    const int64_t columns = vector.rows / FOLDED_ROWS, leftovers = vector.rows % FOLDED_ROWS;
    if (piece == 1)
        return fw_view_block(vector, vector.rows - leftovers, 0, leftovers, 1);
    vector.column_step = FOLDED_ROWS * vector.row_step;
    return fw_view_block(vector, 0, 0, columns ? FOLDED_ROWS : 0, columns);
}

/* The slot must now hold alpha X, added to what it held or in its place. */
static void expect_vector_update(fw_check *check, fw_slot slot, fw_value alpha, bool added)
{
    check->terms = 1;
    for (int piece = 0; piece < FOLDED_PIECES; piece++) {
        const fw_view x = folded(fw_before(check, FW_SLOT_X), piece);
        const fw_probe p = fw_random_probe(check, x.columns);
        const fw_probe expected = fw_scale(check, alpha, fw_times(check, x, p));
        if (added)
            fw_add(check, expected, fw_one,
                   fw_times(check, folded(fw_before(check, slot), piece), p));
        fw_expect_equal(check, fw_times(check, folded(fw_after(check, slot), piece), p), expected);
    }
}

void fw_check_axpy(fw_check *check)
{
    expect_vector_update(check, FW_SLOT_Y, check->alpha, true);
}

void fw_check_scal(fw_check *check)
{
    expect_vector_update(check, FW_SLOT_X, check->alpha, false);
}

void fw_check_copy(fw_check *check)
{
    expect_vector_update(check, FW_SLOT_Y, fw_one, false);
}

static fw_sum inner_product(fw_check *check, fw_view x, bool conjugate, fw_view y)
{
    fw_sum sum = {0};
    x.conjugate = conjugate;
    for (int piece = 0; piece < FOLDED_PIECES; piece++) {
        const fw_view factor = folded(y, piece);
        fw_sum_add_product(&sum, fw_one, fw_total(check, folded(x, piece), &factor), true);
    }
    return sum;
}

static fw_value returned_value(fw_check *check)
{
    const fw_sum result = fw_read(check, fw_after(check, FW_SLOT_RESULT)).at[0];
    return fw_value_of(result.re, result.im);
}

void fw_check_dot(fw_check *check)
{
    const fw_sum sum =
        inner_product(check, fw_before(check, FW_SLOT_X),
                      fw_routines[check->call->routine].conjugates, fw_before(check, FW_SLOT_Y));
    fw_expect_near(check, returned_value(check), fw_value_of(sum.re, sum.im),
                   sqrt(sum.square) + hypot(sum.re, sum.im));
}

void fw_check_nrm2(fw_check *check)
{
    const fw_view x = fw_before(check, FW_SLOT_X);
    /* A plain sum of squares loses its small terms, so past a point its error grows in a line. */
    check->terms *= fw_larger(x.rows / FOLDED_ROWS, 1);
    const double norm = sqrt(inner_product(check, x, true, x).re);
    fw_expect_near(check, returned_value(check), fw_value_of(norm, 0), norm);
}

static fw_probe product_times(fw_check *check, fw_value alpha, fw_view left, fw_view right,
                              fw_probe p)
{
    check->terms = left.columns;
    return fw_scale(check, alpha, fw_times(check, left, fw_times(check, right, p)));
}

/* `after` must be a product, whose action on p is given, plus beta times `before`. */
static void expect_update(fw_check *check, fw_view before, fw_view after, fw_probe p,
                          fw_probe product, fw_value beta)
{
    fw_add(check, product, beta, fw_times(check, before, p));
    fw_expect_equal(check, fw_times(check, after, p), product);
}

/* Such a product has no symmetric or triangular part of that height, and its probes would be larger
 * than its operands. */
static bool is_tall_and_thin(fw_view left, fw_view right)
{
    return left.rows > 2 * BAND_ROWS && left.columns < BAND_ROWS && right.columns < BAND_ROWS;
}

static fw_view band_of(fw_view view, int64_t band, int64_t bands)
{
    if (bands == 1)
        return view; /* a block would lose its symmetry or its triangle */
    const int64_t first = view.rows * band / bands;
    return fw_view_block(view, first, 0, view.rows * (band + 1) / bands - first, view.columns);
}

static void expect_product(fw_check *check, fw_slot slot, fw_value alpha, fw_view left,
                           fw_view right, fw_value beta)
{
    const fw_probe p = fw_random_probe(check, right.columns), inner = fw_times(check, right, p);
    const size_t kept = check->allocations.count;
    const int64_t bands = is_tall_and_thin(left, right) ? left.rows / BAND_ROWS : 1;
    check->terms = left.columns;
    for (int64_t band = 0; band < bands; band++) {
        const fw_probe product =
            fw_scale(check, alpha, fw_times(check, band_of(left, band, bands), inner));
        expect_update(check, band_of(fw_before(check, slot), band, bands),
                      band_of(fw_after(check, slot), band, bands), p, product, beta);
        fw_check_release(check, kept);
    }
}

void fw_check_gemv(fw_check *check)
{
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), check->call->trans);
    expect_product(check, FW_SLOT_Y, check->alpha, a, fw_before(check, FW_SLOT_X), check->beta);
}

void fw_check_ger(fw_check *check)
{
    const fw_view y = fw_view_op(fw_before(check, FW_SLOT_Y),
                                 fw_routines[check->call->routine].conjugates ? 'C' : 'T');
    expect_product(check, FW_SLOT_A, check->alpha, fw_before(check, FW_SLOT_X), y, fw_one);
}

void fw_check_gemm(fw_check *check)
{
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), check->call->transa);
    const fw_view b = fw_view_op(fw_before(check, FW_SLOT_B), check->call->transb);
    expect_product(check, FW_SLOT_C, check->alpha, a, b, check->beta);
}

void fw_check_symm(fw_check *check)
{
    const fw_view a = fw_before(check, FW_SLOT_A), b = fw_before(check, FW_SLOT_B);
    const bool left = check->call->side == 'L';
    expect_product(check, FW_SLOT_C, check->alpha, left ? a : b, left ? b : a, check->beta);
}

/* A Hermitian update takes only the real part of a scalar. */
static fw_value scalar_for(char mirror, fw_value scalar)
{
    return fw_value_of(scalar.re, mirror == 'C' ? 0 : scalar.im);
}

void fw_check_syrk(fw_check *check)
{
    const char mirror = fw_before(check, FW_SLOT_C).mirror;
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), check->call->trans);
    expect_product(check, FW_SLOT_C, scalar_for(mirror, check->alpha), a, fw_view_op(a, mirror),
                   scalar_for(mirror, check->beta));
}

void fw_check_syr2k(fw_check *check)
{
    const char mirror = fw_before(check, FW_SLOT_C).mirror;
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), check->call->trans);
    const fw_view b = fw_view_op(fw_before(check, FW_SLOT_B), check->call->trans);
    const fw_value alpha = check->alpha;
    const fw_value mirrored_alpha = {alpha.re, mirror == 'C' ? -alpha.im : alpha.im};
    const fw_probe p = fw_random_probe(check, a.rows);
    const fw_probe sum =
        fw_add(check, product_times(check, alpha, a, fw_view_op(b, mirror), p), fw_one,
               product_times(check, mirrored_alpha, b, fw_view_op(a, mirror), p));
    expect_update(check, fw_before(check, FW_SLOT_C), fw_after(check, FW_SLOT_C), p, sum,
                  scalar_for(mirror, check->beta));
}

/* A solve is checked as the product that undoes it. */
static void expect_triangular(fw_check *check, fw_slot slot, char trans, fw_value alpha)
{
    const bool solved = fw_routines[check->call->routine].solves;
    const fw_view a = fw_view_op(fw_before(check, FW_SLOT_A), trans);
    const fw_view b = solved ? fw_after(check, slot) : fw_before(check, slot);
    const bool left = check->call->side == 'L';
    if (!solved) {
        expect_product(check, slot, alpha, left ? a : b, left ? b : a, zero);
        return;
    }
    const fw_probe p = fw_random_probe(check, b.columns);
    fw_expect_equal(check, product_times(check, fw_one, left ? a : b, left ? b : a, p),
                    fw_scale(check, alpha, fw_times(check, fw_before(check, slot), p)));
}

void fw_check_trmv(fw_check *check)
{
    expect_triangular(check, FW_SLOT_X, check->call->trans, fw_one);
}

void fw_check_trmm(fw_check *check)
{
    expect_triangular(check, FW_SLOT_B, check->call->transa, check->alpha);
}

void fw_check_transfer(fw_check *check)
{
    check->terms = 1;
    const fw_probe p = fw_random_probe(check, check->call->n);
    fw_expect_equal(check, fw_times(check, fw_after(check, FW_SLOT_B), p),
                    fw_times(check, fw_before(check, FW_SLOT_A), p));
}
