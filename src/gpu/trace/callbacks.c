#include "gpu/trace/callbacks.h"

#include "base/text.h"
#include "clock/clock.h"
#include "gpu/count/shapes.h"
#include "gpu/driver.h"
#include "gpu/trace/activity.h"
#include "gpu/trace/cupti.h"
#include "gpu/trace/launches.h"

#include <stdatomic.h>
#include <string.h>

/* CUDA 13 numbers about 800 functions. */
enum { DRIVER_CALL_IDS = 2048 };

static uint8_t driver_call_kinds[DRIVER_CALL_IDS];
static void *cupti_subscriber;
static atomic_bool records_expected;
static atomic_int open_captures;

/* The call that the thread is in. */
static __attribute__((tls_model("initial-exec"))) _Thread_local struct {
    void *waiter;
    uint64_t wait_start;
    uint64_t entered;
    bool made_graph_node;
    volatile bool blocks;
    volatile bool launches;
} driver_call;

/* By name, which covers every version of a function, and those of later drivers. */
static fw_driver_call_kind kind_of_driver_call(const char *name)
{
    if (strstr(name, "Synchronize"))
        return FW_CALL_WAIT;
    if (fw_starts_with(name, "cuStreamBeginCapture"))
        return FW_CALL_BEGIN_CAPTURE;
    if (fw_starts_with(name, "cuStreamEndCapture"))
        return FW_CALL_END_CAPTURE;
    if (fw_starts_with(name, "cuGraphLaunch") ||
        (fw_starts_with(name, "cuLaunch") && !strstr(name, "HostFunc")))
        return FW_CALL_KERNEL;
    if (fw_starts_with(name, "cuMemcpy"))
        return strstr(name, "Async") ? FW_CALL_QUEUED_COPY : FW_CALL_COPY;
    return fw_starts_with(name, "cuMemset") ? FW_CALL_QUEUED_COPY : FW_CALL_OTHER;
}

/* A pass waits for the device, which would spoil a capture. */
static bool launch_may_be_counted(void)
{
    return records_expected && open_captures == 0;
}

static fw_launch_tag enter_counting(const fw_cupti_call *call)
{
    return fw_shapes_are_enabled() ? fw_shapes_enter(call, launch_may_be_counted)
                                   : (fw_launch_tag){0};
}

static bool leave_counting(const fw_cupti_call *call)
{
    return fw_shapes_are_enabled() && fw_shapes_leave(*call->status == FW_CUDA_SUCCESS);
}

static void enter_launch(const fw_cupti_call *call, fw_driver_call_kind kind)
{
    const fw_launch_tag tag = enter_counting(call);
    const fw_launch launch = {.owner = fw_tracer_current_client()->launching(),
                              .batch = fw_gpu_batch_hold_current(),
                              .context = call->context,
                              .entered = fw_clock_ticks(),
                              .returned = UINT64_MAX,
                              .tag = tag,
                              .correlation = call->correlation,
                              .kind = (uint8_t)kind};
    driver_call.entered = launch.entered;
    driver_call.made_graph_node = false;
    fw_launches_add(&launch);
}

static void leave_launch(const fw_cupti_call *call)
{
    /* Read first, since another thread's pass may pause the tracer once this call has left. */
    const bool recorded = atomic_load_explicit(&records_expected, memory_order_relaxed);
    const bool needs_stand_in = leave_counting(call);
    if (needs_stand_in)
        fw_activity_stand_in(call->correlation, driver_call.entered);
    if (*call->status != FW_CUDA_SUCCESS)
        fw_launches_cancel(call->correlation, FW_LAUNCH_TRACED);
    else if (driver_call.made_graph_node)
        fw_launches_cancel(call->correlation, FW_LAUNCH_CAPTURED);
    else if (!recorded && !needs_stand_in)
        fw_launches_cancel(call->correlation, FW_LAUNCH_UNTRACED);
    else
        fw_launches_returned(call->correlation, fw_clock_ticks());
}

static void time_wait(const fw_cupti_call *call)
{
    const fw_tracer_client *client = fw_tracer_current_client();
    if (call->site == FW_CUPTI_ENTER) {
        driver_call.waiter = client->waiting();
        driver_call.wait_start = fw_clock_ticks();
    } else if (driver_call.wait_start) { /* else the call began before the tracing */
        client->waited(driver_call.waiter, driver_call.wait_start, fw_clock_ticks());
        driver_call.wait_start = 0;
    }
}

/* A capture that was spoilt ends with an error, and one may have begun before the tracing. */
static void count_captures(const fw_cupti_call *call, bool begins)
{
    if (call->site == FW_CUPTI_ENTER) {
        enter_counting(call);
        return;
    }
    if (begins)
        open_captures += *call->status == FW_CUDA_SUCCESS;
    else if (open_captures > 0)
        open_captures--;
    leave_counting(call);
}

static void on_cupti_callback(void *unused, int domain, uint32_t id, const void *data)
{
    (void)unused;
    const fw_cupti_call *call = data;
    if (fw_pass_is_calling_cuda())
        return;
    if (domain == FW_CUPTI_DOMAIN_RESOURCE) {
        driver_call.made_graph_node = true; /* which is how a launch under capture shows */
        return;
    }
    const fw_driver_call_kind kind = driver_call_kinds[id];
    driver_call.blocks =
        call->site == FW_CUPTI_ENTER && (kind == FW_CALL_WAIT || kind == FW_CALL_COPY);
    const bool is_launch = kind >= FW_CALL_KERNEL;
    driver_call.launches = is_launch;
    if (kind == FW_CALL_WAIT)
        time_wait(call);
    else if (kind == FW_CALL_BEGIN_CAPTURE || kind == FW_CALL_END_CAPTURE)
        count_captures(call, kind == FW_CALL_BEGIN_CAPTURE);
    else if (call->site == FW_CUPTI_ENTER)
        enter_launch(call, kind);
    else
        leave_launch(call);
    driver_call.launches = is_launch && call->site == FW_CUPTI_ENTER;
}

bool fw_callbacks_thread_is_launching(void)
{
    return driver_call.launches;
}

bool fw_tracer_thread_is_waiting(void)
{
    return driver_call.blocks;
}

bool fw_tracer_sees_capture(void)
{
    return open_captures > 0;
}

int fw_callbacks_subscribe(void)
{
    int status = fw_cupti.subscribe(&cupti_subscriber, on_cupti_callback, NULL);
    if (status != FW_CUPTI_SUCCESS)
        return status;
    status = fw_cupti.callback_enable(1, cupti_subscriber, FW_CUPTI_DOMAIN_RESOURCE,
                                      FW_CUPTI_GRAPH_NODE_CREATED);
    for (uint32_t id = 1; id < DRIVER_CALL_IDS && status == FW_CUPTI_SUCCESS; id++) {
        const char *name = NULL;
        if (fw_cupti.callback_name(FW_CUPTI_DOMAIN_DRIVER, id, &name) != FW_CUPTI_SUCCESS || !name)
            continue;
        driver_call_kinds[id] = (uint8_t)kind_of_driver_call(name);
        if (driver_call_kinds[id] != FW_CALL_OTHER)
            status = fw_cupti.callback_enable(1, cupti_subscriber, FW_CUPTI_DOMAIN_DRIVER, id);
    }
    if (status != FW_CUPTI_SUCCESS)
        fw_callbacks_unsubscribe();
    return status;
}

void fw_callbacks_unsubscribe(void)
{
    fw_cupti.unsubscribe(cupti_subscriber);
    open_captures = 0;
}

void fw_callbacks_expect_records(bool expected)
{
    records_expected = expected;
}
