/* Operation counts. They are MAGMA's, which are those of LAPACK Working Note 41. */
#include "catalogue/rules.h"

#include <math.h>

static fw_operations operations_sum(fw_operations first, fw_operations second)
{
    return (fw_operations){first.multiplications + second.multiplications,
                           first.additions + second.additions};
}

FW_COUNT(nothing)
{
    return fw_multiply_adds(0);
}

FW_COUNT(axpy)
{
    return fw_multiply_adds(n);
}

FW_COUNT(nrm2)
{
    /* A complex element takes four real operations, as two complex additions do. */
    return fw_precisions[call->precision].is_complex ? (fw_operations){0, 2 * n}
                                                     : fw_multiply_adds(n);
}

FW_COUNT(scal)
{
    return (fw_operations){n, 0};
}

FW_COUNT(larfg)
{
    return (fw_operations){2 * n, n};
}

FW_COUNT(gemv)
{
    return (fw_operations){m * (n + 2), m * n};
}

FW_COUNT(ger)
{
    return fw_multiply_adds(m * n);
}

FW_COUNT(symv)
{
    return fw_count_gemv(call, n, n, 0);
}

FW_COUNT(trmv)
{
    return (fw_operations){n * (n + 1) / 2, n * (n - 1) / 2};
}

FW_COUNT(gemm)
{
    return fw_multiply_adds(m * n * k);
}

FW_COUNT(symm)
{
    return fw_multiply_adds(m * n * (double)fw_side_order(call));
}

FW_COUNT(syrk)
{
    return fw_multiply_adds(k * n * (n + 1) / 2);
}

FW_COUNT(syr2k)
{
    return (fw_operations){k * n * n, k * n * n + n};
}

FW_COUNT(trmm)
{
    const double elements = m * n, order = (double)fw_side_order(call);
    return (fw_operations){elements * (order + 1) / 2, elements * (order - 1) / 2};
}

FW_COUNT(getrf)
{
    const double p = fmin(m, n), q = fmax(m, n);
    const double leading = p * p * (3 * q - p);
    return (fw_operations){(leading + p * (3 * (q - p) + 4)) / 6, (leading - p * (3 * q - 1)) / 6};
}

FW_COUNT(getri)
{
    return (fw_operations){n * (n * (4 * n + 3) + 5) / 6, n * (n * (4 * n - 9) + 5) / 6};
}

FW_COUNT(getrs)
{
    return (fw_operations){k * n * n, k * n * (n - 1)};
}

FW_COUNT(gesv)
{
    return operations_sum(fw_count_getrf(call, n, n, 0), fw_count_getrs(call, n, n, k));
}

FW_COUNT(potrf)
{
    return (fw_operations){n * (n + 1) * (n + 2) / 6, n * (n + 1) * (n - 1) / 6};
}

FW_COUNT(potri)
{
    return (fw_operations){n * (n + 1) * (n + 2) / 3, n * (n - 1) * (2 * n - 1) / 6};
}

FW_COUNT(potrs)
{
    return (fw_operations){k * n * (n + 1), k * n * (n - 1)};
}

FW_COUNT(posv)
{
    return operations_sum(fw_count_potrf(call, n, n, 0), fw_count_potrs(call, n, n, k));
}

FW_COUNT(trtrs)
{
    return (fw_operations){k * n * (n + 1) / 2, k * n * (n - 1) / 2};
}

FW_COUNT(trtri)
{
    return (fw_operations){n * (n + 1) * (n + 2) / 6, n * (n - 1) * (n - 2) / 6};
}

/* The cubic term that the orthogonal factorisations share. */
static double householder_leading_term(double m, double n)
{
    const double p = fmin(m, n), q = fmax(m, n);
    return p * p * (3 * q - p) / 3;
}

FW_COUNT(geqrf)
{
    const double leading = householder_leading_term(m, n);
    if (m > n)
        return (fw_operations){leading + n * (6 * m + 3 * n + 23) / 6,
                               leading + n * (3 * n + 5) / 6};
    return (fw_operations){leading + m * (12 * n - 3 * m + 23) / 6,
                           leading + m * (6 * n - 3 * m + 5) / 6};
}

FW_COUNT(gelqf)
{
    const double leading = householder_leading_term(m, n);
    if (m > n)
        return (fw_operations){leading + n * (6 * m + 3 * n + 29) / 6,
                               leading + n * (6 * m - 3 * n + 5) / 6};
    return (fw_operations){leading + m * (12 * n - 3 * m + 29) / 6, leading + m * (3 * m + 5) / 6};
}

FW_COUNT(geqrt)
{
    return fw_multiply_adds(m * n / 2);
}

FW_COUNT(orgqr)
{
    const double leading = 6 * m * n - 3 * (m + n) * k + 2 * k * k;
    return (fw_operations){k * (leading + 6 * n - 3 * k - 5) / 3,
                           k * (leading + 3 * (n - m) + 1) / 3};
}

FW_COUNT(orglq)
{
    const double leading = 6 * m * n - 3 * (m + n) * k + 2 * k * k;
    return (fw_operations){k * (leading + 3 * (m + n - k) - 2) / 3,
                           k * (leading + 3 * (m - n) + 1) / 3};
}

FW_COUNT(ormqr)
{
    if (call->side != 'R')
        return (fw_operations){n * k * (2 * m - k + 2), n * k * (2 * m - k + 1)};
    const double additions = m * k * (2 * n - k + 1);
    return (fw_operations){additions + n * k - k * (k - 1) / 2, additions};
}

FW_COUNT(geqrs)
{
    return (fw_operations){k * n * (4 * m - n + 5) / 2, k * n * (4 * m - n + 1) / 2};
}

FW_COUNT(gels)
{
    if (k == 0) /* LAPACK does not even factor the matrix */
        return fw_multiply_adds(0);
    return operations_sum((m >= n ? fw_count_geqrf : fw_count_gelqf)(call, m, n, 0),
                          fw_count_geqrs(call, fmax(m, n), fmin(m, n), k));
}

FW_COUNT(gehrd)
{
    return (fw_operations){n * (n * (10 * n + 3) - 7) / 6 - 13, n * (n * (5 * n - 3) - 2) / 3 - 8};
}

FW_COUNT(orghr)
{
    return fw_count_orgqr(call, n - 1, n - 1, n - 1);
}

FW_COUNT(sytrd)
{
    return (fw_operations){n * (n * (4 * n + 15) - 1) / 6 - 15, n * (n * (2 * n + 3) - 8) / 3 - 4};
}

FW_COUNT(gebrd)
{
    const double p = fmin(m, n), q = fmax(m, n);
    const double leading = 2 * p * (3 * q - p);
    return (fw_operations){p * (leading + 6 * p + 20) / 3, p * (leading + 3 * (p - q) + 5) / 3};
}
