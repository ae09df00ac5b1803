/* From --cases FILE to calls. */
#include "program/plan/plan.h"

#include <stdlib.h>
#include <string.h>

#include "common/usage.h"
#include "program/plan/profile.h"
#include "results/merge.h"
#include "results/read/reader.h"

static bool is_json(const char *text)
{
    return text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '{';
}

/* A benchmark's file has a row for each library and back end; each case is run once. */
static void add_distinct_cases(fw_bench_plan *plan, const char *path, const fw_case_list *cases)
{
    fw_key_index seen = {0};
    int64_t distinct = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const char *name = cases->items[i].name;
        const int64_t row = fw_key_row(&seen, &name, 1);
        FW_NEED_MEMORY(row != FW_MISSING);
        if (row < distinct)
            continue;
        distinct++;
        fw_task task = {0};
        char error[FW_CALL_ERROR_SIZE];
        if (fw_call_parse(name, &task.call, error))
            fw_bench_plan_append(plan, task);
        else if (cases->items[i].status != FW_STATUS_SKIPPED)
            fw_refuse("%s: case %zu: %s", path, i + 1, error);
    }
    fw_key_index_free(&seen);
}

static void add_results(fw_bench_plan *plan, const char *path, const fw_bytes *bytes,
                        double coverage)
{
    fw_results results;
    fw_read_error error;
    if (!fw_parse_results(path, bytes->items, bytes->count, &results, &error))
        fw_refuse("%s", error.text);
    bool is_profile = false;
    for (size_t i = 0; i < results.cases.count; i++)
        is_profile |= fw_case_is_profiled(&results.cases.items[i]);
    if (!results.cases.count && results.breakdown.ranks > 0)
        fw_refuse("%s: this program made no BLAS, LAPACK or FFT call to replay", path);
    if (!is_profile) {
        add_distinct_cases(plan, path, &results.cases);
        fw_results_free(&results);
        return;
    }
    if (plan->tasks.count)
        fw_refuse("%s: a profile is replayed alone; `flopwatch report` merges several", path);
    plan->profile = results;
    fw_plan_replay(plan, coverage);
    if (!plan->tasks.count)
        fw_refuse("%s: none of its calls can be replayed; the heaviest is %s", path,
                  results.cases.items[0].name);
}

void fw_plan_file(fw_bench_plan *plan, const char *path, double coverage)
{
    if (plan->profile.cases.count)
        fw_refuse("%s: a profile is replayed alone; `flopwatch report` merges several", path);
    fw_bytes bytes = {0};
    fw_read_error read_error;
    if (!fw_read_file(strcmp(path, "-") ? path : "/dev/stdin", &bytes, &read_error))
        fw_refuse("%s", read_error.text);

    const size_t before = plan->tasks.count;
    char error[FW_CALL_ERROR_SIZE];
    size_t bad_line = 0;
    if (is_json(bytes.items))
        add_results(plan, path, &bytes, coverage);
    else
        bad_line = fw_plan_text(plan, bytes.items, bytes.count, error);
    free(bytes.items);
    if (bad_line)
        fw_refuse("%s: line %zu: %s", path, bad_line, error);
    if (plan->tasks.count == before)
        fw_refuse("%s: it holds no cases", path);
}
