/* Checks of singular values and vectors. */
#include "catalogue/rules.h"
#include "engine/checks/spectrum.h"

/* For vectors of one side only: A^H A V = V diag(values)^2. */
static void expect_gram_vectors(fw_check *check, fw_view a, fw_view vectors, fw_probe values)
{
    const fw_probe p = fw_random_probe(check, values.length);
    const fw_probe mapped =
        fw_times(check, a, fw_times(check, vectors, fw_resized(check, p, vectors.columns)));
    fw_times_values(values, false, fw_times_values(values, false, p));
    fw_expect_equal(check, fw_times(check, vectors, fw_resized(check, p, vectors.columns)),
                    fw_times(check, fw_view_op(a, 'C'), mapped));
}

fw_probe fw_checked_singular_values(fw_check *check)
{
    const fw_probe values = fw_read(check, fw_after(check, FW_SLOT_W));
    const double squared_norm = fw_total(check, fw_before(check, FW_SLOT_A), NULL).square;
    fw_expect_sorted(check, fw_resized(check, values, values.length + 1), -1); /* down to 0 */
    fw_expect_near(check, fw_sum_of_powers(values, 2), fw_value_of(squared_norm, 0),
                   2 * squared_norm);
    return values;
}

void fw_check_gesvd(fw_check *check)
{
    const fw_call call = fw_with_svd_jobs(*check->call);
    const fw_view a = fw_before(check, FW_SLOT_A), overwritten = fw_after(check, FW_SLOT_A);
    const fw_probe values = fw_checked_singular_values(check);
    const fw_view u = call.jobu == 'O' ? fw_view_block(overwritten, 0, 0, call.m, values.length)
                                       : fw_after(check, FW_SLOT_U);
    const fw_view vt = call.jobvt == 'O' ? fw_view_block(overwritten, 0, 0, values.length, call.n)
                                         : fw_after(check, FW_SLOT_V);
    const fw_view v = fw_view_op(vt, 'C');
    fw_expect_orthonormal(check, u);
    fw_expect_orthonormal(check, v);
    if (u.columns && v.columns)
        fw_expect_mapped(check, a, v, u, values);
    else if (u.columns)
        expect_gram_vectors(check, fw_view_op(a, 'C'), u, values);
    else if (v.columns)
        expect_gram_vectors(check, a, v, values);
}
