/* Which of a chip's metrics give flops and bytes, in sets that are read one after another. This is
 * the host's half of the profiler, and needs no GPU. */
#ifndef FW_GPU_COUNT_METRICS_H
#define FW_GPU_COUNT_METRICS_H

#include "results/machine/roofs.h"

/* What the counters saw. The first members are in the order of fw_unit. */
typedef enum {
    FW_SEEN_BYTES = FW_UNIT_COUNT,
    FW_SEEN_INSTRUCTIONS,         /* of warps, by the hardware */
    FW_SEEN_PATCHED_INSTRUCTIONS, /* the same, by the code that counts flops */
    FW_SEEN_TENSOR_CYCLES,        /* whose flops only FW_METRICS_TENSOR can tell */
    FW_SEEN_COUNT
} fw_seen;

typedef enum {
    FW_METRICS_MEMORY,     /* one pass */
    FW_METRICS_ARITHMETIC, /* one pass, in which CUPTI runs a patched, slower copy of the kernel */
    FW_METRICS_TENSOR,     /* several, so it is read only after tensor cycles were seen */
    FW_METRIC_SETS
} fw_metric_set_kind;

enum { FW_MOST_METRICS = 24 };

/* CUPTI's config image: passes that the profiler goes through in a circle. */
typedef struct {
    void *host;
    uint8_t *image;
    size_t size;
    size_t passes;
} fw_pass_schedule;

typedef struct {
    fw_pass_schedule *schedule;
    size_t first_pass, passes;
    size_t count;
    const char *names[FW_MOST_METRICS];
    const struct fw_metric *metrics[FW_MOST_METRICS];
} fw_metric_set;

/* Changing the schedule takes as long as ten passes, so the first two sets share one. */
typedef struct {
    fw_pass_schedule usual, tensor;
    fw_metric_set sets[FW_METRIC_SETS];
} fw_metric_plan;

/* Each returns CUPTI's status. A chip is such as "GH100". The plan must not move. */
int fw_metric_plan_make(const char *chip, fw_metric_plan *plan);

/* Adds what the set's passes left in `data` to `seen`. */
int fw_metric_set_read(fw_metric_set *set, const uint8_t *data, size_t data_size,
                       double seen[FW_SEEN_COUNT]);

void fw_metric_plan_free(fw_metric_plan *plan);

#endif
