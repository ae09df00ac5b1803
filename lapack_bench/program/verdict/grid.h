/* A run's rows by task and target, and comparing them by the time that a caller sees. */
#ifndef FW_PROGRAM_VERDICT_GRID_H
#define FW_PROGRAM_VERDICT_GRID_H

#include "base/number.h"
#include "program/plan/plan.h"

typedef struct {
    const fw_bench_plan *plan;
    const fw_target_list *targets;
    const fw_case_list *rows;
    size_t *places; /* in `rows`, from 1; 0 where the target did not run the task */
} fw_grid;

void fw_grid_init(fw_grid *grid, const fw_bench_plan *plan, const fw_target_list *targets,
                  const fw_case_list *rows);
void fw_grid_free(fw_grid *grid);

/* Says whose the next row will be. */
void fw_grid_expect(fw_grid *grid, const fw_task *task, const fw_target *target);

/* NULL unless the target timed the task, and gave the right answer. */
const fw_case *fw_grid_row(const fw_grid *grid, size_t task, size_t target);

/* "the GPU", or "OpenBLAS, 4 threads", for free(). A row names the library that held its routine.
 */
char *fw_name_target(const fw_target *target);
char *fw_name_row_target(const fw_case *row);

/* One call from launch to completion; NaN unless there is a row, and it is ok. */
double fw_caller_seconds(const fw_case *row);

#endif
