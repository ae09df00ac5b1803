/* What the threads of this process are doing, whatever a library says of them. */
#ifndef FW_ENGINE_THREADS_H
#define FW_ENGINE_THREADS_H

#include "results/case.h"

#include <sched.h>

/* The cores on which any thread may run. */
cpu_set_t fw_cores_of_all_threads(void);

/* Waits until at most so many threads are running, or a third of a second has passed. */
void fw_await_idle_threads(int most);

/* The processor time that has been used so far. */
typedef struct {
    FW_LIST(struct fw_thread_time) threads;
    double process_seconds; /* with that of the threads that have ended */
} fw_thread_times;

fw_thread_times fw_read_thread_times(void);

/* For a thread of ours that is about to end: its time is not the library's. */
void fw_discount_this_thread(void);

/* Sets the record's busy threads and processors from the time used since `start`, which it frees.
 */
void fw_count_busy_threads(fw_thread_times *start, fw_case *record);

#endif
