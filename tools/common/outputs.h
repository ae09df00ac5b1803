/* The files that a program is told to write. */
#ifndef FW_COMMON_OUTPUTS_H
#define FW_COMMON_OUTPUTS_H

#include "results/write/save.h"

/* An output may be NULL, for a file that is not wanted. */
bool fw_is_stdout(const char *path);
bool fw_would_overwrite(const char *output, const char *input);

/* Refuses if `error`, from a function of base/file.h, is not 0. */
void fw_need_written(const char *path, int error);

/* For results that took long to get, where other files may still be saved: says why it failed, and
 * returns false. A NULL path is passed over. */
bool fw_try_to_save(const char *path, fw_results_writer *writer, const fw_results *results);

#endif
