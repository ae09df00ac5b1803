/* Reads the GPU's counters around some work. Not all fit in one pass and nothing is replayed, so
 * the caller supplies the same work for each pass. */
#ifndef FW_GPU_COUNT_PASSES_H
#define FW_GPU_COUNT_PASSES_H

#include "gpu/count/metrics.h"

typedef struct {
    uint8_t *bytes;
    size_t size;
} fw_counter_data;

/* A count on its way. All zeros is one before its first pass. */
typedef struct {
    fw_metric_set_kind set; /* of the next pass; FW_METRIC_SETS after the last */
    size_t pass;
    fw_counter_data data;
    double seen[FW_SEEN_COUNT];
} fw_gpu_count;

/* Waits for the current context's work, and starts the count's next pass. If it returns true, the
 * same thread must queue the work and call fw_pass_end(), which waits for it. It fails during
 * another thread's pass. Work in a pass of FW_METRICS_ARITHMETIC is not traced. After a false the
 * count is worthless. */
bool fw_pass_begin(fw_gpu_count *count);
bool fw_pass_end(fw_gpu_count *count);

/* Only the wait. */
void fw_pass_wait(void);

void fw_gpu_count_free(fw_gpu_count *count);

/* Whether this thread is within those two functions, whose CUDA calls are not the program's. */
bool fw_pass_is_calling_cuda(void);

/* Whether a count's first two passes saw the same work, as far as it can tell yet. `extra` is how
 * many more instructions the first may have run. */
bool fw_passes_agree(const fw_gpu_count *count, double extra);

/* Whether another FW_METRICS_MEMORY pass saw the work that the count's own did. */
bool fw_pass_confirms(const fw_gpu_count *count, const fw_gpu_count *check);

/* Why counters could not be read, as a clause with its cure; or NULL. */
const char *fw_counters_obstacle(void);

/* Those that the counted cards have in common. */
fw_roofs fw_counted_roofs(void);

#endif
