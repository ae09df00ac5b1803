#include "driver/run_results.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/outputs.h"
#include "common/usage.h"
#include "driver/early_exit.h"
#include "driver/routine_names.h"
#include "flopwatch.h"
#include "results/machine/describe.h"
#include "results/write/csv.h"
#include "results/write/json.h"

void fw_run_init(fw_run_results *run, const fw_run_options *options, const char *program)
{
    if (options->json && fw_same_text(options->json, options->csv))
        fw_refuse("--json and --csv both name '%s'", options->json);
    *run = (fw_run_results){
        .options = options, .start = fw_wtime(), .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *collector = getenv(FW_BENCH_JSON_VARIABLE);
    if (collector && *collector && !fw_same_text(collector, options->json) &&
        !fw_would_overwrite(collector, options->json))
        FW_NEED_MEMORY(run->collector = fw_path_for_process(collector, 0));
    fw_need_output(options->json, FW_OUTPUT_RESULTS, NULL);
    fw_need_output(options->csv, FW_OUTPUT_OTHER, NULL);
    fw_need_output(run->collector, FW_OUTPUT_RESULTS, NULL);
    run->table = fw_is_stdout(options->json) || fw_is_stdout(options->csv) ? stderr : stdout;
    fw_results_init(&run->results);
    fw_describe_machine(&run->results.machine);
    fw_describe_run(&run->results.run);
    fw_describe_command(&run->results.run, options->argc, options->argv);
    run->results.run.seed = (int64_t)options->engine.seed;
    FW_NEED_MEMORY(fw_set_text(&run->results.run.program, program));
}

static bool save(fw_run_results *run)
{
    run->results.run.wall_seconds = fw_wtime() - run->start;
    bool saved = fw_try_to_save(run->options->json, fw_write_json, &run->results);
    saved &= fw_try_to_save(run->options->csv, fw_write_cases_csv, &run->results);
    saved &= fw_try_to_save(run->collector, fw_write_json, &run->results);
    return saved;
}

static void save_finished_rows(void *data, int signal_number, bool requested)
{
    fw_run_results *run = data;
    /* The lock is kept: the program is ending, and must not go on to call the run complete. */
    pthread_mutex_lock(&run->lock);
    if (!requested && *run->running) {
        char note[2 * sizeof run->running];
        snprintf(note, sizeof note, "%s: %s", run->running,
                 signal_number ? strsignal(signal_number) : "the library ended the program");
        fw_note("%s", note);
        fw_texts_add(&run->results.run.notes, note);
    }
    const bool has_files = run->options->json || run->options->csv || run->collector;
    /* With nothing finished, an earlier run's file is worth more than an empty one. */
    if (!has_files || run->closed || run->results.cases.count == 0)
        return;
    run->results.run.interrupted = true;
    if (save(run) && signal_number != SIGPIPE)
        fw_note("stopped; finished rows saved: %zu", run->results.cases.count);
}

void fw_run_start(fw_run_results *run)
{
    fw_catch_early_exit(save_finished_rows, run);
}

void fw_run_begin_row(fw_run_results *run, fw_call call, const char *library)
{
    char name[FW_CALL_TEXT_SIZE];
    fw_case_string(call, name);
    pthread_mutex_lock(&run->lock);
    snprintf(run->running, sizeof run->running, "%s on %s", name, library);
    pthread_mutex_unlock(&run->lock);
}

void fw_run_add_row(fw_run_results *run, fw_case *record)
{
    pthread_mutex_lock(&run->lock);
    fw_case *row = fw_list_add(&fw_case_type, &run->results.cases);
    FW_NEED_MEMORY(row);
    *row = *record;
    *run->running = '\0';
    pthread_mutex_unlock(&run->lock);
    fw_record_init(&fw_case_type, record);
}

void fw_run_print(const fw_run_results *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fw_print_line(run->table, format, arguments);
    va_end(arguments);
}

void fw_run_note(fw_run_results *run, const char *note)
{
    pthread_mutex_lock(&run->lock);
    FW_NEED_MEMORY(fw_texts_add(&run->results.run.notes, note));
    pthread_mutex_unlock(&run->lock);
}

void fw_run_set_verdict(fw_run_results *run, const fw_verdict *verdict)
{
    pthread_mutex_lock(&run->lock);
    run->results.verdict = *verdict;
    pthread_mutex_unlock(&run->lock);
}

/* For the first row that ran on more threads than its label says, or on too few processors. Fewer
 * threads are no fault: a library keeps small calls on one. */
static void warn_of_threads(fw_run_results *run)
{
    for (size_t i = 0; i < run->results.cases.count; i++) {
        const fw_case *row = &run->results.cases.items[i];
        const bool crowded = row->busy_processors < row->busy_threads;
        if (!crowded && (row->threads == FW_MISSING || row->busy_threads <= row->threads))
            continue;
        char *note = fw_new_text(
            crowded
                ? "%s kept %d threads busy on only %d of the processors: see the binding, as by "
                  "OMP_PROC_BIND, taskset or the launcher"
                : "%s kept %d threads busy, though it says that it has %d: see its variables",
            row->library, (int)row->busy_threads,
            (int)(crowded ? row->busy_processors : row->threads));
        fw_note("%s", note);
        fw_run_note(run, note);
        free(note);
        return;
    }
}

static int status_of_rows(const fw_case_list *rows)
{
    size_t skipped = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].status == FW_STATUS_FAILED)
            return FW_EXIT_FAILED;
        skipped += rows->items[i].status == FW_STATUS_SKIPPED;
    }
    if (skipped == 0 || skipped < rows->count)
        return FW_EXIT_FINE;
    fw_note("nothing could be timed: %s", rows->items[0].reason);
    return FW_EXIT_BAD_INPUT;
}

int fw_run_finish(fw_run_results *run)
{
    warn_of_threads(run);
    int status = status_of_rows(&run->results.cases);
    pthread_mutex_lock(&run->lock);
    if (!save(run))
        status = FW_EXIT_BAD_INPUT;
    run->closed = true;
    pthread_mutex_unlock(&run->lock);
    fw_stop_catching_early_exit();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fw_note("cannot write the table to stdout");
        status = FW_EXIT_BAD_INPUT;
    }
    fw_results_free(&run->results);
    free(run->collector);
    return status;
}
