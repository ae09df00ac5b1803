/* How much slower one set of runs is than another, and how sure that is. */
#ifndef FW_CLI_COMPARE_RATIO_H
#define FW_CLI_COMPARE_RATIO_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double ratio; /* new over base: the median over all pairs of runs */
    double low;   /* NaN with one run on each side */
    double high;
    bool by_ranks; /* the interval holds for any distribution, not only a log-normal one */
} fw_ratio;

/* From one or more positive times on each side, which it sorts. The interval misses the true ratio
 * with a chance of at most `risk`. It inverts the rank-sum test, which a few disturbed runs do not
 * sway; with too few runs for that, it is Student's, on the logarithms. */
fw_ratio fw_ratio_of(double *base, size_t base_count, double *new, size_t new_count, double risk);

/* The interval's ends are the n-th smallest and largest of the pairs' ratios. Returns that n, or 0
 * if there are too few runs for this risk. */
size_t fw_rank_sum_depth(size_t base_count, size_t new_count, double risk);

/* The t that |T| passes with this chance. */
double fw_student_quantile(size_t degrees, double risk);

/* Sorts the values, of which there is at least one. */
double fw_median_of(double *values, size_t count);

#endif
