#include "regions/report/reading.h"

#include "clock/clock.h"

#include <math.h>
#include <stdlib.h>

/* A region holds one clock read of its own. Each call inside it costs two and the bookkeeping, and
 * a GPU region also two events. */
#define CLOCK_READS_IN_A_PAIR 2.5
#define SPAN_HOST_SECONDS 2e-6

/* Measured once, under the reports' lock. */
static double clock_read_ticks(void)
{
    enum { BATCHES = 8, READS = 16 };
    static double fewest = INFINITY;
    for (int batch = isinf(fewest) ? 0 : BATCHES; batch < BATCHES; batch++) {
        const uint64_t start = fw_clock_ticks();
        for (int i = 1; i < READS; i++)
            fw_clock_ticks();
        fewest = fmin(fewest, (double)(fw_clock_ticks() - start) / READS);
    }
    return fewest;
}

static void read_node_times(fw_node_reading *reading, uint64_t now, double seconds_per_tick)
{
    const fw_region_node *node = reading->node;
    uint64_t clock = atomic_load_explicit(&node->clock, memory_order_acquire);
    uint64_t least = FW_LOAD(node->min_ticks), most = FW_LOAD(node->max_ticks);
    reading->open = clock & 1;
    if (reading->open) {
        const uint64_t start = FW_LOAD(node->start), so_far = now > start ? now - start : 0;
        clock += 2 * (start + so_far);
        most = so_far > most ? so_far : most;
    }
    reading->calls = (int64_t)FW_LOAD(node->calls);
    reading->seconds = (double)(clock >> 1) * seconds_per_tick;
    reading->min_seconds = (double)(least < most ? least : most) * seconds_per_tick;
    reading->max_seconds = (double)most * seconds_per_tick;
}

static void read_node(fw_node_reading *reading, uint64_t now, double seconds_per_tick)
{
    const fw_region_node *node = reading->node;
    read_node_times(reading, now, seconds_per_tick);
    reading->missed_ends = (int64_t)FW_LOAD(node->missed_ends);
    reading->facts = (fw_region_facts){
        .own = {FW_LOAD(node->flops), FW_LOAD(node->bytes)},
        .launched = {FW_LOAD(node->launched_flops), FW_LOAD(node->launched_bytes)},
        .spans = node->gpu ? node->gpu->totals : (fw_span_totals){0},
        .async = FW_LOAD(node->async),
        .beside_cuda = FW_LOAD(node->beside_cuda),
        .lost_work = FW_LOAD(node->lost_work),
        .outermost = node->outermost};
}

/* The thread has made no call since a reset, so all that it has is what was open then. */
static void read_void_node(fw_node_reading *reading, uint64_t reset_tick, uint64_t now,
                           double seconds_per_tick)
{
    reading->open = fw_node_is_open(reading->node);
    reading->calls = reading->open;
    if (reading->open)
        reading->seconds = reading->min_seconds = reading->max_seconds =
            (double)(now - reset_tick) * seconds_per_tick;
}

static void pass_times_outwards(fw_node_reading *readings, size_t count, double read_seconds)
{
    for (fw_node_reading *reading = readings + count; reading-- > readings;) {
        const fw_region_node *node = reading->node;
        if (!node->parent || node->path->kind == FW_PATH_COUNTER)
            continue;
        const fw_span_totals *spans = &reading->facts.spans;
        fw_node_reading *parent = &readings[node->parent->index];
        parent->inner_seconds += reading->seconds;
        parent->overhead_seconds += reading->overhead_seconds +
                                    (double)reading->calls * CLOCK_READS_IN_A_PAIR * read_seconds +
                                    (double)(spans->timed + spans->unresolved) * SPAN_HOST_SECONDS;
        reading->overhead_seconds += (double)reading->calls * read_seconds;
    }
}

fw_node_reading *fw_read_thread(fw_thread *thread, uint64_t now, double seconds_per_tick,
                                size_t *count)
{
    pthread_mutex_lock(&thread->lock);
    *count = thread->nodes.count;
    fw_node_reading *readings = calloc(*count, sizeof *readings);
    for (size_t i = 0; readings && i < *count; i++) {
        readings[i].node = thread->nodes.items[i];
        readings[i].row = FW_MISSING;
        if (thread->slow_reasons & FW_SLOW_RESET_DUE)
            read_void_node(&readings[i], thread->reset_tick, now, seconds_per_tick);
        else
            read_node(&readings[i], now, seconds_per_tick);
    }
    pthread_mutex_unlock(&thread->lock);
    if (readings)
        pass_times_outwards(readings, *count, clock_read_ticks() * seconds_per_tick);
    return readings;
}
