#ifndef FW_CLI_GATHER_H
#define FW_CLI_GATHER_H

#include "results/results.h"

/* Merges files into uninitialised `results`. Regions and profiled calls add up. A benchmark's case
 * gets the median of its repeats, unless they ran on different hardware or libraries; it is failed
 * if any of them failed. */
void fw_gather(const fw_text_list *paths, fw_results *results);

#endif
