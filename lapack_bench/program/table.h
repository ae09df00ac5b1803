/* lapack_bench's table: the common table of cases, with the comparisons between a case's rows. */
#ifndef FW_PROGRAM_TABLE_H
#define FW_PROGRAM_TABLE_H

#include "program/plan/plan.h"
#include "results/write/cases.h"

typedef struct {
    fw_table table;
    fw_case_layout layout;
    FILE *stream;
    bool shows_cpu_gain; /* of one CPU target over the first */
    bool shows_gpu_gain; /* of the GPU over the fastest CPU target */
} fw_bench_table;

/* Chooses the columns and their widths, and prints the titles. */
void fw_bench_table_open(fw_bench_table *self, FILE *stream, const fw_bench_plan *plan,
                         const fw_target_list *targets, bool sustained);

/* Prints the last of the `count` rows that a task has so far. */
void fw_bench_table_print(fw_bench_table *self, const fw_case *rows, size_t count);

/* Prints the notes that explain the rows, and frees the table. */
void fw_bench_table_close(fw_bench_table *self, const fw_case_list *rows);

#endif
