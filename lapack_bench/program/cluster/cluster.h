/* The cluster check: every rank runs the same cases, and rank 0 names those that lag their peers.
 */
#ifndef FW_PROGRAM_CLUSTER_CLUSTER_H
#define FW_PROGRAM_CLUSTER_CLUSTER_H

#include "program/options.h"

/* Returns the exit status: on rank 0, 1 if a rank was slow, wrong or without its GPU. */
int fw_check_cluster(const fw_bench_options *options);

#endif
