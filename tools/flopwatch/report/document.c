#include "report/document.h"

#include "commands.h"
#include "profile/table.h"
#include "results/merge.h"
#include "results/write/cases.h"
#include "results/write/gpu.h"
#include "results/write/kernels.h"
#include "results/write/verdict.h"

#include <stdlib.h>

enum { MOST_LIBRARIES_NAMED = 12 };

typedef struct {
    FILE *stream;
    fw_style style;
} writer;

/* Takes over `value`, and writes nothing if it is NULL. */
static void write_fact(writer out, const char *label, char *value)
{
    static const char *const before[] = {"%-9s", "- **%s:** ", "<dt>%s</dt><dd>"};
    if (!value)
        return;
    fprintf(out.stream, before[out.style], label);
    fw_write_text(out.stream, value, out.style);
    fputs(out.style == FW_STYLE_HTML ? "</dd>\n" : "\n", out.stream);
    free(value);
}

/* Adds `format`, which holds one %s, to a list of parts, unless the value is missing. */
static void add_part(char **parts, const char *format, const char *value)
{
    if (!value || fw_same_text(value, "-"))
        return;
    char *part = fw_new_text(format, value);
    fw_append_text(parts, ", ", part);
    free(part);
}

static void add_count(char **parts, const char *format, int64_t count)
{
    add_part(parts, format, count == FW_MISSING ? NULL : fw_format_integer(count).text);
}

static void add_bytes(char **parts, int64_t bytes)
{
    add_part(parts, "%s", bytes == FW_MISSING ? NULL : fw_format_bytes((double)bytes).text);
}

static void write_machine(writer out, const fw_machine *machine)
{
    char *parts = NULL;
    add_part(&parts, "%s", machine->host);
    add_part(&parts, "%s", machine->cpu);
    add_count(&parts, "%s threads", machine->cpu_threads);
    add_bytes(&parts, machine->memory_bytes);
    add_part(&parts, "%s", machine->system);
    write_fact(out, "Machine", parts);
    for (size_t i = 0; i < machine->gpus.count; i++) {
        const fw_gpu_record *gpu = &machine->gpus.items[i];
        parts = NULL;
        add_part(&parts, "%s", gpu->name);
        add_bytes(&parts, gpu->memory_bytes);
        add_part(&parts, "up to %s MHz", fw_format_fixed(gpu->max_sm_clock_mhz, 0).text);
        add_part(&parts, "%s W", fw_format_fixed(gpu->power_limit_watts, 0).text);
        add_part(&parts, "CUDA driver %s", machine->cuda_driver);
        add_part(&parts, "runtime %s", machine->cuda_runtime);
        write_fact(out, "GPU", parts);
    }
}

static void write_libraries(writer out, const fw_case_list *cases)
{
    fw_key_index named = {0};
    for (size_t i = 0; i < cases->count && named.keys.count < MOST_LIBRARIES_NAMED; i++) {
        const fw_case *record = &cases->items[i];
        size_t known = named.keys.count;
        const char *key[] = {record->library, record->library_version, record->math_mode};
        if (!(record->library_version || record->math_mode) ||
            fw_key_row(&named, key, 3) != (int64_t)known)
            continue;
        char *parts = NULL;
        add_part(&parts, "%s", record->library);
        add_part(&parts, "%s", record->library_version);
        add_part(&parts, "math mode %s", record->math_mode);
        write_fact(out, "Library", parts);
    }
    fw_key_index_free(&named);
}

static void write_run(writer out, const fw_run *run)
{
    char *parts = NULL;
    add_part(&parts, "%s", run->command ? run->command : run->program);
    add_part(&parts, "%s", run->date);
    add_part(&parts, "flopwatch %s", run->version);
    add_count(&parts, "seed %s", run->seed);
    add_count(&parts, "rank %s", run->rank);
    add_count(&parts, "%s ranks", run->ranks);
    add_count(&parts, "merged from %s files", run->merged_files);
    add_part(&parts, "%s", run->interrupted ? "unfinished" : NULL);
    write_fact(out, "Run", parts);
    for (size_t i = 0; i < run->settings.count; i++) {
        const fw_setting *setting = &run->settings.items[i];
        write_fact(
            out, "Setting",
            fw_new_text("%s=%s", setting->name, setting->value ? setting->value : "(varies)"));
    }
    for (size_t i = 0; i < run->notes.count; i++)
        write_fact(out, "Note", fw_new_text("%s", run->notes.items[i]));
}

void fw_write_facts(FILE *stream, const fw_results *results, fw_style style)
{
    static const char *const before[] = {"", "", "<dl>\n"};
    static const char *const after[] = {"", "\n", "</dl>\n"};
    const writer out = {stream, style};
    fputs(before[style], stream);
    write_machine(out, &results->machine);
    write_libraries(out, &results->cases);
    write_run(out, &results->run);
    fputs(after[style], stream);
}

static void write_cases(writer out, const fw_document *document)
{
    const fw_case_list *cases = &document->results->cases;
    /* A replay has as many rows as a profile, so it is cut as one is. */
    const size_t top =
        document->results->verdict.replay.cases > 0 ? document->top : document->view.top;
    fw_case_list shown = *cases;
    shown.count = cases->count < top ? cases->count : top;
    fw_write_heading(out.stream, "Cases", out.style);
    FW_NEED_MEMORY(fw_write_cases(out.stream, &shown, out.style));
    size_t failed = 0;
    for (size_t i = shown.count; i < cases->count; i++)
        failed += cases->items[i].status == FW_STATUS_FAILED;
    char *rest = fw_new_text("and %zu more, of which %zu failed; --top shows more",
                             cases->count - shown.count, failed);
    if (shown.count < cases->count)
        fw_write_paragraph(out.stream, rest, out.style);
    free(rest);
}

void fw_write_tables(FILE *stream, const fw_document *document, fw_style style)
{
    const fw_results *results = document->results;
    const bool is_profile = fw_is_profile(results); /* whose tables hold the GPU's */
    const bool opened = style == FW_STYLE_HTML;     /* a page opens with these two */
    FW_NEED_MEMORY(opened || fw_write_verdict(stream, &results->verdict, style));
    if (!is_profile && !opened)
        fw_write_gpu_summary(stream, results, style);
    if (is_profile)
        fw_write_profile(stream, results, document->top, style);
    else if (results->cases.count)
        write_cases((writer){stream, style}, document);
    FW_NEED_MEMORY(fw_write_regions(stream, results, &document->view, style) &&
                   (is_profile || fw_write_gpu_work(stream, results, document->top, style)) &&
                   fw_write_kernels(stream, results, document->view.top, style));
}
