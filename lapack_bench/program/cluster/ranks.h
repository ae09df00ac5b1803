/* The ranks of an MPI job. Every function is collective. An MPI error ends the job. */
#ifndef FW_PROGRAM_CLUSTER_RANKS_H
#define FW_PROGRAM_CLUSTER_RANKS_H

#include "results/results.h"

typedef struct {
    int rank;
    int count;
    int local_rank; /* among the ranks of its host */
} fw_ranks;

fw_ranks fw_ranks_join(void);
void fw_ranks_leave(void);

/* The largest of all ranks' values. It sleeps while it waits, so as not to disturb those that are
 * still measuring. */
int64_t fw_ranks_max(int64_t value);

/* How many ranks before this one, on its host, name the same device. */
int fw_ranks_turn(const char *device);

/* How many ranks of this host are bound to the same processors as this one. */
int fw_ranks_on_own_processors(void);

/* On rank 0, a newly allocated array of every rank's results; on the others, NULL. */
fw_results *fw_ranks_gather(const fw_results *own);

#endif
