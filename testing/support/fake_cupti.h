/* A libcupti.so.13 that traces the fake driver. As the real one was seen to do, it reserves records
 * during a launch, and gives buffers back in order once all their work has finished: at a flush,
 * or when it needs another. */
#ifndef TEST_FAKE_CUPTI_H
#define TEST_FAKE_CUPTI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    /* Settings. */
    size_t records_to_a_buffer; /* 0 for as many as fit */
    int records_to_drop;        /* the next ones */
    uint32_t last_correlation;

    /* State. A test sets `subscribed` to stand for another tool. */
    bool subscribed;
    int lent_buffers, most_lent_buffers;
} fake_cupti_state;

extern __attribute__((visibility("default"))) fake_cupti_state fake_cupti;

#endif
