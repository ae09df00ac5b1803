#include "engine/checks/probe.h"

#include "catalogue/rules.h"

#include <stdlib.h>

static void insist(fw_check *check, bool ok)
{
    if (!ok)
        longjmp(check->way_out, 1);
}

void fw_check_reject(fw_check *check, const char *fault)
{
    fw_backend_fail(check->job->backend, "wrong answer: %s", fault);
    longjmp(check->way_out, 1);
}

void *fw_check_allocate(fw_check *check, size_t bytes)
{
    void **kept = fw_list_grow(&check->allocations, sizeof *kept);
    if (!kept || !(*kept = calloc(bytes + 1, 1))) {
        fw_backend_decline(check->job->backend, "there is no memory left for the check");
        longjmp(check->way_out, 1);
    }
    return *kept;
}

void fw_check_release(fw_check *check, size_t kept)
{
    while (check->allocations.count > kept)
        free(check->allocations.items[--check->allocations.count]);
}

static fw_view in_its_form(const fw_check *check, fw_slot slot, fw_view view)
{
    const fw_form form = check->job->operands[slot].form;
    if (form >= FW_FORM_TRIANGULAR)
        view = fw_view_triangle(view, check->call->uplo, check->call->diag);
    if (form >= FW_FORM_SYMMETRIC)
        view.mirror = form == FW_FORM_SYMMETRIC ? 'T' : 'C';
    return view;
}

fw_view fw_before(const fw_check *check, fw_slot slot)
{
    return in_its_form(check, slot, check->job->before[slot]);
}

fw_view fw_after(const fw_check *check, fw_slot slot)
{
    return in_its_form(check, slot, check->job->after[slot]);
}

static int64_t all_elements(const fw_check *check, fw_probe x)
{
    return check->call->batch * x.length;
}

fw_probe fw_zero_probe(fw_check *check, int64_t length)
{
    return (fw_probe){fw_check_allocate(check, check->call->batch * length * sizeof(fw_sum)),
                      length};
}

fw_probe fw_random_probe(fw_check *check, int64_t length)
{
    const uint64_t seed = fw_random_bits(~check->job->options.seed, check->probes++);
    const fw_probe x = fw_zero_probe(check, length);
    for (int64_t i = 0; i < all_elements(check, x); i++) {
        /* Never small, so that no column is overlooked. */
        const double drawn = fw_random_signed(seed, i), value = drawn + copysign(1, drawn);
        x.at[i] = (fw_sum){value, 0, value * value};
    }
    return x;
}

static fw_probe ones_probe(fw_check *check, int64_t length)
{
    const fw_probe x = fw_zero_probe(check, length);
    for (int64_t i = 0; i < all_elements(check, x); i++)
        x.at[i] = (fw_sum){1, 0, 1};
    return x;
}

fw_probe fw_resized(fw_check *check, fw_probe x, int64_t length)
{
    const fw_probe y = fw_zero_probe(check, length);
    for (int64_t member = 0; member < check->call->batch; member++)
        memcpy(y.at + member * length, x.at + member * x.length,
               fw_smaller(length, x.length) * sizeof *y.at);
    return y;
}

static fw_probe held_times(fw_check *check, fw_view view, const fw_view *factor, fw_probe x)
{
    fw_backend *backend = check->job->backend;
    const fw_probe y = fw_zero_probe(check, view.rows);
    check->probe_terms = fw_larger(check->probe_terms, view.columns);
    if (view.rows > 0 && view.columns > 0)
        insist(check, backend->methods->multiply(backend, &view, factor, x.at, y.at));
    return y;
}

static fw_view other_triangle(fw_view view)
{
    const fw_view strict = view.first_diagonal == 0 ? fw_view_band(view, 1, FW_ALL_DIAGONALS)
                                                    : fw_view_band(view, -FW_ALL_DIAGONALS, -1);
    return fw_view_op(strict, view.mirror);
}

fw_probe fw_times(fw_check *check, fw_view matrix, fw_probe x)
{
    const fw_probe y = held_times(check, matrix, NULL, x);
    if (matrix.mirror)
        fw_add(check, y, fw_one, held_times(check, other_triangle(matrix), NULL, x));
    if (matrix.unit)
        fw_add(check, y, fw_one, fw_resized(check, x, y.length));
    return y;
}

fw_probe fw_scale(const fw_check *check, fw_value factor, fw_probe y)
{
    for (int64_t i = 0; i < all_elements(check, y); i++) {
        fw_sum scaled = {0};
        fw_sum_add_product(&scaled, factor, y.at[i], true);
        y.at[i] = scaled;
    }
    return y;
}

fw_probe fw_add(const fw_check *check, fw_probe y, fw_value factor, fw_probe x)
{
    for (int64_t i = 0; i < all_elements(check, y); i++)
        fw_sum_add_product(&y.at[i], factor, x.at[i], true);
    return y;
}

fw_sum fw_total(fw_check *check, fw_view matrix, const fw_view *factor)
{
    const fw_probe ones = ones_probe(check, matrix.columns);
    const fw_probe rows =
        factor ? held_times(check, matrix, factor, ones) : fw_times(check, matrix, ones);
    fw_sum total = {0};
    for (int64_t i = 0; i < rows.length; i++)
        fw_sum_add_product(&total, fw_one, rows.at[i], true);
    check->probe_terms = fw_larger(check->probe_terms, rows.length);
    return total;
}

fw_probe fw_read(fw_check *check, fw_view vector)
{
    return fw_times(check, vector, ones_probe(check, 1));
}

void fw_download(fw_check *check, fw_view matrix, double *elements)
{
    fw_backend *backend = check->job->backend;
    const fw_precision wide = fw_is_complex(matrix.precision) ? FW_PRECISION_Z : FW_PRECISION_D;
    const size_t bytes = matrix.rows * matrix.columns * fw_precisions[wide].bytes;
    if (bytes > check->staging_bytes) {
        backend->methods->release(backend, check->staging);
        check->staging_bytes = 4 * bytes; /* the next panel may be taller */
        check->staging = backend->methods->allocate(backend, check->staging_bytes);
        insist(check, check->staging);
    }
    const fw_view staged = fw_view_dense(check->staging, wide, matrix.rows, matrix.columns);
    const fw_step copy = {.kind = FW_STEP_COPY, .source = matrix};
    insist(check, backend->methods->apply(backend, &copy, &staged) &&
                      backend->methods->copy(backend, elements, check->staging, bytes));
}

int64_t *fw_read_pivots(fw_check *check)
{
    fw_backend *backend = check->job->backend;
    const bool written = check->job->operands[FW_SLOT_PIVOTS].written;
    const fw_view view = (written ? fw_after : fw_before)(check, FW_SLOT_PIVOTS);
    const int64_t count = view.batch * view.rows;
    void *stored = fw_check_allocate(check, count * view.row_step);
    insist(check, backend->methods->copy(backend, stored, view.data, count * view.row_step));
    if (view.row_step == sizeof(int64_t))
        return stored;
    int64_t *pivots = fw_check_allocate(check, count * sizeof *pivots);
    for (int64_t i = 0; i < count; i++)
        pivots[i] = ((const int32_t *)stored)[i];
    return pivots;
}

double fw_length(fw_probe x)
{
    double square = 0;
    for (int64_t i = 0; i < x.length; i++)
        square += x.at[i].re * x.at[i].re + x.at[i].im * x.at[i].im;
    return sqrt(square);
}

static void note_error(fw_check *check, double difference, double scale)
{
    const double error = !isfinite(scale) ? NAN : difference == 0 ? 0 : difference / scale;
    if (isnan(error) || error > check->error)
        check->error = error;
}

void fw_expect_equal(fw_check *check, fw_probe left, fw_probe right)
{
    for (int64_t first = 0; first < all_elements(check, left); first += left.length) {
        double difference = 0, scale = 0;
        for (int64_t i = first; i < first + left.length; i++) {
            const double re = left.at[i].re - right.at[i].re, im = left.at[i].im - right.at[i].im;
            difference += re * re + im * im;
            scale += left.at[i].square + right.at[i].square;
        }
        note_error(check, sqrt(difference), sqrt(scale));
    }
}

void fw_expect_near(fw_check *check, fw_value value, fw_value expected, double scale)
{
    note_error(check, hypot(value.re - expected.re, value.im - expected.im), scale);
}
