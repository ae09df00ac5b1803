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

/* What places a trace beside others. Times are in seconds. */
typedef struct {
    char name[64];          /* of the monotonic clock; empty if it is not known */
    int64_t rank, ranks;    /* or FW_MISSING */
    double origin, end;     /* that clock at the trace's time 0, and when it was written */
    double calendar_offset; /* the calendar clock less that one, at the end */
    /* Rank 0's monotonic clock less that one, at most how wrong this is, and rank 0's clock at the
     * time, which tells jobs apart. NaN unless flopwatch-mpi measured them. */
    double job_offset, job_error, job_time;
} fw_trace_clock;

/* `flopwatch trace` reads traces by their layout: an event on each line, with its keys in order. */
void fw_trace_open(fw_trace *trace, FILE *stream, int64_t process, const char *process_name);

/* Comes right after fw_trace_open(). */
void fw_trace_origin(fw_trace *trace, const fw_trace_clock *clock);

/* Adds a track below the earlier ones, and returns its number. */
int64_t fw_trace_track(fw_trace *trace, const char *name);

/* The slices of one track must nest or be apart. Times are kept to the nanosecond. */
void fw_trace_slice(fw_trace *trace, int64_t track, const char *name, double start_seconds,
                    double end_seconds);

void fw_trace_close(fw_trace *trace);

#endif
