/* CUPTI's activity records, from the buffers that it fills to the client. */
#ifndef FW_GPU_TRACE_ACTIVITY_H
#define FW_GPU_TRACE_ACTIVITY_H

#include <stdbool.h>
#include <stdint.h>

/* Each returns CUPTI's status. One thread at a time. */
int fw_activity_prepare(void);
int fw_activity_enable(bool enable);

/* Puts back the settings that the next tool may take for granted. */
void fw_activity_restore(void);

/* Delivers the buffers that are complete. Given `everything`, it gives up on work in flight. */
void fw_activity_flush(bool everything);

/* Delivers the work that was held back in case earlier work was still to come. */
void fw_activity_deliver_held(void);

/* Around a fork, so that the child gets the client's tables whole. */
void fw_activity_before_fork(void);
void fw_activity_after_fork(void);

/* Within the driver's call: stands in for the record of a kernel that began at the tick. */
void fw_activity_stand_in(uint32_t correlation, uint64_t tick);

#endif
