#include "gather.h"

#include "commands.h"
#include "inputs.h"
#include "overlap.h"
#include "results/merge.h"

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
        fw_overlap_add(&overlap, &file);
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
    fw_overlap_finish(&overlap, paths, &results->run);
    /* A processor that all have in common is named once, in the machine. */
    for (size_t i = 0; i < results->cases.count; i++) {
        fw_case *record = &results->cases.items[i];
        if (is_cpu_benchmark(record) && fw_same_text(record->device, results->machine.cpu))
            fw_set_text(&record->device, NULL);
    }
}
