#include "engine/checks/spectrum.h"

#include "catalogue/rules.h"
#include "engine/checks/check.h"

fw_value fw_sum_of_powers(fw_probe values, int power)
{
    fw_value sum = {0, 0};
    for (int64_t i = 0; i < values.length; i++) {
        const fw_value value = fw_value_of_sum(values.at[i]);
        const fw_value term = power == 2 ? fw_value_product(value, value) : value;
        sum = fw_value_of(sum.re + term.re, sum.im + term.im);
    }
    return sum;
}

void fw_expect_trace(fw_check *check, fw_view a, fw_probe values, double squared_norm)
{
    a.mirror = 0;
    const fw_sum trace = fw_total(check, fw_view_band(a, 0, 0), NULL);
    fw_expect_near(check, fw_sum_of_powers(values, 1), fw_value_of_sum(trace),
                   sqrt(squared_norm) + hypot(trace.re, trace.im));
}

void fw_expect_sorted(fw_check *check, fw_probe values, double direction)
{
    for (int64_t i = 1; i < values.length; i++)
        if (direction * (values.at[i].re - values.at[i - 1].re) < 0)
            fw_check_reject(check, "the values are out of order");
}

fw_probe fw_times_values(fw_probe values, bool conjugate, fw_probe x)
{
    for (int64_t i = 0; i < values.length; i++) {
        const fw_value value = {values.at[i].re, conjugate ? -values.at[i].im : values.at[i].im};
        fw_sum product = {0};
        fw_sum_add_product(&product, value, x.at[i], true);
        x.at[i] = product;
    }
    return x;
}

void fw_expect_orthonormal(fw_check *check, fw_view vectors)
{
    const fw_probe p = fw_random_probe(check, vectors.columns);
    fw_expect_equal(check, fw_times(check, fw_view_op(vectors, 'C'), fw_times(check, vectors, p)),
                    p);
}

void fw_expect_mapped(fw_check *check, fw_view a, fw_view right, fw_view left, fw_probe values)
{
    const fw_probe p = fw_random_probe(check, values.length);
    const fw_probe mapped =
        fw_times(check, a, fw_times(check, right, fw_resized(check, p, right.columns)));
    fw_times_values(values, false, p);
    fw_expect_equal(check, fw_times(check, left, fw_resized(check, p, left.columns)), mapped);
}

fw_probe fw_diagonal(fw_check *check, fw_view matrix, int64_t offset)
{
    const int64_t order = fw_smaller(matrix.rows, matrix.columns);
    const fw_probe ones = fw_zero_probe(check, order);
    for (int64_t i = 0; i < order; i++)
        ones.at[i] = (fw_sum){1, 0, 1};
    return fw_times(check, fw_view_band(fw_view_block(matrix, 0, 0, order, order), offset, offset),
                    ones);
}

const fw_job *fw_call_witness(fw_check *check, const fw_call *with_vectors)
{
    fw_backend *backend = check->job->backend;
    fw_case_options options = check->job->options;
    options.warm = true;
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    fw_job *witness = check->witness = fw_job_open(backend, with_vectors, &options, &record);
    if (!witness)
        fw_backend_decline(backend, "its check needs the vectors, and %s",
                           record.reason ? record.reason : "memory");
    fw_record_free(&fw_case_type, &record);
    fw_residual residual;
    if (witness)
        witness->benchmark.run(witness->binding, 0);
    if (!witness || !backend->methods->collect(witness) || !fw_check_job(witness, &residual))
        longjmp(check->way_out, 1);
    if (!(residual.error < residual.limit))
        fw_check_reject(check, "the vectors that were to confirm the values are wrong");
    return witness;
}
