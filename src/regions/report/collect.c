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
    fw_row_stays stays;
    uint64_t now;
    bool has_regions; /* as against intercepted calls alone */
} region_harvest;

static int64_t child_row(fw_collection *tree, int64_t parent, const fw_site *site)
{
    return fw_path_find_or_add(&tree->index, &fw_region_record_type, tree->regions, parent,
                               site->name);
}

/* `*row` is FW_MISSING for the place outside all regions. */
static bool find_node_row(fw_collection *tree, const fw_region_node *node, int64_t *row)
{
    FW_LIST(const fw_site *) path = {0};
    bool found = fw_list_reserve(&path, sizeof(fw_site *), node->depth);
    for (; found && node->parent; node = node->parent)
        path.items[path.count++] = node->site;
    for (const fw_site *site = fw_site_outside_shared(node->site); found && site;
         site = site->parent) {
        found = fw_list_reserve(&path, sizeof(fw_site *), 1);
        if (found)
            path.items[path.count++] = site;
    }
    for (*row = FW_MISSING; found && path.count > 0;) {
        *row = child_row(tree, *row, path.items[--path.count]);
        found = *row != FW_MISSING;
    }
    free((void *)path.items);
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
    record.intercepted = reading->node->site->kind == FW_SITE_CALL;
    record.nominal_flops = FW_PEEK(reading->node->nominal);
    return record;
}

static bool add_counter_reading(fw_counter_list *counters, const fw_node_reading *reading)
{
    fw_counter_record *counter = fw_list_add(&fw_counter_record_type, counters);
    if (counter)
        counter->value = reading->facts.own.flops;
    return counter && fw_set_text(&counter->name, reading->node->site->name);
}

/* Adds a node to its lane's own tree. `outside` takes the counters that are in no region. */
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
    if (parent->node->site && !place_reading(tree, parent))
        return false;
    if (node->site->kind == FW_SITE_COUNTER)
        return add_counter_reading(
            parent->row == FW_MISSING ? outside : &tree->regions->items[parent->row].counters,
            reading);
    reading->row = child_row(tree, parent->row, node->site);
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
static bool take_lane_rows(fw_collection *into, fw_region_list *regions, int64_t *rows)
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

static bool merge_lane_tree(region_harvest *harvest, fw_lane *lane, fw_region_list *regions,
                            const fw_node_reading *readings, size_t count)
{
    int64_t *rows = calloc(regions->count + 1, sizeof *rows);
    bool merged = rows && take_lane_rows(&harvest->tree, regions, rows);
    while (merged && harvest->facts.count < harvest->tree.regions->count)
        merged = fw_list_grow(&harvest->facts, sizeof(fw_region_facts));
    for (size_t i = 0; merged && i < count; i++) {
        if (readings[i].row == FW_MISSING)
            continue;
        const int64_t row = rows[readings[i].row];
        add_region_facts(&harvest->facts.items[row], &readings[i].facts);
        merged = fw_stays_gather(&harvest->stays, row, lane, readings[i].node, harvest->now);
        harvest->has_regions |= readings[i].node->site->kind == FW_SITE_REGION;
    }
    free(rows);
    return merged;
}

static bool harvest_lane(region_harvest *harvest, fw_lane *lane, double seconds_per_tick)
{
    size_t count;
    fw_node_reading *readings = fw_read_lane(lane, harvest->now, seconds_per_tick, &count);
    fw_region_list regions = {0};
    fw_counter_list outside = {0};
    fw_collection tree = {.regions = &regions};
    bool harvested = readings != NULL;
    for (size_t i = 0; harvested && i < count; i++)
        harvested = add_reading(&tree, &outside, readings, &readings[i]);
    harvested = harvested && merge_lane_tree(harvest, lane, &regions, readings, count) &&
                fw_counters_add(&harvest->summary->counters, &outside);
    if (harvested && lane->number == 0)
        harvest->summary->outside_seconds =
            fmax(0, harvest->summary->elapsed_seconds - readings[0].inner_seconds);
    fw_list_free(&fw_counter_record_type, &outside);
    fw_list_free(&fw_region_record_type, &regions);
    fw_path_index_free(&tree.index);
    free(readings);
    return harvested;
}

static void review_anchors(void)
{
    for (fw_lane *lane = fw_lanes(); lane; lane = lane->next) {
        pthread_mutex_lock(&lane->lock);
        fw_anchor_review(lane);
        pthread_mutex_unlock(&lane->lock);
    }
}

bool fw_collect_regions(fw_results *results)
{
    region_harvest harvest = {.tree.regions = &results->regions,
                              .summary = &results->region_summary,
                              .now = fw_clock_ticks()};
    harvest.summary->processes = 1;
    harvest.summary->elapsed_seconds = fw_regions_elapsed_seconds();
    harvest.summary->outside_seconds = harvest.summary->elapsed_seconds;
    fw_misuse_summarise(harvest.summary);
    review_anchors();

    const double seconds_per_tick = fw_clock_seconds_per_tick();
    bool collected = true;
    for (fw_lane *lane = fw_lanes(); collected && lane; lane = lane->next)
        collected = harvest_lane(&harvest, lane, seconds_per_tick);
    fw_stays_set_wall_times(&harvest.stays, &results->regions);
    free(harvest.stays.items);
    if (!harvest.has_regions)
        fw_list_free(&fw_region_record_type, &results->regions);
    collected = collected && fw_derive_rates(&results->regions, harvest.facts.items);
    for (size_t i = 0; i < results->regions.count; i++)
        fw_region_omit_implied(&results->regions.items[i]);
    fw_path_index_free(&harvest.tree.index);
    free(harvest.facts.items);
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
