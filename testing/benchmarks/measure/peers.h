/* The reference, and the simple methods. Each gives the median seconds of one call on cold data. */
#ifndef BENCH_MEASURE_PEERS_H
#define BENCH_MEASURE_PEERS_H

#include <flopwatch.h>

double time_by_sync_and_wall_clock(const fw_benchmark *benchmark);
double time_by_event_pair(const fw_benchmark *benchmark);

/* The duration of a call's kernels. It takes CUPTI's buffers from the library, so use it last. */
double time_by_cupti(const fw_benchmark *benchmark);

#endif
