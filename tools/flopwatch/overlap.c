#include "overlap.h"

#include "commands.h"
#include "results/key_index.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct fw_file_mark {
    int64_t fingerprint; /* of a merge, that of its first part */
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

/* Of measured times, which no two processes share, and short enough for any JSON tool. Missing for
 * a file that no process wrote. */
static int64_t fingerprint_of(const fw_results *results)
{
    if (!results->run.date)
        return FW_MISSING;
    const double numbers[] = {(double)results->run.rank, results->run.wall_seconds,
                              results->cases.count ? results->cases.items[0].seconds : 0,
                              results->regions.count ? results->regions.items[0].total_seconds : 0};
    uint64_t hash = 0;
    for (const char *letter = results->run.date; *letter; letter++)
        hash = hash * 131 + (unsigned char)*letter;
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        hash = (hash ^ hash >> 32 ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (int64_t)(hash >> 11);
}

void fw_overlap_add(fw_overlap *seen, const fw_results *results)
{
    const fw_run *run = &results->run;
    struct fw_file_mark *mark = fw_list_grow(&seen->marks, sizeof *mark);
    FW_NEED_MEMORY(mark);
    mark->is_merge = run->first_part != FW_MISSING;
    mark->fingerprint = mark->is_merge ? run->first_part : fingerprint_of(results);
    seen->files = fw_sum_of_counts(seen->files, run->merged_files > 1 ? run->merged_files : 1);
    if (run->rank == FW_MISSING || run->ranks < 2)
        return;
    if (seen->rank_files++ == 0)
        seen->job_size = run->ranks;
    if (run->ranks != seen->job_size) {
        seen->other_job_size = run->ranks;
        seen->other_job_file = seen->marks.count - 1;
    }
}

static void refuse_merge_beside_part(const fw_overlap *seen, const fw_text_list *paths)
{
    const struct fw_file_mark *marks = seen->marks.items;
    for (size_t merge = 0; merge < seen->marks.count; merge++)
        for (size_t other = 0; marks[merge].is_merge && other < seen->marks.count; other++)
            if (other != merge && marks[other].fingerprint == marks[merge].fingerprint)
                fw_refuse("%s is a merge that already holds results of %s, which would count "
                          "twice; name the merge or its parts",
                          fw_text_excerpt(paths->items[merge]).text,
                          fw_text_excerpt(paths->items[other]).text);
}

void fw_overlap_finish(fw_overlap *seen, const fw_text_list *paths, fw_run *merged)
{
    refuse_merge_beside_part(seen, paths);
    if (seen->files > 1) {
        merged->merged_files = seen->files;
        merged->first_part = seen->marks.items[0].fingerprint;
    }
    char *note = NULL;
    if (seen->other_job_size)
        note = fw_new_text("jobs of %lld and of %lld ranks are merged; %s may be left from "
                           "an earlier run",
                           (long long)seen->job_size, (long long)seen->other_job_size,
                           fw_text_excerpt(paths->items[seen->other_job_file]).text);
    else if (seen->rank_files > 1 && seen->rank_files % seen->job_size)
        note = fw_new_text("some ranks are missing: there are %lld files for jobs of %lld ranks",
                           (long long)seen->rank_files, (long long)seen->job_size);
    if (note) {
        fw_note("warning: %s", note);
        FW_NEED_MEMORY(fw_texts_add(&merged->notes, note));
    }
    free(note);
    free(seen->marks.items);
}
