#ifndef FW_PRELOAD_RECORD_COUNTS_WRITER_H
#define FW_PRELOAD_RECORD_COUNTS_WRITER_H

#include "preload/record/counts_file.h"

#include <stddef.h>

/* False unless the environment names a folder. Neither it nor the next allocates. */
bool fw_counts_start(char *const *environment);

void fw_leave_marker(fw_marker marker);
void fw_withdraw_marker(fw_marker marker); /* if this process left it */

const char *fw_counts_folder(void);

/* What is left of a thread's page. All zeros is none. */
typedef struct {
    char *next;
    size_t room;
    size_t size;
} fw_counts_page;

/* Adds a copy of `head`, with its texts. NULL, with a marker, if it cannot be stored. */
fw_tally *fw_counts_add(fw_counts_page *page, const fw_tally *head,
                        const char *const texts[FW_TALLY_TEXT_COUNT]);

#endif
