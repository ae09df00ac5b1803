/* Warnings about the use of regions: one for each cause and name, and only so many in all. */
#ifndef FW_REGIONS_RECORD_MISUSE_H
#define FW_REGIONS_RECORD_MISUSE_H

#include "regions/record/name.h"
#include "results/region.h"

typedef enum {
    FW_MISSED_END,
    FW_UNMATCHED_END,
    FW_END_WITHOUT_NAME,
    FW_EMPTY_NAME,
    FW_LONG_NAME,
    FW_NUL_IN_NAME,
    FW_TOO_DEEP,
    FW_TOO_MANY_REGIONS,
    FW_BAD_WORK,
    FW_BAD_COUNT,
    FW_WORK_OUTSIDE_REGIONS,
    FW_TRACE_FULL
} fw_misuse_kind;

/* Counts a misuse, and warns if it is new. */
void fw_misuse(fw_misuse_kind kind, fw_name name);

/* Whether a name may be used. If not, that is a misuse. */
bool fw_accept_name(fw_name name);

/* Puts the counts since the last reset in a summary. */
void fw_misuse_summarise(fw_region_summary *summary);
void fw_misuse_reset(void);

#endif
