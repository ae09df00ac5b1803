/* The passes that make a matrix. Each is defined for one element, from the seed and the element's
 * place alone, so that every back end makes the same matrix. C and device code share this file. */
#ifndef FW_ENGINE_OPERANDS_STEP_H
#define FW_ENGINE_OPERANDS_STEP_H

#include "engine/operands/view.h"

typedef enum {
    FW_DRAW_SIGNED,  /* uniform in (-1, 1) */
    FW_DRAW_UNIFORM, /* in (0, 1) */
    FW_DRAW_NORMAL,
    FW_DRAW_CONSTANT, /* 1 */
    /* Spectra from 1 down to 1/cond. */
    FW_DRAW_LOG_UNIFORM,
    FW_DRAW_ARITHMETIC,
    FW_DRAW_GEOMETRIC,
    FW_DRAW_ONE_LARGE,
    FW_DRAW_ONE_SMALL
} fw_draw;

typedef enum {
    FW_STEP_FILL,     /* shift + scale * draw */
    FW_STEP_SPECTRUM, /* a draw that may depend on the row, for a diagonal */
    FW_STEP_ROTATE,   /* a random rotation of each pair of rows that are `distance` apart */
    FW_STEP_COPY      /* from `source` */
} fw_step_kind;

typedef struct {
    fw_step_kind kind;
    uint64_t seed;
    fw_draw draw;
    double scale;
    double shift;
    bool real;
    double cond;
    bool reversed;
    bool random_signs;
    int64_t distance; /* a power of two */
    fw_view source;
} fw_step;

/* The index-th output of the SplitMix64 generator. */
FW_SHARED uint64_t fw_random_bits(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* In (-1, 1). All 64 bits are used, so that small numbers have full mantissas too. */
FW_SHARED double fw_random_signed(uint64_t seed, uint64_t index)
{
    return (double)(int64_t)(fw_random_bits(seed, index) | 1) * 0x1p-63;
}

FW_SHARED double fw_random_draw(fw_draw draw, uint64_t seed, uint64_t index)
{
    if (draw == FW_DRAW_CONSTANT)
        return 1;
    const double number = fw_random_signed(seed, index);
    if (draw == FW_DRAW_NORMAL)
        return sqrt(-2 * log(fabs(number))) * cos(M_PI * fw_random_signed(~seed, index));
    return draw == FW_DRAW_SIGNED ? number : fabs(number);
}

FW_SHARED fw_value fw_fill_value(const fw_step *step, uint64_t index, bool is_complex)
{
    const bool real = !is_complex || step->real || step->draw == FW_DRAW_CONSTANT;
    return fw_value_of(
        step->shift + step->scale * fw_random_draw(step->draw, step->seed, 2 * index),
        real ? 0 : step->scale * fw_random_draw(step->draw, step->seed, 2 * index + 1));
}

FW_SHARED double fw_spectrum_value(const fw_step *step, uint64_t index, int64_t row, int64_t count)
{
    const int64_t rank = step->reversed ? count - 1 - row : row;
    const double position = count > 1 ? (double)rank / (double)(count - 1) : 0;
    const double sign =
        step->random_signs && fw_random_signed(step->seed, 2 * index + 1) < 0 ? -1 : 1;
    const double drawn = fw_random_draw(step->draw, step->seed, 2 * index);
    switch (step->draw) {
    case FW_DRAW_LOG_UNIFORM:
        return sign * pow(step->cond, -drawn);
    case FW_DRAW_ARITHMETIC:
        return sign * (1 - position + position / step->cond);
    case FW_DRAW_GEOMETRIC:
        return sign * pow(step->cond, -position);
    case FW_DRAW_ONE_LARGE:
        return sign * (position == 0 ? 1 : 1 / step->cond);
    case FW_DRAW_ONE_SMALL:
        return sign * (position == 1 ? 1 / step->cond : 1);
    default:
        return sign * drawn;
    }
}

/* The upper element of a pair turns both, by 28 to 68 degrees. */
FW_SHARED void fw_rotate_pair(const fw_step *step, const fw_view *view, fw_precision precision,
                              fw_place upper)
{
    fw_place lower = upper;
    lower.row += step->distance;
    if (upper.row & step->distance || lower.row >= view->rows)
        return;
    const uint64_t index = 2 * (uint64_t)(upper.member * view->rows + upper.row);
    const double drawn = fw_random_signed(step->seed, index);
    const fw_value half_tangent =
        fw_value_of(copysign(0.25, drawn) + 0.35 * drawn,
                    fw_is_complex(precision) ? 0.3 * fw_random_signed(step->seed, index + 1) : 0);
    const double square = half_tangent.re * half_tangent.re + half_tangent.im * half_tangent.im;
    const double twice_inverse = 2 / (1 + square), cosine = twice_inverse - 1;
    const fw_value sine =
        fw_value_of(twice_inverse * half_tangent.re, twice_inverse * half_tangent.im);

    const fw_value a = fw_view_get(view, precision, upper), b = fw_view_get(view, precision, lower);
    const fw_value from_b = fw_value_product(sine, b);
    const fw_value from_a = fw_value_product(fw_value_of(-sine.re, sine.im), a);
    fw_view_put(view, precision, upper,
                fw_value_of(cosine * a.re + from_b.re, cosine * a.im + from_b.im));
    fw_view_put(view, precision, lower,
                fw_value_of(cosine * b.re + from_a.re, cosine * b.im + from_a.im));
}

/* `kind` is the step's, and `precision` the view's. */
FW_SHARED void fw_step_element(const fw_step *step, fw_step_kind kind, const fw_view *view,
                               fw_precision precision, fw_place place)
{
    const uint64_t index =
        (uint64_t)((place.member * view->columns + place.column) * view->rows + place.row);
    const int64_t diagonal = view->rows < view->columns ? view->rows : view->columns;
    switch (kind) {
    case FW_STEP_FILL:
        fw_store(fw_view_address(view, place), precision,
                 fw_fill_value(step, index, fw_is_complex(precision)));
        break;
    case FW_STEP_SPECTRUM:
        fw_view_put(view, precision, place,
                    fw_value_of(fw_spectrum_value(step, index, place.row, diagonal), 0));
        break;
    case FW_STEP_ROTATE:
        fw_rotate_pair(step, view, precision, place);
        break;
    case FW_STEP_COPY:
        fw_view_put(view, precision, place,
                    fw_view_get(&step->source, step->source.precision, place));
    }
}

#endif
