/* One batch of calls between two kernels that read the card's clock. A third holds the stream until
 * the host has queued it all, so that the time between the readings is the device's alone. Events
 * would also wait for the last call's writes to drain, which CUPTI does not count. */
#ifndef FW_MEASURE_DEVICE_BATCH_H
#define FW_MEASURE_DEVICE_BATCH_H

#include "measure/device_trace.h"

typedef struct {
    /* Set before opening. */
    const fw_sampler *sampler; /* whose callback runs, on its stream, and who hears of failures */
    uint64_t stamps;           /* device memory for two */
    int64_t lead_calls;        /* untimed, before the others */
    int64_t calls;

    void *graph;          /* executable; without one the callback runs each time */
    void *start, *stop;   /* events */
    double queue_seconds; /* how long the host last took to queue the batch */
} fw_device_batch;

typedef struct {
    double seconds; /* of all the timed calls, and of the timing itself */
    double sm_clock_mhz;
    bool late; /* the device reached the batch before the host had queued all of it */
} fw_batch_time;

/* Every function needs the stream's context. */

/* Makes the graph, unless the capture fails. */
void fw_device_batch_capture(fw_device_batch *batch);

/* Close the batch even after a failure. */
bool fw_device_batch_open(fw_device_batch *batch);
void fw_device_batch_close(fw_device_batch *batch);

/* Runs the batch and waits for it. The hold is doubled for each of `misses`, the times that it just
 * was too short. Unless `trace` is NULL, it is open during the timed calls. */
bool fw_device_batch_time(fw_device_batch *batch, int misses, fw_call_trace *trace,
                          fw_batch_time *time);

/* One call between events, with no hold. */
bool fw_device_batch_time_by_events(const fw_device_batch *batch, fw_batch_time *time);

/* Only the SM clock, right behind the work in the stream. */
bool fw_device_batch_read_clock(const fw_device_batch *batch, fw_batch_time *time);

#endif
