/* The launches whose work is still to come, by CUPTI's correlation id. The list has its own lock,
 * which is held only briefly, so that no launch waits for a delivery. */
#ifndef FW_GPU_TRACE_LAUNCHES_H
#define FW_GPU_TRACE_LAUNCHES_H

#include "gpu/trace/batch.h"

/* A launch past this many is lost. */
enum { FW_MOST_PENDING_LAUNCHES = 1 << 21 };

typedef enum {
    FW_CALL_OTHER,
    FW_CALL_WAIT,
    FW_CALL_BEGIN_CAPTURE,
    FW_CALL_END_CAPTURE,
    FW_CALL_KERNEL, /* or a graph */
    FW_CALL_COPY,
    FW_CALL_QUEUED_COPY /* or any fill */
} fw_driver_call_kind;

typedef struct {
    void *owner;
    fw_gpu_batch *batch; /* held */
    void *context;
    uint64_t entered;
    uint64_t returned; /* UINT64_MAX until then */
    fw_launch_tag tag;
    uint32_t correlation;
    uint8_t kind; /* a fw_driver_call_kind */
    bool recorded;
    bool lost;
    bool blocked; /* a copy that made its caller wait */
} fw_launch;

/* A piece of work on its way to the client. */
typedef struct {
    fw_gpu_work work; /* it ends at 0 if its times were lost */
    uint32_t correlation;
    void *owner;
    fw_gpu_batch *batch; /* held */
    bool stands_in;      /* for a launch that was counted in place of being traced */
} fw_owned_work;

/* Never NULL. */
const fw_tracer_client *fw_tracer_current_client(void);

/* Takes over the launch, and reports it as lost if there is no room. */
void fw_launches_add(const fw_launch *launch);

/* The driver's call has returned, and records will follow. */
void fw_launches_returned(uint32_t correlation, uint64_t tick);

/* It has returned, and none will. */
void fw_launches_cancel(uint32_t correlation, fw_launch_outcome outcome);

/* Tells the client and the batch of a launch that is not, or no longer, in the list. */
void fw_launch_finish(const fw_launch *launch, fw_launch_outcome outcome);

/* Gives each piece the owner and batch of its launch. */
void fw_launches_claim(fw_owned_work *pieces, size_t count);

/* Records were dropped, which may be any pending launch's. */
void fw_launches_mark_lost(void);

/* Finishes the oldest launches, as far as they returned before the tick. */
void fw_launches_retire(uint64_t tick);

/* The tick at which the oldest pending launch began, or UINT64_MAX. */
uint64_t fw_launches_oldest(void);

/* Fills in at most `room` of the pending launches' contexts, and returns how many. */
size_t fw_launches_contexts(void **contexts, size_t room);

#endif
