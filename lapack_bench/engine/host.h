#ifndef FW_ENGINE_HOST_H
#define FW_ENGINE_HOST_H

#include <sched.h>

/* What this process can still take without swapping, or being killed by its container's limit. */
double fw_host_free_bytes(void);

/* The cores on which any thread of this process may run. */
cpu_set_t fw_cores_of_all_threads(void);

/* Waits until no other thread of this process is running, or a third of a second has passed. */
void fw_await_idle_threads(void);

#endif
