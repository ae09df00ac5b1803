/* NVTX's two kinds of ranges, as regions. */
#ifndef FW_PRELOAD_INTERFACES_RANGES_H
#define FW_PRELOAD_INTERFACES_RANGES_H

#include <stddef.h>
#include <stdint.h>

/* Each thread has a stack for each domain. Both return the range's level in it, from 0, or -1. */
int fw_push_range(const void *domain, const char *name, size_t length);
int fw_pop_range(const void *domain);

/* These may overlap, and end on any thread. A number that is not an open range's is ignored. */
uint64_t fw_start_range(const char *name, size_t length);
void fw_end_range(uint64_t number);

#endif
