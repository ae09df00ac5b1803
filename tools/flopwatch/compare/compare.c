/* flopwatch compare */
#include "commands.h"
#include "compare/kept_runs.h"
#include "compare/runner.h"
#include "compare/sequence.h"
#include "inputs.h"
#include "page/page.h"
#include "results/write/csv.h"
#include "results/write/json.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: flopwatch compare [OPTION]... BASE NEW\n"
    "       flopwatch compare [OPTION]... --run 'CMD_A' 'CMD_B'\n"
    "       flopwatch compare [OPTION]... --baseline BASE -- PROGRAM [ARGUMENT]...\n"
    "Gives the whole run, and each case and region, the ratio of its new time to its base time, "
    "an\n"
    "interval and a verdict. BASE and NEW are results files, or folders of repeated runs. --run\n"
    "makes the runs, interleaved, from two shell commands; --baseline makes only the new ones.\n\n"
    "  --min-effect PCT  the smallest change that counts, in percent (default 5)\n"
    "  --min-share PCT   of the run, below which a region is too light to judge (default 1)\n"
    "  --confidence PCT  that all the intervals hold together (default 99)\n"
    "  --ignore KEY,...  pair cases that differ in backend, library, threads or cache\n"
    "  --host-time       compare GPU cases from launch to completion, not by device "
    "time\n" FW_FILTER_HELP
    "  --max-runs N      of each command, if the verdicts are not settled sooner (default 48)\n"
    "  --max-time S      stop making runs after this many seconds (default 600)\n"
    "  --runs N          make exactly this many\n"
    "  --save FOLDER     keep the runs, in FOLDER/base and FOLDER/new\n"
    "  --top N           list N rows, bad news first (default: all; 500 on a page)\n"
    "  --json FILE, --csv FILE, --markdown FILE, --html FILE\n"
    "                    write the verdicts there too; - is stdout, in place of the table\n\n"
    "Exit status: 1 if anything is slower, failed or missing; 2 for bad usage, unreadable input\n"
    "or a command that ends badly; else 0, with a warning if anything is inconclusive.\n";

enum { JSON_OUTPUT, CSV_OUTPUT, MARKDOWN_OUTPUT, HTML_OUTPUT, OUTPUT_KINDS };

typedef struct {
    fw_filter filter;
    fw_timings timings;
    fw_verdicts verdicts;
    fw_sequence sequence;
    const char *baseline;
    const char *save;
    const char *outputs[OUTPUT_KINDS];
    int64_t top; /* 0 unless it was given */
    char **arguments;
} comparison;

static void read_ignored(void *ignored, const char *option, const char *text)
{
    static const char *const keys[] = {"backend", "library", "threads", "cache", NULL};
    char *copy = fw_new_text("%s", text), *rest = copy;
    for (const char *key; (key = strsep(&rest, ","));)
        *(unsigned *)ignored |= 1U << fw_choice_argument(option, key, keys);
    free(copy);
}

static void read_options(comparison *job, int argc, char **argv)
{
    fw_sequence *runs = &job->sequence;
    const char *run_option = NULL; /* one that makes sense only when runs are made */
    const fw_option options[] = {
        {"--run", .set = &job->verdicts.interleaved},
        {"--baseline", .text = &job->baseline},
        {"--min-effect", .percent = &job->verdicts.min_effect, .high = 10000},
        {"--min-share", .percent = &job->verdicts.min_share, .high = 100},
        {"--confidence", .percent = &job->verdicts.confidence, .low = 50, .high = 99.999},
        {"--ignore", .read = read_ignored, .data = &job->timings.ignored},
        {"--host-time", .set = &job->timings.host_time},
        {"--max-runs", .integer = &runs->max_runs, .low = 1, .high = FW_MOST_RUNS,
         .clear = &runs->fixed, .given = &run_option},
        {"--runs", .integer = &runs->max_runs, .low = 1, .high = FW_MOST_RUNS, .set = &runs->fixed,
         .given = &run_option},
        {"--max-time", .real = &runs->max_seconds, .high = 1e9, .given = &run_option},
        {"--save", .text = &job->save, .given = &run_option},
        {"--json", .text = &job->outputs[JSON_OUTPUT]},
        {"--csv", .text = &job->outputs[CSV_OUTPUT]},
        {"--markdown", .text = &job->outputs[MARKDOWN_OUTPUT]},
        {"--html", .text = &job->outputs[HTML_OUTPUT]},
        {"--top", .integer = &job->top, .low = 1},
        {"--filter --exclude", .read = fw_filter_add, .data = &job->filter},
        {0}};
    job->arguments = fw_parse_options(argc, argv, FW_OPTIONS_ANYWHERE, options, help);
    const int count = (int)(argv + argc - job->arguments);
    if (job->baseline && (job->verdicts.interleaved || count == 0))
        fw_refuse("--baseline takes one program: flopwatch compare --baseline BASE -- PROGRAM");
    if (!job->baseline && count != 2)
        fw_refuse("compare needs two %s, and got %d",
                  job->verdicts.interleaved ? "commands, each in quotes" : "files or folders",
                  count);
    if (run_option && !job->baseline && !job->verdicts.interleaved)
        fw_refuse("%s needs --run or --baseline", run_option);
    for (size_t i = 0; i < OUTPUT_KINDS; i++)
        fw_need_output(job->outputs[i], i == JSON_OUTPUT ? FW_OUTPUT_OTHER_JSON : FW_OUTPUT_OTHER,
                       job->arguments);
}

static void run_side(fw_timings *timings, fw_side side, void *data)
{
    static char shell[] = "/bin/sh", flag[] = "-c";
    const comparison *job = data;
    if (job->baseline)
        fw_runner_run(job->arguments, timings, side);
    else
        fw_runner_run((char *[]){shell, flag, job->arguments[side], NULL}, timings, side);
}

static void make_runs(comparison *job)
{
    if (job->baseline && access(job->baseline, F_OK) != 0)
        fw_refuse("there is no baseline in %s; make one with `make baseline` or `flopwatch record`",
                  fw_text_excerpt(job->baseline).text);
    if (job->baseline)
        fw_timings_add_input(&job->timings, FW_BASE, job->baseline);
    char *folders[2] = {NULL, NULL};
    for (fw_side side = job->baseline ? FW_NEW : FW_BASE; job->save && side <= FW_NEW; side++) {
        folders[side] = fw_new_text("%s/%s", job->save, side == FW_BASE ? "base" : "new");
        fw_check_runs_folder(folders[side], job->baseline);
    }
    fw_runner_open(job->save);
    job->sequence.run = run_side;
    job->sequence.data = job;
    fw_run_sequence(&job->sequence, &job->timings, &job->verdicts);
    for (fw_side side = FW_BASE; side <= FW_NEW; side++) {
        if (folders[side])
            fw_runner_keep(&job->timings, side, folders[side]);
        free(folders[side]);
    }
}

static bool write_csv(FILE *stream, const fw_verdicts *verdicts)
{
    fw_csv csv = {.stream = stream};
    bool written = true;
    fw_csv_titles(&csv, NULL, &fw_verdict_row_type);
    fw_csv_end_row(&csv);
    for (size_t i = 0; written && i < verdicts->rows.count; i++) {
        written = fw_csv_cells(&csv, &fw_verdict_row_type, verdicts->rows.items, i);
        fw_csv_end_row(&csv);
    }
    return written;
}

static void write_outputs(const comparison *job)
{
    const size_t top = job->top ? (size_t)job->top : SIZE_MAX;
    const char *const names[] = {job->baseline ? job->baseline : job->arguments[0],
                                 job->arguments[job->baseline ? 0 : 1]};
    bool stdout_taken = false;
    for (size_t kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = job->outputs[kind];
        if (!path)
            continue;
        fw_file file;
        fw_need_written(path, fw_file_open(&file, path));
        if (kind == JSON_OUTPUT)
            FW_NEED_MEMORY(fw_json_record(&(fw_json){.stream = file.stream}, NULL,
                                          &fw_verdicts_type, &job->verdicts));
        else if (kind == CSV_OUTPUT)
            FW_NEED_MEMORY(write_csv(file.stream, &job->verdicts));
        else if (kind == HTML_OUTPUT)
            fw_write_comparison_page(file.stream, &job->verdicts, names,
                                     job->top ? top : FW_DEFAULT_REGION_ROWS);
        else
            FW_NEED_MEMORY(fw_write_verdicts(file.stream, &job->verdicts, top, FW_STYLE_MARKDOWN));
        fw_need_written(path, fw_file_commit(&file));
        stdout_taken |= fw_is_stdout(path);
    }
    if (!stdout_taken)
        FW_NEED_MEMORY(fw_write_verdicts(stdout, &job->verdicts, top, FW_STYLE_TERMINAL));
}

static int conclude(comparison *job)
{
    fw_verdicts *verdicts = &job->verdicts;
    size_t bad = fw_count_verdicts(verdicts, FW_VERDICT_SLOWER) +
                 fw_count_verdicts(verdicts, FW_VERDICT_FAILED) +
                 fw_count_verdicts(verdicts, FW_VERDICT_MISSING);
    /* A gate that tests nothing must not pass. */
    if (!verdicts->rows.count)
        fw_refuse(job->filter.count ? "the filter leaves nothing to compare"
                                    : "neither side has a case or a region to compare");
    fw_find_differences(&job->timings, &verdicts->differences);
    write_outputs(job);
    if (job->timings.descriptions[FW_BASE].results.run.interrupted ||
        job->timings.descriptions[FW_NEW].results.run.interrupted)
        fw_note("warning: a run was interrupted, so its results are partial");
    fw_advise(verdicts);
    return bad ? FW_EXIT_FAILED : FW_EXIT_FINE;
}

int fw_compare_command(int argc, char **argv)
{
    comparison job = {.timings.filter = &job.filter,
                      .verdicts = FW_DEFAULT_VERDICTS,
                      .sequence = FW_DEFAULT_SEQUENCE};
    read_options(&job, argc, argv);
    fw_timings_init(&job.timings);
    if (job.baseline || job.verdicts.interleaved) {
        make_runs(&job);
    } else {
        fw_timings_add_input(&job.timings, FW_BASE, job.arguments[FW_BASE]);
        fw_timings_add_input(&job.timings, FW_NEW, job.arguments[FW_NEW]);
        fw_judge(&job.timings, 1, &job.verdicts);
    }
    int status = conclude(&job);
    fw_record_free(&fw_verdicts_type, &job.verdicts);
    fw_timings_free(&job.timings);
    fw_filter_free(&job.filter);
    return status;
}
