/* Reads results files. For programs only: link flopwatch_reader. Built without jansson, it refuses
 * every file and says why. */
#ifndef FW_RESULTS_READ_READER_H
#define FW_RESULTS_READ_READER_H

#include "results/results.h"

#define FW_RESULTS_MAX_BYTES ((size_t)256 << 20)

/* One line, harmless in a terminal, that names the file, the place and the cause. */
typedef struct {
    char text[1024];
} fw_read_error;

/* Sets the error to "<name>: <cause>", and returns false. */
bool fw_read_refuse(fw_read_error *error, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

typedef FW_LIST(char) fw_bytes;

/* A whole file or pipe, up to the limit, with an uncounted zero after it. Free bytes->items, which
 * is NULL after a failure. */
bool fw_read_file(const char *path, fw_bytes *bytes, fw_read_error *error);

/* Both initialise `results`, and leave it empty on failure. Unknown keys are ignored. */
bool fw_read_results(const char *path, fw_results *results, fw_read_error *error);
bool fw_parse_results(const char *name, const char *bytes, size_t size, fw_results *results,
                      fw_read_error *error);

#endif
