/* What is added to the open region: work, counters and intercepted calls. */
#include "regions/record/work.h"
#include "flopwatch/regions.h"
#include "regions/record/fast_path.h"
#include "regions/record/misuse.h"
#include "regions/settings.h"

#include <math.h>

static inline bool must_look_for_host(const fw_thread *thread)
{
    return FW_LOAD(thread->slow_reasons) &
               (FW_SLOW_FIRST_CALL | FW_SLOW_RESET_DUE | FW_SLOW_SIGNALLED) ||
           fw_worker_is_signalled(thread) || fw_worker_may_have_new_host(thread);
}

/* The thread, moved to its host if it has no open region. `start` is as for fw_worker_follow(). */
static inline fw_thread *thread_for_adding_since(uint64_t start)
{
    fw_thread *thread = fw_this_thread.state;
    if (FW_RARELY(must_look_for_host(thread))) {
        thread = fw_thread_ready();
        if (thread)
            fw_worker_follow(thread, FW_PATH_REGION, fw_name_of(NULL, 0), start);
    }
    return thread;
}

static inline fw_thread *thread_for_adding(void)
{
    return thread_for_adding_since(UINT64_MAX);
}

void fw_add_work(fw_thread *thread, fw_region_node *node, fw_work work)
{
    if (thread->gpu.captured_calls)
        return;
    fw_node_spans *span = thread->gpu.innermost;
    if (span) {
        span->work.flops += work.flops;
        span->work.bytes += work.bytes;
    }
    FW_INCREASE(node->flops, work.flops);
    FW_INCREASE(node->bytes, work.bytes);
}

static __attribute__((noinline)) void declare_work_slowly(double flops, double bytes)
{
    const fw_work work = {flops, bytes};
    fw_thread *thread = thread_for_adding();
    if (!thread)
        return;
    fw_region_node *node = thread->current;
    const double amount = work.flops + work.bytes;
    if (FW_RARELY(!node->parent && node->path && !fw_node_has_work(node) && isgreater(amount, 0))) {
        fw_worker_before_first_work(thread);
        node = thread->current;
    }
    if (FW_RARELY(!node->path)) {
        fw_misuse(FW_WORK_OUTSIDE_REGIONS, fw_name_of(NULL, 0));
        return;
    }
    if (FW_RARELY(!(isfinite(amount) && amount >= 0))) {
        FW_STORE(node->lost_work, true);
        fw_misuse(FW_BAD_WORK, fw_call_path_name(node->path));
        return;
    }
    fw_add_work(thread, node, work);
}

/* The rare cases leave by a tail call, so that the amount stays in its register. */
FW_ALWAYS_INLINE void declare_work(double flops, double bytes)
{
    fw_thread *thread = fw_this_thread.state;
    fw_region_node *node = thread->current;
    const double amount = flops + bytes;
    if (FW_RARELY(must_look_for_host(thread) || (!node->parent && !fw_node_has_work(node)) ||
                  !(isfinite(amount) && amount >= 0)))
        declare_work_slowly(flops, bytes);
    else
        fw_add_work(thread, node, (fw_work){flops, bytes});
}

void fw_add_flops(double flops)
{
    declare_work(flops, 0);
}

void fw_add_bytes(double bytes)
{
    declare_work(0, bytes);
}

void fw_count_named(fw_name name, double amount)
{
    fw_thread *thread = thread_for_adding();
    if (thread && !isfinite(amount)) {
        fw_misuse(FW_BAD_COUNT, name);
        return;
    }
    fw_region_node *node = thread ? fw_node_child(thread, FW_PATH_COUNTER, name) : NULL;
    if (node) {
        FW_INCREASE(node->calls, 1);
        FW_INCREASE(node->flops, amount);
    }
}

void fw_count(const char *name, double amount)
{
    fw_count_named(fw_name_of_string(name), amount);
}

void fw_internal_host_call(const fw_library_call *call, uint64_t start, uint64_t end)
{
    fw_thread *thread = thread_for_adding_since(start);
    if (!thread)
        return;
    const fw_name name = fw_name_of(call->name, call->length);
    fw_region_node *node = fw_node_find(thread, thread->current, FW_PATH_CALL, name);
    if (FW_RARELY(!node)) {
        node = fw_node_child(thread, FW_PATH_CALL, name);
        if (!node)
            return;
    }
    FW_INCREASE(node->calls, 1);
    FW_INCREASE(node->clock, 2 * (end - start));
    fw_node_note_extremes(node, end - start);
    fw_intervals_note(node, start, end);
    fw_add_work(thread, node, (fw_work){call->flops, call->bytes});
    if (FW_RARELY(call->nominal_flops))
        FW_STORE(node->nominal, true);
    if (FW_RARELY(fw_settings.trace_bytes)) {
        FW_STORE(node->start, start);
        fw_timeline_open(thread, node);
        fw_timeline_close(thread, node, end);
    }
}

const fw_region_node *fw_regions_current(void)
{
    const fw_thread *thread = thread_for_adding();
    return thread && thread->current->path ? thread->current : NULL;
}
