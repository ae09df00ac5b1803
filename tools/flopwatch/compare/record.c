/* flopwatch record */
#include "commands.h"
#include "common/status_line.h"
#include "compare/kept_runs.h"
#include "compare/runner.h"

static const char help[] =
    "Usage: flopwatch record [--runs N] FOLDER -- PROGRAM [ARGUMENT]...\n"
    "Runs a benchmark in fresh processes, and keeps the results in FOLDER, in place of the runs\n"
    "that it held. Later, `flopwatch compare --baseline FOLDER -- PROGRAM` tests against them.\n\n"
    "  --runs N   how many (default 20)\n\n"
    "If a case fails, the folder stays as it was and the status is 1.\n";

int fw_record_command(int argc, char **argv)
{
    int64_t runs = 20;
    const fw_option options[] = {{"--runs", .integer = &runs, .low = 1, .high = FW_MOST_RUNS}, {0}};
    char **words = fw_parse_options(argc, argv, FW_OPTIONS_ANYWHERE, options, help);
    if (!words[0] || !*words[0] || !words[1])
        fw_refuse("record needs a folder and a program: flopwatch record FOLDER -- PROGRAM");
    const char *folder = words[0];

    fw_timings timings = {.filter = &(fw_filter){0}};
    fw_timings_init(&timings);
    fw_check_runs_folder(folder, NULL);
    fw_runner_open(folder);
    bool failed = false;
    while (!failed && timings.runs[FW_BASE] < runs) {
        fw_runner_run(words + 1, &timings, FW_BASE);
        failed = fw_timings_failed(&timings, FW_BASE);
        fw_show_status("run %lld of %lld", (long long)timings.runs[FW_BASE], (long long)runs);
    }
    fw_clear_status();
    if (failed) {
        fw_note("a case failed, so nothing is recorded; run the program by itself to see which");
    } else {
        fw_runner_keep(&timings, FW_BASE, folder);
        printf("Recorded %lld runs in %s\n", (long long)runs, fw_text_excerpt(folder).text);
    }
    fw_timings_free(&timings);
    return failed ? FW_EXIT_FAILED : FW_EXIT_FINE;
}
