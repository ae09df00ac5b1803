/* Writes a timeline in the Trace Event format, which Perfetto opens. Errors are left in the stream.
 */
#ifndef FW_RESULTS_WRITE_TRACE_H
#define FW_RESULTS_WRITE_TRACE_H

#include "results/write/json.h"

typedef struct {
    fw_json json;
    int64_t process;
    int64_t tracks;
} fw_trace;

void fw_trace_open(fw_trace *trace, FILE *stream, int64_t process, const char *process_name);

/* Adds a track below the earlier ones, and returns its number. */
int64_t fw_trace_track(fw_trace *trace, const char *name);

/* The slices of one track must nest or be apart. Times are kept to the nanosecond. */
void fw_trace_slice(fw_trace *trace, int64_t track, const char *name, double start_seconds,
                    double end_seconds);

void fw_trace_close(fw_trace *trace);

#endif
