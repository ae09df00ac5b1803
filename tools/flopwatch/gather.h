#ifndef FW_CLI_GATHER_H
#define FW_CLI_GATHER_H

#include "results/results.h"

/* Merges files into uninitialised `results`. Regions and profiled calls add up. A benchmark's case
 * gets the median of its repeats, unless they ran on different hardware or libraries; it is failed
 * if any of them failed. */
void fw_gather(const fw_text_list *paths, fw_results *results);

/* Whether another file follows the value of --json, as after `--json run*.json`. Ask before the
 * options are parsed, which reorders the words. */
bool fw_json_may_be_globbed(char *const *argv);

/* Before the results of `paths` are saved as JSON in `output`, which may be NULL: makes them name
 * their parts, and refuses to replace results that would be lost. */
void fw_prepare_to_save(const char *output, bool globbed, const fw_text_list *paths,
                        fw_results *results);

#endif
