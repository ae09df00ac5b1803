/* The lines above a table that say what is timed and how. Each starts with `prefix`. */
#ifndef FW_DRIVER_HEADING_H
#define FW_DRIVER_HEADING_H

#include "driver/run_results.h"
#include "driver/targets.h"

void fw_print_host(const fw_run_results *run, const char *prefix);
void fw_print_backend(const fw_run_results *run, const char *prefix, const fw_backend_info *info);
void fw_print_method(const fw_run_results *run, const char *prefix);

/* The host, and each library with its file. */
void fw_print_targets(const fw_run_results *run, const fw_target_list *targets);

#endif
