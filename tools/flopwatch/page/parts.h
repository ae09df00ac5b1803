/* The parts of a report's page, in their order. Each writes nothing if it has nothing to show. */
#ifndef FW_CLI_PAGE_PARTS_H
#define FW_CLI_PAGE_PARTS_H

#include "report/document.h"

/* Where the time went, how busy the GPU was, and the next two parts. */
void fw_write_answer(FILE *stream, const fw_document *document);
void fw_write_imbalance(FILE *stream, const fw_results *results);

/* `flat` holds the regions by name. */
void fw_write_heaviest(FILE *stream, const fw_document *document, const fw_region_list *flat);

void fw_write_icicles(FILE *stream, const fw_document *document);
void fw_write_rank_ranges(FILE *stream, const fw_document *document);
void fw_write_plots(FILE *stream, const fw_document *document);

/* The run's time, added up over its processes, and their number. NaN seconds if it is unknown. */
typedef struct {
    double seconds;
    double processes;
} fw_run_length;

fw_run_length fw_run_length_of(const fw_results *results);

#endif
