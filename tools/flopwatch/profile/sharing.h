/* Shares a rank's wall time among its samples: each moment goes, in equal parts, to the threads
 * that were running then. So an idle thread changes nothing, and a second of serial work weighs as
 * much as a second of parallel work. Times are in nanoseconds. */
#ifndef FW_CLI_PROFILE_SHARING_H
#define FW_CLI_PROFILE_SHARING_H

#include "base/list.h"

#include <stdint.h>

/* A stretch in which a thread ran, and the sum that its part of the time goes to. */
typedef struct {
    uint64_t start;
    uint64_t end;
    double *seconds;
} fw_stretch;

/* All zeros is empty. */
typedef struct {
    uint64_t settled; /* the time before this has been shared out */
    FW_LIST(fw_stretch) pending;
} fw_sharing;

/* In any order. What lies before `settled` is too late to count. */
void fw_sharing_add(fw_sharing *sharing, fw_stretch stretch);

/* Shares out the time up to `until`, and forgets it. */
void fw_sharing_settle(fw_sharing *sharing, uint64_t until);

#endif
