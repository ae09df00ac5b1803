/* Every intercepted call comes here, from its thunk. A call that has been seen before takes no
 * lock, allocates nothing and makes no system call. The program must find errno and its
 * floating-point flags as the library left them. */
#include "clock/clock.h"
#include "preload/bind/loading.h"
#include "preload/record/gpu_call.h"
#include "preload/record/regions_link.h"

#include <errno.h>
#include <string.h>

#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* Whether this call was made inside `outermost`, as LAPACK calls the BLAS. Counting the depth would
 * not do: an error handler may leave a call by longjmp() or by an exception. The stack grows down,
 * so a live outer frame is above this one, and it holds its own address, which a dead one loses
 * when it is written over. Reading a dead one is what the sanitizer is told to allow. */
__attribute__((no_sanitize("address"))) static inline bool is_nested(const fw_frame *outermost,
                                                                     const fw_frame *frame)
{
    return (uintptr_t)outermost > (uintptr_t)frame && outermost->self == outermost;
}

static inline bool is_workspace_query(const fw_argument_map *map, const fw_frame *frame)
{
    for (const uint16_t *place = map->work_sizes; *place; place++)
        if (fw_referred_integer(map, frame, *place) == -1)
            return true;
    return false;
}

/* By its bits, since a comparison could raise a floating-point flag. The shifts drop the signs. */
static inline bool is_zero_scalar(const void *alpha, fw_precision precision)
{
    uint32_t singles[2] = {0, 0};
    uint64_t doubles[2] = {0, 0};
    if (precision == FW_PRECISION_D)
        memcpy(doubles, alpha, sizeof doubles[0]);
    else if (precision == FW_PRECISION_S)
        memcpy(singles, alpha, sizeof singles[0]);
    else if (precision == FW_PRECISION_Z)
        memcpy(doubles, alpha, sizeof doubles);
    else
        memcpy(singles, alpha, sizeof singles);
    return (singles[0] | singles[1]) << 1 == 0 && (doubles[0] | doubles[1]) << 1 == 0;
}

static inline fw_outcome outcome_of(const fw_argument_map *map, const fw_frame *frame,
                                    const uint64_t *first_real)
{
    if (map->info)
        return fw_referred_integer(map, frame, map->info) ? FW_OUTCOME_INFO : FW_OUTCOME_OK;
    if (!map->alpha)
        return FW_OUTCOME_OK;
    const void *alpha =
        map->alpha_by_reference ? (const void *)fw_word_at(frame, map->alpha) : first_real;
    return is_zero_scalar(alpha, map->alpha_precision) ? FW_OUTCOME_ZERO_ALPHA : FW_OUTCOME_OK;
}

static inline void time_host_call(fw_profiled_thread *thread, const fw_argument_map *map,
                                  fw_frame *frame)
{
    const uint64_t first_real = frame->reals[0]; /* CBLAS's alpha, which the result replaces */
    const uint64_t start = fw_clock_ticks();
    fw_forward(frame, map->target, map->stack_words);
    const uint64_t end = fw_clock_ticks();

    /* The arguments are inputs, and reading them now overlaps the slow reading of the counter. */
    const fw_variant variant = {.outcome = (uint16_t)outcome_of(map, frame, &first_real)};
    /* If the call forked, the thread's tallies are the parent's. */
    const fw_shape_record *shape = RARELY(fw_this_thread != thread)
                                       ? NULL
                                       : fw_shapes_follow(&thread->shapes, map, variant, frame);
    if (RARELY(!shape))
        return;
    shape->tally->calls++;
    fw_tally_time(shape->tally, end - start);

    const fw_regions_link *link = atomic_load_explicit(&fw_linked_regions, memory_order_acquire);
    if (link) {
        const int error = *thread->error;
        link->hooks.host_call(&shape->work, start + link->tick_offset, end + link->tick_offset);
        *thread->error = error;
    }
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
    if (RARELY(!map))
        map = make_map(route);
    if (RARELY(!map) || is_workspace_query(map, frame))
        return false;
    /* A library's worker thread has no outer frame, but its calls are nested all the same. They
     * are forwarded from here, not jumped to, so that this frame hides their own inner calls. */
    if (RARELY(atomic_load_explicit(&route->from_library, memory_order_relaxed))) {
        thread->inside = NULL; /* in case an earlier call never returned */
        if (fw_is_library_worker(thread, route, frame->return_address)) {
            fw_forward(frame, map->target, map->stack_words);
            return true;
        }
    }
    atomic_store_explicit(&thread->inside, map, memory_order_release);
    if (map->on_gpu)
        fw_time_gpu_call(thread, map, frame);
    else
        time_host_call(thread, map, frame);
    atomic_store_explicit(&thread->inside, NULL, memory_order_relaxed);
    return true;
}

const void *fw_intercept(fw_frame *frame, uint32_t thunk)
{
    fw_route *route = &fw_routes[thunk];
    const void *target = atomic_load_explicit(&route->target, memory_order_acquire);
    if (RARELY(!target))
        target = fw_route_bind(route);
    if (RARELY(!target))
        return route->import.original; /* the dynamic linker says what is missing */
    if (RARELY(route->import.kind != FW_ROUTE_ROUTINE))
        return fw_intercept_loading(frame, route);

    fw_profiled_thread *thread = fw_this_thread;
    if (RARELY(!thread))
        thread = fw_profiled_thread_start();
    if (RARELY(!thread) || is_nested(thread->outermost, frame))
        return target;
    thread->outermost = frame->self = frame;
    const bool made = make_outermost_call(thread, route, frame);
    thread->outermost = frame->self = NULL;
    return made ? NULL : target;
}
