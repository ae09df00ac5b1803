/* Counts that are conventions, since the work depends on the data or on the algorithm: leading
 * terms of the real flops, half of them multiplications. Drivers that do one job share one count,
 * so that their rates can be compared. */
#include "catalogue/rules.h"

#include <math.h>

static fw_operations nominal_flops(double flops)
{
    return fw_multiply_adds(flops / 2);
}

/* Without the fill-in that interchanges bring. */
FW_COUNT(gbsv)
{
    const double below = fmin((double)call->kl, n - 1), above = fmin((double)call->ku, n - 1);
    const double narrow = fmin(below, above), wide = fmax(below, above);
    const double updates = narrow * wide * (n - wide / 2) - narrow * narrow * narrow / 6;
    const double elements = n + below * (n - below / 2) + above * (n - above / 2);
    return fw_multiply_adds(updates + k * elements);
}

FW_COUNT(gtsv)
{
    return (fw_operations){n * (2 + 3 * k), n * (1 + 2 * k)};
}

static double eigenvector_count(const fw_call *call)
{
    return call->jobz == 'V' ? (double)fw_wanted_values(call) : 0;
}

FW_COUNT(syev)
{
    return nominal_flops(n * n * (4 * n + 10 * eigenvector_count(call)) / 3);
}

/* syev's, a Cholesky factorisation, the reduction by it, and a triangular solve for each vector. */
FW_COUNT(sygv)
{
    return nominal_flops(n * n * (8 * n + 13 * eigenvector_count(call)) / 3);
}

static double bidiagonal_flops(double m, double n)
{
    const double p = fmin(m, n), q = fmax(m, n);
    return 4 * p * p * (3 * q - p) / 3;
}

static double singular_vector_flops(char job, double length, double values)
{
    return 2 * length * values * (job == 'A' ? length : job == 'S' || job == 'O' ? values : 0);
}

FW_COUNT(gesvd)
{
    const fw_call jobs = fw_with_svd_jobs(*call);
    return nominal_flops(bidiagonal_flops(m, n) + singular_vector_flops(jobs.jobu, m, fmin(m, n)) +
                         singular_vector_flops(jobs.jobvt, n, fmin(m, n)));
}

FW_COUNT(gelsd)
{
    return nominal_flops(bidiagonal_flops(m, n) + 4 * m * n * k);
}

FW_COUNT(geev)
{
    const int sides = (call->jobvl == 'V') + (call->jobvr == 'V');
    return nominal_flops((sides == 0 ? 10 : 25 + sides * 4.0 / 3) * n * n * n);
}

FW_COUNT(gees)
{
    return nominal_flops((call->jobvs == 'V' ? 25 : 10) * n * n * n);
}

/* Golub and Van Loan's, for the QZ algorithm. */
FW_COUNT(ggev)
{
    return nominal_flops((30 + 16 * (call->jobvl == 'V') + 20 * (call->jobvr == 'V')) * n * n * n);
}

/* FFTW's convention: 5 N log2 N flops for N complex points, and half of that for real ones. */
FW_COUNT(fft)
{
    return (fw_operations){0, 2.5 * m * n * k * log2(m * n * k)};
}
