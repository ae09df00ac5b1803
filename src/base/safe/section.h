/* The last report may be written in a signal handler, or by an exit() called from one, on a thread
 * that was stopped inside malloc(), stdio or a lock of flopwatch's. Inside a safe section a thread
 * needs none of them: the library's allocations come from a heap of their own (substitutes.h), its
 * stream was made beforehand, and it waits only a second for a lock. */
#ifndef FW_BASE_SAFE_SECTION_H
#define FW_BASE_SAFE_SECTION_H

#include <stdbool.h>
#include <stdio.h>

/* Call once, outside any handler, and again in the child of a fork. */
void fw_safe_prepare(void);

/* One thread at a time: another waits. Sections nest. */
void fw_safe_begin(void);
void fw_safe_end(void);

/* Whether the calling thread is in one. */
bool fw_in_safe_section(void);

/* fdopen() for writing, and fclose(). A safe section has one stream at a time. */
FILE *fw_stream_open(int descriptor);
int fw_stream_close(FILE *stream);

/* realloc() of the pointer at `address`, such that no handler sees it between the two blocks. */
bool fw_reallocate(void *address, size_t size);

#endif
