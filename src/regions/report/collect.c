#include "regions/report/collect.h"

#include "regions/process.h"
#include "regions/record/misuse.h"
#include "regions/record/workers.h"
#include "regions/report/reading.h"

#include <math.h>
#include <stdlib.h>

/* A list of records, with the means to find them. */
struct fw_collection {
    fw_region_list *regions;
    fw_path_index index;
};

typedef struct {
    fw_collection tree;
    fw_region_summary *summary;
    FW_LIST(fw_region_facts) facts; /* of each row */
    fw_row_intervals intervals;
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
    bool found = fw_list_reserve(&steps, sizeof(fw_call_path *), node->depth);
    for (; found && node->parent; node = node->parent)
        steps.items[steps.count++] = node->path;
    for (const fw_call_path *path = fw_call_path_outside_shared(node->path); found && path;
         path = path->parent) {
        found = fw_list_reserve(&steps, sizeof(fw_call_path *), 1);
        if (found)
            steps.items[steps.count++] = path;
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

static bool place_reading(fw_collection *tree, fw_node_reading *reading)
{
    return reading->row != FW_MISSING || find_node_row(tree, reading->node, &reading->row);
}

/* Further digits would only lengthen the files. */
static double to_the_nanosecond(double seconds)
{
    return round(seconds * 1e9) / 1e9;
}

static fw_region_record record_of_reading(const fw_node_reading *reading)
{
    fw_region_record record;
    fw_record_init(&fw_region_record_type, &record);
    record.calls = reading->calls;
    record.total_seconds = record.thread_seconds = to_the_nanosecond(reading->seconds);
    record.self_seconds = to_the_nanosecond(fmax(0, reading->seconds - reading->inner_seconds));
    record.min_seconds = to_the_nanosecond(reading->min_seconds);
    record.max_seconds = to_the_nanosecond(reading->max_seconds);
    record.overhead_seconds = to_the_nanosecond(fmin(reading->overhead_seconds, reading->seconds));
    record.threads = 1;
    record.gpu_calls = reading->facts.spans.timed;
    record.captured_calls = reading->facts.spans.captured;
    record.unresolved_calls = reading->facts.spans.unresolved;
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

/* Adds a node to its thread's own tree. `outside` takes the counters that are in no region. */
static bool add_reading(fw_collection *tree, fw_counter_list *outside, fw_node_reading *readings,
                        fw_node_reading *reading)
{
    const fw_region_node *node = reading->node;
    if (!node->parent)
        return reading->facts.own.flops + reading->facts.own.bytes == 0 ||
               place_reading(tree, reading);
    if (reading->calls == 0)
        return true;
    fw_node_reading *parent = &readings[node->parent->index];
    if (parent->node->path && !place_reading(tree, parent))
        return false;
    if (node->path->kind == FW_PATH_COUNTER)
        return add_counter_reading(
            parent->row == FW_MISSING ? outside : &tree->regions->items[parent->row].counters,
            reading);
    reading->row = child_row(tree, parent->row, node->path);
    const fw_region_record record = record_of_reading(reading);
    return reading->row != FW_MISSING && fw_region_add(&tree->regions->items[reading->row], &record,
                                                       FW_MERGE_IN_TURN, FW_MISSING);
}

static void add_region_facts(fw_region_facts *into, const fw_region_facts *from)
{
    into->own.flops += from->own.flops;
    into->own.bytes += from->own.bytes;
    into->launched.flops += from->launched.flops;
    into->launched.bytes += from->launched.bytes;
    into->spans.seconds += from->spans.seconds;
    into->spans.gap_seconds += from->spans.gap_seconds;
    into->spans.work.flops += from->spans.work.flops;
    into->spans.work.bytes += from->spans.work.bytes;
    into->spans.timed += from->spans.timed;
    into->spans.unresolved += from->spans.unresolved;
    into->async |= from->async;
    into->beside_cuda |= from->beside_cuda;
    into->lost_work |= from->lost_work;
    into->outermost |= from->outermost;
}

/* The first tree, often the only one, is moved: a copy would double the report's memory. */
static bool take_thread_rows(fw_collection *into, fw_region_list *regions, int64_t *rows)
{
    if (into->regions->items)
        return fw_regions_merge(into->regions, &into->index, regions, FW_MERGE_THREADS, FW_MISSING,
                                rows);
    for (size_t i = 0; i < regions->count; i++)
        rows[i] = (int64_t)i;
    *into->regions = *regions;
    *regions = (fw_region_list){0};
    return true;
}

static bool merge_thread_tree(region_collector *collector, fw_thread *thread,
                              fw_region_list *regions, const fw_node_reading *readings,
                              size_t count)
{
    int64_t *rows = calloc(regions->count + 1, sizeof *rows);
    bool merged = rows && take_thread_rows(&collector->tree, regions, rows);
    while (merged && collector->facts.count < collector->tree.regions->count)
        merged = fw_list_grow(&collector->facts, sizeof(fw_region_facts));
    for (size_t i = 0; merged && i < count; i++) {
        if (readings[i].row == FW_MISSING)
            continue;
        const int64_t row = rows[readings[i].row];
        add_region_facts(&collector->facts.items[row], &readings[i].facts);
        merged = fw_intervals_gather(&collector->intervals, row, thread, readings[i].node,
                                     collector->now);
        collector->has_regions |= readings[i].node->path->kind == FW_PATH_REGION;
    }
    free(rows);
    return merged;
}

static bool collect_thread(region_collector *collector, fw_thread *thread, double seconds_per_tick)
{
    size_t count;
    fw_node_reading *readings = fw_read_thread(thread, collector->now, seconds_per_tick, &count);
    fw_region_list regions = {0};
    fw_counter_list outside = {0};
    fw_collection tree = {.regions = &regions};
    bool collected = readings != NULL;
    for (size_t i = 0; collected && i < count; i++)
        collected = add_reading(&tree, &outside, readings, &readings[i]);
    collected = collected && merge_thread_tree(collector, thread, &regions, readings, count) &&
                fw_counters_add(&collector->summary->counters, &outside);
    if (collected && thread->number == 0)
        collector->summary->outside_seconds =
            fmax(0, collector->summary->elapsed_seconds - readings[0].inner_seconds);
    fw_list_free(&fw_counter_record_type, &outside);
    fw_list_free(&fw_region_record_type, &regions);
    fw_path_index_free(&tree.index);
    free(readings);
    return collected;
}

static void review_worker_parents(void)
{
    for (fw_thread *thread = fw_threads(); thread; thread = thread->next) {
        pthread_mutex_lock(&thread->lock);
        fw_worker_review_parents(thread);
        pthread_mutex_unlock(&thread->lock);
    }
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
    review_worker_parents();

    const double seconds_per_tick = fw_clock_seconds_per_tick();
    bool collected = true;
    for (fw_thread *thread = fw_threads(); collected && thread; thread = thread->next)
        collected = collect_thread(&collector, thread, seconds_per_tick);
    fw_intervals_set_wall_times(&collector.intervals, &results->regions);
    free(collector.intervals.items);
    if (!collector.has_regions)
        fw_list_free(&fw_region_record_type, &results->regions);
    collected = collected && fw_derive_rates(&results->regions, collector.facts.items);
    for (size_t i = 0; i < results->regions.count; i++)
        fw_region_omit_implied(&results->regions.items[i]);
    fw_path_index_free(&collector.tree.index);
    free(collector.facts.items);
    return collected;
}

bool fw_collect_results(fw_results *results)
{
    fw_collection tree = {.regions = &results->regions};
    bool collected = fw_collect_regions(results);
    for (const fw_contributor *source = fw_contributors(); source; source = source->next)
        collected = collected && (!source->collect || source->collect(results, &tree));
    fw_path_index_free(&tree.index);
    return collected;
}
