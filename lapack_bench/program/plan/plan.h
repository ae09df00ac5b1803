/* The calls of a run, in order. All of them are known, and any bad input refused, before the first
 * is made. */
#ifndef FW_PROGRAM_PLAN_PLAN_H
#define FW_PROGRAM_PLAN_PLAN_H

#include "driver/sweep.h"
#include "program/options.h"

typedef struct {
    fw_task_list tasks;
    fw_results profile; /* it has cases only in a replay */
} fw_bench_plan;

/* What stands in for sizes that the user leaves out. */
typedef enum {
    FW_SIZES_SERIES,   /* from small to large */
    FW_SIZES_GPU_LOAD, /* one that keeps a GPU busy, for a sustained run or a cluster check */
    FW_SIZES_CPU_LOAD
} fw_default_sizes;

void fw_bench_plan_init(fw_bench_plan *plan);
void fw_bench_plan_free(fw_bench_plan *plan);

/* Adds all that the options ask for: their routines, then their files. */
void fw_plan_run(fw_bench_plan *plan, const fw_bench_options *options, fw_default_sizes defaults,
                 bool has_gpu);

/* Refuses to go past the limit of a run. */
void fw_bench_plan_append(fw_bench_plan *plan, fw_task task);

/* Adds the routines of the command line or, if it names none, the survey. */
void fw_plan_routines(fw_bench_plan *plan, const fw_bench_options *options,
                      fw_default_sizes defaults, bool has_gpu);

/* Adds the cases of a text file, a results file or a profile. "-" is stdin. */
void fw_plan_file(fw_bench_plan *plan, const char *path, double coverage);

/* Adds the cases of a list or a table of `size` bytes, which is followed by a NUL and is
 * overwritten. Returns 0, or the number of the first bad line, with the cause in `error`. */
size_t fw_plan_text(fw_bench_plan *plan, char *text, size_t size, char error[FW_CALL_ERROR_SIZE]);

/* Says in the status line which task is running, and where. */
void fw_show_progress(const fw_bench_plan *plan, const fw_task *task, const char *where);

#endif
