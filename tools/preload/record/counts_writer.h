#ifndef FW_PRELOAD_RECORD_COUNTS_WRITER_H
#define FW_PRELOAD_RECORD_COUNTS_WRITER_H

#include "preload/record/counts_file.h"

#include <stddef.h>

/* False unless the environment names a folder. Neither it nor the next allocates. */
bool fw_ledger_start(char *const *environment);

void fw_ledger_sign(fw_sign sign);

const char *fw_ledger_folder(void);

/* What is left of a thread's page. All zeros is none. */
typedef struct {
    char *next;
    size_t room;
    size_t size;
} fw_ledger_page;

/* Adds a copy of `head`, with its texts. NULL, with a sign, if it cannot be stored. */
fw_tally *fw_ledger_add(fw_ledger_page *page, const fw_tally *head,
                        const char *const texts[FW_TALLY_TEXT_COUNT]);

#endif
