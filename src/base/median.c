#include "base/median.h"

#include <math.h>

void fw_sorted_insert(double *sorted, size_t count, double value)
{
    for (; count > 0 && sorted[count - 1] > value; count--)
        sorted[count] = sorted[count - 1];
    sorted[count] = value;
}

/* How many samples lie outside the interval at each end. The number of samples under the true
 * median is binomial, with a standard deviation of sqrt(count) / 2; 1.96 of those is 95%. */
static size_t samples_left_out(size_t count)
{
    const double left_out = floor(((double)count - 1) / 2 - 0.98 * sqrt((double)count));
    return left_out > 0 ? (size_t)left_out : 0;
}

fw_median fw_median_of_sorted(const double *sorted, size_t count)
{
    const double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    if (count == 1)
        return (fw_median){median, NAN, NAN};
    const size_t left_out = samples_left_out(count);
    return (fw_median){median, sorted[left_out], sorted[count - 1 - left_out]};
}

double fw_median_confidence(size_t count)
{
    if (count < 2)
        return NAN;
    /* Binomial terms as logarithms, since 2^-count underflows. */
    double log_term = -(double)count * log(2), tail = 0;
    for (size_t under = 0, last = samples_left_out(count); under <= last; under++) {
        tail += exp(log_term);
        log_term += log((double)(count - under) / (double)(under + 1));
    }
    return 1 - 2 * tail;
}
