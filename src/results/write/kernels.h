/* The kernels of a results file as a table and as CSV. Functions return false without memory. */
#ifndef FW_RESULTS_WRITE_KERNELS_H
#define FW_RESULTS_WRITE_KERNELS_H

#include "results/results.h"
#include "results/write/table.h"

/* One table under a heading, by region, with notes: of the `top` heaviest kernels, or for 0 of all.
 * Writes nothing if there are none. */
bool fw_write_kernels(FILE *stream, const fw_results *results, size_t top, fw_style style);

/* A row for each kernel, and for each of its phases, lane marks and counters. */
bool fw_write_kernels_csv(FILE *stream, const fw_results *results);

#endif
