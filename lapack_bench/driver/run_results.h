/* The rows of a run, and the files that they go to, also when the run ends early. */
#ifndef FW_DRIVER_RUN_RESULTS_H
#define FW_DRIVER_RUN_RESULTS_H

#include <pthread.h>
#include <stdio.h>

#include "driver/options.h"
#include "results/results.h"

/* One a process. Once it has started, `results` changes only through these functions. */
typedef struct {
    fw_results results;
    const fw_run_options *options;
    char *collector; /* the JSON file that $FLOPWATCH_BENCH_JSON asks for as well */
    FILE *table;     /* stdout, or stderr when a file goes to stdout */
    double start;
    char running[2 * FW_CALL_TEXT_SIZE]; /* the case and its library, or "" */
    bool closed;
    pthread_mutex_t lock;
} fw_run_results;

/* Describes the machine and the command. Refuses a path that could not be written. */
void fw_run_init(fw_run_results *run, const fw_run_options *options, const char *program);

/* From here on, a signal, a crash or exit() saves the finished rows. */
void fw_run_start(fw_run_results *run);

/* Notes what the next row is for, so that a crash can be named. */
void fw_run_begin_row(fw_run_results *run, fw_call call, const char *library);

/* Takes over the record, and leaves it initialised. */
void fw_run_add_row(fw_run_results *run, fw_case *record);

/* Prints one line of the table's heading or notes, harmless whatever it holds. */
void fw_run_print(const fw_run_results *run, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A remark for the results file. */
void fw_run_note(fw_run_results *run, const char *note);

/* Takes over the verdict. */
void fw_run_set_verdict(fw_run_results *run, const fw_verdict *verdict);

/* Writes the files and frees the rows. Returns the program's exit status: 1 if a row failed, and 2
 * if a file or stdout could not be written. */
int fw_run_finish(fw_run_results *run);

#endif
