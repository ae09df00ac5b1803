/* Runs every case of a plan on every target, and prints the table as it goes. */
#ifndef FW_PROGRAM_SWEEP_H
#define FW_PROGRAM_SWEEP_H

#include "program/plan/plan.h"
#include "program/targets.h"

/* Where a task's rows are in the journal: one for each target, but for those whose ladder ended. */
typedef struct {
    size_t first;
    size_t count;
} fw_row_span;

/* Returns a span for each task; the caller frees them. */
fw_row_span *fw_sweep(fw_journal *journal, const fw_plan *plan, const fw_target_list *targets,
                      const fw_options *options);

#endif
