/* The cluster check's table, and its list of the ranks at fault. */
#ifndef FW_PROGRAM_CLUSTER_TABLE_H
#define FW_PROGRAM_CLUSTER_TABLE_H

#include "driver/run_results.h"

/* Judges the run's rows, which hold one case after another, each with a row for every rank.
 * `cards` has the UUID of each rank's GPU. Returns the exit status. */
int fw_print_cluster_table(fw_run_results *run, const fw_text_list *cards, double slow_fraction);

#endif
