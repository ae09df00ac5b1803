/* The program's stdout and stderr, which it may have closed, or whose numbers it may have reused
 * for its data. `number` is 1 or 2. */
#ifndef FW_BASE_SAFE_STREAMS_H
#define FW_BASE_SAFE_STREAMS_H

#include <stddef.h>

typedef enum {
    FW_STREAM_OPEN, /* the file that the program started with, or one it was seen to redirect to */
    FW_STREAM_CLOSED, /* or was at the start: nobody is listening */
    FW_STREAM_REUSED  /* another file, which may hold the program's data */
} fw_stream_state;

fw_stream_state fw_standard_state(int number);

/* Writes what the program has buffered, unless a thread is using the stream. */
void fw_standard_flush(int number);

/* A second descriptor for an open one, after a flush if that is safe. Else -1, with errno set. */
int fw_standard_descriptor(int number);

/* One write to stderr, if it is open. */
void fw_write_stderr(const char *text, size_t length);

/* Between these two, a closed pipe or the limit on file size makes the thread's write fail, and
 * does not kill the program. The first returns what the second needs. */
unsigned fw_hold_write_signals(void);
void fw_release_write_signals(unsigned held);

#endif
