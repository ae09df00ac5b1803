/* Judges one case, as every rank ran it. A rank's peers are those with its model of device. */
#ifndef FW_PROGRAM_CLUSTER_PEERS_H
#define FW_PROGRAM_CLUSTER_PEERS_H

#include "results/case.h"

typedef enum {
    FW_VERDICT_FINE,
    FW_VERDICT_SLOW,
    FW_VERDICT_NOISY,   /* a CPU that lags, but whose interval overlaps the median peer's */
    FW_VERDICT_FAILED,  /* a wrong answer, no GPU, or a case skipped that a peer ran */
    FW_VERDICT_SKIPPED, /* by all its peers too */
    FW_VERDICT_ALONE    /* no peer ran the case */
} fw_verdict_kind;

typedef struct {
    double time_ratio; /* its time over the median peer's, or NaN */
    fw_verdict_kind kind;
    bool is_median;
} fw_verdict;

/* The time by which a rank is judged: the sustained one, if there is one. NaN unless it is ok. */
double fw_judged_seconds(const fw_case *row);

/* A rank is slow if it takes more than 1 + slow_fraction times as long as the median peer: of two
 * middle ones, the faster. Fills in a verdict for each row, and returns how many are slow or noisy.
 */
size_t fw_judge_peers(const fw_case *rows, size_t count, double slow_fraction,
                      fw_verdict *verdicts);

#endif
