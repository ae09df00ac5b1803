/* Puts traces on one time axis. Those that share a monotonic clock move together, by one offset. */
#ifndef FW_CLI_TRACE_ALIGNMENT_H
#define FW_CLI_TRACE_ALIGNMENT_H

#include "results/write/trace.h"

typedef struct {
    const char *path;
    fw_trace_clock clock;
    double start; /* its time 0 on the common axis, in seconds after the earliest */
} fw_trace_part;

typedef struct {
    size_t clocks;
    double error;     /* at most, between any two clocks; NaN if only calendar clocks relate them */
    bool overlapping; /* there was a moment when all were running */
} fw_alignment;

/* Sets each part's start. There must be some. */
fw_alignment fw_align_traces(fw_trace_part *parts, size_t count);

#endif
