/* Counts a few of a running program's launches, and says which others a count holds for.
 *
 * Launches with the same kernel, grid and arguments have one shape. A shape's first launch is left
 * alone, and the next ones are the passes of its count. Later ones are checked, ever more rarely,
 * and one that did other work voids the count. */
#ifndef FW_GPU_COUNT_SHAPES_H
#define FW_GPU_COUNT_SHAPES_H

#include "gpu/count/passes.h"
#include "gpu/trace/cupti.h"
#include "gpu/trace/work.h"

/* Before the tracer starts. Counting stays on. */
void fw_shapes_enable(void);
bool fw_shapes_are_enabled(void);

/* No launch is counted between these two, which nest. */
void fw_shapes_pause(void);
void fw_shapes_resume(void);

/* For the tracer, around each call that queues work or starts a capture. A pass keeps other
 * threads' calls waiting. `may_count` is asked once they are. */
fw_launch_tag fw_shapes_enter(const fw_cupti_call *call, bool (*may_count)(void));

/* Returns whether the launch needs a stand-in: it was not traced, and did an earlier one's work. */
bool fw_shapes_leave(bool launched);

/* Under the tracer's lock, for work that was a pass, in order. It gives a stand-in its length. */
void fw_shapes_observe(fw_gpu_work *work);

/* Under the tracer's lock: the flops and bytes of each of the shape's launches that took from
 * `shortest` to `longest` ticks. False unless a launch of that length was counted. */
bool fw_shape_work(const fw_launch_shape *shape, uint64_t shortest, uint64_t longest,
                   double flops[FW_UNIT_COUNT], double *bytes);

/* The passes so far, and the ticks by which they held the program up, their kernels included. */
void fw_shapes_cost(int64_t *passes, uint64_t *ticks);
void fw_shapes_reset_cost(void);

/* Why nothing, or not all, could be counted, as a clause with its cure; or NULL. */
const char *fw_shapes_obstacle(void);

#endif
