#include "compare/runner.h"

#include "commands.h"
#include "compare/kept_runs.h"
#include "flopwatch.h"
#include "folders.h"
#include "inputs.h"
#include "process.h"
#include "results/machine/describe.h"
#include "results/write/json.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHOWN_OUTPUT_BYTES = 2000 };

/* Globals, since the handler of signals needs some. Every run writes to the same
 * `output_folder`, so that the two sides' environments, and with them their stacks, are alike. */
static const char *scratch_folder;
static char *output_folder;
static volatile sig_atomic_t running_process;
static volatile sig_atomic_t caught_signal;

static void pass_signal_on(int number)
{
    caught_signal = number;
    if (running_process)
        kill(running_process, number);
}

static void end_if_signalled(void)
{
    if (!caught_signal)
        return;
    fw_remove_scratch_folder();
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}

static void set_output_variable(const char *name, const char *file)
{
    char *path = fw_new_text("%s/%s", output_folder, file);
    FW_NEED_MEMORY(setenv(name, path, 1) == 0);
    free(path);
}

void fw_runner_open(const char *destination)
{
    scratch_folder = fw_make_scratch_folder(destination);
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++)
        if (signal(signals[i], pass_signal_on) == SIG_IGN)
            signal(signals[i], SIG_IGN);

    output_folder = fw_new_text("%s/output", scratch_folder);
    /* A file for each process, since a command may start several. */
    set_output_variable(FW_BENCH_JSON_VARIABLE, "cases.%p.json");
    set_output_variable("FLOPWATCH_OUTPUT", "regions.%p.json");
}

static char *run_folder(fw_side side, int64_t number)
{
    return fw_new_text("%s/%d-%lld", scratch_folder, (int)side, (long long)number);
}

/* What a shell was given, or else the program's name. */
static const char *command_name(char *const *words)
{
    return words[1] && strcmp(words[1], "-c") == 0 && words[2] ? words[2] : words[0];
}

static int run_process(char *const *words, FILE *log, double *seconds)
{
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    pid_t process;
    double start = fw_wtime();
    int error = fw_start_process(words, (int[]){nothing, fileno(log), fileno(log)}, &process);
    if (error)
        fw_refuse("cannot run %s: %s", fw_text_excerpt(words[0]).text, strerror(error));
    running_process = process;
    int status = fw_wait_for_process(process);
    running_process = 0;
    *seconds = fw_wtime() - start;
    close(nothing);
    end_if_signalled();
    return status;
}

static _Noreturn void refuse_command(char *const *words, int status, FILE *log)
{
    char line[SHOWN_OUTPUT_BYTES];
    if (fseek(log, -SHOWN_OUTPUT_BYTES, SEEK_END) != 0)
        rewind(log);
    while (fgets(line, sizeof line, log)) {
        line[strcspn(line, "\n")] = '\0';
        fw_write_text(stderr, line, FW_STYLE_TERMINAL);
        fputc('\n', stderr);
    }
    fw_refuse("'%s' ended with status %d", fw_text_excerpt(command_name(words)).text, status);
}

/* Returns the file's path, for free(). */
static char *write_whole_command_case(double seconds)
{
    fw_results results;
    fw_results_init(&results);
    fw_describe_machine(&results.machine);
    fw_case *record = fw_list_add(&fw_case_type, &results.cases);
    FW_NEED_MEMORY(record && fw_set_text(&record->name, FW_WHOLE_COMMAND) &&
                   fw_set_text(&record->backend, "cpu") &&
                   fw_set_text(&record->method, FW_PROCESS_METHOD));
    record->seconds = record->host_seconds = seconds;
    record->calls = 1;
    char *path = fw_new_text("%s/command.json", output_folder);
    fw_need_written(output_folder, fw_save_results(path, fw_write_json, &results));
    fw_results_free(&results);
    return path;
}

void fw_runner_run(char *const *words, fw_timings *timings, fw_side side)
{
    end_if_signalled();
    FILE *log = fw_temporary_file();
    fw_need_written(output_folder, mkdir(output_folder, 0777) == 0 ? 0 : errno);
    double seconds;
    int status = run_process(words, log, &seconds);

    fw_text_list paths = {0};
    fw_list_files(output_folder, &paths);
    if (!paths.count && status == 0) {
        if (timings->runs[side] == 0)
            fw_note("warning: '%s' wrote no results to $" FW_BENCH_JSON_VARIABLE
                    ", so the whole command is timed",
                    fw_text_excerpt(command_name(words)).text);
        free(write_whole_command_case(seconds));
        fw_list_files(output_folder, &paths);
    }
    const int64_t programs_before = timings->timed_programs;
    fw_timings_add_run(timings, side, &paths);
    /* The longest of several processes need not be the one that changed. */
    if (timings->timed_programs - programs_before > 1) {
        char *path = write_whole_command_case(seconds);
        fw_timings_extend_run(timings, side, path);
        free(path);
    }
    bool reports_failed_case =
        status == FW_EXIT_FAILED && paths.count && fw_timings_failed(timings, side);
    fw_texts_free(&paths);
    if (status != 0 && !reports_failed_case)
        refuse_command(words, status, log);
    fclose(log);

    char *kept = run_folder(side, timings->runs[side]);
    fw_need_written(scratch_folder, rename(output_folder, kept) == 0 ? 0 : errno);
    free(kept);
}

void fw_runner_keep(const fw_timings *timings, fw_side side, const char *folder)
{
    fw_text_list runs = {0};
    for (int64_t number = 1; number <= timings->runs[side]; number++) {
        char *run = run_folder(side, number);
        FW_NEED_MEMORY(fw_texts_add(&runs, run));
        free(run);
    }
    fw_keep_runs(&runs, folder);
    fw_texts_free(&runs);
}
