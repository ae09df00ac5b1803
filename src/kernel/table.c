#include "kernel/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Student's t at 95%, for the spread among the sample's shards. */
#define SAMPLE_ERRORS_AT_95_PERCENT 2.13

typedef struct {
    fw_word count, sum, longest, shortest_inverted, exceptions;
} kernel_slot_total;

/* Over the shards below `end`. */
static kernel_slot_total total_of_kernel_slot(const fw_kernel_table *table, int slot, int end)
{
    kernel_slot_total total = {0};
    for (int i = 0; i < end; i++) {
        const fw_kernel_sums *sums = &table->shards[i].sums[slot];
        const fw_kernel_extremes *extremes = &table->shards[i].extremes[slot];
        total.count += sums->count;
        total.sum += sums->sum;
        total.exceptions += table->shards[i].exceptions[slot];
        if (extremes->longest > total.longest)
            total.longest = extremes->longest;
        if (extremes->shortest_inverted > total.shortest_inverted)
            total.shortest_inverted = extremes->shortest_inverted;
    }
    return total;
}

/* The warps that were drawn, and the like ones that were passed over: see device/sampling.cuh. */
typedef struct {
    double drawn, untimed;
} warp_sample;

static warp_sample warp_sample_of(const fw_kernel_table *table)
{
    const int slot = FW_KERNEL_WARPS_SLOT;
    const fw_word timed = total_of_kernel_slot(table, slot, FW_KERNEL_SHARDS).count;
    const bool sampled = table->common_phases && table->launched_warps > timed;
    return (warp_sample){(double)total_of_kernel_slot(table, slot, FW_KERNEL_SAMPLE_SHARDS).count,
                         sampled ? (double)(table->launched_warps - timed) : 0};
}

/* What the untimed warps add to a sum over the drawn ones. */
static double untimed_part(warp_sample sample, fw_word of_drawn)
{
    return sample.drawn > 0 ? (double)of_drawn * sample.untimed / sample.drawn : 0;
}

/* Each shard is a random part of the sample, so their spread gives the error of its mean. */
static double error_nanoseconds(const fw_kernel_table *table, int slot, warp_sample sample,
                                fw_word drawn_sum)
{
    const double shards = FW_KERNEL_SAMPLE_SHARDS;
    if (sample.drawn < shards)
        return sample.untimed * FW_KERNEL_SHORT_WARP_NANOSECONDS;
    double squares = 0;
    for (int i = 0; i < FW_KERNEL_SAMPLE_SHARDS; i++) {
        const fw_kernel_sums *sums = table->shards[i].sums;
        const double share = (double)sums[FW_KERNEL_WARPS_SLOT].count / sample.drawn;
        const double residual = (double)sums[slot].sum - share * (double)drawn_sum;
        squares += residual * residual;
    }
    const double error_of_mean = sqrt(squares * shards / (shards - 1)) / sample.drawn;
    return SAMPLE_ERRORS_AT_95_PERCENT * error_of_mean *
           sqrt(sample.untimed * (sample.untimed + sample.drawn));
}

/* `early_exits` may be NULL. */
static fw_warp_times warp_times_of(const fw_kernel_table *table, int slot, int64_t *early_exits)
{
    const warp_sample sample = warp_sample_of(table);
    const kernel_slot_total all = total_of_kernel_slot(table, slot, FW_KERNEL_SHARDS);
    const kernel_slot_total drawn = total_of_kernel_slot(table, slot, FW_KERNEL_SAMPLE_SHARDS);
    if (early_exits)
        *early_exits = (int64_t)all.exceptions + llround(untimed_part(sample, drawn.exceptions));
    const double nanoseconds = (double)all.sum + untimed_part(sample, drawn.sum);
    /* A snapshot may catch the first visit between its sums and its extremes. */
    const bool has_extremes = all.shortest_inverted != 0;
    return (fw_warp_times){
        .count = (int64_t)all.count + llround(untimed_part(sample, drawn.count)),
        .total_seconds = all.count ? nanoseconds / 1e9 : NAN,
        .min_seconds = has_extremes ? (double)~all.shortest_inverted / 1e9 : NAN,
        .max_seconds = has_extremes ? (double)all.longest / 1e9 : NAN,
        .error_seconds = all.count ? error_nanoseconds(table, slot, sample, drawn.sum) / 1e9 : 0};
}

/* Returns the new member's name, which is not set yet; NULL without memory. */
static char **add_kernel_slot(fw_kernel_record *record, fw_counter_sets *sets,
                              const fw_kernel_table *table, int slot)
{
    const fw_word key = table->keys[slot];
    if ((key & FW_KEY_KIND_MASK) == FW_KEY_PHASE) {
        fw_phase_record *phase = fw_list_add(&fw_phase_record_type, &record->phases);
        if (!phase)
            return NULL;
        phase->times = warp_times_of(table, slot, &phase->early_exits);
        return &phase->name;
    }
    const kernel_slot_total total = total_of_kernel_slot(table, slot, FW_KERNEL_SHARDS);
    if ((key & FW_KEY_KIND_MASK) == FW_KEY_LANES) {
        fw_lanes_record *lanes = fw_list_add(&fw_lanes_record_type, &record->lanes);
        if (!lanes)
            return NULL;
        if (total.exceptions) {
            record->incomplete = true;
        } else {
            lanes->count = (int64_t)total.count;
            lanes->active_lanes = (int64_t)total.sum;
        }
        return &lanes->name;
    }
    sets->of_counter[record->counters.count] = total.count;
    fw_kernel_counter_record *counter =
        fw_list_add(&fw_kernel_counter_record_type, &record->counters);
    if (!counter)
        return NULL;
    counter->value = (int64_t)total.sum;
    return &counter->name;
}

typedef struct {
    fw_kernel_label label;
    int slot;
} kernel_slot_label;

static int compare_kernel_labels(const void *first_item, const void *second_item)
{
    const fw_kernel_label *first = first_item, *second = second_item;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    return strcmp(first->name, second->name);
}

/* The slots whose names are whole, in the order of the kernel's source. Returns their number. */
static size_t list_kernel_labels(const fw_kernel_table *table, kernel_slot_label *labels)
{
    size_t count = 0;
    for (int slot = 0; slot < FW_KERNEL_NAMES; slot++) {
        if (!table->keys[slot] || !table->labels[slot].order)
            continue;
        labels[count] = (kernel_slot_label){table->labels[slot], slot};
        labels[count++].label.name[FW_KERNEL_NAME_BYTES - 1] = '\0';
    }
    qsort(labels, count, sizeof *labels, compare_kernel_labels);
    return count;
}

bool fw_kernel_table_read(const fw_kernel_table *table, fw_kernel_record *record,
                          fw_counter_sets *sets)
{
    record->launches = (int64_t)table->launches;
    record->timeline_blocks = (int64_t)table->timeline_blocks;
    record->warps = warp_times_of(table, FW_KERNEL_WARPS_SLOT, NULL);
    record->untimed_warps = (int64_t)warp_sample_of(table).untimed;
    for (int slot = FW_KERNEL_NAMES; slot < FW_KERNEL_KEYS; slot++)
        record->dropped_names += table->keys[slot] != 0;
    record->incomplete = table->keys[FW_KERNEL_KEYS - 1] != 0;

    kernel_slot_label labels[FW_KERNEL_NAMES];
    for (size_t i = 0, count = list_kernel_labels(table, labels); i < count; i++) {
        char **name = add_kernel_slot(record, sets, table, labels[i].slot);
        if (!name || !fw_set_text(name, labels[i].label.name))
            return false;
    }
    return true;
}
