/* A thread's figures at one moment, taken while it may be running. */
#ifndef FW_REGIONS_REPORT_READING_H
#define FW_REGIONS_REPORT_READING_H

#include "regions/record/intervals.h"
#include "regions/report/rates.h"

#include <math.h>

typedef struct {
    const fw_region_node *node;
    int64_t calls;
    int64_t missed_ends;
    bool open;
    uint64_t abandoned_at; /* see fw_root_abandoned_at() */
    fw_interval last_call; /* if it is open or was abandoned; else empty, at the reading's tick */
    uint64_t ticks_alone;  /* of the calls before that: those that are not in its intervals */
    uint64_t logged_ticks; /* and those that are */
    double seconds;
    double min_seconds;
    double max_seconds;
    double inner_seconds;    /* in the thread's own regions directly inside */
    double overhead_seconds; /* the timer's, estimated */
    fw_region_facts facts;
    int64_t row; /* for the reader's use; FW_MISSING at first */
} fw_node_reading;

/* Further digits would only lengthen the files. */
static inline double fw_to_the_nanosecond(double seconds)
{
    return round(seconds * 1e9) / 1e9;
}

/* A reading for each node, by its index, for free(). Open calls count up to tick `now`. NULL
 * without memory. */
fw_node_reading *fw_read_thread(fw_thread *thread, uint64_t now, double seconds_per_tick,
                                size_t *count);

#endif
