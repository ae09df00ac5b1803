/* A libcupti.so.13 that traces the fake driver. As the real one was seen to do, it reserves records
 * during a launch, and gives buffers back in order once all their work has finished: at a flush,
 * or when it needs another. */
#ifndef TEST_FAKE_CUPTI_H
#define TEST_FAKE_CUPTI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What the counters read of any kernel, for each nanosecond that it lasts. */
enum { FAKE_BYTES_PER_NS = 500, FAKE_FP64_FLOPS_PER_NS = 100, FAKE_TENSOR_FLOPS_PER_NS = 30000 };

typedef struct {
    /* Settings. */
    size_t records_to_a_buffer; /* 0 for as many as fit */
    int records_to_drop;        /* the next ones */
    uint32_t last_correlation;
    int profiler_status;    /* of starting the range profiler */
    bool uses_tensor_cores; /* of the kernels from now on, as is the next */
    double extra_work;      /* more instructions and flops in the same time, as a fraction */

    /* State. A test sets `subscribed` to stand for another tool. */
    bool subscribed;
    int lent_buffers, most_lent_buffers;
} fake_cupti_state;

extern __attribute__((visibility("default"))) fake_cupti_state fake_cupti;

/* Between the library's own files. The first is missing before CUDA 12.6. */
__attribute__((weak)) void fake_profiler_see_kernel(int64_t ns, bool traced, bool in_graph);
void fake_cupti_trace_own_kernel(void);

#endif
