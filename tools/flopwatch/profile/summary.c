#include "profile/summary.h"

#include "commands.h"
#include "profile/activity.h"
#include "profile/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const fw_samples *samples;
    fw_results *results;
    bool has_ranks;
    double (*seconds)[FW_ACTIVITY_COUNT];   /* by rank */
    double call_seconds[FW_ACTIVITY_COUNT]; /* for which threads ran in intercepted calls */
    fw_key_index procedure_index;
    fw_function_list procedures; /* each described once, without times */
    fw_merge_index function_index;
} summary;

int64_t fw_samples_count_ranks(const fw_samples *samples)
{
    int64_t count = 0;
    for (size_t i = 0; i < samples->ranks.count; i++)
        count += samples->ranks.items[i].number != FW_MISSING;
    return count;
}

/* A launcher is no part of its job. */
static bool is_counted(const summary *work, size_t rank)
{
    return !work->has_ranks || work->samples->ranks.items[rank].number != FW_MISSING;
}

static void describe_procedure(const fw_place_key *key, fw_function_record *function)
{
    const char *library = key->file ? basename(key->file->path) : NULL;
    const char *symbol = key->file && key->procedure ? key->procedure->symbol : NULL;
    FW_NEED_MEMORY(fw_set_text(&function->library, library));
    function->unnamed = !symbol;
    function->name = symbol           ? fw_procedure_name(symbol)
                     : key->procedure ? fw_new_text("%s+0x%llx", library,
                                                    (unsigned long long)key->procedure->start)
                     : key->file      ? fw_new_text("(unknown)")
                                      : fw_new_text("(generated code)");
    function->activity = key->file ? key->file->activity : FW_ACTIVITY_OWN;
    if (function->activity == FW_ACTIVITY_OTHER && key->is_own)
        function->activity = FW_ACTIVITY_OWN;
    if (!symbol)
        return;
    if (key->file->activity == FW_ACTIVITY_OTHER)
        function->activity = fw_symbol_activity(symbol, function->activity);
    int line = 0;
    FW_NEED_MEMORY(
        fw_set_text(&function->file, fw_elf_source(key->file->symbols, key->procedure, &line)));
    function->line = function->file && line > 0 ? line : FW_MISSING;
}

static const fw_function_record *find_procedure(summary *work, fw_place_key key)
{
    key.rank = key.region = 0;
    fw_key_add(&work->procedure_index, &key, sizeof key);
    const int64_t row = fw_key_row(&work->procedure_index, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == work->procedures.count) {
        FW_NEED_MEMORY(fw_list_add(&fw_function_record_type, &work->procedures));
        describe_procedure(&key, &work->procedures.items[row]);
    }
    return &work->procedures.items[row];
}

/* It borrows the names. */
static fw_text_list region_path(const fw_processes *processes, int64_t region)
{
    fw_text_list path = {0};
    for (int64_t row = region; row != FW_MISSING; row = processes->regions.items[row].parent)
        FW_NEED_MEMORY(fw_list_grow(&path, sizeof(char *)));
    for (size_t i = path.count; i-- > 0; region = processes->regions.items[region].parent)
        path.items[i] = processes->regions.items[region].name;
    return path;
}

static void add_place(summary *work, const fw_place *place)
{
    const double seconds = fmax(place->seconds, 0); /* which rounding may have made negative */
    if (place->key.call != FW_ACTIVITY_OWN) {
        work->seconds[place->key.rank][place->key.call] += seconds;
        work->call_seconds[place->key.call] += place->thread_seconds;
        return;
    }
    fw_function_record function = *find_procedure(work, place->key);
    fw_function_region region = {region_path(&work->samples->processes, place->key.region),
                                 seconds};
    function.seconds = seconds;
    function.cpu_seconds = place->cpu_seconds;
    function.regions.items = &region;
    function.regions.count = region.path.count > 0;
    work->seconds[place->key.rank][function.activity] += seconds;
    FW_NEED_MEMORY(fw_list_merge(&work->function_index, &fw_function_record_type,
                                 &work->results->functions, &function));
    free(region.path.items);
}

/* A sleeping thread is not sampled, but calls are timed: what their time exceeds their samples by,
 * they slept. That much of the time in which nothing ran is theirs. */
static void add_idle_time(summary *work, double wall_seconds)
{
    const fw_results *results = work->results;
    double slept[FW_ACTIVITY_COUNT] = {0}, all_slept = 0, all_idle = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        const fw_case *record = &results->cases.items[i];
        if (fw_same_text(record->backend, "cpu") && record->total_seconds > 0)
            slept[fw_case_activity(record)] += record->total_seconds;
    }
    slept[FW_ACTIVITY_GPU_WAIT] = results->gpu.waiting_seconds;
    for (fw_activity each = 0; each < FW_ACTIVITY_COUNT; each++)
        all_slept += slept[each] = fmax(slept[each] - work->call_seconds[each], 0);

    const size_t ranks = work->samples->ranks.count;
    double *idle = calloc(ranks + 1, sizeof *idle);
    FW_NEED_MEMORY(idle);
    for (size_t rank = 0; rank < ranks; rank++) {
        idle[rank] = is_counted(work, rank) ? wall_seconds : 0;
        for (fw_activity each = 0; each < FW_ACTIVITY_COUNT; each++)
            idle[rank] = fmax(idle[rank] - work->seconds[rank][each], 0);
        all_idle += idle[rank];
    }
    slept[FW_ACTIVITY_ASLEEP] = fmax(all_idle - all_slept, 0);
    for (size_t rank = 0; all_idle > 0 && rank < ranks; rank++)
        for (fw_activity each = 0; each < FW_ACTIVITY_COUNT; each++)
            work->seconds[rank][each] += idle[rank] * slept[each] / fmax(all_idle, all_slept);
    free(idle);
}

static void add_rank(summary *work, size_t rank, double wall_seconds)
{
    fw_activity_record activities[FW_ACTIVITY_COUNT];
    for (fw_activity each = 0; each < FW_ACTIVITY_COUNT; each++) {
        const double seconds = work->seconds[rank][each];
        activities[each] = (fw_activity_record){each, seconds, seconds, seconds};
    }
    fw_breakdown breakdown = work->samples->ranks.items[rank].counts;
    breakdown.ranks = 1;
    breakdown.seconds = wall_seconds;
    breakdown.activities.items = activities;
    breakdown.activities.count = FW_ACTIVITY_COUNT;
    FW_NEED_MEMORY(fw_record_add(&fw_breakdown_type, &work->results->breakdown, &breakdown));
}

static void add_sampling_notes(const fw_samples *samples, fw_text_list *notes)
{
    const fw_ring *ring = samples->reader.ring;
    const struct {
        bool applies;
        const char *text;
    } all[] = {
        {ring->lost_events > 0, "some samples came faster than they were read, and their time "
                                "counts as asleep or as generated code"},
        {ring->unsampled_threads > 0,
         "some threads were not sampled, for lack of timers; ulimit -i raises the limit"},
        {samples->is_past_limit, "samples past the first 1,000,000 places are counted by library"},
        {!fw_can_read_symbols,
         "procedures have no names, since flopwatch was built without libdw"}};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        FW_NEED_MEMORY(!all[i].applies || fw_texts_add(notes, all[i].text));
}

void fw_summarise_samples(const fw_samples *samples, double wall_seconds, fw_results *results)
{
    if (samples->ranks.count == 0)
        return;
    summary work = {.samples = samples,
                    .results = results,
                    .has_ranks = fw_samples_count_ranks(samples) > 0,
                    .seconds = calloc(samples->ranks.count, sizeof *work.seconds)};
    FW_NEED_MEMORY(work.seconds);
    for (size_t i = 0; i < samples->places.count; i++)
        if (is_counted(&work, samples->places.items[i]->key.rank))
            add_place(&work, samples->places.items[i]);
    add_idle_time(&work, wall_seconds);
    for (size_t rank = 0; rank < samples->ranks.count; rank++)
        if (is_counted(&work, rank))
            add_rank(&work, rank, wall_seconds);
    add_sampling_notes(samples, &results->run.notes);
    fw_sort_functions(&results->functions);

    free(work.seconds);
    fw_list_free(&fw_function_record_type, &work.procedures);
    fw_key_index_free(&work.procedure_index);
    fw_merge_index_free(&work.function_index);
}
