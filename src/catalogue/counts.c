/* Operation counts. They are MAGMA's, which are those of LAPACK Working Note 41. */
#include "catalogue/rules.h"

static fw_operations multiply_adds(double count)
{
    return (fw_operations){count, count};
}

static fw_operations operations_sum(fw_operations first, fw_operations second)
{
    return (fw_operations){first.multiplications + second.multiplications,
                           first.additions + second.additions};
}

fw_operations fw_count_nothing(const fw_call *call)
{
    (void)call;
    return multiply_adds(0);
}

fw_operations fw_count_axpy(const fw_call *call)
{
    return multiply_adds((double)call->n);
}

fw_operations fw_count_nrm2(const fw_call *call)
{
    /* A complex element takes four real operations, as two complex additions do. */
    const double n = (double)call->n;
    return fw_precisions[call->precision].is_complex ? (fw_operations){0, 2 * n} : multiply_adds(n);
}

fw_operations fw_count_scal(const fw_call *call)
{
    return (fw_operations){(double)call->n, 0};
}

fw_operations fw_count_larfg(const fw_call *call)
{
    const double n = (double)call->n;
    return (fw_operations){2 * n, n};
}

fw_operations fw_count_gemv(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n;
    return (fw_operations){m * (n + 2), m * n};
}

fw_operations fw_count_ger(const fw_call *call)
{
    return multiply_adds((double)call->m * (double)call->n);
}

fw_operations fw_count_symv(const fw_call *call)
{
    return fw_count_gemv(&(fw_call){.m = call->n, .n = call->n});
}

fw_operations fw_count_trmv(const fw_call *call)
{
    return fw_count_trmm(&(fw_call){.m = call->n, .n = 1});
}

fw_operations fw_count_gemm(const fw_call *call)
{
    return multiply_adds((double)call->m * (double)call->n * (double)call->k);
}

fw_operations fw_count_symm(const fw_call *call)
{
    return fw_count_gemm(&(fw_call){.m = call->m, .n = call->n, .k = fw_side_order(call)});
}

fw_operations fw_count_syrk(const fw_call *call)
{
    const double n = (double)call->n, k = (double)call->k;
    return multiply_adds(k * n * (n + 1) / 2);
}

fw_operations fw_count_syr2k(const fw_call *call)
{
    const double n = (double)call->n, k = (double)call->k;
    return (fw_operations){k * n * n, k * n * n + n};
}

fw_operations fw_count_trmm(const fw_call *call)
{
    const double elements = (double)call->m * (double)call->n, order = (double)fw_side_order(call);
    return (fw_operations){elements * (order + 1) / 2, elements * (order - 1) / 2};
}

fw_operations fw_count_getrf(const fw_call *call)
{
    const double p = (double)fw_smaller(call->m, call->n), q = (double)fw_larger(call->m, call->n);
    const double leading = p * p * (3 * q - p);
    return (fw_operations){(leading + p * (3 * (q - p) + 4)) / 6, (leading - p * (3 * q - 1)) / 6};
}

fw_operations fw_count_getri(const fw_call *call)
{
    const double n = (double)call->n;
    return (fw_operations){n * (n * (4 * n + 3) + 5) / 6, n * (n * (4 * n - 9) + 5) / 6};
}

fw_operations fw_count_getrs(const fw_call *call)
{
    const double n = (double)call->n, k = (double)call->k;
    return (fw_operations){k * n * n, k * n * (n - 1)};
}

fw_operations fw_count_gesv(const fw_call *call)
{
    const fw_call square = {.m = call->n, .n = call->n};
    return operations_sum(fw_count_getrf(&square), fw_count_getrs(call));
}

fw_operations fw_count_potrf(const fw_call *call)
{
    const double n = (double)call->n;
    return (fw_operations){n * (n + 1) * (n + 2) / 6, n * (n + 1) * (n - 1) / 6};
}

fw_operations fw_count_potri(const fw_call *call)
{
    const double n = (double)call->n;
    return (fw_operations){n * (n + 1) * (n + 2) / 3, n * (n - 1) * (2 * n - 1) / 6};
}

fw_operations fw_count_potrs(const fw_call *call)
{
    const double n = (double)call->n, k = (double)call->k;
    return (fw_operations){k * n * (n + 1), k * n * (n - 1)};
}

fw_operations fw_count_posv(const fw_call *call)
{
    return operations_sum(fw_count_potrf(call), fw_count_potrs(call));
}

fw_operations fw_count_trtri(const fw_call *call)
{
    const double n = (double)call->n;
    return (fw_operations){n * (n + 1) * (n + 2) / 6, n * (n - 1) * (n - 2) / 6};
}

/* The cubic term that the orthogonal factorisations share. */
static double householder_leading_term(const fw_call *call)
{
    const double p = (double)fw_smaller(call->m, call->n), q = (double)fw_larger(call->m, call->n);
    return p * p * (3 * q - p) / 3;
}

fw_operations fw_count_geqrf(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n, leading = householder_leading_term(call);
    if (m > n)
        return (fw_operations){leading + n * (6 * m + 3 * n + 23) / 6,
                               leading + n * (3 * n + 5) / 6};
    return (fw_operations){leading + m * (12 * n - 3 * m + 23) / 6,
                           leading + m * (6 * n - 3 * m + 5) / 6};
}

fw_operations fw_count_gelqf(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n, leading = householder_leading_term(call);
    if (m > n)
        return (fw_operations){leading + n * (6 * m + 3 * n + 29) / 6,
                               leading + n * (6 * m - 3 * n + 5) / 6};
    return (fw_operations){leading + m * (12 * n - 3 * m + 29) / 6, leading + m * (3 * m + 5) / 6};
}

fw_operations fw_count_geqrt(const fw_call *call)
{
    return multiply_adds((double)call->m * (double)call->n / 2);
}

fw_operations fw_count_orgqr(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n, k = (double)call->k;
    const double leading = 6 * m * n - 3 * (m + n) * k + 2 * k * k;
    return (fw_operations){k * (leading + 6 * n - 3 * k - 5) / 3,
                           k * (leading + 3 * (n - m) + 1) / 3};
}

fw_operations fw_count_orglq(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n, k = (double)call->k;
    const double leading = 6 * m * n - 3 * (m + n) * k + 2 * k * k;
    return (fw_operations){k * (leading + 3 * (m + n - k) - 2) / 3,
                           k * (leading + 3 * (m - n) + 1) / 3};
}

fw_operations fw_count_ormqr(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n, k = (double)call->k;
    if (call->side != 'R')
        return (fw_operations){n * k * (2 * m - k + 2), n * k * (2 * m - k + 1)};
    const double additions = m * k * (2 * n - k + 1);
    return (fw_operations){additions + n * k - k * (k - 1) / 2, additions};
}

fw_operations fw_count_geqrs(const fw_call *call)
{
    const double m = (double)call->m, n = (double)call->n, k = (double)call->k;
    return (fw_operations){k * n * (4 * m - n + 5) / 2, k * n * (4 * m - n + 1) / 2};
}

fw_operations fw_count_gels(const fw_call *call)
{
    if (call->k == 0) /* LAPACK does not even factor the matrix */
        return multiply_adds(0);
    if (call->m >= call->n)
        return operations_sum(fw_count_geqrf(call), fw_count_geqrs(call));
    const fw_call transposed = {.m = call->n, .n = call->m, .k = call->k};
    return operations_sum(fw_count_gelqf(call), fw_count_geqrs(&transposed));
}

fw_operations fw_count_gehrd(const fw_call *call)
{
    const double n = (double)call->n;
    return (fw_operations){n * (n * (10 * n + 3) - 7) / 6 - 13, n * (n * (5 * n - 3) - 2) / 3 - 8};
}

fw_operations fw_count_sytrd(const fw_call *call)
{
    const double n = (double)call->n;
    return (fw_operations){n * (n * (4 * n + 15) - 1) / 6 - 15, n * (n * (2 * n + 3) - 8) / 3 - 4};
}

fw_operations fw_count_gebrd(const fw_call *call)
{
    const double p = (double)fw_smaller(call->m, call->n), q = (double)fw_larger(call->m, call->n);
    const double leading = 2 * p * (3 * q - p);
    return (fw_operations){p * (leading + 6 * p + 20) / 3, p * (leading + 3 * (p - q) + 5) / 3};
}

/* The rest are nominal: leading terms of the real flops, half of them multiplications. */
static fw_operations nominal_cubes(double cubes, int64_t order)
{
    const double n = (double)order;
    return multiply_adds(cubes * n * n * n / 2);
}

fw_operations fw_count_syevd(const fw_call *call)
{
    return nominal_cubes(call->jobz == 'V' ? 14.0 / 3 : 4.0 / 3, call->n);
}

static double singular_vector_products(char job, int64_t length, int64_t values)
{
    const int64_t vectors = job == 'A' ? length : job == 'S' || job == 'O' ? values : 0;
    return (double)length * (double)vectors * (double)values;
}

fw_operations fw_count_gesvd(const fw_call *call)
{
    const int64_t values = fw_smaller(call->m, call->n);
    return multiply_adds(2 * householder_leading_term(call) +
                         singular_vector_products(call->jobu, call->m, values) +
                         singular_vector_products(call->jobvt, call->n, values));
}

fw_operations fw_count_geev(const fw_call *call)
{
    const int sides = (call->jobvl == 'V') + (call->jobvr == 'V');
    return nominal_cubes(sides == 0 ? 10 : 25 + sides * 4.0 / 3, call->n);
}
