#include "gather.h"

#include "commands.h"
#include "inputs.h"
#include "overlap.h"
#include "results/merge.h"
#include "results/read/reader.h"

#include <string.h>

static bool is_cpu_benchmark(const fw_case *record)
{
    return fw_same_text(record->backend, "cpu") && !fw_case_is_profiled(record);
}

void fw_gather(const fw_text_list *paths, fw_results *results)
{
    fw_overlap overlap = {0};
    fw_results_merger merger;
    fw_results_merger_init(&merger);
    for (size_t next = 0; next < paths->count; next++) {
        fw_results file;
        fw_read_input(paths->items[next], &file);
        if (!fw_overlap_add(&overlap, paths->items[next], &file)) {
            fw_results_free(&file);
            continue;
        }
        /* Benchmarks on different processors stay apart, as those on different cards do. */
        for (size_t i = 0; i < file.cases.count; i++)
            if (is_cpu_benchmark(&file.cases.items[i]) && !file.cases.items[i].device)
                FW_NEED_MEMORY(fw_set_text(&file.cases.items[i].device, file.machine.cpu));
        FW_NEED_MEMORY(fw_results_merge(&merger, &file));
        fw_results_free(&file);
    }
    *results = merger.results;
    fw_results_init(&merger.results);
    fw_results_merger_free(&merger);
    fw_overlap_finish(&overlap, &results->run);
    /* A processor that all have in common is named once, in the machine. */
    for (size_t i = 0; i < results->cases.count; i++) {
        fw_case *record = &results->cases.items[i];
        if (is_cpu_benchmark(record) && fw_same_text(record->device, results->machine.cpu))
            fw_set_text(&record->device, NULL);
    }
}

bool fw_json_may_be_globbed(char *const *argv)
{
    for (; argv[0] && argv[1] && argv[2]; argv++)
        if (strncmp(argv[0], "--j", 3) == 0 && !strchr(argv[0], '=') && argv[2][0] != '-')
            return true;
    return false;
}

static bool has_key(fw_key_index *keys, size_t known)
{
    const int64_t row = fw_key_row(keys, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING);
    return (size_t)row < known;
}

/* Whether each part of an earlier merge is in the new one, or has a newer file of its name there.
 */
static bool is_made_again(const fw_run *earlier, const fw_text_list *paths, const fw_run *new)
{
    fw_key_index keys = {0};
    for (size_t i = 0; i < new->parts.count; i++) {
        fw_key_add(&keys, &new->parts.items[i].fingerprint, sizeof(int64_t));
        has_key(&keys, 0);
    }
    for (size_t i = 0; i < paths->count; i++) {
        fw_key_add_text(&keys, basename(paths->items[i]));
        has_key(&keys, 0);
    }
    const size_t known = keys.keys.count;
    bool again = earlier->parts.count > 0;
    for (size_t i = 0; again && i < earlier->parts.count; i++) {
        fw_key_add(&keys, &earlier->parts.items[i].fingerprint, sizeof(int64_t));
        again = has_key(&keys, known);
        fw_key_add_text(&keys, earlier->parts.items[i].file);
        again |= has_key(&keys, known);
    }
    fw_key_index_free(&keys);
    return again;
}

void fw_prepare_to_save(const char *output, bool globbed, const fw_text_list *paths,
                        fw_results *results)
{
    if (!output || fw_is_stdout(output))
        return;
    if (paths->count == 1) {
        fw_overlap overlap = {0};
        fw_overlap_add(&overlap, paths->items[0], results);
        fw_overlap_finish(&overlap, &results->run);
    }
    if (!fw_holds_results(output))
        return;
    fw_results earlier;
    fw_read_error error;
    const bool read = fw_read_results(output, &earlier, &error);
    const bool is_merge = earlier.run.parts.count || earlier.run.merged_files > 1;
    const bool is_blank = read && !earlier.run.date && !earlier.cases.count &&
                          !earlier.regions.count && !earlier.kernels.count;
    if (!is_merge && !is_blank)
        fw_refuse("%s holds a run's results, which would be lost; --json takes the name of the "
                  "file to write",
                  fw_text_excerpt(output).text);
    if (is_merge && globbed && !is_made_again(&earlier.run, paths, &results->run))
        fw_refuse("%s holds a merge of other results, which would be lost; to replace it, put "
                  "--json after the files to read",
                  fw_text_excerpt(output).text);
    fw_results_free(&earlier);
}
