/* Judges one case, as every rank ran it. A rank's peers are those with its model of device. */
#ifndef FW_PROGRAM_CLUSTER_PEERS_H
#define FW_PROGRAM_CLUSTER_PEERS_H

#include "results/case.h"

typedef enum {
    FW_RANK_FINE,
    FW_RANK_SLOW,
    FW_RANK_NOISY,   /* a CPU that lags, but whose interval overlaps the median peer's */
    FW_RANK_FAILED,  /* a wrong answer, no GPU, or a case skipped that a peer ran */
    FW_RANK_SKIPPED, /* by all its peers too */
    FW_RANK_ALONE    /* no peer ran the case */
} fw_rank_status;

typedef struct {
    double time_ratio; /* its time over the median peer's, or NaN */
    fw_rank_status status;
    bool is_median;
} fw_rank_outcome;

/* The time by which a rank is judged: the sustained one, if there is one. NaN unless it is ok. */
double fw_judged_seconds(const fw_case *row);

/* A rank is slow if it takes more than 1 + slow_fraction times as long as the median peer: of two
 * middle ones, the faster. Fills in an outcome for each row, and returns how many are slow or
 * noisy.
 */
size_t fw_judge_peers(const fw_case *rows, size_t count, double slow_fraction,
                      fw_rank_outcome *outcomes);

#endif
