/* The median of samples, and an interval for it that assumes nothing about their distribution. */
#ifndef FW_BASE_MEDIAN_H
#define FW_BASE_MEDIAN_H

#include <stddef.h>

typedef struct {
    double median, low, high;
} fw_median;

/* Inserts a value into `count` ascending ones, which have room for it. */
void fw_sorted_insert(double *sorted, size_t count, double value);

/* Of one or more ascending values. One value has no interval: its bounds are NaN. */
fw_median fw_median_of_sorted(const double *sorted, size_t count);

/* The chance that the interval of `count` independent samples holds the true median: at least 0.95
 * from FW_MEDIAN_CONFIDENT_COUNT samples on, and NaN for one. */
double fw_median_confidence(size_t count);

enum { FW_MEDIAN_CONFIDENT_COUNT = 6 };

#endif
