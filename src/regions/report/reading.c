#include "regions/report/reading.h"

#include "regions/record/workers.h"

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

static void read_node(fw_node_reading *reading, uint64_t now, double seconds_per_tick)
{
    const fw_region_node *node = reading->node;
    uint64_t clock = atomic_load_explicit(&node->clock, memory_order_acquire);
    uint64_t least = FW_LOAD(node->min_ticks), most = FW_LOAD(node->max_ticks), so_far = 0;
    reading->missed_ends = (int64_t)FW_LOAD(node->missed_ends);
    if (clock & 1) {
        const uint64_t start = FW_LOAD(node->start);
        reading->open = reading->abandoned_at > now || reading->abandoned_at < start;
        reading->missed_ends += !reading->open;
        const uint64_t end = reading->open ? now : reading->abandoned_at;
        so_far = end > start ? end - start : 0;
        reading->last_call = (fw_interval){start, start + so_far};
        clock += 2 * start;
        most = so_far > most ? so_far : most;
    }
    const bool is_logged = FW_LOAD(node->grain) != UINT64_MAX;
    reading->ticks_alone = is_logged ? node->ticks_alone : clock / 2;
    reading->logged_ticks = clock / 2 - reading->ticks_alone;
    reading->calls = (int64_t)FW_LOAD(node->calls);
    const uint64_t ticks = clock / 2 + so_far;
    reading->seconds = (double)ticks * seconds_per_tick;
    reading->min_seconds = (double)(least < most ? least : most) * seconds_per_tick;
    reading->max_seconds = (double)most * seconds_per_tick;
    reading->facts = (fw_region_facts){.own = {FW_LOAD(node->flops), FW_LOAD(node->bytes)},
                                       .gpu = fw_node_gpu_read(node),
                                       .lost_work = FW_LOAD(node->lost_work)};
}

/* The thread has made no call since a reset, so all that it has is what was open then. */
static void read_void_node(fw_node_reading *reading, uint64_t reset_tick, uint64_t now,
                           double seconds_per_tick)
{
    reading->open = fw_node_is_open(reading->node);
    reading->calls = reading->open;
    if (!reading->open)
        return;
    reading->last_call.start = reset_tick;
    reading->seconds = reading->min_seconds = reading->max_seconds =
        (double)(now - reset_tick) * seconds_per_tick;
}

static void pass_times_outwards(fw_node_reading *readings, size_t count, double read_seconds)
{
    for (fw_node_reading *reading = readings + count; reading-- > readings;) {
        const fw_region_node *node = reading->node;
        if (!node->parent && node->link->below)
            readings[node->link->below->index].inner_seconds += reading->inner_seconds;
        if (!node->parent || node->path->kind == FW_PATH_COUNTER)
            continue;
        const fw_span_totals *spans = &reading->facts.gpu.spans;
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
        const fw_region_node *node = thread->nodes.items[i];
        readings[i] = (fw_node_reading){.node = node, .row = FW_MISSING, .last_call = {now, now}};
        readings[i].abandoned_at =
            node->parent ? readings[node->parent->index].abandoned_at : fw_root_abandoned_at(node);
        if (!(thread->slow_reasons & FW_SLOW_RESET_DUE))
            read_node(&readings[i], now, seconds_per_tick);
        else if (readings[i].abandoned_at > thread->reset_tick)
            read_void_node(&readings[i], thread->reset_tick, now, seconds_per_tick);
        readings[i].facts.has_gpu_intervals = node->gpu_intervals != NULL;
    }
    pthread_mutex_unlock(&thread->lock);
    if (readings)
        pass_times_outwards(readings, *count, clock_read_ticks() * seconds_per_tick);
    return readings;
}
