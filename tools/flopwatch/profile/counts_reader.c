#include "profile/counts_reader.h"

#include "commands.h"
#include "results/merge.h"
#include "results/read/reader.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
    char *page; /* room for one */
    fw_case_list *cases;
    fw_merge_index case_index;
    fw_key_index rank_index;
    int64_t launched_ranks;
    fw_results_merger regions;
    bool cut_short; /* a process that used the GPU left only a snapshot */
    bool in_use;    /* by a process that is still running */
} counts_reading;

static const struct {
    fw_status status;
    const char *reason;
} outcomes[FW_OUTCOME_COUNT] = {
    [FW_OUTCOME_OK] = {FW_STATUS_OK, NULL},
    [FW_OUTCOME_INFO] = {FW_STATUS_FAILED, "info is not 0"},
    [FW_OUTCOME_STATUS] = {FW_STATUS_FAILED, "the library returned an error"},
    [FW_OUTCOME_ILLEGAL] = {FW_STATUS_FAILED, "illegal arguments"},
    [FW_OUTCOME_ZERO_ALPHA] = {FW_STATUS_SKIPPED, "alpha is 0"},
    [FW_OUTCOME_UNIT_ALPHA] = {FW_STATUS_SKIPPED, "alpha is 1"},
    [FW_OUTCOME_NO_GRID] = {FW_STATUS_SKIPPED, "the rank is not in the grid"},
    [FW_OUTCOME_OVER_LIMIT] = {FW_STATUS_SKIPPED, "shapes after a process's first 1,000,000"},
};

/* A thread's first call pays for set-up, so it gives the time only if there is no other. */
static void set_times(fw_case *record, const fw_tally *tally)
{
    const double unit = tally->unit_seconds;
    const bool alone = tally->timed == 1;
    const double units = (double)(alone ? tally->first : tally->later);
    record->first_calls = 1;
    record->first_seconds = (double)tally->first * unit;
    record->min_seconds = (double)tally->least * unit;
    record->total_seconds = record->first_seconds + (double)tally->later * unit;
    record->seconds = units * unit / (alone ? 1 : (double)(tally->timed - 1));
    record->host_seconds = tally->device < 0 ? record->seconds : NAN;
}

static void set_returned_calls(fw_case *record, const fw_tally *tally)
{
    FW_NEED_MEMORY(fw_case_set_status(record, outcomes[tally->outcome].status,
                                      outcomes[tally->outcome].reason));
    record->flops = tally->flops;
    record->bytes = tally->bytes;
    record->nominal_flops = tally->nominal_flops;
    record->calls = (int64_t)tally->calls;
    record->untimed_calls =
        tally->calls > tally->timed ? (int64_t)(tally->calls - tally->timed) : 0;
    if (tally->timed > 0)
        set_times(record, tally);
    if (tally->sampled_calls > 0) {
        record->calls += (int64_t)tally->sampled_calls;
        record->total_seconds += (double)tally->sampled_nanoseconds * 1e-9;
        FW_NEED_MEMORY(fw_set_text(&record->method, "profiled samples"));
    }
}

static void set_abandoned_calls(fw_case *record, const fw_tally *tally)
{
    FW_NEED_MEMORY(fw_case_set_status(record, FW_STATUS_FAILED, "cut short"));
    char *bytes =
        strstr(record->name, " bytes="); /* an MPI call's are known only when it returns */
    if (bytes)
        *bytes = '\0';
    record->calls = (int64_t)tally->abandoned;
    record->untimed_calls = (int64_t)(tally->abandoned - tally->abandoned_timed);
    if (tally->abandoned_timed > 0) {
        record->total_seconds = (double)tally->abandoned_units * tally->unit_seconds;
        record->seconds = record->host_seconds =
            record->total_seconds / (double)tally->abandoned_timed;
    }
}

static void add_tally(counts_reading *reading, const fw_tally *tally, const char *const *texts,
                      void (*set_calls)(fw_case *, const fw_tally *))
{
    const bool on_gpu = tally->device >= 0;
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    FW_NEED_MEMORY(fw_case_set_name(&record, texts[FW_TALLY_CASE]) &&
                   fw_set_text(&record.backend, on_gpu ? "cuda" : "cpu") &&
                   fw_set_text(&record.library, texts[FW_TALLY_LIBRARY]) &&
                   fw_set_text(&record.library_version, texts[FW_TALLY_FILE]) &&
                   fw_set_text(&record.math_mode, texts[FW_TALLY_MATH_MODE]) &&
                   fw_set_text(&record.device, texts[FW_TALLY_DEVICE]) &&
                   fw_set_text(&record.method, tally->by_events ? "profiled events" : "profiled"));
    record.m = fw_case_size_in_name(&record, " m=");
    record.n = fw_case_size_in_name(&record, " n=");
    record.k = fw_case_size_in_name(&record, " k=");
    record.batch = fw_case_size_in_name(&record, " batch=");
    record.device_index = on_gpu ? tally->device : FW_MISSING;
    record.library_threads = tally->library_threads > 0 ? tally->library_threads : FW_MISSING;
    set_calls(&record, tally);
    FW_NEED_MEMORY(fw_list_merge(&reading->case_index, &fw_case_type, reading->cases, &record));
    fw_record_free(&fw_case_type, &record);
}

static void note_rank(counts_reading *reading, const fw_tally *tally)
{
    if (tally->rank == FW_MISSING)
        return;
    fw_key_add(&reading->rank_index, &tally->rank, sizeof tally->rank);
    FW_NEED_MEMORY(fw_key_row(&reading->rank_index, NULL, 0) != FW_MISSING);
    if (tally->ranks > reading->launched_ranks)
        reading->launched_ranks = tally->ranks;
}

/* The page was in the program's memory, where a stray write may have damaged it. */
static bool split_tally(const fw_tally *tally, size_t room, const char **texts)
{
    if (tally->size <= sizeof *tally || tally->size > room || tally->size % _Alignof(fw_tally) ||
        tally->outcome >= FW_OUTCOME_COUNT ||
        (tally->calls | tally->abandoned | tally->sampled_calls) > UINT64_C(1) << 50)
        return false;
    const char *text = tally->texts, *end = (const char *)tally + tally->size;
    for (int i = 0; i < FW_TALLY_TEXT_COUNT; i++) {
        const char *last = memchr(text, '\0', end - text);
        if (!last)
            return false;
        texts[i] = *text ? text : NULL;
        text = last + 1;
    }
    return texts[FW_TALLY_CASE] != NULL;
}

static void read_page(counts_reading *reading, const char *path)
{
    char *page = reading->page;
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(page, 1, FW_LARGEST_PAGE_BYTES, file) : 0;
    if (file) {
        reading->in_use |= flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        fclose(file);
    }
    for (size_t at = 0; at + sizeof(fw_tally) < size;) {
        fw_tally *tally = (fw_tally *)(page + at);
        const char *texts[FW_TALLY_TEXT_COUNT];
        if (!split_tally(tally, size - at, texts)) {
            if (tally->size)
                fw_note("some calls are lost: the program wrote over their records");
            return;
        }
        if (tally->calls > 0)
            add_tally(reading, tally, texts, set_returned_calls);
        fw_tally_abandon(tally);
        if (tally->abandoned > 0)
            add_tally(reading, tally, texts, set_abandoned_calls);
        if (at == 0)
            note_rank(reading, tally);
        at += tally->size;
    }
}

static void read_regions(counts_reading *reading, const char *path)
{
    fw_results results;
    fw_read_error error;
    if (!fw_read_results(path, &results, &error))
        fw_note("any regions and GPU work are left out: %s", error.text);
    else if (results.regions.count > 0 || results.region_summary.gpu_error ||
             results.gpu.devices > 0 || results.gpu.dropped_launches > 0 || results.gpu.not_traced)
        FW_NEED_MEMORY(fw_results_merge(&reading->regions, &results));
    reading->cut_short |=
        results.run.interrupted && (!isnan(results.gpu.observed_seconds) || results.gpu.not_traced);
    fw_results_free(&results);
}

static void read_folder(counts_reading *reading, const char *folder)
{
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        char *path = fw_new_text("%s/%s", folder, entry->d_name);
        if (fw_starts_with(entry->d_name, FW_COUNTS_PAGE))
            read_page(reading, path);
        else if (fw_starts_with(entry->d_name, FW_COUNTS_REGIONS) &&
                 fw_has_extension(path, ".json"))
            read_regions(reading, path);
        free(path);
    }
    if (entries)
        closedir(entries);
}

fw_counts_ranks fw_read_counts(const char *folder, fw_results *results)
{
    counts_reading reading = {.page = malloc(FW_LARGEST_PAGE_BYTES), .cases = &results->cases};
    FW_NEED_MEMORY(reading.page);
    fw_results_merger_init(&reading.regions);
    read_folder(&reading, folder);
    if (reading.in_use)
        FW_NEED_MEMORY(fw_texts_add(
            &results->run.notes,
            "a process that made calls outlives the program; its later calls are not counted"));
    if (reading.cut_short)
        FW_NEED_MEMORY(fw_texts_add(&results->run.notes,
                                    "a process that used the GPU did not exit normally, so its "
                                    "last kernels and copies may be missing"));
    if (results->cases.count > 0)
        qsort(results->cases.items, results->cases.count, sizeof(fw_case),
              fw_case_compare_heaviest);

    fw_results *merged = &reading.regions.results;
    results->regions = merged->regions;
    merged->regions = (fw_region_list){0};
    for (size_t i = 0; i < merged->machine.gpus.count; i++) {
        const fw_gpu_record *card = &merged->machine.gpus.items[i];
        FW_NEED_MEMORY(fw_machine_add_gpu(&results->machine, card->index, card->name));
    }
    FW_NEED_MEMORY(
        fw_record_add(&fw_region_summary_type, &results->region_summary, &merged->region_summary) &&
        fw_record_copy(&fw_gpu_activity_type, &results->gpu, &merged->gpu) &&
        fw_gpu_finish(&results->gpu));

    const fw_counts_ranks ranks = {(int64_t)reading.rank_index.keys.count, reading.launched_ranks};
    fw_results_merger_free(&reading.regions);
    fw_merge_index_free(&reading.case_index);
    fw_key_index_free(&reading.rank_index);
    free(reading.page);
    return ranks;
}

bool fw_counts_have_marker(const char *folder, fw_marker marker)
{
    char *path = fw_new_text("%s/%s", folder, fw_marker_name(marker));
    const bool present = access(path, F_OK) == 0;
    free(path);
    return present;
}
