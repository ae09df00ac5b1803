#include "gpu/count/shapes.h"

#include "base/hash_map.h"
#include "clock/clock.h"
#include "gpu/count/shape_table.h"
#include "gpu/trace/tracer.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

/* Launches are of one length if they differ by no more than this fraction and this time. */
#define SAME_LENGTH_FRACTION 0.1
#define SAME_LENGTH_SECONDS 1e-6

enum {
    FIRST_CHECK = 16, /* a launch's number, which then grows by the next factor */
    CHECK_SPACING = 16,
    VARIANTS_BEFORE_A_WIDE_COUNT = 3,
    TRACER_INSTRUCTIONS_A_WARP = 16,   /* that tracing adds to a kernel: 8 to 13 were seen */
    LONGEST_WAIT_FOR_OTHER_THREADS = 1 /* second */
};

/* Values of fw_launch_tag.role, after which come those of the samples. */
enum { ROLE_NONE, ROLE_STAND_IN, ROLE_TENSOR_PASS, ROLE_FIRST_SAMPLE };

static atomic_bool shapes_enabled;
static atomic_int shape_pauses;
static _Atomic int64_t pass_total;
static _Atomic uint64_t pass_ticks;

/* Calls share it, and a pass holds it alone. */
static pthread_rwlock_t launch_gate = PTHREAD_RWLOCK_INITIALIZER;

/* The call that the thread is in. */
static _Thread_local struct {
    bool holds_gate;
    fw_launch_shape *shape; /* if it is a pass */
    fw_gpu_count *count;
    fw_gpu_count check;
    uint8_t role;
    double warps;
    uint64_t start;
} gated_call;

void fw_shapes_enable(void)
{
    shapes_enabled = true;
}

bool fw_shapes_are_enabled(void)
{
    return atomic_load_explicit(&shapes_enabled, memory_order_relaxed);
}

void fw_shapes_pause(void)
{
    shape_pauses++;
}

void fw_shapes_resume(void)
{
    shape_pauses--;
}

static bool is_unchecked_variant(const fw_launch_shape *shape, uint64_t variant)
{
    for (size_t i = 0; i < shape->variant_count; i++)
        if (shape->variants[i] == variant)
            return false;
    return shape->variant_count < FW_MOST_CHECKED_VARIANTS;
}

/* A wide shape is first checked on arguments that all differ, and only then counted. */
static bool is_on_trial(const fw_launch_shape *shape)
{
    return shape->is_wide && shape->variant_count < VARIANTS_BEFORE_A_WIDE_COUNT;
}

static bool is_due_for_pass(const fw_launch_shape *shape, uint64_t variant, int64_t launch)
{
    if (shape->is_void || shape->sample_count == FW_MOST_SHAPE_SAMPLES)
        return false;
    if (is_on_trial(shape))
        return is_unchecked_variant(shape, variant);
    return launch > 1 && (launch >= shape->next_pass || is_unchecked_variant(shape, variant));
}

/* The wide shape takes the launches with new arguments, and after its trial, all that have no count
 * of their own. */
static fw_launch_shape *shape_to_pass(fw_shapes_of_launch shapes, int64_t *launch)
{
    const fw_launch_shape *wide = shapes.wide;
    *launch = shapes.exact ? ++shapes.exact->launches : 1;
    if (!wide || wide->is_void || (*launch > 1 && (is_on_trial(wide) || shapes.exact->is_counted)))
        return shapes.exact;
    *launch = ++shapes.wide->launches;
    return shapes.wide;
}

/* A thread may be held in a copy that waits for this very launch. */
static bool shut_launch_gate(void)
{
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec += LONGEST_WAIT_FOR_OTHER_THREADS;
    pthread_rwlock_unlock(&launch_gate);
    if (pthread_rwlock_timedwrlock(&launch_gate, &limit) == 0)
        return true;
    pthread_rwlock_rdlock(&launch_gate);
    return false;
}

static uint8_t begin_shape_pass(fw_launch_shape *shape, uint64_t variant, double warps)
{
    gated_call.check = (fw_gpu_count){0};
    const bool checks = shape->is_counted || (is_on_trial(shape) && shape->sample_count > 0);
    fw_gpu_count *count = checks ? &gated_call.check : &shape->count;
    const uint8_t role = count->set == FW_METRICS_ARITHMETIC ? ROLE_STAND_IN
                         : count->set == FW_METRICS_TENSOR
                             ? ROLE_TENSOR_PASS
                             : (uint8_t)(ROLE_FIRST_SAMPLE + shape->sample_count);
    /* The wait for earlier work is the program's own time, and no cost. */
    fw_pass_wait();
    gated_call.start = fw_clock_ticks();
    if (!fw_pass_begin(count)) {
        shape->is_void = true;
        fw_gpu_count_free(count);
        return ROLE_NONE;
    }
    if (role >= ROLE_FIRST_SAMPLE && is_unchecked_variant(shape, variant))
        shape->variants[shape->variant_count++] = variant;
    gated_call.shape = shape;
    gated_call.count = count;
    gated_call.warps = warps;
    return gated_call.role = role;
}

fw_launch_tag fw_shapes_enter(const fw_cupti_call *call, bool (*may_count)(void))
{
    pthread_rwlock_rdlock(&launch_gate);
    gated_call.holds_gate = true;
    fw_launch_key key;
    /* NCCL's kernels wait for each other, so a pass might never end. */
    if (shape_pauses > 0 || !may_count() || fw_counters_obstacle() ||
        !fw_launch_key_of(call, &key) || strstr(call->symbol, "nccl"))
        return (fw_launch_tag){0};
    const fw_shapes_of_launch shapes = fw_shape_table_find(&key);
    fw_launch_tag tag = {.shape = shapes.exact ? shapes.exact : shapes.wide};
    int64_t launch;
    fw_launch_shape *shape = shape_to_pass(shapes, &launch);
    if (!shape)
        return tag;
    const uint64_t variant = shape->is_wide
                                 ? fw_hash_bytes(0, key.words, key.word_count * sizeof *key.words)
                                 : key.addresses;
    if (!is_due_for_pass(shape, variant, launch))
        return tag;
    if (!shut_launch_gate())
        shape->is_void = true;
    else if (may_count() && is_due_for_pass(shape, variant, launch))
        tag.role = begin_shape_pass(shape, variant, key.warps);
    tag.passed = tag.role == ROLE_NONE ? NULL : shape;
    return tag;
}

static bool keep_shape_pass(fw_launch_shape *shape, const fw_gpu_count *count, uint8_t role)
{
    const double traced_instructions = TRACER_INSTRUCTIONS_A_WARP * gated_call.warps;
    const bool agrees = count != &shape->count ? fw_pass_confirms(&shape->count, count)
                                               : role == ROLE_FIRST_SAMPLE ||
                                                     fw_passes_agree(count, traced_instructions);
    if (!agrees)
        return false;
    fw_tracer_lock();
    if (role >= ROLE_FIRST_SAMPLE)
        shape->samples[shape->sample_count++].bytes = count->seen[FW_SEEN_BYTES];
    memcpy(shape->flops, shape->count.seen, sizeof shape->flops);
    shape->is_counted = shape->count.set == FW_METRIC_SETS;
    fw_tracer_unlock();
    if (shape->is_counted)
        for (shape->next_pass = FIRST_CHECK; shape->next_pass <= shape->launches;)
            shape->next_pass *= CHECK_SPACING;
    return true;
}

static bool end_shape_pass(fw_launch_shape *shape, bool launched)
{
    const uint8_t role = gated_call.role;
    const bool kept =
        fw_pass_end(gated_call.count) && launched && keep_shape_pass(shape, gated_call.count, role);
    if (!kept) {
        shape->is_void = true;
        fw_gpu_count_free(gated_call.count);
    }
    pass_total++;
    pass_ticks += fw_clock_ticks() - gated_call.start;
    return kept && role == ROLE_STAND_IN;
}

bool fw_shapes_leave(bool launched)
{
    const bool needs_stand_in = gated_call.shape && end_shape_pass(gated_call.shape, launched);
    if (gated_call.holds_gate) /* else the call began before the tracing */
        pthread_rwlock_unlock(&launch_gate);
    gated_call.shape = NULL;
    gated_call.holds_gate = false;
    return needs_stand_in;
}

static bool is_same_length(uint64_t ticks, uint64_t counted)
{
    return fabs((double)ticks - (double)counted) <=
           SAME_LENGTH_FRACTION * (double)counted +
               SAME_LENGTH_SECONDS / fw_clock_seconds_per_tick();
}

void fw_shapes_observe(fw_gpu_work *work)
{
    fw_launch_shape *shape = work->tag.passed;
    const fw_gpu_work *first = &shape->first_sample;
    const uint8_t role = work->tag.role;
    if (role == ROLE_STAND_IN) {
        work->symbol = first->symbol;
        work->device = first->device;
        work->stream = first->stream;
        work->end = first->end ? work->start + (first->end - first->start) : 0;
    } else if (role == ROLE_TENSOR_PASS) { /* only its length shows that it did the same work */
        if (!is_same_length(work->end - work->start, first->end - first->start))
            shape->is_void = true;
    } else if (role >= ROLE_FIRST_SAMPLE) {
        shape->samples[role - ROLE_FIRST_SAMPLE].ticks = work->end - work->start;
        if (role == ROLE_FIRST_SAMPLE)
            shape->first_sample = *work;
    }
}

bool fw_shape_work(const fw_launch_shape *shape, uint64_t shortest, uint64_t longest,
                   double flops[FW_UNIT_COUNT], double *bytes)
{
    const fw_launch_shape *wide = shape->wide;
    if (wide && !shape->is_counted && !shape->is_void)
        shape = wide;
    double sum = 0, matches = 0;
    for (size_t i = 0; i < shape->sample_count; i++) {
        const uint64_t ticks = shape->samples[i].ticks;
        if (ticks && is_same_length(shortest, ticks) && is_same_length(longest, ticks)) {
            sum += shape->samples[i].bytes;
            matches++;
        }
    }
    if (!shape->is_counted || shape->is_void || matches == 0)
        return false;
    memcpy(flops, shape->flops, sizeof shape->flops);
    *bytes = sum / matches;
    return true;
}

void fw_shapes_cost(int64_t *passes, uint64_t *ticks)
{
    *passes = pass_total;
    *ticks = pass_ticks;
}

void fw_shapes_reset_cost(void)
{
    pass_total = 0;
    pass_ticks = 0;
}

const char *fw_shapes_obstacle(void)
{
    return fw_counters_obstacle() ? fw_counters_obstacle() : fw_launch_key_obstacle();
}
