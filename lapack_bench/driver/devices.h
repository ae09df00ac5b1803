/* Opening the libraries and the GPU that a run asks for, and saying what they are. */
#ifndef FW_DRIVER_DEVICES_H
#define FW_DRIVER_DEVICES_H

#include "driver/run_results.h"
#include "engine/engine.h"

enum { FW_DEFAULT_SEED = 1 };

/* What --backend asks for. */
typedef struct {
    bool cpu;
    bool cuda;
} fw_backend_choice;

fw_backend_choice fw_backend_argument(const char *text);

/* Refuses a bad kind of matrix, and warns of a condition number that would have no effect. */
void fw_vet_case_options(const fw_case_options *options);

/* The library at `path`, or the linked one for NULL. Refuses one that cannot be used. */
fw_backend *fw_open_library(const char *path);

/* GPU `device`, or the first for FW_MISSING. On a machine without a GPU it is NULL, with the
 * reason, unless one is required or was named: that is refused, like any other failure. */
fw_backend *fw_open_gpu(int64_t device, bool required, char reason[FW_REASON_SIZE]);

/* Adds a GPU to the description of the machine. */
void fw_record_gpu(fw_machine *machine, const fw_backend_info *gpu);

/* Each prints lines of a heading, after `prefix`. */
void fw_print_host(const fw_journal *journal, const char *prefix);
void fw_print_backend(const fw_journal *journal, const char *prefix, const fw_backend_info *info);
void fw_print_method(const fw_journal *journal, const char *prefix, const fw_case_options *options);

#endif
