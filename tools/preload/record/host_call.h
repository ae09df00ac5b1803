/* The steps of timing a call on the host. They are inline, since the common calls need them to be.
 */
#ifndef FW_PRELOAD_RECORD_HOST_CALL_H
#define FW_PRELOAD_RECORD_HOST_CALL_H

#include "clock/clock.h"
#include "preload/record/regions_link.h"
#include "preload/record/thread.h"

#include <string.h>

#define FW_RARELY(condition) __builtin_expect(!!(condition), 0)
#define FW_ALWAYS_INLINE static inline __attribute__((always_inline))

typedef struct {
    uint64_t start;
    uint64_t end;
} fw_call_ticks;

/* Forwards the call. If it never returns, it is counted with `shape`. False if it is not to be
 * counted now: without a shape, or when it forked or was taken to have been left. */
FW_ALWAYS_INLINE bool fw_run_host_call(fw_profiled_thread *thread, const fw_argument_map *map,
                                       fw_frame *frame, const fw_shape_record *shape,
                                       fw_call_ticks *ticks)
{
    if (FW_RARELY(!shape)) {
        fw_forward(frame, map->target, map->stack_words);
        return false;
    }
    fw_tally *tally = shape->tally;
    atomic_store_explicit(&thread->running, tally, memory_order_relaxed);
    tally->started = ticks->start = fw_clock_ticks();
    fw_forward(frame, map->target, map->stack_words);
    ticks->end = fw_clock_ticks();
    if (FW_RARELY(fw_this_thread != thread || thread->outermost != frame))
        return false;
    tally->started = 0;
    atomic_store_explicit(&thread->running, NULL, memory_order_relaxed);
    return true;
}

FW_ALWAYS_INLINE void fw_count_host_call(fw_profiled_thread *thread, const fw_shape_record *shape,
                                         fw_call_ticks ticks)
{
    if (FW_RARELY(!shape))
        return;
    shape->tally->calls++;
    fw_tally_time(shape->tally, ticks.end - ticks.start);

    const fw_regions_link *link = atomic_load_explicit(&fw_linked_regions, memory_order_acquire);
    if (link) {
        const int error = *thread->error;
        link->hooks.host_call(&shape->work, ticks.start + link->tick_offset,
                              ticks.end + link->tick_offset);
        *thread->error = error;
    }
}

/* The whole of it, for a call that never sleeps, so that the sampler sees all of its time. Two
 * readings of the counter can take longer than such a call, and they stop the processor from
 * overlapping the program's cache misses. So once a shape has proved brief and common, its calls
 * are only counted, and get the time of the samples that fall in them. A region needs each call's
 * own. */
FW_ALWAYS_INLINE void fw_time_busy_call(fw_profiled_thread *thread, const fw_argument_map *map,
                                        fw_frame *frame, fw_shape_record *shape)
{
    enum { CALLS_TO_PROVE = 1 << 16 };
    if (shape && shape->is_brief &&
        !atomic_load_explicit(&fw_linked_regions, memory_order_relaxed)) {
        shape->tally->sampled_calls++;
        atomic_store_explicit(&thread->running, shape->tally, memory_order_relaxed);
        fw_forward(frame, map->target, map->stack_words);
        atomic_store_explicit(&thread->running, NULL, memory_order_relaxed);
        return;
    }
    fw_call_ticks ticks;
    if (!fw_run_host_call(thread, map, frame, shape, &ticks))
        return;
    fw_count_host_call(thread, shape, ticks);
    const fw_tally *tally = shape->tally;
    if (FW_RARELY(tally->timed % CALLS_TO_PROVE == 0) && thread->is_sampled && shape->key.map)
        shape->is_brief = tally->later / tally->timed < thread->shapes.ticks_per_microsecond;
}

/* The BLAS may return at once for an alpha that changes nothing. It is told by its bits, since a
 * comparison could raise a floating-point flag. The shifts drop the signs of zeros. */
static inline fw_outcome fw_outcome_of_alpha(const fw_argument_map *map, const void *alpha)
{
    uint32_t singles[2] = {0, 0};
    uint64_t doubles[2] = {0, 0};
    if (map->alpha_precision == FW_PRECISION_D)
        memcpy(doubles, alpha, sizeof doubles[0]);
    else if (map->alpha_precision == FW_PRECISION_S)
        memcpy(singles, alpha, sizeof singles[0]);
    else if (map->alpha_precision == FW_PRECISION_Z)
        memcpy(doubles, alpha, sizeof doubles);
    else
        memcpy(singles, alpha, sizeof singles);
    if (singles[1] << 1 || doubles[1] << 1)
        return FW_OUTCOME_OK;
    const uint32_t single_one = 0x3f800000;
    const uint64_t double_one = 0x3ff0000000000000;
    if (map->alpha_scales)
        return singles[0] == single_one || doubles[0] == double_one ? FW_OUTCOME_UNIT_ALPHA
                                                                    : FW_OUTCOME_OK;
    return singles[0] << 1 || doubles[0] << 1 ? FW_OUTCOME_OK : FW_OUTCOME_ZERO_ALPHA;
}

/* The whole of it, for a routine whose shape is in its fields. */
FW_ALWAYS_INLINE void fw_time_routine(fw_profiled_thread *thread, const fw_argument_map *map,
                                      fw_frame *frame, fw_variant variant)
{
    const uint64_t first_real = frame->reals[0]; /* CBLAS's alpha, which the result replaces */
    const fw_shape_record *shape = fw_shapes_follow(&thread->shapes, map, variant, frame);
    fw_call_ticks ticks;
    if (!fw_run_host_call(thread, map, frame, shape, &ticks))
        return;
    /* Reading these now overlaps the slow reading of the counter. */
    fw_outcome outcome = FW_OUTCOME_OK;
    if (map->info)
        outcome = fw_integer_at(map, frame, map->info) ? FW_OUTCOME_INFO : FW_OUTCOME_OK;
    else if (map->alpha)
        outcome = fw_outcome_of_alpha(map, map->alpha_by_reference
                                               ? (const void *)fw_word_at(frame, map->alpha)
                                               : &first_real);
    if (FW_RARELY(outcome != FW_OUTCOME_OK) && variant.outcome == FW_OUTCOME_OK) {
        variant.outcome = (uint16_t)outcome;
        shape = fw_shapes_follow(&thread->shapes, map, variant, frame);
    }
    fw_count_host_call(thread, shape, ticks);
}

#endif
