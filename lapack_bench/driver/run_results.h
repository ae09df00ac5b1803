/* The rows of a run, and the files that they go to, also when the run ends early. */
#ifndef FW_DRIVER_RUN_RESULTS_H
#define FW_DRIVER_RUN_RESULTS_H

#include <pthread.h>
#include <stdio.h>

#include "catalogue/call.h"
#include "results/results.h"

typedef struct {
    const char *json; /* NULL: not wanted */
    const char *csv;
} fw_output_paths;

/* One a process. Once it is open, `results` changes only through these functions. */
typedef struct {
    fw_results results;
    fw_output_paths paths;
    char *collector; /* the JSON file that $FLOPWATCH_BENCH_JSON asks for as well */
    FILE *table;     /* stdout, or stderr when a file goes to stdout */
    double start;
    char running[2 * FW_CALL_TEXT_SIZE]; /* the case and its library, or "" */
    bool closed;
    pthread_mutex_t lock;
} fw_journal;

/* Describes the machine and the command. Refuses a path that could not be written. */
void fw_journal_init(fw_journal *journal, fw_output_paths paths, const char *program, int argc,
                     char *const *argv);

/* From here on, a signal, a crash or exit() saves the finished rows. */
void fw_journal_open(fw_journal *journal);

/* Notes what the next row is for, so that a crash can be named. */
void fw_journal_begin(fw_journal *journal, fw_call call, const char *library);

/* Takes over the record, leaves it initialised, and returns the row, which stays where it is until
 * the next is added. */
const fw_case *fw_journal_add(fw_journal *journal, fw_case *record);

/* Prints one line of the table's heading or notes, harmless whatever it holds. */
void fw_journal_print(const fw_journal *journal, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A remark for the results file. */
void fw_journal_note(fw_journal *journal, const char *note);

/* Writes the files and frees the rows. Returns the program's exit status: 1 if a row failed, and 2
 * if a file or stdout could not be written. */
int fw_journal_close(fw_journal *journal);

#endif
