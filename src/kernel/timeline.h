/* When and where blocks ran: one buffer for each card. All of these need the lock of the sites. */
#ifndef FW_KERNEL_TIMELINE_H
#define FW_KERNEL_TIMELINE_H

#include "kernel/card.h"
#include "results/write/trace.h"

/* The buffer, made at the first call within half of `trace_room` bytes; 0 if that failed. */
uint64_t fw_timeline_address(fw_card *card, size_t trace_room);

/* Copies the blocks to the host, and counts each site's. `waited` says that the card is idle. */
void fw_timeline_read(fw_card *card, bool waited);

void fw_timeline_clear(fw_card *card);

/* Adds as many tracks for each multiprocessor as it ran blocks at once. */
void fw_timeline_trace(const fw_card *card, fw_trace *trace, double seconds_per_tick);

#endif
