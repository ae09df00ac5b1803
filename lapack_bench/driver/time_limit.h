/* A routine climbs from small sizes to large ones until the next would take more time than is left.
 */
#ifndef FW_DRIVER_TIME_LIMIT_H
#define FW_DRIVER_TIME_LIMIT_H

#include "results/case.h"

/* One routine on one target. */
typedef struct {
    double allowance; /* seconds left to it */
    double work;      /* of the last size; 0 before the first */
    double cost;      /* the part of that size's wall time that grows with the work */
    bool ended;
} fw_climb;

/* Starts a climb with its share of a minute, `elapsed` seconds into a run that has `climbs_left`,
 * this one included. */
fw_climb fw_climb_start(double elapsed, size_t climbs_left);

/* Whether a size of this much work, in flops or bytes, is to be run. */
bool fw_climb_goes_on(const fw_climb *climb, double work);

/* Notes the outcome of a size, and the wall time that it took in all. */
void fw_climb_step(fw_climb *climb, double work, const fw_case *record, double wall_seconds);

#endif
