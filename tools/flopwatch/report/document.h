/* A report for people to read. */
#ifndef FW_CLI_REPORT_DOCUMENT_H
#define FW_CLI_REPORT_DOCUMENT_H

#include "results/write/regions.h"

typedef struct {
    const fw_results *results;
    fw_region_view view; /* whose `top` also limits benchmarks' cases, and an icicle's frames */
    const char *title;   /* or NULL */
    size_t top;          /* the rows shown of a profile's tables, and of the GPU's kernels */
    double peak_gflops;  /* the user's roof for a page, or 0 */
    double peak_gbytes_per_second;
} fw_document;

/* The machine, the libraries and the run. */
void fw_write_facts(FILE *stream, const fw_results *results, fw_style style);

void fw_write_tables(FILE *stream, const fw_document *document, fw_style style);

#endif
