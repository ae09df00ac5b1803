/* The union of many sets of intervals, in bounded memory. */
#ifndef FW_REGIONS_REPORT_UNION_H
#define FW_REGIONS_REPORT_UNION_H

#include "regions/record/intervals.h"

/* All zeros is empty. Functions return false without memory. */
typedef struct {
    FW_LIST(fw_intervals) parts; /* each sorted and disjoint, and far smaller than the one before */
    double ticks_alone;          /* more time, which is known to overlap nothing */
} fw_union;

/* Takes over the intervals, which may be in any order and may overlap. */
bool fw_union_take(fw_union *into, fw_intervals intervals);

bool fw_union_add(fw_union *into, fw_union *from);

/* Its length. Exact if no set was sampled, and if they all coincide or none overlap. */
bool fw_union_measure(fw_union *whole, double *ticks);

void fw_union_free(fw_union *whole);

#endif
