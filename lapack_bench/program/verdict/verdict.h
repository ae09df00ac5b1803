/* From a finished run's rows to its verdict. */
#ifndef FW_PROGRAM_VERDICT_VERDICT_H
#define FW_PROGRAM_VERDICT_VERDICT_H

#include "program/verdict/grid.h"

/* For each routine that ran at several sizes: its best rates, and the size from which the GPU wins,
 * with and without the transfers. */
void fw_summarise_series(fw_verdict *verdict, const fw_grid *grid);

/* If the CPU has several targets: their mean speed-ups and their wins, by family and size. */
void fw_rank_libraries(fw_verdict *verdict, const fw_grid *grid);

/* What the profiled program would gain from each target, and what of it was not replayed. */
void fw_project_replay(fw_replay *replay, const fw_grid *grid);

#endif
