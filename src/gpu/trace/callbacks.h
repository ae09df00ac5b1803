/* CUPTI's callbacks around the driver's launches and waits, which run on the calling thread. */
#ifndef FW_GPU_TRACE_CALLBACKS_H
#define FW_GPU_TRACE_CALLBACKS_H

#include <stdbool.h>

/* Returns CUPTI's status. One thread at a time. */
int fw_callbacks_subscribe(void);
void fw_callbacks_unsubscribe(void);

/* Whether launches from now on will leave records. */
void fw_callbacks_expect_records(bool expected);

/* Whether this thread is within a launch or a copy, as a signal's handler may find it. */
bool fw_callbacks_thread_is_launching(void);

#endif
