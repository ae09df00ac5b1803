/* Saves results in a file, whole or not at all. Returns 0, or an errno value. */
#ifndef FW_RESULTS_WRITE_SAVE_H
#define FW_RESULTS_WRITE_SAVE_H

#include "base/file.h"
#include "results/results.h"

/* Opens, writes and commits: fw_save_results(path, fw_write_json, &results). A writer returns
 * false if memory ran out. */
typedef bool fw_results_writer(FILE *stream, const fw_results *results);
int fw_save_results(const char *path, fw_results_writer *writer, const fw_results *results);

#endif
