/* The cluster check: every rank runs the same cases, and rank 0 names those that lag their peers.
 */
#ifndef FW_PROGRAM_CLUSTER_CLUSTER_H
#define FW_PROGRAM_CLUSTER_CLUSTER_H

#include "program/options.h"

enum { FW_ONLY_RANK = -1 };

/* Returns the exit status: on rank 0, 1 if a rank was slow, wrong or without its GPU. Or else
 * FW_ONLY_RANK, with nothing done, if this turns out to be the job's one rank. */
int fw_check_cluster(const fw_bench_options *options);

#endif
