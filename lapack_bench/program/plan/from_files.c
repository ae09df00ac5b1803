/* From --cases FILE to calls. */
#include "program/plan/plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/usage.h"
#include "program/report/replay.h"
#include "results/merge.h"
#include "results/read/reader.h"

/* A profile of no more shapes than this is replayed whole. */
enum { FEW_SHAPES = 50 };

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static char *skip_blanks(char *text)
{
    /* Files that were joined have a mark at the start of each part. */
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    return text + strspn(text, " \t\r\n");
}

size_t fw_plan_lines(fw_bench_plan *plan, char *text, size_t size, char error[FW_CALL_ERROR_SIZE])
{
    const char *end = text + size;
    for (size_t number = 1; text < end; number++) {
        char *line = text;
        text += strcspn(text, "\r\n");
        if (!*text && text < end) {
            snprintf(error, FW_CALL_ERROR_SIZE, "this is not UTF-8 text; save the file as UTF-8");
            return number;
        }
        const bool two_bytes = text[0] == '\r' && text[1] == '\n';
        *text = '\0';
        text += two_bytes ? 2 : 1;
        line[strcspn(line, "#")] = '\0';
        line = skip_blanks(line);
        if (!*line)
            continue;
        fw_task task = {0};
        if (!fw_call_parse(line, &task.call, error))
            return number;
        fw_bench_plan_append(plan, task);
    }
    return 0;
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

/* A profile also holds routines that the catalogue lacks, and calls that went wrong. */
static bool can_replay(const fw_case *profiled, fw_call *call)
{
    char error[FW_CALL_ERROR_SIZE];
    return profiled->status == FW_STATUS_OK && fw_call_parse(profiled->name, call, error);
}

static void add_heaviest_cases(fw_bench_plan *plan, double coverage)
{
    const fw_case_list *cases = &plan->profile.cases;
    qsort(cases->items, cases->count, sizeof *cases->items, fw_case_compare_heaviest);
    fw_call call;
    double total = 0, covered = 0;
    for (size_t i = 0; i < cases->count; i++)
        total += can_replay(&cases->items[i], &call) ? fw_profiled_seconds(&cases->items[i]) : 0;
    const bool takes_all = cases->count <= FEW_SHAPES || coverage == 1;
    for (size_t i = 0; i < cases->count && plan->tasks.count < FW_MOST_CASES; i++) {
        if (!takes_all && plan->tasks.count > 0 && covered >= coverage * total)
            break;
        if (!can_replay(&cases->items[i], &call))
            continue;
        fw_bench_plan_append(plan, (fw_task){.call = call, .profiled = &cases->items[i]});
        covered += fw_profiled_seconds(&cases->items[i]);
    }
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
    if (!is_profile) {
        add_distinct_cases(plan, path, &results.cases);
        fw_results_free(&results);
        return;
    }
    if (plan->tasks.count)
        fw_refuse("%s: a profile is replayed alone; `flopwatch report` merges several", path);
    plan->profile = results;
    add_heaviest_cases(plan, coverage);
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
    if (*skip_blanks(bytes.items) == '{')
        add_results(plan, path, &bytes, coverage);
    else
        bad_line = fw_plan_lines(plan, bytes.items, bytes.count, error);
    free(bytes.items);
    if (bad_line)
        fw_refuse("%s: line %zu: %s", path, bad_line, error);
    if (plan->tasks.count == before)
        fw_refuse("%s: it holds no cases", path);
}
