/* The command's end of the ring of samples. */
#ifndef FW_CLI_PROFILE_RING_READER_H
#define FW_CLI_PROFILE_RING_READER_H

#include "preload/sample/ring.h"

#include <stdbool.h>

/* The program can write anywhere in the ring, so the reader keeps its own counts. */
typedef struct {
    fw_ring *ring;
    uint64_t slots;
    uint64_t read;
    char text[FW_LONGEST_EVENT_TEXT + sizeof(fw_event) + 1]; /* of the latest event */
} fw_ring_reader;

/* Makes the ring in a folder. Returns 0, or an errno value. */
int fw_ring_create(fw_ring_reader *reader, const char *folder);

/* The count of slots that writers have taken. */
uint64_t fw_ring_taken(const fw_ring_reader *reader);

/* False if there is no whole event yet. Unfinished ones among the first `overdue` slots are passed
 * over: their writers were killed or stopped. */
bool fw_ring_receive(fw_ring_reader *reader, uint64_t overdue, fw_event *event);

void fw_ring_close(fw_ring_reader *reader);

#endif
