/* flopwatch: timing for numeric code on CPUs and NVIDIA GPUs. The headers below are the reference.
 *
 * Times are seconds. A stream is a cudaStream_t or CUstream, and NULL is the legacy stream. There
 * is no init call, and nothing here aborts, initialises CUDA or makes a context. */
#ifndef FLOPWATCH_H
#define FLOPWATCH_H

#include "flopwatch/flops.h"
#include "flopwatch/kernel_stats.h"
#include "flopwatch/measure.h"
#include "flopwatch/regions.h"
#include "flopwatch/suite.h"
#include "flopwatch/timers.h"

#endif
