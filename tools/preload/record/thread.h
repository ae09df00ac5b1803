/* A thread's part of the profile. When the thread ends, the next new one continues it. */
#ifndef FW_PRELOAD_RECORD_THREAD_H
#define FW_PRELOAD_RECORD_THREAD_H

#include "preload/record/shapes.h"

typedef struct fw_profiled_thread {
    const fw_frame *outermost;             /* of the call in progress */
    const fw_argument_map *_Atomic inside; /* its map, for a signal handler to see */
    fw_tally *_Atomic running;             /* and its tally, on the host */
    int *error; /* its errno, whose address would cost a call each time */
    atomic_bool is_sampled;
    fw_shapes shapes;

    atomic_bool taken;
    struct fw_profiled_thread *next;
} fw_profiled_thread;

/* NULL before the thread's first call. Initial-exec makes it one load, without __tls_get_addr(). */
extern __attribute__((visibility("hidden"),
                      tls_model("initial-exec"))) _Thread_local fw_profiled_thread *fw_this_thread;

/* Keeps errno. NULL without memory. */
fw_profiled_thread *fw_profiled_thread_start(void);

/* Which kind of call this thread is in. It also notes that the call has lasted until now, which is
 * its time if the process is killed. Safe in a signal handler, like the next two. */
fw_call_family fw_note_running_call(void);

/* A sample that stands for so much of this thread's time has found it where it is now. */
void fw_note_sample(uint64_t nanoseconds);

/* The thread's call in progress, if any, will never return. */
void fw_abandon_call(fw_profiled_thread *thread);

#endif
