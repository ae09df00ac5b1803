/* Counted flops and bytes, as tables. */
#ifndef FW_RESULTS_WRITE_COUNTS_H
#define FW_RESULTS_WRITE_COUNTS_H

#include "results/results.h"
#include "results/write/table.h"

/* The `top` kernels that would gain most by reaching their roofs, and the `top` heaviest regions;
 * or why nothing was counted. Writes nothing if counting was off. False without memory. */
bool fw_write_counts(FILE *stream, const fw_results *results, size_t top, fw_style style);

#endif
