#include "compare/ratio.h"

#include "base/median.h"

#include <math.h>
#include <stdlib.h>

/* Up to this many runs in all, the number of their orderings fits in 128 bits. */
enum { MOST_EXACT_RUNS = 128, MOST_EXACT_DEGREES = 200, BISECTIONS = 64 };

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double fw_median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return fw_median_of_sorted(values, count).median;
}

/* The orderings in which u pairs are out of order are counted by the coefficients of the product
 * of (1 - q^(n+i)) / (1 - q^i) over i = 1..m. Unsigned wrap-around cancels out. */
static size_t exact_depth(size_t m, size_t n, double risk)
{
    unsigned __int128 orderings[MOST_EXACT_RUNS * MOST_EXACT_RUNS / 8 + 1] = {1};
    size_t middle = m * n / 2;
    double total = 1;
    for (size_t i = 1; i <= m; i++) {
        for (size_t u = middle; u >= n + i; u--)
            orderings[u] -= orderings[u - n - i];
        for (size_t u = i; u <= middle; u++)
            orderings[u] += orderings[u - i];
        total *= (double)(n + i) / (double)i;
    }
    size_t depth = 0;
    for (double tail = 1; depth < middle && 2 * tail <= risk * total;)
        tail += (double)orderings[++depth];
    return depth;
}

/* The chance that |T| > t, by the finite series for whole degrees of freedom. */
static double student_tail(size_t degrees, double t)
{
    double angle = atan(t / sqrt((double)degrees));
    double cosine = cos(angle);
    double term = degrees % 2 ? cosine : 1;
    double sum = 0;
    for (size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return 1 - (degrees % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum);
}

double fw_student_quantile(size_t degrees, double risk)
{
    /* Fewer degrees only widen an interval, and past this number hardly at all. */
    if (degrees > MOST_EXACT_DEGREES)
        degrees = MOST_EXACT_DEGREES;
    double low = 1e-3, high = 1e15;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = sqrt(low * high);
        *(student_tail(degrees, middle) > risk ? &low : &high) = middle;
    }
    return high;
}

size_t fw_rank_sum_depth(size_t base_count, size_t new_count, double risk)
{
    if (base_count + new_count <= MOST_EXACT_RUNS)
        return exact_depth(base_count, new_count, risk);
    /* The statistic's tails are lighter than those of this approximation. */
    double pairs = (double)base_count * (double)new_count;
    double deviation = sqrt(pairs * (double)(base_count + new_count + 1) / 12);
    return (size_t)fmax(0, pairs / 2 - fw_student_quantile(MOST_EXACT_DEGREES, risk) * deviation);
}

typedef struct {
    const double *base; /* ascending, as is `new` */
    size_t base_count;
    const double *new;
    size_t new_count;
} sorted_runs;

/* Counts the pairs whose ratio is at most `limit`, and finds the largest such ratio. */
static size_t pairs_up_to(const sorted_runs *runs, double limit, double *largest)
{
    size_t pairs = 0, within = 0;
    *largest = 0;
    for (size_t i = 0; i < runs->base_count; i++) {
        while (within < runs->new_count && runs->new[within] / runs->base[i] <= limit)
            within++;
        pairs += within;
        if (within)
            *largest = fmax(*largest, runs->new[within - 1] / runs->base[i]);
    }
    return pairs;
}

/* The rank-th smallest ratio, from 1, without listing the pairs. */
static double ranked_ratio(const sorted_runs *runs, size_t rank)
{
    double low = runs->new[0] / runs->base[runs->base_count - 1] / 2;
    double high = runs->new[runs->new_count - 1] / runs->base[0];
    if (rank == runs->base_count * runs->new_count)
        return high;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = sqrt(low) * sqrt(high), largest;
        size_t pairs = pairs_up_to(runs, middle, &largest);
        if (pairs == rank)
            return largest;
        if (pairs > rank)
            high = largest;
        else
            low = middle;
    }
    return high;
}

/* Returns the mean logarithm, and adds to the sum of squares around it. */
static double mean_logarithm(const double *times, size_t count, double *squares)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += log(times[i]) / (double)count;
    for (size_t i = 0; i < count; i++)
        *squares += pow(log(times[i]) - mean, 2);
    return mean;
}

static void set_student_interval(const sorted_runs *runs, double quantile, fw_ratio *result)
{
    double m = (double)runs->base_count, n = (double)runs->new_count, squares = 0;
    double centre = mean_logarithm(runs->new, runs->new_count, &squares);
    centre -= mean_logarithm(runs->base, runs->base_count, &squares);
    double reach = quantile * sqrt(squares / (m + n - 2) * (1 / m + 1 / n));
    result->low = fmin(exp(centre - reach), result->ratio);
    result->high = fmax(exp(centre + reach), result->ratio);
}

fw_ratio fw_ratio_of(double *base, size_t base_count, double *new, size_t new_count, double risk)
{
    /* Most cases of a comparison have the same numbers of runs, so the last answers are kept. */
    static struct {
        size_t base_count, new_count, depth;
        double risk, quantile;
    } last;
    size_t degrees = base_count + new_count - 2;
    if (last.base_count != base_count || last.new_count != new_count || last.risk != risk) {
        last.base_count = base_count;
        last.new_count = new_count;
        last.risk = risk;
        last.depth = fw_rank_sum_depth(base_count, new_count, risk);
        last.quantile = degrees ? fw_student_quantile(degrees, risk) : NAN;
    }
    qsort(base, base_count, sizeof *base, compare_doubles);
    qsort(new, new_count, sizeof *new, compare_doubles);
    sorted_runs runs = {base, base_count, new, new_count};
    size_t pairs = base_count * new_count;
    fw_ratio result = {.low = NAN, .high = NAN, .by_ranks = last.depth > 0};
    result.ratio = sqrt(ranked_ratio(&runs, (pairs + 1) / 2) * ranked_ratio(&runs, pairs / 2 + 1));
    if (result.by_ranks) {
        result.low = ranked_ratio(&runs, last.depth);
        result.high = ranked_ratio(&runs, pairs + 1 - last.depth);
    } else if (degrees) {
        set_student_interval(&runs, last.quantile, &result);
    }
    return result;
}
