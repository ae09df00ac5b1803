/* The begins that a thread had to leave out. Their ends must not close anything, while a missed end
 * among them must not swallow the end of a region that is being timed. */
#ifndef FW_REGIONS_RECORD_SKIPPED_H
#define FW_REGIONS_RECORD_SKIPPED_H

#include "base/list.h"
#include "regions/record/name.h"

/* Sorted by depth. All zeros is empty. */
typedef FW_LIST(struct fw_skipped_name) fw_skipped;

/* Notes a begin inside the open region at `depth`. False if there is no room. */
bool fw_skipped_add(fw_skipped *skipped, fw_name name, int depth);

/* Whether an end belongs to a noted begin, which is then forgotten. */
bool fw_skipped_take(fw_skipped *skipped, fw_name name, int depth);

/* Forgets the begins deeper than `depth`, and returns whether any are left. */
bool fw_skipped_trim(fw_skipped *skipped, int depth);

#endif
