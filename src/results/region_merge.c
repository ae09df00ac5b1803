/* The one merge of region records: for threads, for MPI ranks and for files. */
#include "results/region.h"

#include "results/record_merge.h"

#include <math.h>
#include <stdlib.h>

static int64_t larger_count(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

bool fw_counters_add(fw_counter_list *into, const fw_counter_list *from)
{
    fw_merge_index index = {0};
    bool added = true;
    for (size_t i = 0; added && i < from->count; i++)
        added = fw_list_merge(&index, &fw_counter_record_type, into, &from->items[i]);
    fw_merge_index_free(&index);
    return added;
}

static void add_region_rates(fw_region_record *into, const fw_region_record *from)
{
    if (from->rate_basis == FW_RATE_NONE || into->rate_basis == FW_RATE_WITHHELD)
        return;
    if (into->rate_basis == FW_RATE_NONE || from->rate_basis == FW_RATE_WITHHELD) {
        into->gflops = from->gflops;
        into->gbytes_per_second = from->gbytes_per_second;
        into->rate_seconds = from->rate_seconds;
        into->rate_basis = from->rate_basis;
        into->lower_bound = from->lower_bound;
        into->if_on_host = from->if_on_host;
        return;
    }
    const double seconds = into->rate_seconds + from->rate_seconds;
    const double own = into->rate_seconds / seconds, other = from->rate_seconds / seconds;
    into->gflops = fw_sum_of_known(into->gflops * own, from->gflops * other);
    into->gbytes_per_second =
        fw_sum_of_known(into->gbytes_per_second * own, from->gbytes_per_second * other);
    into->rate_seconds = seconds;
    into->lower_bound |= from->lower_bound;
    into->if_on_host |= from->if_on_host;
    if (into->rate_basis != from->rate_basis)
        into->rate_basis = FW_RATE_MIXED;
}

static void add_region_ranks(fw_region_record *into, const fw_region_record *from, int64_t rank)
{
    if (isnan(from->total_seconds))
        return;
    const bool merged = from->ranks > 0;
    const double longest = merged ? from->rank_max_seconds : from->total_seconds;
    const int64_t slowest = merged ? from->slowest_rank : rank;
    /* A tie goes to the lower rank, whatever the order of merging. */
    if (isnan(into->rank_max_seconds) || longest > into->rank_max_seconds ||
        (longest == into->rank_max_seconds && slowest < into->slowest_rank)) {
        into->rank_max_seconds = longest;
        into->slowest_rank = slowest;
    }
    into->rank_min_seconds =
        fmin(into->rank_min_seconds, merged ? from->rank_min_seconds : from->total_seconds);
    into->ranks = fw_sum_of_counts(into->ranks, merged ? from->ranks : 1);
    into->rank_mean_seconds = into->total_seconds / (double)into->ranks;
}

void fw_region_migrate(fw_region_record *region)
{
    const double wall_seconds = region->longest_thread_seconds;
    region->longest_thread_seconds = region->threads == FW_MISSING ? NAN : region->total_seconds;
    const double stretch = wall_seconds / region->total_seconds;
    if (isfinite(stretch)) {
        if (isnan(region->rate_seconds) && region->rate_basis != FW_RATE_NONE)
            region->rate_seconds = region->total_seconds;
        region->total_seconds = wall_seconds;
        region->self_seconds *= stretch;
        region->overhead_seconds *= stretch;
        region->rank_min_seconds *= stretch;
        region->rank_mean_seconds *= stretch;
        region->rank_max_seconds *= stretch;
    }
}

void fw_region_omit_implied(fw_region_record *region)
{
    if (region->threads == 1) {
        region->threads = FW_MISSING;
        region->thread_seconds = region->longest_thread_seconds = NAN;
    }
    if (region->rate_seconds == region->total_seconds)
        region->rate_seconds = NAN;
}

static fw_region_record with_implied_figures(fw_region_record region)
{
    if (region.threads == FW_MISSING && !isnan(region.total_seconds)) {
        region.threads = region.ranks > 0 ? region.ranks : 1;
        region.thread_seconds = region.longest_thread_seconds = region.total_seconds;
    }
    const bool has_rate = !isnan(region.gflops) || !isnan(region.gbytes_per_second);
    if (has_rate && isnan(region.rate_seconds))
        region.rate_seconds = region.total_seconds;
    return region;
}

bool fw_region_add(fw_region_record *into, const fw_region_record *added, fw_merge_kind kind,
                   int64_t rank)
{
    const fw_region_record whole = with_implied_figures(*added), *from = &whole;
    into->threads = kind == FW_MERGE_IN_TURN ? larger_count(into->threads, from->threads)
                                             : fw_sum_of_counts(into->threads, from->threads);
    add_region_rates(into, from);
    into->longest_thread_seconds =
        fw_sum_of_known(into->longest_thread_seconds, from->longest_thread_seconds);
    const bool added_all = fw_record_add(&fw_region_record_type, into, from);
    if (kind == FW_MERGE_PROCESSES)
        add_region_ranks(into, from, rank);
    else
        into->ranks = larger_count(into->ranks, from->ranks);
    return added_all;
}

bool fw_regions_merge(fw_region_list *into, fw_path_index *index, const fw_region_list *from,
                      fw_merge_kind kind, int64_t rank, int64_t *rows)
{
    int64_t *own_rows = rows ? NULL : calloc(from->count + 1, sizeof *rows);
    if (!rows)
        rows = own_rows;
    size_t name_count;
    fw_region_name *names = fw_regions_number_names(from, &name_count);
    bool *met = calloc(from->count + 1, sizeof *met);
    bool merged = rows && names && met;
    for (size_t i = 0; merged && i < from->count; i++) {
        const fw_region_record *region = &from->items[i];
        const int64_t parent =
            region->path.parent == FW_MISSING ? FW_MISSING : rows[region->path.parent];
        rows[i] =
            fw_path_find_or_add(index, &fw_region_record_type, into, parent, region->path.name);
        merged = rows[i] != FW_MISSING && fw_region_add(&into->items[rows[i]], region, kind, rank);
        /* The flat view needs to know how many processes ran a name, under whatever paths. */
        if (merged && kind == FW_MERGE_PROCESSES && region->ranks <= 0 && !met[names[i].number])
            into->items[rows[i]].name_ranks++;
        met[names[i].number] = true;
    }
    free(names);
    free(met);
    free(own_rows);
    return merged;
}
