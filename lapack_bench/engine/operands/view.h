/* A matrix, or a batch of them, in a back end's memory. C and device code share this file. */
#ifndef FW_ENGINE_OPERANDS_VIEW_H
#define FW_ENGINE_OPERANDS_VIEW_H

#include "catalogue/routine.h"

#include <math.h>
#include <string.h>

/* Always inlined, so that a loop that is given a constant precision is compiled for it alone. */
#ifdef __CUDACC__
#define FW_SHARED static __host__ __device__ __forceinline__
#else
#define FW_SHARED static inline __attribute__((always_inline))
#endif

#define FW_ALL_DIAGONALS (INT64_MAX / 4)

typedef struct {
    char *data;
    fw_precision precision;
    int64_t rows;
    int64_t columns;
    int64_t batch;
    int64_t row_step; /* in bytes, and perhaps negative */
    int64_t column_step;
    int64_t batch_step;
    /* The view holds the elements whose column minus row is in this range; the rest are zero. */
    int64_t first_diagonal;
    int64_t last_diagonal;
    bool conjugate;

    /* What the checks add to the elements held. The back ends ignore both. */
    bool unit;   /* a diagonal of ones */
    char mirror; /* the other triangle: the transpose 'T', the adjoint 'C', or 0 */
} fw_view;

typedef struct {
    double re;
    double im;
} fw_value;

/* A sum of products, with the sum of their squared magnitudes: the scale of its rounding error. */
typedef struct {
    double re;
    double im;
    double square;
} fw_sum;

FW_SHARED bool fw_is_complex(fw_precision precision)
{
    return precision == FW_PRECISION_C || precision == FW_PRECISION_Z;
}

FW_SHARED fw_value fw_value_of(double re, double im)
{
    fw_value value = {re, im};
    return value;
}

FW_SHARED fw_value fw_value_product(fw_value a, fw_value b)
{
    return fw_value_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

FW_SHARED void fw_sum_add_product(fw_sum *sum, fw_value a, fw_sum x, bool is_complex)
{
    if (is_complex) {
        sum->re += a.re * x.re - a.im * x.im;
        sum->im += a.re * x.im + a.im * x.re;
        sum->square += (a.re * a.re + a.im * a.im) * x.square;
    } else {
        sum->re += a.re * x.re;
        sum->square += a.re * a.re * x.square;
    }
}

FW_SHARED float fw_float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

FW_SHARED uint32_t fw_bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* FP16 is a float with 13 fewer bits of mantissa, and an exponent whose bias is 112 less. */
FW_SHARED double fw_from_fp16(uint32_t bits)
{
    if ((bits & 0x7c00) == 0x7c00)
        return NAN;
    return fw_float_of_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * 0x1p112;
}

FW_SHARED uint16_t fw_to_fp16(double value)
{
    const uint32_t bits = fw_bits_of_float((float)(value * 0x1p-112));
    return (uint16_t)((bits >> 16 & 0x8000) | (bits >> 13 & 0x7fff));
}

FW_SHARED fw_value fw_load(const char *at, fw_precision precision)
{
    switch (precision) {
    case FW_PRECISION_D:
        return fw_value_of(*(const double *)at, 0);
    case FW_PRECISION_C:
        return fw_value_of(((const float *)at)[0], ((const float *)at)[1]);
    case FW_PRECISION_Z:
        return fw_value_of(((const double *)at)[0], ((const double *)at)[1]);
    case FW_PRECISION_FP16:
        return fw_value_of(fw_from_fp16(*(const uint16_t *)at), 0);
    case FW_PRECISION_BF16:
        return fw_value_of(fw_float_of_bits((uint32_t)(*(const uint16_t *)at) << 16), 0);
    default:
        return fw_value_of(*(const float *)at, 0);
    }
}

/* The 16-bit types are truncated: only random inputs are ever stored. */
FW_SHARED void fw_store(char *at, fw_precision precision, fw_value value)
{
    switch (precision) {
    case FW_PRECISION_Z:
        ((double *)at)[1] = value.im;
        /* fall through */
    case FW_PRECISION_D:
        *(double *)at = value.re;
        break;
    case FW_PRECISION_FP16:
        *(uint16_t *)at = fw_to_fp16(value.re);
        break;
    case FW_PRECISION_BF16:
        *(uint16_t *)at = (uint16_t)(fw_bits_of_float((float)value.re) >> 16);
        break;
    case FW_PRECISION_C:
        ((float *)at)[1] = (float)value.im;
        /* fall through */
    default:
        *(float *)at = (float)value.re;
    }
}

typedef struct {
    int64_t member; /* of the batch */
    int64_t row;
    int64_t column;
} fw_place;

FW_SHARED char *fw_view_address(const fw_view *view, fw_place place)
{
    return view->data + place.member * view->batch_step + place.row * view->row_step +
           place.column * view->column_step;
}

/* `precision` is the view's. */
FW_SHARED fw_value fw_view_get(const fw_view *view, fw_precision precision, fw_place place)
{
    const fw_value value = fw_load(fw_view_address(view, place), precision);
    return fw_value_of(value.re, view->conjugate ? -value.im : value.im);
}

/* The element, times that of `factor` if there is one. */
FW_SHARED fw_value fw_view_term(const fw_view *view, const fw_view *factor, fw_precision precision,
                                fw_place place)
{
    const fw_value value = fw_view_get(view, precision, place);
    return factor ? fw_value_product(value, fw_view_get(factor, precision, place)) : value;
}

FW_SHARED void fw_view_put(const fw_view *view, fw_precision precision, fw_place place,
                           fw_value value)
{
    fw_store(fw_view_address(view, place), precision,
             fw_value_of(value.re, view->conjugate ? -value.im : value.im));
}

/* From `first` up to, but without, `end`. */
typedef struct {
    int64_t first;
    int64_t end;
} fw_span;

FW_SHARED fw_span fw_span_within(int64_t first, int64_t last, int64_t length)
{
    fw_span span = {first < 0 ? 0 : first, last < length ? last + 1 : length};
    return span;
}

FW_SHARED fw_span fw_view_row_span(const fw_view *view, int64_t row)
{
    return fw_span_within(row + view->first_diagonal, row + view->last_diagonal, view->columns);
}

FW_SHARED fw_span fw_view_column_span(const fw_view *view, int64_t column)
{
    return fw_span_within(column - view->last_diagonal, column - view->first_diagonal, view->rows);
}

/* Whether neighbours in a column are nearer in memory than neighbours in a row. */
FW_SHARED bool fw_view_runs_down(const fw_view *view)
{
    const int64_t down = view->row_step < 0 ? -view->row_step : view->row_step;
    const int64_t across = view->column_step < 0 ? -view->column_step : view->column_step;
    return view->columns == 1 || (view->rows > 1 && down <= across);
}

/* One matrix, stored by columns with no padding. */
fw_view fw_view_dense(void *data, fw_precision precision, int64_t rows, int64_t columns);

/* Of a whole operand with its padding, whether its members are consecutive or interleaved. */
int64_t fw_view_bytes(const fw_view *view);

/* `trans` is N, T or C. */
fw_view fw_view_op(fw_view view, char trans);

fw_view fw_view_band(fw_view view, int64_t first_diagonal, int64_t last_diagonal);

/* `uplo` is L or U, and `diag` N or U. */
fw_view fw_view_triangle(fw_view view, char uplo, char diag);

/* Every element of a block, whatever band the view had. */
fw_view fw_view_block(fw_view view, int64_t row, int64_t column, int64_t rows, int64_t columns);

/* Rows and columns in reverse order, which makes an upper triangle a lower one. */
fw_view fw_view_reversed(fw_view view);

/* A matrix of the routine's, or its scales, turned so that reflectors lie as geqrf leaves them. */
fw_view fw_view_as_qr(fw_view view, const fw_routine *routine, bool is_matrix);

#endif
