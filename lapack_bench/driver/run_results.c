#include "driver/run_results.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/outputs.h"
#include "common/usage.h"
#include "driver/early_exit.h"
#include "flopwatch.h"
#include "results/machine/describe.h"
#include "results/write/csv.h"
#include "results/write/json.h"

static void check_path(const char *path)
{
    if (path)
        fw_need_written(path, fw_file_check(path));
}

void fw_journal_init(fw_journal *journal, fw_output_paths paths, const char *program, int argc,
                     char *const *argv)
{
    if (paths.json && fw_same_text(paths.json, paths.csv))
        fw_refuse("--json and --csv both name '%s'", paths.json);
    check_path(paths.json);
    check_path(paths.csv);
    *journal = (fw_journal){.paths = paths, .start = fw_wtime(), .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *collector = getenv(FW_BENCH_JSON_VARIABLE);
    if (collector && *collector && !fw_same_text(collector, paths.json))
        FW_NEED_MEMORY(journal->collector = fw_path_for_process(collector, 0));
    check_path(journal->collector);
    journal->table = fw_is_stdout(paths.json) || fw_is_stdout(paths.csv) ? stderr : stdout;
    fw_results_init(&journal->results);
    fw_describe_machine(&journal->results.machine);
    fw_describe_run(&journal->results.run);
    fw_describe_command(&journal->results.run, argc, argv);
    FW_NEED_MEMORY(fw_set_text(&journal->results.run.program, program));
}

static bool save(fw_journal *journal)
{
    journal->results.run.wall_seconds = fw_wtime() - journal->start;
    bool saved = fw_try_to_save(journal->paths.json, fw_write_json, &journal->results);
    saved &= fw_try_to_save(journal->paths.csv, fw_write_cases_csv, &journal->results);
    saved &= fw_try_to_save(journal->collector, fw_write_json, &journal->results);
    return saved;
}

static void name_culprit(fw_journal *journal, int signal_number)
{
    char note[2 * sizeof journal->running];
    snprintf(note, sizeof note, "%s: %s", journal->running,
             signal_number ? strsignal(signal_number) : "the library ended the program");
    fw_note("%s", note);
    fw_texts_add(&journal->results.run.notes, note);
}

static void save_finished_rows(void *data, int signal_number, bool requested)
{
    fw_journal *journal = data;
    /* The lock is kept: the program is ending, and must not go on to call the run complete. */
    pthread_mutex_lock(&journal->lock);
    if (!requested && *journal->running)
        name_culprit(journal, signal_number);
    const bool has_files = journal->paths.json || journal->paths.csv || journal->collector;
    /* With nothing finished, an earlier run's file is worth more than an empty one. */
    if (!has_files || journal->closed || journal->results.cases.count == 0)
        return;
    journal->results.run.interrupted = true;
    if (save(journal) && signal_number != SIGPIPE)
        fw_note("stopped; finished rows saved: %zu", journal->results.cases.count);
}

void fw_journal_open(fw_journal *journal)
{
    fw_rescue_start(save_finished_rows, journal);
}

void fw_journal_begin(fw_journal *journal, fw_call call, const char *library)
{
    char name[FW_CALL_TEXT_SIZE];
    fw_call_normalise(&call, NULL);
    fw_call_format(&call, name);
    pthread_mutex_lock(&journal->lock);
    snprintf(journal->running, sizeof journal->running, "%s on %s", name, library);
    pthread_mutex_unlock(&journal->lock);
}

const fw_case *fw_journal_add(fw_journal *journal, fw_case *record)
{
    pthread_mutex_lock(&journal->lock);
    fw_case *row = fw_list_add(&fw_case_type, &journal->results.cases);
    FW_NEED_MEMORY(row);
    *row = *record;
    *journal->running = '\0';
    pthread_mutex_unlock(&journal->lock);
    fw_record_init(&fw_case_type, record);
    return row;
}

void fw_journal_print(const fw_journal *journal, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fw_print_line(journal->table, format, arguments);
    va_end(arguments);
}

void fw_journal_note(fw_journal *journal, const char *note)
{
    pthread_mutex_lock(&journal->lock);
    FW_NEED_MEMORY(fw_texts_add(&journal->results.run.notes, note));
    pthread_mutex_unlock(&journal->lock);
}

int fw_journal_close(fw_journal *journal)
{
    int status = FW_EXIT_FINE;
    for (size_t i = 0; i < journal->results.cases.count; i++)
        if (journal->results.cases.items[i].status == FW_STATUS_FAILED)
            status = FW_EXIT_FAILED;
    pthread_mutex_lock(&journal->lock);
    if (!save(journal))
        status = FW_EXIT_BAD_INPUT;
    journal->closed = true;
    pthread_mutex_unlock(&journal->lock);
    fw_rescue_stop();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fw_note("cannot write the table to stdout");
        status = FW_EXIT_BAD_INPUT;
    }
    fw_results_free(&journal->results);
    free(journal->collector);
    return status;
}
