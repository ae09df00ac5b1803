#include "compare/timings.h"

#include "commands.h"
#include "compare/ratio.h"
#include "inputs.h"
#include "overlap.h"
#include "results/case_repeats.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    fw_timings *timings;
    fw_side side;
    int64_t first_run;
    bool one_run;
    int64_t run; /* of the file being added */
    fw_key_index ranks;
    FW_LIST(int64_t) files_of_rank;
    fw_case_repeats names; /* in one run of several files */
} adding;

void fw_timings_init(fw_timings *timings)
{
    *timings = (fw_timings){
        .filter = timings->filter, .ignored = timings->ignored, .host_time = timings->host_time};
    fw_results_merger_init(&timings->descriptions[FW_BASE]);
    fw_results_merger_init(&timings->descriptions[FW_NEW]);
}

void fw_timings_free(fw_timings *timings)
{
    for (fw_side side = FW_BASE; side <= FW_NEW; side++) {
        for (size_t i = 0; i < timings->items.count; i++) {
            fw_timed_side *own = &timings->items.items[i].sides[side];
            if (own->record)
                fw_record_free(&fw_case_type, own->record);
            free(own->record);
            free(own->times.items);
        }
        fw_results_merger_free(&timings->descriptions[side]);
    }
    free(timings->items.items);
    fw_key_index_free(&timings->index);
}

static int64_t item_row(fw_timings *timings, const char *const *key, size_t count)
{
    int64_t row = fw_key_row(&timings->index, key, count);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == timings->items.count)
        FW_NEED_MEMORY(fw_list_grow(&timings->items, sizeof(fw_timed_item)));
    return row;
}

/* A side pools the times of all records that pair, even those that a merge keeps apart. */
static void pool_case(const adding *file, fw_case *known, const fw_case *record)
{
    if (fw_case_compare_paired(known, record) != 0)
        fw_refuse("the %s side has '%s' in several forms that --ignore does not tell apart; "
                  "choose one with --filter or --exclude",
                  file->side == FW_BASE ? "base" : "new", fw_text_excerpt(record->name).text);
    for (size_t i = 0; i < fw_case_type.field_count; i++) {
        const fw_field *field = &fw_case_type.fields[i];
        void *own = (char *)known + field->offset;
        if (field->kind == FW_FIELD_TEXT &&
            (field->rule == FW_RULE_KEY || field->rule == FW_RULE_MIXED) &&
            fw_member_compare(field, own, (const char *)record + field->offset) != 0)
            FW_NEED_MEMORY(fw_set_text(own, FW_MIXED));
    }
}

static void add_time(const adding *file, fw_timed_item *item, const fw_case *record, double seconds)
{
    fw_timed_side *own = &item->sides[file->side];
    bool timed = record->status == FW_STATUS_OK && seconds >= 0;
    bool replaces =
        !own->record || (own->record->status != FW_STATUS_FAILED &&
                         (record->status == FW_STATUS_FAILED || (timed && !own->times.count)));
    if (!own->record) {
        FW_NEED_MEMORY(own->record = malloc(sizeof *own->record));
        fw_record_init(&fw_case_type, own->record);
    }
    if (replaces) {
        FW_NEED_MEMORY(fw_record_copy(&fw_case_type, own->record, record));
    } else if (timed && own->record->status == FW_STATUS_OK) {
        pool_case(file, own->record, record);
    }
    if (timed) {
        fw_run_time *time = fw_list_grow(&own->times, sizeof *time);
        FW_NEED_MEMORY(time);
        *time = (fw_run_time){file->run, seconds > 0 ? seconds : FW_UNRESOLVED_SECONDS};
    }
}

/* A filter chooses parts, so it keeps the whole only if it asks for it by name. */
static bool keeps_whole(const fw_filter *filter, const char *name)
{
    bool asks = filter->count == 0;
    for (size_t i = 0; i < filter->count; i++)
        asks |= filter->items[i].wanted;
    return asks && fw_filter_keeps_name(filter, name);
}

static void add_case(const adding *file, const fw_case *record)
{
    fw_timings *timings = file->timings;
    /* A program may well expect some calls to fail, as when it tests a matrix with potrf. */
    if (fw_case_is_profiled(record) && record->status != FW_STATUS_OK)
        return;
    const bool kept = fw_filter_keeps_case(timings->filter, record);
    /* Here the filter also chooses among the cases that would share a row. */
    if (timings->ignored && !kept)
        return;
    fw_case key = *record;
    key.backend = timings->ignored & FW_IGNORE_BACKEND ? NULL : key.backend;
    key.library = timings->ignored & FW_IGNORE_LIBRARY ? NULL : key.library;
    key.threads = timings->ignored & FW_IGNORE_THREADS ? FW_MISSING : key.threads;
    key.cache = timings->ignored & FW_IGNORE_CACHE ? NULL : key.cache;
    fw_key_add_paired(&timings->index, &key);
    int64_t row = item_row(timings, NULL, 0);
    fw_timed_item *item = &timings->items.items[row];
    item->is_whole = fw_same_text(record->method, FW_PROCESS_METHOD);
    item->kept |= item->is_whole ? keeps_whole(timings->filter, record->name) : kept;
    /* Device time against a CPU's time would flatter the GPU. */
    bool host_time = timings->host_time || timings->ignored & FW_IGNORE_BACKEND;
    add_time(file, item, record, host_time ? record->host_seconds : fw_case_rated_seconds(record));
}

/* `record` names the region, and says by its back end which of its clocks this is. */
static int64_t add_region_time(const adding *file, const fw_region_record *region,
                               int64_t parent_row, const fw_case *record, double seconds)
{
    /* The missing text stands where a case has its name, so that no region has a case's key. */
    fw_key_add_text(&file->timings->index, NULL);
    fw_key_add(&file->timings->index, &parent_row, sizeof parent_row);
    int64_t row = item_row(file->timings, (const char *[]){region->path.name, record->backend}, 2);
    fw_timed_item *item = &file->timings->items.items[row];
    if (!item->is_region)
        item->kept = fw_filter_keeps_name(file->timings->filter, region->path.name);
    item->is_region = true;
    add_time(file, item, record, seconds);
    return row;
}

static void add_regions(const adding *file, const fw_region_list *regions)
{
    static char cpu[] = "cpu", cuda[] = "cuda";
    int64_t *rows = calloc(regions->count + 1, sizeof *rows);
    FW_NEED_MEMORY(rows);
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    for (size_t i = 0; i < regions->count; i++) {
        const fw_region_record *region = &regions->items[i];
        int64_t parent = region->path.parent == FW_MISSING ? FW_MISSING : rows[region->path.parent];
        const char *above = parent == FW_MISSING
                                ? ""
                                : file->timings->items.items[parent].sides[file->side].record->name;
        record.name = fw_new_text("%s%s%s", fw_text_excerpt(above).text, *above ? "/" : "",
                                  region->path.name);
        bool merged = region->ranks > 0;
        record.backend = cpu;
        rows[i] = add_region_time(file, region, parent, &record,
                                  merged ? region->rank_max_seconds : region->total_seconds);
        record.backend = cuda;
        if (!isnan(region->gpu_seconds))
            add_region_time(file, region, parent, &record,
                            region->gpu_seconds / (merged ? (double)region->ranks : 1));
        free(record.name);
    }
    free(rows);
}

/* Of one process. A benchmark has none: it runs for as long as its samples need. */
static double whole_run_seconds(const fw_results *results)
{
    const fw_region_summary *summary = &results->region_summary;
    const fw_run *run = &results->run;
    const bool is_profile = results->cases.count && fw_case_is_profiled(&results->cases.items[0]);
    if (!is_profile && !isnan(summary->elapsed_seconds))
        return summary->elapsed_seconds / fmax(1, (double)summary->processes);
    if (!is_profile && !results->regions.count)
        return NAN;
    const int64_t ranks = run->rank == FW_MISSING ? run->ranks : 1;
    return run->wall_seconds / fmax(1, fmax((double)run->merged_files, (double)ranks));
}

static void add_whole_run(const adding *file, double seconds)
{
    static char name[] = "whole run", cpu[] = "cpu";
    fw_timings *timings = file->timings;
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    record.name = name;
    record.backend = cpu;
    const int64_t row = item_row(timings, (const char *[]){NULL}, 1);
    fw_timed_item *item = &timings->items.items[row];
    item->is_region = item->is_whole = true;
    item->kept = keeps_whole(timings->filter, name);
    add_time(file, item, &record, seconds);
    timings->timed_programs++;
}

/* The testers and lapack_bench, whose files have a seed, name a case by all that defines it, so
 * their repeats are more samples of one. A user's name may stand for anything. */
static void keep_namesakes_apart(adding *file, fw_results *results)
{
    if (results->run.seed != FW_MISSING)
        return;
    if (!file->one_run)
        fw_case_repeats_free(&file->names);
    for (size_t i = 0; i < results->cases.count; i++)
        if (!fw_case_is_profiled(&results->cases.items[i]))
            FW_NEED_MEMORY(
                fw_case_number_repeat(&file->names, results->run.rank, &results->cases.items[i]));
}

/* Takes over `title`. */
static void add_gpu_total(const adding *file, char *title, double seconds, bool may_vanish)
{
    static char cuda[] = "cuda";
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    record.name = title;
    record.backend = cuda;
    const int64_t row = item_row(file->timings, (const char *[]){NULL, NULL, title}, 3);
    fw_timed_item *item = &file->timings->items.items[row];
    item->kept = fw_filter_keeps_name(file->timings->filter, title);
    item->is_region = true;
    item->may_vanish = may_vanish;
    add_time(file, item, &record, seconds);
    free(title);
}

/* Kernels pair by name, since a symbol changes with the parameters and, in an unnamed namespace,
 * with the build. Those of one name add up. */
static void add_gpu_work(const adding *file, const fw_gpu_activity *gpu)
{
    /* Totals with holes would pass for faster. */
    if (gpu->devices == 0 || gpu->dropped_launches || gpu->untraced_launches || gpu->not_traced)
        return;
    const double devices = (double)gpu->devices;
    add_gpu_total(file, fw_new_text("GPU busy"), gpu->busy_seconds / devices, false);
    fw_counter_list totals = {0};
    fw_merge_index index = {0};
    for (size_t i = 0; i < gpu->kernels.count; i++) {
        const fw_counter_record total = {gpu->kernels.items[i].name, gpu->kernels.items[i].seconds};
        FW_NEED_MEMORY(fw_list_merge(&index, &fw_counter_record_type, &totals, &total));
    }
    for (size_t i = 0; i < totals.count; i++)
        add_gpu_total(file, fw_new_text("kernel %s", totals.items[i].name),
                      totals.items[i].value / devices, true);
    fw_merge_index_free(&index);
    fw_list_free(&fw_counter_record_type, &totals);
    for (size_t i = 0; i < gpu->copies.count; i++)
        add_gpu_total(file, fw_new_text("copies: %s", fw_gpu_copy_name(&gpu->copies.items[i])),
                      gpu->copies.items[i].seconds / devices, true);
}

static int64_t run_of_file(adding *file, int64_t rank)
{
    if (file->one_run)
        return file->first_run;
    fw_key_add(&file->ranks, &(int64_t){rank == FW_MISSING ? 0 : rank}, sizeof rank);
    int64_t row = fw_key_row(&file->ranks, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == file->files_of_rank.count)
        FW_NEED_MEMORY(fw_list_grow(&file->files_of_rank, sizeof(int64_t)));
    return file->first_run + file->files_of_rank.items[row]++;
}

static void add_file(adding *file, fw_results *results)
{
    fw_timings *timings = file->timings;
    file->run = run_of_file(file, results->run.rank);
    if (timings->runs[file->side] <= file->run)
        timings->runs[file->side] = file->run + 1;
    const double whole_seconds = whole_run_seconds(results);
    if (!isnan(whole_seconds))
        add_whole_run(file, whole_seconds);
    keep_namesakes_apart(file, results);
    for (size_t i = 0; i < results->cases.count; i++)
        add_case(file, &results->cases.items[i]);
    add_regions(file, &results->regions);
    add_gpu_work(file, &results->gpu);

    fw_results description;
    fw_results_init(&description);
    description.machine = results->machine;
    description.run = results->run;
    FW_NEED_MEMORY(fw_results_merge(&timings->descriptions[file->side], &description));
}

static void add_files(fw_timings *timings, fw_side side, const fw_text_list *paths, bool one_run,
                      fw_overlap *overlap)
{
    adding file = {
        .timings = timings, .side = side, .first_run = timings->runs[side], .one_run = one_run};
    for (size_t i = 0; i < paths->count; i++) {
        fw_results results;
        fw_read_input(paths->items[i], &results);
        if (!overlap || fw_overlap_add(overlap, paths->items[i], &results))
            add_file(&file, &results);
        fw_results_free(&results);
    }
    fw_key_index_free(&file.ranks);
    fw_case_repeats_free(&file.names);
    free(file.files_of_rank.items);
}

void fw_timings_add_run(fw_timings *timings, fw_side side, const fw_text_list *paths)
{
    add_files(timings, side, paths, true, NULL);
}

void fw_timings_extend_run(fw_timings *timings, fw_side side, const char *path)
{
    const adding file = {.timings = timings, .side = side, .run = timings->runs[side] - 1};
    fw_results results;
    fw_read_input(path, &results);
    for (size_t i = 0; i < results.cases.count; i++)
        add_case(&file, &results.cases.items[i]);
    fw_results_free(&results);
}

void fw_timings_add_input(fw_timings *timings, fw_side side, const char *path)
{
    fw_text_list files = {0}, subfolders = {0};
    int64_t runs_before = timings->runs[side];
    if (fw_is_folder(path)) {
        fw_list_files(path, &files);
        fw_list_subfolders(path, &subfolders);
    } else {
        fw_list_input(path, &files);
    }
    fw_overlap overlap = {0};
    fw_drop_repeated_files(&files);
    add_files(timings, side, &files, false, &overlap);
    for (size_t i = 0; i < subfolders.count; i++) {
        fw_texts_free(&files);
        fw_list_files(subfolders.items[i], &files);
        add_files(timings, side, &files, true, &overlap);
    }
    fw_overlap_finish(&overlap, NULL);
    fw_texts_free(&files);
    fw_texts_free(&subfolders);
    if (timings->runs[side] == runs_before)
        fw_refuse("%s: this folder holds no .json results files", fw_text_excerpt(path).text);
}

bool fw_timings_failed(const fw_timings *timings, fw_side side)
{
    for (size_t i = 0; i < timings->items.count; i++) {
        const fw_case *record = timings->items.items[i].sides[side].record;
        if (record && record->status == FW_STATUS_FAILED)
            return true;
    }
    return false;
}

static int compare_run_times(const void *first_time, const void *second_time)
{
    const fw_run_time *first = first_time, *second = second_time;
    if (first->run != second->run)
        return first->run < second->run ? -1 : 1;
    return (first->seconds > second->seconds) - (first->seconds < second->seconds);
}

double *fw_item_run_times(fw_timed_item *item, fw_side side, size_t *count)
{
    fw_run_time *times = item->sides[side].times.items;
    size_t total = item->sides[side].times.count;
    double *seconds = calloc(total + 1, sizeof *seconds);
    FW_NEED_MEMORY(seconds);
    if (total)
        qsort(times, total, sizeof *times, compare_run_times);
    *count = 0;
    for (size_t first = 0, end = 0; first < total; first = end) {
        for (; end < total && times[end].run == times[first].run; end++)
            seconds[end] = times[end].seconds;
        seconds[(*count)++] =
            item->is_region ? seconds[end - 1] : fw_median_of(seconds + first, end - first);
    }
    return seconds;
}
