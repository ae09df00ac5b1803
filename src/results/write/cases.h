/* The table of cases that lapack_bench, users' benchmarks and `flopwatch report` print. */
#ifndef FW_RESULTS_WRITE_CASES_H
#define FW_RESULTS_WRITE_CASES_H

#include "results/results.h"
#include "results/write/table.h"

/* Columns to choose from. The case and its time are always shown. */
enum {
    FW_SHOW_HOST = 1 << 0, /* and rank */
    FW_SHOW_BACKEND = 1 << 1,
    FW_SHOW_DEVICE = 1 << 2,
    FW_SHOW_LIBRARY = 1 << 3,
    FW_SHOW_LIBRARY_VERSION = 1 << 4,
    FW_SHOW_MATH_MODE = 1 << 5,
    FW_SHOW_THREADS = 1 << 6,
    FW_SHOW_TOTALS = 1 << 7, /* a profile's calls and their total time */
    FW_SHOW_RUNS = 1 << 8,
    FW_SHOW_INTERVAL = 1 << 9,
    FW_SHOW_GFLOPS = 1 << 10,
    FW_SHOW_GBYTES = 1 << 11,
    FW_SHOW_ROOFLINE = 1 << 12,
    FW_SHOW_SUSTAINED = 1 << 13, /* the rate, with its clock, power and throttle reasons */
    FW_SHOW_HOST_TIME = 1 << 14,
    FW_SHOW_FIRST_CALL = 1 << 15,
    FW_SHOW_CLOCK = 1 << 16,
    FW_SHOW_METHOD = 1 << 17, /* and cache state */
    FW_SHOW_STATUS = 1 << 18, /* with its reason; without it, more columns may follow */
    FW_SHOW_DEVICE_INDEX = 1 << 19
};

/* The widths are for a table that is printed before all its rows are known. */
typedef struct {
    unsigned columns;
    size_t case_width;
    size_t library_width;
} fw_case_layout;

void fw_case_columns(fw_table *table, const fw_case_layout *layout);
void fw_case_row(fw_table *table, const fw_case_layout *layout, const fw_case *record);

/* A rate, marked if it is a lower bound or nominal. */
void fw_case_rate_cell(fw_table *table, const fw_case *record, double rate, bool nominal);

/* Explains the marks that these cases' rows carry. */
void fw_case_notes(fw_table *table, const fw_case_list *cases);

/* All the cases, with the columns that say something about them. False without memory. */
bool fw_write_cases(FILE *stream, const fw_case_list *cases, fw_style style);

#endif
