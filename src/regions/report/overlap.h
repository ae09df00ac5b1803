/* From the nodes' intervals to the time in which any thread, or a GPU, was busy with each row. */
#ifndef FW_REGIONS_REPORT_OVERLAP_H
#define FW_REGIONS_REPORT_OVERLAP_H

#include "regions/report/reading.h"

/* A node that is part of a row. The times are those of its reading. */
typedef struct {
    const fw_region_node *node;
    int64_t row;
    fw_interval last_call;
    uint64_t ticks_alone;
    uint64_t logged_ticks;
} fw_row_part;

typedef FW_LIST(fw_row_part) fw_row_parts;

/* Given rows whose times are sums over their threads, sets their totals, their overlaps with rows
 * of the same name, and the busy times of their facts. False without memory. */
bool fw_remove_overlaps(fw_region_list *regions, fw_region_facts *facts, fw_row_parts *parts,
                        double seconds_per_tick, double elapsed_seconds);

#endif
