#include "engine/checks/columns.h"

#include "catalogue/rules.h"

enum { PANEL_ELEMENTS = 1 << 18 };

/* The lower trapezoid of a matrix, one panel at a time. */
typedef struct {
    fw_check *check;
    fw_view matrix;
    int64_t parts; /* doubles in an element */
    int64_t width;
    int64_t first; /* the column and row at which the panel held starts, or -1 */
    double *panel;
    double mirror_sign; /* of imaginary parts in the other triangle */
} column_reader;

static column_reader open_reader(fw_check *check, fw_view matrix)
{
    const int64_t parts = fw_is_complex(matrix.precision) ? 2 : 1;
    const int64_t width = fw_larger(fw_smaller(PANEL_ELEMENTS / matrix.rows, matrix.columns), 1);
    return (column_reader){check,
                           matrix,
                           parts,
                           width,
                           -1,
                           fw_check_allocate(check, width * matrix.rows * parts * sizeof(double)),
                           matrix.mirror == 'C' ? -1 : 1};
}

/* The elements of a column from `row`, which is not above the diagonal. They last until the next
 * call. */
static const double *column_from(column_reader *reader, int64_t row, int64_t column)
{
    const int64_t first = column - column % reader->width, rows = reader->matrix.rows - first;
    if (first != reader->first) {
        const int64_t columns = fw_smaller(reader->width, reader->matrix.columns - first);
        fw_download(reader->check, fw_view_block(reader->matrix, first, first, rows, columns),
                    reader->panel);
        reader->first = first;
    }
    return reader->panel + ((column - first) * rows + row - first) * reader->parts;
}

/* Separate sums, which the compiler may keep in one vector. */
static double real_dot(const double *restrict v, const double *restrict x, int64_t count)
{
    enum { LANES = 8 };
    double lanes[LANES] = {0}, sum = 0;
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] += v[i + lane] * x[i + lane];
    for (; i < count; i++)
        sum += v[i] * x[i];
    for (int lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

/* x -= tau v (v^H x), where v is 1 and then `tail`, of `count` elements. */
static void reflect_real(const double *restrict tail, int64_t count, double tau, double *restrict x)
{
    const double change = tau * (x[0] + real_dot(tail, x + 1, count));
    x[0] -= change;
    for (int64_t i = 0; i < count; i++)
        x[i + 1] -= change * tail[i];
}

static void reflect_complex(const fw_value *restrict tail, int64_t count, fw_value tau,
                            fw_value *restrict x)
{
    fw_value dot = x[0];
    for (int64_t i = 0; i < count; i++) {
        const fw_value term = fw_value_product(fw_value_of(tail[i].re, -tail[i].im), x[i + 1]);
        dot = fw_value_of(dot.re + term.re, dot.im + term.im);
    }
    const fw_value change = fw_value_product(tau, dot);
    for (int64_t i = 0; i <= count; i++) {
        const fw_value term = i == 0 ? change : fw_value_product(change, tail[i - 1]);
        x[i] = fw_value_of(x[i].re - term.re, x[i].im - term.im);
    }
}

fw_probe fw_reflect(fw_check *check, fw_view vectors, fw_view tau, int64_t offset, char trans,
                    fw_probe x)
{
    const fw_probe scales = fw_read(check, tau);
    column_reader reader = open_reader(check, vectors);
    const int64_t count = fw_smaller(scales.length, x.length - offset), parts = reader.parts;
    double *values = fw_check_allocate(check, x.length * parts * sizeof *values);
    double squares = 0;
    for (int64_t i = 0; i < x.length; i++) {
        memcpy(values + i * parts, &x.at[i], parts * sizeof *values);
        squares += x.at[i].square;
    }
    for (int64_t step = 0; step < count; step++) {
        const int64_t j = trans == 'N' ? count - 1 - step : step, head = j + offset;
        const double *tail = column_from(&reader, head + 1, j);
        const fw_value scale = {scales.at[j].re, trans == 'N' ? scales.at[j].im : -scales.at[j].im};
        if (parts == 1)
            reflect_real(tail, x.length - head - 1, scale.re, values + head);
        else
            reflect_complex((const fw_value *)tail, x.length - head - 1, scale,
                            (fw_value *)values + head);
    }
    /* A unitary matrix keeps the total of the squares, and spreads it over every element. */
    for (int64_t i = 0; i < x.length; i++) {
        memcpy(&x.at[i], values + i * parts, parts * sizeof *values);
        x.at[i].square = squares / (double)x.length;
    }
    check->probe_terms = fw_larger(check->probe_terms, x.length);
    return x;
}

/* The sum of the mirrored column(i) times x(i), from `row` on. */
static fw_sum column_dot(column_reader *reader, int64_t row, int64_t column, fw_probe x)
{
    const double *v = column_from(reader, row, column);
    fw_sum sum = {0};
    if (reader->parts == 2)
        for (int64_t i = row; i < x.length; i++, v += 2)
            fw_sum_add_product(&sum, fw_value_of(v[0], reader->mirror_sign * v[1]), x.at[i], true);
    else
        for (int64_t i = row; i < x.length; i++, v++)
            fw_sum_add_product(&sum, fw_value_of(v[0], 0), x.at[i], false);
    return sum;
}

/* Adds column(i) times `factor` to x(i), from `row` on. */
static void add_column(column_reader *reader, int64_t row, int64_t column, fw_sum factor,
                       fw_probe x)
{
    const double *v = column_from(reader, row, column);
    if (reader->parts == 2)
        for (int64_t i = row; i < x.length; i++, v += 2)
            fw_sum_add_product(&x.at[i], fw_value_of(v[0], v[1]), factor, true);
    else
        for (int64_t i = row; i < x.length; i++, v++)
            fw_sum_add_product(&x.at[i], fw_value_of(v[0], 0), factor, false);
}

static fw_value element_at(column_reader *reader, int64_t row, int64_t column)
{
    const double *element = column_from(reader, fw_larger(row, column), fw_smaller(row, column));
    const double sign = row < column ? reader->mirror_sign : 1;
    return fw_value_of(element[0], reader->parts == 2 ? sign * element[1] : 0);
}

static void interchange(fw_probe x, int64_t row, int64_t pivot)
{
    const int64_t other = (pivot < 0 ? -pivot : pivot) - 1;
    const fw_sum kept = x.at[row];
    x.at[row] = x.at[other];
    x.at[other] = kept;
}

/* One step of D L^T x, for the block of columns from `first` to `last`. Later steps leave its rows
 * alone. */
static void times_block_row(column_reader *reader, int64_t first, int64_t last, fw_probe x)
{
    fw_sum rows[2];
    for (int64_t j = first; j <= last; j++) {
        rows[j - first] = column_dot(reader, last + 1, j, x);
        fw_sum_add_product(&rows[j - first], fw_one, x.at[j], true);
    }
    for (int64_t i = first; i <= last; i++) {
        x.at[i] = (fw_sum){0};
        for (int64_t j = first; j <= last; j++)
            fw_sum_add_product(&x.at[i], element_at(reader, i, j), rows[j - first], true);
    }
}

/* L is P(0) L(0) P(1) L(1) ..., and a pair of equal negative pivots marks a 2 x 2 block of D. */
fw_probe fw_times_ldl(fw_check *check, fw_view factors, const int64_t *pivots, fw_probe x)
{
    column_reader reader = open_reader(check, factors);
    const int64_t n = x.length;
    for (int64_t first = 0; first < n;) {
        const int64_t pivot = pivots[first], last = first + (pivot < 0);
        if (pivot == 0 || pivot > n || pivot < -n || last == n || pivots[last] != pivot)
            fw_check_reject(check, "a pivot is out of range");
        interchange(x, last, pivot);
        times_block_row(&reader, first, last, x);
        first = last + 1;
    }
    for (int64_t last = n - 1; last >= 0;) {
        const int64_t first = last - (pivots[last] < 0);
        for (int64_t j = last; j >= first; j--)
            add_column(&reader, last + 1, j, x.at[j], x);
        interchange(x, last, pivots[last]);
        last = first - 1;
    }
    return x;
}
