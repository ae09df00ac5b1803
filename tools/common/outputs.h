/* The files that a program is told to write. */
#ifndef FW_COMMON_OUTPUTS_H
#define FW_COMMON_OUTPUTS_H

#include "results/write/save.h"

/* An output may be NULL, for a file that is not wanted. */
bool fw_is_stdout(const char *path);

/* Whether both paths lead to one ordinary file, which need not exist yet. */
bool fw_would_overwrite(const char *output, const char *input);

/* Whether a path leads to a file of results or a trace, whatever it is called. */
bool fw_holds_results(const char *path);

/* Call it once for each output, before the work. Refuses a file that cannot be written, that is one
 * of `inputs` (NULL, or ending with NULL) or an earlier output under any name, or that holds
 * results and would get something else. */
typedef enum { FW_OUTPUT_OTHER, FW_OUTPUT_RESULTS, FW_OUTPUT_OTHER_JSON } fw_output_kind;
void fw_need_output(const char *path, fw_output_kind kind, char *const *inputs);

/* Refuses if `error`, from a function of base/file.h, is not 0. */
void fw_need_written(const char *path, int error);

/* For results that took long to get, where other files may still be saved: says why it failed, and
 * returns false. A NULL path is passed over. */
bool fw_try_to_save(const char *path, fw_results_writer *writer, const fw_results *results);

#endif
