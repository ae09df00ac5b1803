/* The check of Fourier transforms. For y = F x, and any u, u . y = (F u) . x. Here u is a wave
 * whose frequency lies half way between two of the transform's, so that F u is a geometric sum with
 * no zeros, and needs no other FFT. Every element of u has length 1, so each output counts alike.
 */
#include "catalogue/rules.h"
#include "engine/checks/probe.h"

enum { WAVES = 2 };

/* One side of the identity. */
typedef struct {
    fw_view points; /* a row for each index of the first dimension that is stored */
    bool halved;    /* the other rows are the conjugates of these, mirrored in every dimension */
    int sign;       /* of the transform's exponent for the input, and 0 for the output */
    uint64_t seed;
} side;

/* exp(i pi steps / length) */
static fw_value half_turns(int64_t steps, int64_t length)
{
    steps %= 2 * length;
    /* Small angles keep their digits only if they are not taken from a whole turn. */
    steps += steps > length ? -2 * length : steps < -length ? 2 * length : 0;
    const double angle = M_PI * (double)steps / (double)length;
    return fw_value_of(cos(angle), sin(angle));
}

/* The element of u, or of F u, along one dimension. */
static fw_value weight(const side *of, int dimension, int64_t length, int64_t index)
{
    const int64_t odd = 2 * (int64_t)(fw_random_bits(of->seed, dimension) % length) + 1;
    if (of->sign == 0)
        return half_turns(odd * index, length);
    /* With z = exp(i angle) and z^length = -1, the sum is 2 / (1 - z) = 1 + i cot(angle / 2). */
    const fw_value z = half_turns(odd + 2 * index * of->sign, length);
    return fw_value_of(1, z.re > 0 ? (1 + z.re) / z.im : z.im / (1 - z.re));
}

/* Mirrored weights are those of the points that are not stored, conjugated. */
static fw_probe weights(fw_check *check, const side *of, int dimension, bool mirrored)
{
    const fw_call *call = check->call;
    const int64_t length = (const int64_t[]){call->m, call->n, call->k}[dimension];
    const fw_probe w = fw_zero_probe(check, dimension == 0 ? of->points.rows : length);
    for (int64_t i = 0; i < w.length; i++) {
        if (mirrored && dimension == 0 && (i == 0 || 2 * i == length))
            continue;
        const fw_value value = weight(of, dimension, length, mirrored ? (length - i) % length : i);
        w.at[i] = (fw_sum){value.re, mirrored ? -value.im : value.im,
                           value.re * value.re + value.im * value.im};
    }
    for (int64_t member = 1; member < call->batch; member++)
        memcpy(w.at + member * w.length, w.at, w.length * sizeof *w.at);
    return w;
}

/* fw_times for a complex vector, even if the matrix is real. */
static fw_probe times_complex(fw_check *check, fw_view matrix, fw_probe x)
{
    const fw_probe y = fw_times(check, matrix, x);
    if (fw_is_complex(matrix.precision))
        return y;
    for (int64_t i = 0; i < check->call->batch * x.length; i++)
        x.at[i] = (fw_sum){x.at[i].im, 0, 0};
    return fw_add(check, y, fw_value_of(0, 1), fw_times(check, matrix, x));
}

/* Adds the weighted sum of each member's points to `sums`. */
static void add_weighted(fw_check *check, const side *of, bool mirrored, fw_probe sums)
{
    const size_t kept = check->allocations.count;
    const fw_probe lines =
        times_complex(check, fw_view_op(of->points, 'T'), weights(check, of, 0, mirrored));
    const fw_probe second = weights(check, of, 1, mirrored),
                   third = weights(check, of, 2, mirrored);
    const fw_sum *line = lines.at;
    for (int64_t member = 0; member < check->call->batch; member++) {
        fw_sum sum = {0};
        for (int64_t l = 0; l < third.length; l++) {
            fw_sum plane = {0};
            for (int64_t j = 0; j < second.length; j++)
                fw_sum_add_product(&plane, fw_value_of_sum(second.at[j]), *line++, true);
            fw_sum_add_product(&sum, fw_value_of_sum(third.at[l]), plane, true);
        }
        sum.im *= mirrored ? -1 : 1;
        fw_sum_add_product(&sums.at[member], fw_one, sum, true);
    }
    check->probe_terms = fw_larger(check->probe_terms, lines.length);
    fw_check_release(check, kept);
}

static fw_probe weighted_sums(fw_check *check, const side *of)
{
    const fw_probe sums = fw_zero_probe(check, 1);
    add_weighted(check, of, false, sums);
    if (of->halved)
        add_weighted(check, of, true, sums);
    return sums;
}

static side side_of(const fw_call *call, fw_view points, bool halved, int sign)
{
    if (halved) {
        points.precision = call->precision == FW_PRECISION_S ? FW_PRECISION_C : FW_PRECISION_Z;
        points.row_step *= 2;
    }
    points.rows = halved ? call->m / 2 + 1 : call->m;
    points.columns = call->n * call->k;
    points.column_step = points.rows * points.row_step;
    return (side){points, halved, sign, 0};
}

void fw_check_fft(fw_check *check)
{
    const fw_call *call = check->call;
    const bool inverse = call->routine == FW_IRFFT;
    side input = side_of(call, fw_before(check, FW_SLOT_X), inverse, inverse ? 1 : -1);
    side output =
        side_of(call, fw_after(check, fw_transform_output(call)), call->routine == FW_RFFT, 0);
    /* The error grows as the root of the number of passes. */
    check->terms = 16 * (int64_t)log2((double)(call->m * call->n * call->k));
    for (int wave = 0; wave < WAVES; wave++) {
        input.seed = output.seed = fw_random_bits(~check->job->options.seed, wave);
        fw_expect_equal(check, weighted_sums(check, &output), weighted_sums(check, &input));
    }
}
