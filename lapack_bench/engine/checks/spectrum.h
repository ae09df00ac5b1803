/* What the checks of eigenvalues and singular values share. The sum of the values and the sum of
 * their squares must be those that the matrix implies; vectors must satisfy their equation. */
#ifndef FW_ENGINE_CHECKS_SPECTRUM_H
#define FW_ENGINE_CHECKS_SPECTRUM_H

#include "engine/checks/probe.h"

/* `power` is 1 or 2. */
fw_value fw_sum_of_powers(fw_probe values, int power);

/* Multiplies x by the values, element by element, and returns it. */
fw_probe fw_times_values(fw_probe values, bool conjugate, fw_probe x);

/* The elements whose column minus row is `offset`, by row. */
fw_probe fw_diagonal(fw_check *check, fw_view matrix, int64_t offset);

/* `direction` is 1 for ascending and -1 for descending. */
void fw_expect_sorted(fw_check *check, fw_probe values, double direction);
void fw_expect_trace(fw_check *check, fw_view a, fw_probe values, double squared_norm);
void fw_expect_orthonormal(fw_check *check, fw_view vectors);

/* A right = left diag(values) */
void fw_expect_mapped(fw_check *check, fw_view a, fw_view right, fw_view left, fw_probe values);

fw_probe fw_checked_singular_values(fw_check *check);

/* No sum that takes O(n^2) tells a pencil's eigenvalues, or a part of a spectrum. This makes one
 * more call on the same matrices, with vectors, and checks those. They bear witness to its values,
 * with which the first call's can then be compared. */
const fw_job *fw_call_witness(fw_check *check, const fw_call *with_vectors);

#endif
