/* A thread that did not run was either asleep, or ready and waiting for a core. If it did both
 * between two samples, only the scheduler's statistics in /proc tell them apart. They are read
 * here, since opening a file in the program could disturb its descriptors. */
#ifndef FW_CLI_PROFILE_READINESS_H
#define FW_CLI_PROFILE_READINESS_H

#include "preload/sample/ring.h"
#include "results/key_index.h"

/* In nanoseconds. */
typedef struct {
    int32_t thread;
    bool is_known;    /* `counted` is */
    uint64_t counted; /* of its waiting for a core, since it began */
    uint64_t unclear; /* time in this batch that may be either */
    double ready_share;
} fw_thread_waits;

typedef struct {
    fw_key_index index;
    FW_LIST(fw_thread_waits) threads;
} fw_batch_waits;

/* All zeros is empty. It remembers only the threads of the latest two batches of samples. */
typedef struct {
    fw_batch_waits current;
    fw_batch_waits previous;
} fw_readiness;

/* Add each sample of a batch, then end it, and then ask about each. */
void fw_readiness_add(fw_readiness *readiness, const fw_sample *sample);
void fw_readiness_end_batch(fw_readiness *readiness);

/* The nanoseconds for which the thread ran, or was ready to. */
uint64_t fw_readiness_length(fw_readiness *readiness, const fw_sample *sample);

void fw_readiness_free(fw_readiness *readiness);

#endif
