#ifndef FW_PRELOAD_SAMPLE_RING_WRITER_H
#define FW_PRELOAD_SAMPLE_RING_WRITER_H

#include "preload/sample/ring.h"

#include <stdbool.h>

/* False if the command wants no samples from this process. It does not allocate. */
bool fw_ring_join(const char *folder);

/* Fills in the ticket, the process and the size of the text, which may be NULL. It never waits, and
 * may be called in a signal handler. False if the ring is full. */
bool fw_ring_send(fw_event event, const char *text);

void fw_ring_count_unsampled_thread(void);

#endif
