/* What the GPUs did, as text, tables and CSV. Functions return false without memory. */
#ifndef FW_RESULTS_WRITE_GPU_H
#define FW_RESULTS_WRITE_GPU_H

#include "results/results.h"
#include "results/write/table.h"

/* The rows that a table of the heaviest shows, unless --top says otherwise. */
enum { FW_DEFAULT_TOP = 20 };

/* How busy the GPU was, and what is missing from that; or why it was not traced. Writes nothing
 * for a program that used no GPU. */
void fw_write_gpu_summary(FILE *stream, const fw_results *results, fw_style style);

/* The first `top` kernels with the rest summed, the copies and the counts, if there are any. */
bool fw_write_gpu_work(FILE *stream, const fw_results *results, size_t top, fw_style style);

/* A row for the summary, for each kernel and kind of copy, and for each of their regions. */
bool fw_write_gpu_csv(FILE *stream, const fw_results *results);

#endif
