/* Every intercepted call comes here, from its thunk. A call that has been seen before takes no
 * lock, allocates nothing and makes no system call. The program must find errno and its
 * floating-point flags as the library left them. */
#include "preload/bind/loading.h"
#include "preload/record/host_call.h"
#include "preload/sample/sampler.h"

#include <errno.h>
#include <unistd.h>

/* Whether this call was made inside `outermost`. longjmp() and exceptions are seen when they leave
 * a call, but a language may have its own way to. The stack grows down, so a live outer frame is
 * above this one, and it holds its own address, which a dead one loses when it is written over.
 * Reading a dead one is what the sanitizer is told to allow. */
__attribute__((no_sanitize("address"))) static inline bool is_nested(const fw_frame *outermost,
                                                                     const fw_frame *frame)
{
    return (uintptr_t)outermost > (uintptr_t)frame && outermost->self == outermost;
}

static void leave_call_now(void)
{
    fw_note_running_call();
    fw_abandon_call(fw_this_thread);
}

_Unwind_Reason_Code fw_forward_is_unwound(int version, _Unwind_Action actions)
{
    (void)version;
    if (actions & _UA_CLEANUP_PHASE)
        leave_call_now();
    return _URC_CONTINUE_UNWIND;
}

static inline bool is_workspace_query(const fw_argument_map *map, const fw_frame *frame)
{
    for (const uint16_t *place = map->work_sizes; *place; place++)
        if (fw_integer_at(map, frame, *place) == -1)
            return true;
    return false;
}

/* Threads may race to make a route's map; the first one's is kept. */
static const fw_argument_map *make_map(fw_route *route)
{
    const int error = errno;
    const fw_argument_map *map = fw_argument_map_make(route), *earlier = NULL;
    if (!atomic_compare_exchange_strong(&route->map, &earlier, map)) {
        fw_argument_map_free(map);
        map = earlier;
    }
    errno = error;
    return map;
}

/* False if the call is still to be made. */
static inline bool make_outermost_call(fw_profiled_thread *thread, fw_route *route, fw_frame *frame)
{
    const fw_argument_map *map = atomic_load_explicit(&route->map, memory_order_acquire);
    if (FW_RARELY(!map))
        map = make_map(route);
    if (FW_RARELY(!map) || is_workspace_query(map, frame))
        return false;
    atomic_store_explicit(&thread->inside, map, memory_order_release);
    if (map->reader.make_call)
        map->reader.make_call(thread, map, frame);
    else
        fw_time_routine(thread, map, frame, (fw_variant){.bits = 0});
    atomic_store_explicit(&thread->inside, NULL, memory_order_relaxed);
    return true;
}

const void *fw_intercept(fw_frame *frame, uint32_t thunk)
{
    fw_route *route = &fw_routes[thunk];
    const void *target = atomic_load_explicit(&route->target, memory_order_acquire);
    if (FW_RARELY(!target)) {
        /* This route is never bound, since signal handlers take it and dlsym() takes a lock. */
        if (route->import.kind == FW_ROUTE_EXIT) {
            fw_sampler_end_process();
            _exit((int)frame->registers[0]);
        }
        target = fw_route_bind(route);
    }
    if (FW_RARELY(!target))
        return route->import.original; /* the dynamic linker says what is missing */
    if (FW_RARELY(route->import.kind != FW_ROUTE_ROUTINE)) {
        if (route->import.kind != FW_ROUTE_LONGJMP)
            return fw_intercept_loading(frame, route);
        leave_call_now(); /* as R's error handler does */
        return target;
    }
    if (atomic_load_explicit(&route->from_library, memory_order_relaxed))
        return target;

    fw_profiled_thread *thread = fw_this_thread;
    if (FW_RARELY(!thread))
        thread = fw_profiled_thread_start();
    if (FW_RARELY(!thread))
        return target;
    if (FW_RARELY(thread->outermost)) {
        if (is_nested(thread->outermost, frame))
            return target;
        fw_abandon_call(thread);
    }
    thread->outermost = frame->self = frame;
    const bool made = make_outermost_call(thread, route, frame);
    thread->outermost = frame->self = NULL;
    return made ? NULL : target;
}
