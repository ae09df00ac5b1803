#include "program/cluster/peers.h"

#include <math.h>
#include <stdlib.h>

#include "common/usage.h"
#include "program/verdict/grid.h"

typedef struct {
    const char *device;
    double seconds; /* infinite for a rank that has no time, so that it sorts last */
    size_t row;
} peer;

double fw_judged_seconds(const fw_case *row)
{
    if (row->status != FW_STATUS_OK)
        return NAN;
    return row->sustained.gflops > 0 ? row->flops / row->sustained.gflops / 1e9 : row->seconds;
}

static int by_device_then_time(const void *first, const void *second)
{
    const peer *one = first, *other = second;
    const int order = fw_compare_texts(one->device, other->device);
    return order ? order : (one->seconds > other->seconds) - (one->seconds < other->seconds);
}

static fw_rank_status judge(const fw_case *row, size_t timed_peers, const fw_case *median,
                            bool lags)
{
    if (row->status == FW_STATUS_SKIPPED)
        return timed_peers ? FW_RANK_FAILED : FW_RANK_SKIPPED;
    if (row->status == FW_STATUS_FAILED)
        return FW_RANK_FAILED;
    if (row->flops == 0 && row->bytes == 0) /* an empty problem, which is not timed */
        return FW_RANK_FINE;
    if (!median)
        return FW_RANK_ALONE;
    if (!lags)
        return FW_RANK_FINE;
    /* Other processes disturb a CPU. A card has none, and samples that scatter there are its fault.
     */
    const bool may_be_noise = !fw_ran_on_gpu(row) && !(row->sustained.gflops > 0) &&
                              row->low_seconds <= median->high_seconds;
    return may_be_noise ? FW_RANK_NOISY : FW_RANK_SLOW;
}

static void judge_group(const fw_case *rows, const peer *group, size_t count, double slow_fraction,
                        fw_rank_outcome *outcomes)
{
    size_t timed = 0;
    while (timed < count && isfinite(group[timed].seconds))
        timed++;
    const peer *median = timed > 1 ? &group[(timed - 1) / 2] : NULL;
    for (const peer *member = group; member < group + count; member++) {
        const fw_case *row = &rows[member->row];
        const double ratio = median ? fw_judged_seconds(row) / median->seconds : NAN;
        const fw_rank_status status =
            judge(row, timed, median ? &rows[median->row] : NULL, ratio > 1 + slow_fraction);
        outcomes[member->row] = (fw_rank_outcome){ratio, status, member == median};
    }
}

size_t fw_judge_peers(const fw_case *rows, size_t count, double slow_fraction,
                      fw_rank_outcome *outcomes)
{
    peer *peers = calloc(count, sizeof *peers);
    FW_NEED_MEMORY(peers);
    for (size_t i = 0; i < count; i++)
        peers[i] = (peer){rows[i].device, fmin(fw_judged_seconds(&rows[i]), INFINITY), i};
    qsort(peers, count, sizeof *peers, by_device_then_time);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && fw_same_text(peers[end].device, peers[first].device))
            end++;
        judge_group(rows, &peers[first], end - first, slow_fraction, outcomes);
    }
    free(peers);

    size_t lagging = 0;
    for (size_t i = 0; i < count; i++)
        lagging += outcomes[i].status == FW_RANK_SLOW || outcomes[i].status == FW_RANK_NOISY;
    return lagging;
}
