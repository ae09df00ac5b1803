/* A thread's figures at one moment, taken while it may be running. */
#ifndef FW_REGIONS_REPORT_READING_H
#define FW_REGIONS_REPORT_READING_H

#include "regions/record/thread.h"
#include "regions/report/rates.h"

typedef struct {
    const fw_region_node *node;
    int64_t calls;
    int64_t missed_ends;
    bool open;
    double seconds;
    double min_seconds;
    double max_seconds;
    double inner_seconds;    /* in the thread's own regions directly inside */
    double overhead_seconds; /* the timer's, estimated */
    fw_region_facts facts;
    int64_t row; /* for the reader's use; FW_MISSING at first */
} fw_node_reading;

/* A reading for each node, by its index, for free(). Open calls count up to tick `now`. NULL
 * without memory. */
fw_node_reading *fw_read_thread(fw_thread *thread, uint64_t now, double seconds_per_tick,
                                size_t *count);

#endif
