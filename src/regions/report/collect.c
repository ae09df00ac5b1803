#include "regions/report/collect.h"

#include "regions/process.h"
#include "regions/record/misuse.h"
#include "regions/record/workers.h"
#include "regions/report/overlap.h"

#include <math.h>
#include <stdlib.h>

/* A list of records, with the means to find them. */
struct fw_collection {
    fw_region_list *regions;
    fw_path_index index;
};

/* One thread's time in a row, which may have several of its nodes. */
typedef struct {
    const fw_thread *thread;
    double seconds;
} thread_time;

typedef struct {
    fw_collection tree;
    fw_region_summary *summary;
    FW_LIST(fw_region_facts) facts; /* of each row */
    FW_LIST(thread_time) latest;    /* of each row */
    fw_row_parts parts;
    uint64_t now;
    bool has_regions; /* as against intercepted calls alone */
} region_collector;

static int64_t child_row(fw_collection *tree, int64_t parent, const fw_call_path *path)
{
    return fw_path_find_or_add(&tree->index, &fw_region_record_type, tree->regions, parent,
                               path->name);
}

/* `*row` is FW_MISSING for the place outside all regions. */
static bool find_node_row(fw_collection *tree, const fw_region_node *node, int64_t *row)
{
    FW_LIST(const fw_call_path *) steps = {0};
    bool found = true;
    for (node = node->parent ? node : fw_node_owner(node); found && node;
         node = fw_node_owner(node)) {
        found = fw_list_reserve(&steps, sizeof(fw_call_path *), 1);
        if (found)
            steps.items[steps.count++] = node->path;
    }
    for (*row = FW_MISSING; found && steps.count > 0;) {
        *row = child_row(tree, *row, steps.items[--steps.count]);
        found = *row != FW_MISSING;
    }
    free((void *)steps.items);
    return found;
}

int64_t fw_collection_row(fw_collection *collection, const fw_region_node *node)
{
    int64_t row;
    return node && find_node_row(collection, node, &row) ? row : FW_MISSING;
}

static fw_region_record record_of_reading(const fw_node_reading *reading)
{
    fw_region_record record;
    fw_record_init(&fw_region_record_type, &record);
    record.calls = reading->calls;
    record.total_seconds = record.thread_seconds = fw_to_the_nanosecond(reading->seconds);
    record.self_seconds = fw_to_the_nanosecond(fmax(0, reading->seconds - reading->inner_seconds));
    record.min_seconds = fw_to_the_nanosecond(reading->min_seconds);
    record.max_seconds = fw_to_the_nanosecond(reading->max_seconds);
    record.overhead_seconds =
        fw_to_the_nanosecond(fmin(reading->overhead_seconds, reading->seconds));
    record.threads = 0; /* the caller counts them */
    record.open_calls = reading->open;
    record.missed_ends = reading->missed_ends;
    record.intercepted = reading->node->path->kind == FW_PATH_CALL;
    record.nominal_flops = FW_LOAD(reading->node->nominal);
    return record;
}

static bool add_counter_reading(fw_counter_list *counters, const fw_node_reading *reading)
{
    fw_counter_record *counter = fw_list_add(&fw_counter_record_type, counters);
    if (counter)
        counter->value = reading->facts.own.flops;
    return counter && fw_set_text(&counter->name, reading->node->path->name);
}

static void add_region_facts(fw_region_facts *into, const fw_region_facts *from)
{
    into->own.flops += from->own.flops;
    into->own.bytes += from->own.bytes;
    fw_gpu_totals_add(&into->gpu, &from->gpu);
    into->has_gpu_intervals |= from->has_gpu_intervals;
    into->lost_work |= from->lost_work;
}

/* Sets the row of the region that a node belongs under, or for a root stands for. */
static bool find_owner_row(fw_collection *tree, fw_node_reading *readings,
                           const fw_region_node *node, int64_t *row)
{
    const fw_region_node *owner = fw_node_owner(node);
    *row = FW_MISSING;
    if (!owner || owner != node->parent)
        return !owner || find_node_row(tree, owner, row);
    int64_t *known = &readings[owner->index].row;
    const bool found = *known != FW_MISSING || find_node_row(tree, owner, known);
    *row = *known;
    return found;
}

static bool add_to_row(region_collector *collector, const fw_node_reading *reading)
{
    while (collector->facts.count <= (size_t)reading->row)
        if (!fw_list_grow(&collector->facts, sizeof(fw_region_facts)) ||
            !fw_list_grow(&collector->latest, sizeof(thread_time)))
            return false;
    const fw_region_node *node = reading->node;
    add_region_facts(&collector->facts.items[reading->row], &reading->facts);
    collector->has_regions |= fw_node_is_region(node);
    if (fw_intervals_are_kept()) {
        fw_row_part *part = fw_list_grow(&collector->parts, sizeof *part);
        if (!part)
            return false;
        *part = (fw_row_part){node, reading->row, reading->last_call, reading->ticks_alone,
                              reading->logged_ticks};
    }
    if (reading->calls == 0)
        return true;
    fw_region_record *region = &collector->tree.regions->items[reading->row];
    const fw_region_record record = record_of_reading(reading);
    const bool added = fw_region_add(region, &record, FW_MERGE_IN_TURN, FW_MISSING);
    thread_time *latest = &collector->latest.items[reading->row];
    if (latest->thread != node->thread) {
        *latest = (thread_time){node->thread, 0};
        region->threads++;
    }
    latest->seconds += record.total_seconds;
    region->longest_thread_seconds = fmax(region->longest_thread_seconds, latest->seconds);
    return added;
}

static bool add_reading(region_collector *collector, fw_node_reading *readings,
                        fw_node_reading *reading)
{
    const fw_region_node *node = reading->node;
    const fw_region_facts *facts = &reading->facts;
    if (reading->calls == 0 && (node->parent || (facts->own.flops + facts->own.bytes == 0 &&
                                                 !facts->has_gpu_intervals && !node->gpu)))
        return true;
    fw_collection *tree = &collector->tree;
    int64_t owner;
    if (!find_owner_row(tree, readings, node, &owner))
        return false;
    if (!node->parent && owner == FW_MISSING)
        collector->summary->dropped_calls += facts->own.flops + facts->own.bytes > 0;
    if (!node->parent)
        return (reading->row = owner) == FW_MISSING || add_to_row(collector, reading);
    if (node->path->kind == FW_PATH_COUNTER)
        return add_counter_reading(owner == FW_MISSING ? &collector->summary->counters
                                                       : &tree->regions->items[owner].counters,
                                   reading);
    reading->row = child_row(tree, owner, node->path);
    return reading->row != FW_MISSING && add_to_row(collector, reading);
}

static bool collect_thread(region_collector *collector, fw_thread *thread, double seconds_per_tick)
{
    size_t count;
    fw_node_reading *readings = fw_read_thread(thread, collector->now, seconds_per_tick, &count);
    bool collected = readings != NULL;
    for (size_t i = 0; collected && i < count; i++) {
        collected = add_reading(collector, readings, &readings[i]);
        const fw_host_link *link = readings[i].node->link;
        if (thread->number == 0 && link && !link->below)
            collector->summary->outside_seconds =
                fmax(0, collector->summary->outside_seconds - readings[i].inner_seconds);
    }
    free(readings);
    return collected;
}

/* Each thread has added its own. */
static bool join_counters(fw_counter_list *counters)
{
    fw_counter_list joined = {0};
    const bool done = counters->count == 0 || fw_counters_add(&joined, counters);
    fw_list_free(&fw_counter_record_type, counters);
    *counters = joined;
    return done;
}

bool fw_collect_regions(fw_results *results)
{
    region_collector collector = {.tree.regions = &results->regions,
                                  .summary = &results->region_summary,
                                  .now = fw_clock_ticks()};
    collector.summary->processes = 1;
    collector.summary->elapsed_seconds = fw_regions_elapsed_seconds();
    collector.summary->outside_seconds = collector.summary->elapsed_seconds;
    fw_misuse_summarise(collector.summary);
    fw_workers_review();

    const double seconds_per_tick = fw_clock_seconds_per_tick();
    bool collected = true;
    for (fw_thread *thread = fw_threads(); collected && thread; thread = thread->next)
        collected = collect_thread(&collector, thread, seconds_per_tick);
    free(collector.latest.items);
    if (!collector.has_regions)
        fw_list_free(&fw_region_record_type, &results->regions);
    while (collected && collector.facts.count < results->regions.count)
        collected = fw_list_grow(&collector.facts, sizeof(fw_region_facts));
    collected = collected && join_counters(&collector.summary->counters) &&
                fw_remove_overlaps(&results->regions, collector.facts.items, &collector.parts,
                                   seconds_per_tick, collector.summary->elapsed_seconds) &&
                fw_derive_rates(&results->regions, collector.facts.items, seconds_per_tick);
    for (size_t i = 0; i < results->regions.count; i++) {
        collected = collected && join_counters(&results->regions.items[i].counters);
        fw_region_omit_implied(&results->regions.items[i]);
    }
    free(collector.parts.items);
    fw_path_index_free(&collector.tree.index);
    free(collector.facts.items);
    return collected;
}

bool fw_collect_results(fw_results *results)
{
    fw_collection tree = {.regions = &results->regions};
    bool collected = fw_collect_regions(results) && fw_regions_gpu_collect(results, &tree);
    for (const fw_contributor *source = fw_contributors(); source; source = source->next)
        collected = collected && (!source->collect || source->collect(results, &tree));
    fw_path_index_free(&tree.index);
    return collected;
}
