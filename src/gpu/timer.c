/* The GPU event timer, and the scope timer on top of it. */
#include "base/safe/streams.h"
#include "base/text.h"
#include "clock/clock.h"
#include "flopwatch/timers.h"
#include "gpu/context.h"
#include "gpu/events.h"
#include "gpu/wait.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef enum {
    TIMER_IDLE,
    TIMER_ON_HOST, /* running, started before the program had a context */
    TIMER_ON_GPU,  /* running */
    TIMER_PENDING, /* stopped; its marks are unread */
    TIMER_SPOILT,  /* running, but its start could not be marked */
    TIMER_READ
} timer_phase;

typedef struct __attribute__((may_alias)) {
    fw_gpu_mark start, stop;
    void *stream;
    double host_start;
    double seconds;
    timer_phase phase;
} timer_state;

_Static_assert(sizeof(timer_state) <= sizeof(fw_gpu_timer), "fw_gpu_timer must hold the state");

/* One pool for all timers, since a timer may start in one thread and be read in another. */
static fw_event_pool timer_pool;
static pthread_mutex_t timer_pool_lock = PTHREAD_MUTEX_INITIALIZER;

static fw_mark_status record_timer_mark(void *stream, fw_gpu_mark *mark)
{
    void *current;
    if (!fw_cuda_in_use(&current))
        return FW_MARK_NO_GPU;
    pthread_mutex_lock(&timer_pool_lock);
    const fw_mark_status status = fw_mark_record(&timer_pool, stream, mark);
    pthread_mutex_unlock(&timer_pool_lock);
    return status;
}

static void finish_timer(timer_state *state, double seconds)
{
    if (state->start.event) {
        pthread_mutex_lock(&timer_pool_lock);
        fw_mark_release(&timer_pool, &state->start);
        fw_mark_release(&timer_pool, &state->stop);
        pthread_mutex_unlock(&timer_pool_lock);
    }
    state->seconds = seconds;
    state->phase = TIMER_READ;
}

static void read_timer_marks(timer_state *state, bool wait)
{
    double seconds = NAN;
    if (state->phase == TIMER_PENDING &&
        fw_mark_seconds(&state->start, &state->stop, wait, &seconds) != FW_MARK_PENDING)
        finish_timer(state, seconds);
}

void fw_gpu_timer_reset(fw_gpu_timer *timer)
{
    timer_state *state = (timer_state *)timer;
    finish_timer(state, 0);
    state->phase = TIMER_IDLE;
}

void fw_gpu_timer_start(fw_gpu_timer *timer, void *stream)
{
    timer_state *state = (timer_state *)timer;
    fw_gpu_timer_reset(timer);
    state->stream = stream;
    const fw_mark_status status = record_timer_mark(stream, &state->start);
    if (status == FW_MARK_NO_GPU) {
        state->phase = TIMER_ON_HOST;
        state->host_start = fw_clock_seconds();
    } else {
        state->phase = status == FW_MARK_OK ? TIMER_ON_GPU : TIMER_SPOILT;
    }
}

/* In the start's context: a default stream is another stream once the thread changes device. */
static bool record_timer_stop(timer_state *state)
{
    fw_context context;
    if (!fw_context_reenter(&context, state->start.context, state->start.context_id))
        return false;
    const bool recorded = record_timer_mark(state->stream, &state->stop) == FW_MARK_OK;
    fw_context_leave(&context);
    return recorded;
}

void fw_gpu_timer_stop(fw_gpu_timer *timer)
{
    timer_state *state = (timer_state *)timer;
    if (state->phase == TIMER_ON_HOST) {
        const bool finished = fw_gpu_wait_stream(state->stream) == FW_CUDA_SUCCESS;
        finish_timer(state, finished ? fw_clock_seconds() - state->host_start : NAN);
    } else if (state->phase == TIMER_ON_GPU && record_timer_stop(state)) {
        state->phase = TIMER_PENDING;
    } else if (state->phase == TIMER_ON_GPU || state->phase == TIMER_SPOILT) {
        finish_timer(state, NAN);
    }
}

bool fw_gpu_timer_ready(fw_gpu_timer *timer)
{
    timer_state *state = (timer_state *)timer;
    read_timer_marks(state, false);
    return state->phase == TIMER_READ;
}

double fw_gpu_timer_seconds(fw_gpu_timer *timer)
{
    timer_state *state = (timer_state *)timer;
    read_timer_marks(state, true);
    return state->phase == TIMER_READ ? state->seconds : NAN;
}

fw_time_scope fw_time_scope_enter(const char *name, void *stream)
{
    fw_time_scope scope = {0};
    snprintf(scope.name, sizeof scope.name, "%s", fw_text_excerpt(name ? name : "scope").text);
    fw_gpu_timer_start(&scope.timer, stream);
    return scope;
}

void fw_time_scope_leave(fw_time_scope *scope)
{
    fw_gpu_timer_stop(&scope->timer);
    const double seconds = fw_gpu_timer_seconds(&scope->timer);
    /* As integers, which no locale changes. */
    const long long microseconds = isnan(seconds) ? 0 : llround(seconds * 1e6);
    char line[sizeof scope->name + 80];
    snprintf(line, sizeof line,
             isnan(seconds) ? "%s: not timed (graph capture, a device reset or a CUDA error)\n"
                            : "%s: %lld.%03lld ms\n",
             scope->name, microseconds / 1000, microseconds % 1000);
    fw_write_stderr(line, strlen(line));
}
