#include "gpu/trace/tracer.h"

#include "base/safe/section.h"
#include "base/system.h"
#include "base/text.h"
#include "base/warn.h"
#include "clock/clock.h"
#include "gpu/context.h"
#include "gpu/error.h"
#include "gpu/trace/activity.h"
#include "gpu/trace/callbacks.h"
#include "gpu/trace/card_names.h"
#include "gpu/trace/cupti.h"
#include "gpu/trace/launches.h"
#include "gpu/trace/system.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A flush gives up on a GPU that makes no progress for this long: it may be held for good. */
#define FLUSH_PATIENCE_SECONDS 30.0
#define FLUSH_PAUSE_SECONDS 50e-6

enum { MOST_CONTEXTS_TO_ASK = 64 };

static _Atomic fw_tracer_state tracer_state;
static _Atomic uint64_t tracer_start_tick, tracer_stop_tick;

/* While CUPTI may be called: not after its last flush at exit, nor in the child of a fork. */
static atomic_bool tracer_is_live;

/* The lock guards the rest. */
static pthread_mutex_t tracer_state_lock = PTHREAD_MUTEX_INITIALIZER;
static int tracer_users;
static int tracer_pauses;
static char tracer_failure[160];

fw_tracer_state fw_tracer_status(void)
{
    return tracer_state;
}

uint64_t fw_tracer_start_tick(void)
{
    return tracer_start_tick;
}

uint64_t fw_tracer_delivered_tick(void)
{
    if (!tracer_is_live)
        return tracer_stop_tick;
    const uint64_t now = fw_clock_ticks(), oldest = fw_launches_oldest();
    return oldest < now ? oldest : now;
}

const char *fw_tracer_obstacle(void)
{
    switch (fw_tracer_status()) {
    case FW_TRACER_ON:
        return NULL;
    case FW_TRACER_DECLINED:
        return "FLOPWATCH_GPU=events is set";
    case FW_TRACER_TAKEN:
        return "another tool is using CUPTI";
    case FW_TRACER_MISSING:
        return FW_CUPTI_IS_MISSING;
    case FW_TRACER_FORKED:
        return "the process was forked after CUDA started";
    case FW_TRACER_FAILED:
        return tracer_failure;
    default:
        return "CUDA started unnoticed (start it before the first region)";
    }
}

static bool tracing_is_declined(void)
{
    static bool warned;
    const char *setting = getenv("FLOPWATCH_GPU");
    if (!setting || !*setting || strcmp(setting, "cupti") == 0)
        return false;
    if (strcmp(setting, "events") == 0)
        return true;
    if (!warned)
        fw_warn("FLOPWATCH_GPU=%s is ignored: it takes events or cupti",
                fw_text_excerpt(setting).text);
    warned = true;
    return false;
}

static int record_activity(bool on)
{
    fw_callbacks_expect_records(false);
    const int status = fw_activity_enable(on);
    fw_callbacks_expect_records(on && status == FW_CUPTI_SUCCESS);
    return status;
}

/* After a fault CUPTI keeps its buffers, so the driver is asked. */
static bool gpu_has_faulted(void)
{
    void *handles[MOST_CONTEXTS_TO_ASK];
    bool faulted = false;
    for (size_t i = fw_launches_contexts(handles, MOST_CONTEXTS_TO_ASK); !faulted && i-- > 0;) {
        fw_context context;
        const uint64_t id = handles[i] ? fw_context_id(handles[i]) : 0;
        if (!id || !fw_context_reenter(&context, handles[i], id))
            continue;
        if (!fw_stream_is_captured(&context, NULL)) {
            const int mode = fw_capture_relax(context.cuda);
            const int status = context.cuda->stream_query(NULL);
            fw_capture_restore(context.cuda, mode);
            faulted = status != FW_CUDA_NOT_READY && !fw_cuda_check(status, "waiting for GPU work");
        }
        fw_context_leave(&context);
    }
    return faulted;
}

static void wait_for_launches(uint64_t tick)
{
    uint64_t oldest = fw_launches_oldest();
    for (double waited = 0; oldest <= tick && waited < FLUSH_PATIENCE_SECONDS;) {
        if (gpu_has_faulted()) {
            fw_activity_flush(true);
            return;
        }
        const double pause = FLUSH_PAUSE_SECONDS + waited / 16;
        fw_pause(pause);
        fw_activity_flush(false);
        const uint64_t before = oldest;
        oldest = fw_launches_oldest();
        waited = oldest == before ? waited + pause : 0;
    }
}

void fw_tracer_flush(bool wait)
{
    if (!tracer_is_live)
        return;
    const uint64_t now = fw_clock_ticks();
    if (fw_launches_oldest() <= now)
        fw_activity_flush(false);
    if (wait)
        wait_for_launches(now);
    fw_activity_deliver_held();
    fw_card_names_keep();
}

void fw_tracer_give_up(void)
{
    if (!tracer_is_live)
        return;
    fw_activity_flush(true);
    fw_activity_deliver_held();
}

static void stop_delivering(void)
{
    fw_tracer_give_up();
    tracer_stop_tick = fw_clock_ticks();
    tracer_is_live = false;
}

/* Needs the lock. Recording ends first, or a thread that goes on launching would keep the last
 * buffer incomplete. */
static void drain_tracer(void)
{
    record_activity(false);
    fw_tracer_flush(true);
    stop_delivering();
}

/* Exit handlers run in reverse order, so this one runs before those of CUPTI and the driver. CUPTI
 * stays subscribed: cuptiFinalize() has crashed programs that use graphs. */
static void finish_tracer_at_exit(void)
{
    /* A handler has called exit(). The launch will never return, and may hold the tracer's locks.
     */
    if (fw_callbacks_thread_is_launching()) {
        fw_safe_begin();
        stop_delivering();
        fw_safe_end();
        return;
    }
    pthread_mutex_lock(&tracer_state_lock);
    if (tracer_is_live)
        drain_tracer();
    pthread_mutex_unlock(&tracer_state_lock);
}

/* CUDA does not work in such a child, and CUPTI would wait for a thread that is gone. */
static void stop_tracer_in_child(void)
{
    pthread_mutex_init(&tracer_state_lock, NULL);
    fw_activity_after_fork();
    tracer_is_live = false;
    tracer_start_tick = 0;
    tracer_state = FW_TRACER_FORKED;
}

static fw_tracer_state tracer_failed(int status)
{
    if (status == FW_CUPTI_MULTIPLE_SUBSCRIBERS)
        return FW_TRACER_TAKEN;
    const char *name = "an unknown error";
    fw_cupti.error_name(status, &name);
    snprintf(tracer_failure, sizeof tracer_failure,
             "CUPTI failed with %s (it must be as new as the GPU, and no newer than the driver)",
             name);
    return FW_TRACER_FAILED;
}

static fw_tracer_state attach_tracer(void)
{
    if (!fw_cupti_load())
        return FW_TRACER_MISSING;
    fw_stay_loaded();
    const uint64_t now = fw_clock_ticks();
    int status = fw_callbacks_subscribe();
    if (status != FW_CUPTI_SUCCESS)
        return tracer_failed(status);
    status = fw_activity_prepare();
    if (status == FW_CUPTI_SUCCESS && tracer_pauses == 0)
        status = record_activity(true);
    if (status != FW_CUPTI_SUCCESS) {
        fw_activity_enable(false);
        fw_callbacks_unsubscribe();
        return tracer_failed(status);
    }
    if (!tracer_start_tick) {
        tracer_start_tick = now;
        atexit(finish_tracer_at_exit);
        fw_on_fork(fw_activity_before_fork, fw_activity_after_fork, stop_tracer_in_child);
    }
    tracer_stop_tick = 0;
    tracer_is_live = true;
    return FW_TRACER_ON;
}

/* CUPTI allocates memory for the contexts that it finds, and one may be capturing a graph. */
static fw_tracer_state attach_tracer_to_running_cuda(void)
{
    const int mode = fw_capture_relax(fw_cuda());
    const fw_tracer_state state = attach_tracer();
    fw_capture_restore(fw_cuda(), mode);
    return state;
}

void fw_tracer_cuda_starts(void)
{
    pthread_mutex_lock(&tracer_state_lock);
    fw_stop_awaiting_cuda();
    if (tracer_state == FW_TRACER_ARMED)
        tracer_state = attach_tracer();
    pthread_mutex_unlock(&tracer_state_lock);
}

/* If the driver cannot be made to call back, the next fw_tracer_acquire() may still start it. */
static fw_tracer_state arm_tracer(void)
{
    static bool hooked;
    if (!hooked) {
        fw_stay_loaded();
        fw_call_when_cuda_starts(fw_tracer_cuda_starts);
    }
    hooked = true;
    return FW_TRACER_ARMED;
}

fw_tracer_state fw_tracer_acquire(void)
{
    void *context;
    const bool installed = fw_cuda() != NULL, started = fw_cuda_in_use(&context) != NULL;
    pthread_mutex_lock(&tracer_state_lock);
    tracer_users++;
    if (installed && (tracer_state == FW_TRACER_IDLE || tracer_state == FW_TRACER_ARMED))
        tracer_state = tracing_is_declined() ? FW_TRACER_DECLINED
                       : fw_another_tool_is_coming(getenv(FW_INJECTION_VARIABLE)) ? FW_TRACER_TAKEN
                       : started ? attach_tracer_to_running_cuda()
                                 : arm_tracer();
    const fw_tracer_state state = tracer_state;
    pthread_mutex_unlock(&tracer_state_lock);
    return state;
}

static void detach_tracer(fw_tracer_state state)
{
    if (tracer_is_live) {
        drain_tracer();
        fw_activity_restore();
        fw_callbacks_unsubscribe();
    }
    tracer_state = state;
}

void fw_tracer_release(void)
{
    pthread_mutex_lock(&tracer_state_lock);
    if (--tracer_users == 0 && (tracer_is_live || tracer_state == FW_TRACER_ARMED))
        detach_tracer(FW_TRACER_IDLE);
    pthread_mutex_unlock(&tracer_state_lock);
}

void fw_tracer_yield(void)
{
    pthread_mutex_lock(&tracer_state_lock);
    detach_tracer(FW_TRACER_TAKEN);
    pthread_mutex_unlock(&tracer_state_lock);
}

void fw_tracer_pause(void)
{
    pthread_mutex_lock(&tracer_state_lock);
    if (tracer_pauses++ == 0 && tracer_is_live)
        record_activity(false);
    pthread_mutex_unlock(&tracer_state_lock);
}

void fw_tracer_resume(void)
{
    pthread_mutex_lock(&tracer_state_lock);
    if (--tracer_pauses == 0 && tracer_is_live)
        record_activity(true);
    pthread_mutex_unlock(&tracer_state_lock);
}
