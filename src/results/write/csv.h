/* Writes CSV (RFC 4180, in UTF-8). A text that a spreadsheet would run as a formula gets a leading
 * apostrophe. What is missing is an empty cell. Errors are left in the stream. */
#ifndef FW_RESULTS_WRITE_CSV_H
#define FW_RESULTS_WRITE_CSV_H

#include "results/results.h"

#include <stdio.h>

/* Start with {.stream = stream}. */
typedef struct {
    FILE *stream;
    bool after_cell;
} fw_csv;

void fw_csv_text(fw_csv *csv, const char *text);
void fw_csv_number(fw_csv *csv, double value);
void fw_csv_end_row(fw_csv *csv);

/* The titles of a record's cells, as "prefix.key" unless `prefix` is NULL. A nested record gives
 * its own cells, a list of records none, and a path three: path (joined by /), name and depth. */
void fw_csv_titles(fw_csv *csv, const char *prefix, const fw_record_type *type);

/* The cells of items[index]; a lone record is item 0. More cells may follow. False without
 * memory. */
bool fw_csv_cells(fw_csv *csv, const fw_record_type *type, const void *items, size_t index);

/* A row for each case, which also holds the machine and the run. False without memory. */
bool fw_write_cases_csv(FILE *stream, const fw_results *results);

#endif
