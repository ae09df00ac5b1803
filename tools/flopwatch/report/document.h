/* A report for people to read. */
#ifndef FW_CLI_REPORT_DOCUMENT_H
#define FW_CLI_REPORT_DOCUMENT_H

#include "results/write/regions.h"

typedef struct {
    const fw_results *results;
    fw_region_view view;
    const char *title;
    size_t top; /* the rows shown of a profile's cases, and of the GPU's kernels */
} fw_document;

/* As HTML it is one page that needs nothing else, and holds the plots too. */
void fw_write_document(FILE *stream, const fw_document *document, fw_style style);

/* The parts of that page around and between the tables. */
void fw_write_page_start(FILE *stream, const char *title);
void fw_write_page_plots(FILE *stream, const fw_results *results);
void fw_write_page_end(FILE *stream);

#endif
