/* Begin and end in full: all that the fast paths leave out. */
#ifndef FW_REGIONS_RECORD_SLOW_PATH_H
#define FW_REGIONS_RECORD_SLOW_PATH_H

#include "regions/record/thread.h"

void fw_begin_slowly(const char *text, size_t length);
void fw_end_slowly(const char *text, size_t length);

/* As of tick `latest`, if that is past. */
void fw_close_current_region(fw_thread *thread, uint64_t latest);

/* Closes and flags the regions inside `until`, as of tick `latest` if that is past. */
void fw_close_missed_regions(fw_thread *thread, const fw_region_node *until, uint64_t latest);

/* For a thread that ends: closes and flags what it left open. */
void fw_close_all_regions(fw_thread *thread);

#endif
