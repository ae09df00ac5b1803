#include "gather.h"

#include "commands.h"
#include "inputs.h"
#include "overlap.h"
#include "results/merge.h"

typedef struct {
    fw_overlap overlap;
    fw_results_merger merger;
} gathering;

static bool is_cpu_benchmark(const fw_case *record)
{
    return fw_same_text(record->backend, "cpu") && !fw_case_is_profiled(record);
}

static void gather_file(fw_results *results, void *data)
{
    gathering *all = data;
    fw_overlap_add(&all->overlap, results);
    /* Benchmarks on different processors stay apart, as those on different cards do. */
    for (size_t i = 0; i < results->cases.count; i++) {
        fw_case *record = &results->cases.items[i];
        if (is_cpu_benchmark(record) && !record->device)
            FW_NEED_MEMORY(fw_set_text(&record->device, results->machine.cpu));
    }
    FW_NEED_MEMORY(fw_results_merge(&all->merger, results));
}

void fw_gather(const fw_text_list *paths, fw_results *results)
{
    gathering all = {0};
    fw_results_merger_init(&all.merger);
    fw_read_inputs(paths, gather_file, &all);
    *results = all.merger.results;
    fw_results_init(&all.merger.results);
    fw_results_merger_free(&all.merger);
    fw_overlap_finish(&all.overlap, paths, &results->run);
    for (size_t i = 0; i < results->cases.count; i++) {
        fw_case *record = &results->cases.items[i];
        if (is_cpu_benchmark(record) && fw_same_text(record->device, results->machine.cpu))
            fw_set_text(&record->device, NULL);
    }
}
