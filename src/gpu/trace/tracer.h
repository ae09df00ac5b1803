/* Observes the program's kernels, copies and fills with CUPTI. Times are fw_clock_ticks(). Any
 * thread may call these functions, but not from a client's callbacks or a batch's sink. */
#ifndef FW_GPU_TRACE_TRACER_H
#define FW_GPU_TRACE_TRACER_H

#include "gpu/trace/work.h"

typedef enum {
    FW_TRACER_IDLE,     /* nobody has asked, or the machine has no driver */
    FW_TRACER_ARMED,    /* it will start when CUDA does */
    FW_TRACER_ON,       /* also after the last flush, at exit */
    FW_TRACER_DECLINED, /* FLOPWATCH_GPU=events */
    FW_TRACER_TAKEN,    /* another tool has CUPTI */
    FW_TRACER_MISSING,  /* no libcupti was found */
    FW_TRACER_FORKED,   /* after CUDA started, so this process cannot use it */
    FW_TRACER_FAILED
} fw_tracer_state;

/* Asks for tracing until the matching fw_tracer_release(). Never initialises CUDA, and loads
 * nothing of CUPTI until the program has. */
fw_tracer_state fw_tracer_acquire(void);
void fw_tracer_release(void);

/* For a caller that the driver calls from cuInit(): an armed tracer starts now. */
void fw_tracer_cuda_starts(void);

fw_tracer_state fw_tracer_status(void);

/* Why work is not traced, as a clause with its cure; NULL while the tracer is on. */
const char *fw_tracer_obstacle(void);

/* Leaves CUPTI, for good, to a profiler that is about to start. */
void fw_tracer_yield(void);

/* The tick at which tracing first began, or 0; and one up to which all work has been delivered. */
uint64_t fw_tracer_start_tick(void);
uint64_t fw_tracer_delivered_tick(void);

/* Whether this thread is in a synchronising call or a synchronous copy. Safe in a signal handler.
 */
bool fw_tracer_thread_is_waiting(void);

/* Whether any thread is capturing a graph, as far as the tracer has seen. */
bool fw_tracer_sees_capture(void);

/* Between these two, which nest, the GPU runs as if there were no tracer. Each takes 10 us. */
void fw_tracer_pause(void);
void fw_tracer_resume(void);

/* Delivers the work that has finished. Given `wait`, also all that was launched before the call,
 * unless the GPU faults or makes no progress for 30 s. It synchronises nothing. */
void fw_tracer_flush(bool wait);

/* For a process that is ending. CUPTI keeps finished work that shares a buffer with work in flight:
 * this delivers the first, and gives the second up as lost. */
void fw_tracer_give_up(void);

/* What became of a launch: a call that queues a kernel, a copy, a fill or a graph. */
typedef enum {
    FW_LAUNCH_TRACED,   /* all its work, if it had any, was delivered */
    FW_LAUNCH_CAPTURED, /* it went into a graph, and did not run */
    FW_LAUNCH_UNTRACED, /* the tracer was paused */
    FW_LAUNCH_LOST      /* some of its records were dropped */
} fw_launch_outcome;

/* The one client that sees all work. An owner is whatever it likes; NULL for unknown launches. */
typedef struct {
    /* On the launching thread, within the driver's call. `finished` follows once for each. */
    void *(*launching)(void);
    /* On any thread, and for each launch as soon as its outcome is known. */
    void (*finished)(void *owner, uint64_t launched, fw_launch_outcome outcome);
    /* Under the tracer's lock, in the order of their starts but for stragglers. */
    void (*ran)(void *owner, const fw_gpu_work *work);
    /* On the thread that is about to synchronise. */
    void *(*waiting)(void);
    /* On any thread: a synchronising call, or a copy that blocked, has returned. */
    void (*waited)(void *owner, uint64_t start, uint64_t end);
} fw_tracer_client;

/* Before fw_tracer_acquire(). The client must last. */
void fw_tracer_set_client(const fw_tracer_client *client);

/* Keeps `ran` from being called. Meanwhile only ask, and do not flush, pause or release. */
void fw_tracer_lock(void);
void fw_tracer_unlock(void);

#endif
