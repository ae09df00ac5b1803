#include "gather.h"

#include "base/number.h"
#include "commands.h"
#include "compare/ratio.h"
#include "inputs.h"
#include "overlap.h"
#include "results/merge.h"

#include <math.h>
#include <stdlib.h>

/* The members of a case that become medians over its repeats. */
static const size_t median_members[] = {
    offsetof(fw_case, seconds),
    offsetof(fw_case, host_seconds),
    offsetof(fw_case, first_seconds),
    offsetof(fw_case, transfer_seconds),
    offsetof(fw_case, sm_clock_mhz),
    offsetof(fw_case, sustained.gflops),
    offsetof(fw_case, sustained.sm_clock_mhz),
    offsetof(fw_case, sustained.power_watts),
};

/* Past MOST_KEPT repeats a random sample of them is kept, so that memory stops growing. */
enum { MEDIAN_COUNT = sizeof median_members / sizeof median_members[0], MOST_KEPT = 1000 };

typedef struct {
    double values[MEDIAN_COUNT];
} repeat;

typedef struct {
    fw_case record;
    char *processor;
    FW_LIST(repeat) kept;
    int64_t timed; /* repeats, kept or not */
} repeated_case;

typedef struct {
    fw_overlap overlap;
    fw_results_merger merger;
    fw_key_index index;
    FW_LIST(repeated_case) cases;
    unsigned short random_state[3];
} gathering;

static double *member_of(fw_case *record, size_t which)
{
    return (double *)((char *)record + median_members[which]);
}

static void keep_times(gathering *all, repeated_case *repeats, fw_case *record)
{
    size_t slot = (size_t)repeats->timed++;
    if (slot < MOST_KEPT)
        FW_NEED_MEMORY(fw_list_grow(&repeats->kept, sizeof(repeat)));
    else
        slot = (size_t)(erand48(all->random_state) * (double)repeats->timed);
    for (size_t i = 0; slot < MOST_KEPT && i < MEDIAN_COUNT; i++)
        repeats->kept.items[slot].values[i] = *member_of(record, i);
}

/* A record that is itself a merge brings the range of its runs; any other, its own time. */
static void widen_range(fw_case *into, const fw_case *from)
{
    double low = from->runs > 1 ? from->low_seconds : from->seconds;
    double high = from->runs > 1 ? from->high_seconds : from->seconds;
    into->low_seconds = fmin(into->runs > 1 ? into->low_seconds : into->seconds, low);
    into->high_seconds = fmax(into->runs > 1 ? into->high_seconds : into->seconds, high);
    into->runs = fw_sum_of_counts(into->runs > 1 ? into->runs : 1, from->runs > 1 ? from->runs : 1);
    into->confidence = 1 - exp2(1 - (double)into->runs);
}

static void add_repeat(fw_case *into, const fw_case *from)
{
    widen_range(into, from);
    into->min_seconds = fmin(into->min_seconds, from->min_seconds);
    into->residual = fmax(into->residual, from->residual);
    into->calls = fw_sum_of_counts(into->calls, from->calls);
    into->samples = fw_sum_of_counts(into->samples, from->samples);
    into->over_budget |= from->over_budget;
    into->throttled |= from->throttled;
    into->lower_bound |= from->lower_bound;
    if (!fw_same_text(into->method, from->method))
        FW_NEED_MEMORY(fw_set_text(&into->method, FW_MIXED));
    if (from->status == FW_STATUS_FAILED && into->status != FW_STATUS_FAILED)
        FW_NEED_MEMORY(fw_case_set_status(into, FW_STATUS_FAILED, from->reason));
}

static void gather_case(gathering *all, fw_case *record, const char *cpu)
{
    const char *processor = record->device                         ? record->device
                            : fw_same_text(record->backend, "cpu") ? cpu
                                                                   : NULL;
    fw_number threads = fw_format_integer(record->threads), rank = fw_format_integer(record->rank);
    /* A user's name need not hold the sizes, and one amount of work must fit all the times. */
    fw_number flops = fw_format_exact(record->flops), bytes = fw_format_exact(record->bytes);
    const char *skipped = record->status == FW_STATUS_SKIPPED ? "skipped" : NULL;
    const char *key[] = {record->name,  record->backend, record->library,   record->library_version,
                         record->cache, threads.text,    record->math_mode, record->fill,
                         record->host,  rank.text,       processor,         flops.text,
                         bytes.text,    skipped};
    int64_t row = fw_key_row(&all->index, key, sizeof key / sizeof key[0]);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row < all->cases.count) {
        add_repeat(&all->cases.items[row].record, record);
    } else {
        repeated_case *added = fw_list_grow(&all->cases, sizeof *added);
        FW_NEED_MEMORY(added && fw_record_copy(&fw_case_type, &added->record, record) &&
                       fw_set_text(&added->processor, processor));
    }
    keep_times(all, &all->cases.items[row], record);
}

static void gather_file(fw_results *results, void *data)
{
    gathering *all = data;
    fw_overlap_add(&all->overlap, results);
    FW_NEED_MEMORY(fw_results_merge(&all->merger, results));
    for (size_t i = 0; i < results->cases.count; i++)
        if (!fw_case_is_profiled(&results->cases.items[i]))
            gather_case(all, &results->cases.items[i], results->machine.cpu);
}

static void take_medians(repeated_case *repeats)
{
    for (size_t which = 0; which < MEDIAN_COUNT; which++) {
        double values[MOST_KEPT];
        size_t count = 0;
        for (size_t i = 0; i < repeats->kept.count; i++)
            if (!isnan(repeats->kept.items[i].values[which]))
                values[count++] = repeats->kept.items[i].values[which];
        *member_of(&repeats->record, which) = count ? fw_median_of(values, count) : NAN;
    }
    fw_case_update_rates(&repeats->record);
}

void fw_gather(const fw_text_list *paths, fw_results *results)
{
    gathering all = {.random_state = {1, 2, 3}};
    fw_results_merger_init(&all.merger);
    fw_read_inputs(paths, gather_file, &all);
    *results = all.merger.results;
    fw_results_init(&all.merger.results);
    fw_overlap_finish(&all.overlap, paths, &results->run);

    for (size_t i = 0; i < all.cases.count; i++) {
        repeated_case *repeats = &all.cases.items[i];
        if (repeats->timed > 1)
            take_medians(repeats);
        /* Where the files disagree on the processor, each case says which was its own. */
        if (!results->machine.cpu)
            FW_NEED_MEMORY(fw_set_text(&repeats->record.device, repeats->processor));
        fw_case *record = fw_list_grow(&results->cases, sizeof *record);
        FW_NEED_MEMORY(record);
        *record = repeats->record;
        free(repeats->processor);
        free(repeats->kept.items);
    }
    free(all.cases.items);
    fw_key_index_free(&all.index);
    fw_results_merger_free(&all.merger);
}
