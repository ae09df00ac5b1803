/* Flops and bytes that a GPU's counters gave, and where they stand under its roofs. */
#ifndef FW_RESULTS_COUNT_H
#define FW_RESULTS_COUNT_H

#include "results/machine/roofs.h"

typedef enum { FW_BOUND_UNKNOWN, FW_BOUND_MEMORY, FW_BOUND_ARITHMETIC } fw_bound;

/* Of the launches that a count holds for, which may be fewer than all. Without any, every member
 * is missing. */
typedef struct {
    int64_t launches;
    double seconds; /* their sum */
    double unit_flops[FW_UNIT_COUNT];
    double bytes; /* to and from the device's memory */

    /* See fw_counted_derive(). */
    double flops;
    double gflops;
    double gbytes_per_second;
    double intensity;
    double roof_seconds; /* the sum of each launch's time at the roof that binds it */
    double roof_share;
    fw_bound bound;
} fw_counted;

/* A region's kernels, with its children's. */
typedef struct {
    fw_text_list path;
    int64_t launches;
    double seconds; /* their sum */
    double declared_flops;
    fw_counted counted;
} fw_counted_region;

typedef FW_LIST(fw_counted_region) fw_counted_region_list;

/* What concerns all counts together. */
typedef struct {
    int64_t passes; /* launches that ran under the counters; missing if counting was off */
    double seconds; /* by which they held the program up */
    char *obstacle; /* why counters were not read, as a clause with its cure */
    fw_roofs roofs;
    fw_counted_region_list regions;
} fw_counting;

extern const fw_record_type fw_counted_type;
extern const fw_record_type fw_counted_region_type;
extern const fw_record_type fw_counting_type;

/* Launches without a roof_seconds yet are taken to be alike. */
void fw_counted_derive(fw_counted *counted, const fw_roofs *roofs);

const char *fw_counted_region_name(const fw_counted_region *region);

/* The unit that did the most flops, or FW_UNIT_COUNT if there were none. */
fw_unit fw_counted_main_unit(const fw_counted *counted);

/* "FP64", "FP16 tensor" */
const char *fw_unit_name(fw_unit unit);

#endif
