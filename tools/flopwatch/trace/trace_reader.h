/* Reads a trace as results/write/trace.c lays it out, an event at a time. Refuses anything else. */
#ifndef FW_CLI_TRACE_TRACE_READER_H
#define FW_CLI_TRACE_TRACE_READER_H

#include "results/write/trace.h"

/* The event that marks a merge, in place of the clock's. */
#define FW_MERGE_EVENT "flopwatch_merge"

/* Its texts are still JSON, and last until the next event is read. */
typedef struct {
    const char *name;
    const char *arguments; /* NULL for a slice */
    int64_t track;
    int64_t start, end; /* of a slice, in nanoseconds */
} fw_trace_event;

typedef struct {
    const char *path;
    FILE *stream;
    char *line;
    size_t line_number;
} fw_trace_reader;

void fw_trace_reader_open(fw_trace_reader *reader, const char *path);

/* False after the last. */
bool fw_trace_reader_next(fw_trace_reader *reader, fw_trace_event *event);

void fw_trace_reader_close(fw_trace_reader *reader);

fw_trace_clock fw_read_trace_clock(const char *path);

bool fw_is_merged_trace(const char *path);

#endif
