#include "engine/operands/generate.h"

#include "catalogue/rules.h"

#include <stdlib.h>

typedef struct {
    fw_job *job;
    fw_slot slot;
    fw_view view;
    uint64_t seed;
} target;

static bool is_made_of_factors(fw_form form)
{
    return form == FW_FORM_BAND || form == FW_FORM_LU_FACTORS || form == FW_FORM_REFLECTORS ||
           form == FW_FORM_TRIANGULAR || form == FW_FORM_CHOLESKY_FACTOR;
}

/* Every element is drawn alike, so the kind also suits vectors and factors. */
static bool is_elementwise(const fw_matrix_kind *kind)
{
    return kind->family <= FW_KIND_ONES;
}

fw_matrix_kind fw_choose_kind(const fw_job *job)
{
    const fw_form form = job->operands[FW_SLOT_A].form;
    fw_matrix_kind kind = {.diagonal =
                               form == FW_FORM_DEFINITE ? FW_DIAGONAL_SHIFTED : FW_DIAGONAL_PLAIN};
    if (job->options.matrix)
        fw_kind_parse(job->options.matrix, &kind);
    if (form == FW_FORM_ABSENT || is_made_of_factors(form)) {
        kind.diagonal = FW_DIAGONAL_PLAIN;
        if (!is_elementwise(&kind))
            kind = (fw_matrix_kind){0};
    }
    const double epsilon = fw_precisions[job->arguments.call.precision].epsilon;
    kind.cond = job->options.cond > 0 ? job->options.cond : 1 / sqrt(2 * epsilon);
    return kind;
}

static bool apply(const target *to, fw_view view, fw_step step)
{
    fw_backend *backend = to->job->backend;
    step.seed += to->seed;
    return view.rows == 0 || view.columns == 0 || backend->methods->apply(backend, &step, &view);
}

static fw_step constant(double value)
{
    return (fw_step){.draw = FW_DRAW_CONSTANT, .shift = value};
}

static fw_step elements_of(const fw_matrix_kind *kind)
{
    if (kind->family == FW_KIND_RANDOM)
        return (fw_step){.draw = kind->draw, .scale = 1};
    return constant(kind->family == FW_KIND_ONES || kind->family == FW_KIND_KRONECKER);
}

/* Multiplies from the left by a dense unitary matrix: butterflies of rotations, up and back down.
 * That takes O(n^2 log n), where a Haar matrix would take O(n^3). */
static bool mix_rows(const target *to, fw_view view, uint64_t side)
{
    int levels = 0;
    while (INT64_C(1) << levels < view.rows)
        levels++;
    for (int pass = 0; pass < 2 * levels; pass++) {
        const int level = pass < levels ? pass : 2 * levels - 1 - pass;
        const fw_step step = {.kind = FW_STEP_ROTATE,
                              .seed = fw_random_bits(side, pass),
                              .distance = INT64_C(1) << level};
        if (!apply(to, view, step))
            return false;
    }
    return true;
}

static bool give_spectrum(const target *to, const fw_matrix_kind *kind)
{
    const fw_step spectrum = {.kind = FW_STEP_SPECTRUM,
                              .draw = kind->draw,
                              .cond = kind->cond,
                              .reversed = kind->reversed,
                              .random_signs = kind->family == FW_KIND_HERMITIAN};
    if (!apply(to, fw_view_band(to->view, 0, 0), spectrum))
        return false;
    /* The same mixing on both sides keeps the matrix Hermitian. */
    const bool symmetric =
        kind->family != FW_KIND_SVD || to->job->operands[to->slot].form >= FW_FORM_SYMMETRIC;
    const char other_side = to->job->operands[to->slot].form == FW_FORM_SYMMETRIC ? 'T' : 'C';
    return kind->family == FW_KIND_DIAGONAL ||
           (mix_rows(to, to->view, 0) &&
            mix_rows(to, fw_view_op(to->view, other_side), !symmetric));
}

static double diagonal_shift(const target *to, const fw_matrix_kind *kind)
{
    const double order = (double)fw_larger(to->view.rows, to->view.columns);
    const double parts = fw_is_complex(to->view.precision) ? 2 : 1;
    const double deviation = kind->draw == FW_DRAW_NORMAL ? 1 : sqrt(1.0 / 3);
    if (kind->diagonal == FW_DIAGONAL_DOMINANT)
        return sqrt(3 * parts) * deviation * (order + 4);
    /* Safely past the semicircle that holds a random symmetric matrix's eigenvalues. A dominant
     * diagonal would hide errors in the rest of the matrix. */
    if (kind->diagonal == FW_DIAGONAL_SHIFTED)
        return deviation * (2.6 * sqrt(parts * order) + 4);
    if (kind->family == FW_KIND_KRONECKER)
        return 1 + (double)to->view.rows / kind->cond;
    return kind->family == FW_KIND_IDENTITY || kind->family == FW_KIND_JORDAN ||
           kind->family == FW_KIND_ONES;
}

static bool fill_matrix(const target *to, const fw_matrix_kind *kind)
{
    const bool spectral = kind->family >= FW_KIND_DIAGONAL;
    fw_step diagonal = elements_of(kind);
    diagonal.shift = diagonal_shift(to, kind);
    diagonal.real = kind->diagonal || to->job->operands[to->slot].form >= FW_FORM_HERMITIAN;
    return apply(to, to->view, elements_of(kind)) &&
           (kind->family != FW_KIND_JORDAN ||
            apply(to, fw_view_band(to->view, -1, -1), constant(1))) &&
           (!spectral || give_spectrum(to, kind)) &&
           ((spectral && !kind->diagonal) || apply(to, fw_view_band(to->view, 0, 0), diagonal));
}

/* Both triangles, each well conditioned with its diagonal or with a unit one. */
static bool fill_factors(const target *to, const fw_matrix_kind *kind)
{
    const double shrink = (kind->draw == FW_DRAW_NORMAL ? 0.5 : 1) / sqrt((double)to->view.rows);
    fw_step elements = elements_of(kind);
    elements.scale *= shrink;
    elements.shift *= shrink;
    const fw_step diagonal = {.shift = 1.25,
                              .scale = 0.25,
                              .real = to->job->operands[to->slot].form == FW_FORM_CHOLESKY_FACTOR};
    return apply(to, to->view, elements) && apply(to, fw_view_band(to->view, 0, 0), diagonal);
}

/* A random band without a heavy diagonal has an inverse that overflows, unless kl is ku. */
static bool fill_band(const target *to, const fw_matrix_kind *kind)
{
    const fw_call *call = &to->job->arguments.call;
    const int64_t width = call->kl + call->ku;
    fw_step diagonal = elements_of(kind);
    diagonal.shift = 2 + 2 * sqrt((double)width);
    return apply(to, to->view, elements_of(kind)) &&
           apply(to, fw_view_block(to->view, width, 0, 1, to->view.columns), diagonal);
}

static bool upload(const target *to, const void *from, size_t bytes)
{
    fw_backend *backend = to->job->backend;
    return backend->methods->copy(backend, to->view.data, from, bytes);
}

static bool fill_pivots(const target *to)
{
    const int64_t n = to->view.rows, count = n * to->view.batch;
    int64_t *wide = malloc(count * sizeof *wide);
    if (!wide)
        return fw_backend_fail(to->job->backend, "out of memory");
    int32_t *narrow = (int32_t *)wide;
    for (int64_t i = 0; i < count; i++) {
        const int64_t row = i % n + 1 + (int64_t)(fw_random_bits(to->seed, i) % (n - i % n));
        if (to->view.row_step == sizeof *wide)
            wide[i] = row;
        else
            narrow[i] = (int32_t)row;
    }
    const bool ok = upload(to, wide, count * to->view.row_step);
    free(wide);
    return ok;
}

/* The scales that make A's reflectors unitary: (1 + e^(i angle)) / |v|^2. */
static bool fill_reflector_scales(const target *to)
{
    fw_backend *backend = to->job->backend;
    const fw_routine *routine = &fw_routines[to->job->arguments.call.routine];
    const fw_view a = fw_view_as_qr(to->job->before[FW_SLOT_A], routine, true);
    const int64_t count = to->view.rows;
    const fw_view tails =
        fw_view_op(fw_view_triangle(fw_view_block(a, 0, 0, a.rows, count), 'L', 'U'), 'T');
    fw_sum *ones = calloc(a.rows + 2 * count, sizeof *ones);
    if (!ones)
        return fw_backend_fail(backend, "out of memory");
    fw_sum *norms = ones + a.rows;
    char *scales = (char *)(norms + count);
    for (int64_t i = 0; i < a.rows; i++)
        ones[i].square = 1;
    bool ok = backend->methods->multiply(backend, &tails, NULL, ones, norms);
    for (int64_t j = 0; j < count; j++) {
        const double angle = fw_is_complex(a.precision) ? fw_random_signed(to->seed, j) : 0;
        const double square = 1 + norms[j].square;
        fw_store(scales + (routine->from_the_end ? count - 1 - j : j) * to->view.row_step,
                 a.precision, fw_value_of((1 + cos(angle)) / square, sin(angle) / square));
    }
    ok = ok && upload(to, scales, count * to->view.row_step);
    free(ones);
    return ok;
}

/* The coefficients of real points are their own mirror image at the frequencies 0 and m / 2. Those
 * two planes are cleared but for a real number each, since libraries differ on any other input. */
static bool make_spectrum_of_reals(const target *to)
{
    const fw_call *call = &to->job->arguments.call;
    fw_view planes = to->view;
    planes.column_step = (call->m / 2 + 1) * 2 * planes.row_step;
    for (int64_t row = 0; row <= (call->m % 2 ? 0 : call->m); row += call->m)
        if (!apply(to, fw_view_block(planes, row, 0, 2, call->n * call->k), constant(0)) ||
            !apply(to, fw_view_block(planes, row, 0, 1, 1), elements_of(&to->job->kind)))
            return false;
    return true;
}

static fw_matrix_kind kind_of_operand(const target *to)
{
    const fw_matrix_kind *kind = &to->job->kind;
    if (to->slot == FW_SLOT_A)
        return *kind;
    /* The second matrix of a pencil must be regular, whatever the first is. */
    if (to->job->operands[to->slot].form == FW_FORM_DEFINITE)
        return (fw_matrix_kind){.diagonal = FW_DIAGONAL_SHIFTED};
    if (to->job->operands[FW_SLOT_BETA].written || !is_elementwise(kind))
        return (fw_matrix_kind){0};
    fw_matrix_kind plain = *kind;
    plain.diagonal = FW_DIAGONAL_PLAIN;
    return plain;
}

static bool fill_input(const target *to)
{
    const fw_operand *operand = &to->job->operands[to->slot];
    const fw_matrix_kind kind = kind_of_operand(to);
    if (operand->form == FW_FORM_PIVOTS) /* geqp3's zeros leave it free to choose */
        return operand->written ? apply(to, to->view, constant(0)) : fill_pivots(to);
    if (to->slot == FW_SLOT_TAU)
        return fill_reflector_scales(to);
    if (operand->form == FW_FORM_BAND)
        return fill_band(to, &kind);
    if (is_made_of_factors(operand->form))
        return fill_factors(to, &kind);
    return fill_matrix(to, &kind) &&
           (to->job->arguments.call.routine != FW_IRFFT || make_spectrum_of_reals(to));
}

bool fw_generate_operands(fw_job *job)
{
    for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++) {
        const fw_operand *operand = &job->operands[slot];
        const fw_view view = job->before[slot];
        const target to = {job, slot, view, fw_random_bits(job->options.seed, slot)};
        if (view.rows == 0 || view.columns == 0)
            continue;
        const int64_t elements = fw_view_bytes(&view) / fw_precisions[view.precision].bytes;
        const bool padded = elements > view.batch * view.rows * view.columns;
        if ((padded || !operand->read) &&
            !apply(&to, fw_view_dense(view.data, view.precision, elements, 1), constant(NAN)))
            return false;
        if (operand->read && !fill_input(&to))
            return false;
    }
    return true;
}
