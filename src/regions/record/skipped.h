/* The begins that a thread had to leave out. Their ends must not close anything, while a missed end
 * among them must not swallow the end of a region that is being timed. */
#ifndef FW_REGIONS_RECORD_SKIPPED_H
#define FW_REGIONS_RECORD_SKIPPED_H

#include "regions/record/name.h"

typedef struct fw_skipped fw_skipped;

/* Notes a begin inside the open region at `depth`. *skipped starts as NULL. False without memory.
 */
bool fw_skipped_add(fw_skipped **skipped, fw_name name, int depth);

/* Whether an end belongs to a noted begin, which is then forgotten. */
bool fw_skipped_take(fw_skipped *skipped, fw_name name, int depth);

/* Forgets the begins deeper than `depth`, and returns whether any are left. */
bool fw_skipped_trim(fw_skipped *skipped, int depth);

#endif
