#include "overlap.h"

#include "commands.h"
#include "inputs.h"
#include "results/case_repeats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

struct fw_part_holder {
    size_t file; /* the first that held it */
    bool is_merge;
};

void fw_drop_repeated_files(fw_text_list *paths)
{
    fw_key_index files = {0};
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++) {
        struct stat status;
        const int64_t known = (int64_t)files.keys.count;
        int64_t row = known;
        if (stat(paths->items[i], &status) == 0 && S_ISREG(status.st_mode)) {
            fw_key_add(&files, &status.st_dev, sizeof status.st_dev);
            fw_key_add(&files, &status.st_ino, sizeof status.st_ino);
            FW_NEED_MEMORY((row = fw_key_row(&files, NULL, 0)) != FW_MISSING);
        }
        if (row == known)
            paths->items[kept++] = paths->items[i];
        else
            free(paths->items[i]);
    }
    fw_key_index_free(&files);
    if (kept < paths->count)
        fw_note("each file counts once; repeats left out: %zu", paths->count - kept);
    paths->count = kept;
}

static uint64_t add_to_fingerprint(uint64_t hash, const char *text, double number)
{
    for (; text && *text; text++)
        hash = hash * 131 + (unsigned char)*text;
    uint64_t bits = 0;
    if (!isnan(number))
        memcpy(&bits, &number, sizeof bits);
    return (hash ^ hash >> 32 ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Of measured times, which no two processes share, and short enough for any JSON tool. Files keep
 * it, so it must not change with the library's own hashes. */
static int64_t fingerprint_of(const fw_results *results)
{
    uint64_t hash = add_to_fingerprint(0, results->run.date, (double)results->run.rank);
    hash = add_to_fingerprint(hash, results->machine.host, results->run.wall_seconds);
    for (size_t i = 0; i < results->cases.count; i++)
        hash =
            add_to_fingerprint(hash, results->cases.items[i].name, results->cases.items[i].seconds);
    for (size_t i = 0; i < results->regions.count; i++)
        hash = add_to_fingerprint(hash, results->regions.items[i].path.name,
                                  results->regions.items[i].total_seconds);
    return (int64_t)(hash >> 11);
}

static _Noreturn void refuse_overlap(const char *merge, const char *holds, const char *other)
{
    fw_refuse("%s is a merge that %s results of %s, which would count twice; name the merge or "
              "its parts",
              fw_text_excerpt(merge).text, holds, fw_text_excerpt(other).text);
}

static void add_part(fw_overlap *seen, const char *name, int64_t fingerprint, bool is_merge)
{
    fw_part *part = fw_list_add(&fw_part_type, &seen->parts);
    FW_NEED_MEMORY(part && fw_set_text(&part->file, name));
    part->fingerprint = fingerprint;

    const size_t file = seen->paths.count - 1;
    fw_key_add(&seen->fingerprints, &fingerprint, sizeof fingerprint);
    const int64_t row = fw_key_row(&seen->fingerprints, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING &&
                   fw_list_reserve(&seen->holders, sizeof *seen->holders.items, 1));
    if ((size_t)row == seen->holders.count)
        seen->holders.items[seen->holders.count++] = (struct fw_part_holder){file, is_merge};
    const struct fw_part_holder first = seen->holders.items[row];
    if (first.file != file && (first.is_merge || is_merge))
        refuse_overlap(seen->paths.items[is_merge ? file : first.file], "already holds",
                       seen->paths.items[is_merge ? first.file : file]);
}

/* No two processes have the same host, date and times to the nanosecond. */
static bool is_copy(fw_overlap *seen, const fw_results *results)
{
    const fw_run *run = &results->run;
    if (!run->date || !results->machine.host || !(run->wall_seconds > 0) || run->parts.count ||
        run->merged_files > 1)
        return false;
    const int64_t known = (int64_t)seen->runs.keys.count, fingerprint = fingerprint_of(results);
    fw_key_add(&seen->runs, &fingerprint, sizeof fingerprint);
    const int64_t row = fw_key_row(&seen->runs, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING);
    return row < known;
}

bool fw_overlap_add(fw_overlap *seen, const char *path, const fw_results *results)
{
    if (is_copy(seen, results)) {
        seen->copies++;
        return false;
    }
    const fw_run *run = &results->run;
    const int64_t files = run->merged_files > 1 ? run->merged_files : 1;
    FW_NEED_MEMORY(fw_texts_add(&seen->paths, path));
    for (size_t i = 0; i < run->parts.count; i++)
        add_part(seen, run->parts.items[i].file, run->parts.items[i].fingerprint, true);
    if (!run->parts.count)
        add_part(seen, basename(path), fingerprint_of(results), files > 1);
    if (files > 1 && files > (int64_t)run->parts.count) {
        FW_NEED_MEMORY(fw_list_reserve(&seen->unlisted, sizeof(size_t), 1));
        seen->unlisted.items[seen->unlisted.count++] = seen->paths.count - 1;
    }
    seen->files = fw_sum_of_counts(seen->files, files);
    if (run->rank == FW_MISSING || run->ranks < 2)
        return true;
    if (seen->rank_files++ == 0)
        seen->job_size = run->ranks;
    if (run->ranks != seen->job_size) {
        seen->other_job_size = run->ranks;
        seen->other_job_file = seen->paths.count - 1;
    }
    return true;
}

/* The least and the most that any one process behind a record can have had. */
typedef struct {
    double low, high;
} time_range;

static time_range range_of_case(const fw_case *record)
{
    if (fw_case_is_profiled(record))
        return (time_range){record->min_seconds, record->total_seconds};
    return record->runs > 1 ? (time_range){record->low_seconds, record->high_seconds}
                            : (time_range){record->seconds, record->seconds};
}

/* With threads, by its calls: their total changed its meaning with format 2. */
static time_range range_of_region(const fw_region_record *region)
{
    if (region->threads > 1 && region->threads > region->ranks)
        return (time_range){region->min_seconds, region->max_seconds};
    return region->ranks > 0 ? (time_range){region->rank_min_seconds, region->rank_max_seconds}
                             : (time_range){region->total_seconds, region->total_seconds};
}

typedef struct {
    fw_key_index keys;
    FW_LIST(time_range) ranges; /* of the merge's records, by their keys */
    bool shared;                /* the other file has one of these records */
    bool apart;                 /* with a time that the merge cannot have had */
} merge_ranges;

/* Takes the key that has been put together, and returns its row. */
static int64_t meet_range(merge_ranges *merge, bool is_merge, time_range range)
{
    const int64_t row = fw_key_row(&merge->keys, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING && fw_list_reserve(&merge->ranges, sizeof range, 1));
    if (is_merge && (size_t)row == merge->ranges.count)
        merge->ranges.items[merge->ranges.count++] = range;
    if ((size_t)row >= merge->ranges.count)
        return row;
    time_range *known = &merge->ranges.items[row];
    if (is_merge) {
        *known = (time_range){fmin(known->low, range.low), fmax(known->high, range.high)};
    } else {
        merge->shared = true;
        merge->apart |= range.high < known->low || range.low > known->high;
    }
    return row;
}

static void meet_ranges(merge_ranges *merge, bool is_merge, const fw_results *results)
{
    for (size_t i = 0; i < results->cases.count; i++) {
        fw_key_add_paired(&merge->keys, &results->cases.items[i]);
        meet_range(merge, is_merge, range_of_case(&results->cases.items[i]));
    }
    int64_t *rows = calloc(results->regions.count + 1, sizeof *rows);
    FW_NEED_MEMORY(rows);
    for (size_t i = 0; i < results->regions.count; i++) {
        const fw_region_record *region = &results->regions.items[i];
        const int64_t parent = region->path.parent;
        fw_key_add_text(&merge->keys, NULL); /* where a case has its name */
        fw_key_add(&merge->keys, parent == FW_MISSING ? &parent : &rows[parent], sizeof parent);
        fw_key_add_text(&merge->keys, region->path.name);
        rows[i] = meet_range(merge, is_merge, range_of_region(region));
    }
    free(rows);
}

/* Version 0.1.0 did not name the parts of a merge. A file is known to be none of them if it was
 * made before the first or after the merge, or has a time outside the merge's range. */
static void check_unlisted_merge(const fw_text_list *paths, size_t file)
{
    struct stat status;
    char saved[32] = "";
    if (stat(paths->items[file], &status) != 0 || !S_ISREG(status.st_mode))
        fw_refuse("%s is a merge that does not name its parts; to check it, give it as a file",
                  fw_text_excerpt(paths->items[file]).text);
    strftime(saved, sizeof saved, "%Y-%m-%dT%H:%M:%SZ", gmtime(&status.st_mtime));
    fw_results merge, other;
    merge_ranges ranges = {0};
    fw_read_input(paths->items[file], &merge);
    meet_ranges(&ranges, true, &merge);
    for (size_t i = 0; i < paths->count; i++) {
        if (i == file || stat(paths->items[i], &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        fw_read_input(paths->items[i], &other);
        const char *date = other.run.date;
        const bool is_merge = other.run.merged_files > 1;
        ranges.shared = merge.kernels.count && other.kernels.count;
        ranges.apart = date && (strcmp(date, saved) > 0 ||
                                (!is_merge && merge.run.date && strcmp(date, merge.run.date) < 0));
        meet_ranges(&ranges, false, &other);
        if (ranges.shared && !ranges.apart)
            refuse_overlap(paths->items[file], "may already hold", paths->items[i]);
        fw_results_free(&other);
    }
    fw_results_free(&merge);
    fw_key_index_free(&ranges.keys);
    free(ranges.ranges.items);
}

static void note_partial_jobs(const fw_overlap *seen, fw_run *merged)
{
    char *note = NULL;
    if (seen->other_job_size)
        note = fw_new_text("jobs of %lld and of %lld ranks are merged; %s may be left from "
                           "an earlier run",
                           (long long)seen->job_size, (long long)seen->other_job_size,
                           fw_text_excerpt(seen->paths.items[seen->other_job_file]).text);
    else if (seen->rank_files > 1 && seen->rank_files % seen->job_size)
        note = fw_new_text("there are %lld files for jobs of %lld ranks; the other ranks had no "
                           "regions, or their files are missing",
                           (long long)seen->rank_files, (long long)seen->job_size);
    if (note) {
        fw_note("%s%s", seen->other_job_size ? "warning: " : "", note);
        FW_NEED_MEMORY(fw_texts_add(&merged->notes, note));
    }
    free(note);
}

void fw_overlap_finish(fw_overlap *seen, fw_run *merged)
{
    for (size_t i = 0; seen->paths.count > 1 && i < seen->unlisted.count; i++)
        check_unlisted_merge(&seen->paths, seen->unlisted.items[i]);
    if (seen->copies)
        fw_note("each run counts once; copies left out: %zu", seen->copies);
    if (merged) {
        note_partial_jobs(seen, merged);
        merged->merged_files = seen->files > 1 ? seen->files : FW_MISSING;
        fw_list_free(&fw_part_type, &merged->parts);
        merged->parts = seen->parts;
    } else {
        fw_list_free(&fw_part_type, &seen->parts);
    }
    fw_key_index_free(&seen->fingerprints);
    fw_key_index_free(&seen->runs);
    fw_texts_free(&seen->paths);
    free(seen->holders.items);
    free(seen->unlisted.items);
}
