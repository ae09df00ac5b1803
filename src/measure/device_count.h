#ifndef FW_MEASURE_DEVICE_COUNT_H
#define FW_MEASURE_DEVICE_COUNT_H

#include "measure/device_card.h"

/* Gives the flops and bytes from the counters around the last of a run of `calls`, or warns
 * why not. Needs the card's context, and the tracer paused. False only if the benchmark failed. */
bool fw_count_device_call(const fw_sampler *sampler, fw_measured_card *card, int64_t calls,
                          double *flops, double *bytes);

#endif
