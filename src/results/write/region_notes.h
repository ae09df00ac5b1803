/* The words around the region tree: its heading, the marks on its rows, and what they mean. */
#ifndef FW_RESULTS_WRITE_REGION_NOTES_H
#define FW_RESULTS_WRITE_REGION_NOTES_H

#include "results/results.h"
#include "results/write/table.h"

#define FW_OUTSIDE_REGIONS "(outside regions)"

/* Each stands for a note under the table. */
enum {
    FW_NOTE_MERGED = 1 << 0,
    FW_NOTE_THREADED = 1 << 1,
    FW_NOTE_OPEN = 1 << 2,
    FW_NOTE_MISSED_END = 1 << 3,
    FW_NOTE_TIMER = 1 << 4,
    FW_NOTE_CAPTURED = 1 << 5,
    FW_NOTE_UNRESOLVED = 1 << 6,
    FW_NOTE_NO_RATE = 1 << 7,
    FW_NOTE_LOWER_BOUND = 1 << 8,
    FW_NOTE_IF_ON_HOST = 1 << 9,
    FW_NOTE_NOMINAL = 1 << 10
};

fw_excerpt fw_regions_heading(const fw_results *results);

/* Adds the cell with a region's marks, and returns the notes that explain them. */
unsigned fw_region_marks_cell(fw_table *table, const fw_region_record *region);

/* Adds those notes, and what the summary says was left out. */
void fw_add_region_notes(fw_table *table, const fw_results *results, unsigned notes);

#endif
