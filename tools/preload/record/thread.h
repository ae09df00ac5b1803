/* A thread's part of the profile. When the thread ends, the next new one continues it. */
#ifndef FW_PRELOAD_RECORD_THREAD_H
#define FW_PRELOAD_RECORD_THREAD_H

#include "preload/record/shapes.h"

enum { FW_KNOWN_CALLERS = 16 };

typedef struct fw_profiled_thread {
    const fw_frame *outermost;             /* of the call in progress */
    const fw_argument_map *_Atomic inside; /* its map, for other threads to see */
    int *error; /* its errno, whose address would cost a call each time */
    fw_shapes shapes;

    /* Places in a library from which calls came, and whether each is the library's own doing. */
    struct {
        const void *address;
        bool is_internal;
    } callers[FW_KNOWN_CALLERS];

    atomic_bool taken;
    struct fw_profiled_thread *next;
} fw_profiled_thread;

/* NULL before the thread's first call. Initial-exec makes it one load, without __tls_get_addr(). */
extern __attribute__((visibility("hidden"),
                      tls_model("initial-exec"))) _Thread_local fw_profiled_thread *fw_this_thread;

/* Keeps errno. NULL without memory. */
fw_profiled_thread *fw_profiled_thread_start(void);

/* Whether a call is a library's share of one that another thread made. Keeps errno. */
bool fw_is_library_worker(fw_profiled_thread *thread, const fw_route *route, const void *caller);

#endif
