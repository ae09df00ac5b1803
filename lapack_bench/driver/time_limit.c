#include "driver/time_limit.h"

#include <math.h>

#define RUN_SECONDS 55.0
#define LONGEST_CLIMB_SECONDS 10.0
/* A long call is made about this often: first, for the fewest samples, and for the host's time. */
#define CALLS_OF_A_LONG_CASE 5
/* Sampling, eviction and loading kernels, which do not grow with the size. */
#define FIXED_SECONDS 0.15

fw_climb fw_climb_start(double elapsed, size_t climbs_left)
{
    /* Most climbs end well short of their allowance, so each may draw on three shares. */
    const double left = RUN_SECONDS - elapsed;
    const double share = fmin(3 * left / (double)climbs_left, left / 2);
    return (fw_climb){.allowance = fmin(share, LONGEST_CLIMB_SECONDS)};
}

bool fw_climb_goes_on(const fw_climb *climb, double work)
{
    return !climb->ended &&
           (climb->work == 0 || climb->cost * work / climb->work <= climb->allowance);
}

void fw_climb_step(fw_climb *climb, double work, const fw_case *record, double wall_seconds)
{
    /* A first call may load kernels or start threads, once. */
    const double loading = fmax(record->first_seconds - record->host_seconds, 0);
    climb->allowance -= wall_seconds;
    climb->work = work;
    climb->cost =
        fmax(CALLS_OF_A_LONG_CASE * record->seconds, wall_seconds - loading - FIXED_SECONDS);
    climb->ended = record->status == FW_STATUS_SKIPPED;
}
