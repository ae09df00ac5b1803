/* MAGMA's table. Its scripts count lines that end in "ok" or hold "failed", "skipping" or "returned
 * error", and take "exit" or "illegal value" for a crash, so no other line may. */
#ifndef FW_TESTERS_TABLE_H
#define FW_TESTERS_TABLE_H

#include "driver/run_results.h"
#include "flags.h"

/* One size. A side that was not run is NULL. */
typedef struct {
    fw_call call;
    const fw_case *cpu;
    const fw_case *gpu;
} fw_tester_row;

/* The options in force, the column titles and the rule. */
void fw_print_tester_titles(const fw_run_results *run, const fw_tester_flags *flags);

void fw_print_tester_row(const fw_run_results *run, const fw_tester_flags *flags,
                         const fw_tester_row *row);

/* What explains the GPU's rows: the first call, and clocks that dropped. */
void fw_print_tester_notes(const fw_run_results *run);

#endif
