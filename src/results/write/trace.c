#include "results/write/trace.h"

#include <math.h>

static void open_trace_event(fw_trace *trace, const char *phase, const char *name, int64_t track)
{
    fw_json_open_object(&trace->json, NULL);
    fw_json_text(&trace->json, "ph", phase);
    fw_json_text(&trace->json, "name", name);
    fw_json_integer(&trace->json, "pid", trace->process);
    fw_json_integer(&trace->json, "tid", track);
}

static void open_trace_metadata(fw_trace *trace, const char *kind, int64_t track)
{
    open_trace_event(trace, "M", kind, track);
    fw_json_open_object(&trace->json, "args");
}

static void close_trace_metadata(fw_trace *trace)
{
    fw_json_close_object(&trace->json);
    fw_json_close_object(&trace->json);
}

void fw_trace_open(fw_trace *trace, FILE *stream, int64_t process, const char *process_name)
{
    *trace = (fw_trace){.json.stream = stream, .process = process};
    fw_json_open_object(&trace->json, NULL);
    fw_json_text(&trace->json, "displayTimeUnit", "ns");
    fw_json_open_array(&trace->json, "traceEvents");
    open_trace_metadata(trace, "process_name", 0);
    fw_json_text(&trace->json, "name", process_name);
    close_trace_metadata(trace);
}

void fw_trace_origin(fw_trace *trace, const fw_trace_clock *clock)
{
    open_trace_metadata(trace, "flopwatch_clock", 0);
    fw_json_text(&trace->json, "clock", clock->name);
    fw_json_number(&trace->json, "rank", clock->rank == FW_MISSING ? NAN : (double)clock->rank);
    fw_json_number(&trace->json, "ranks", clock->ranks == FW_MISSING ? NAN : (double)clock->ranks);
    fw_json_number(&trace->json, "origin", clock->origin);
    fw_json_number(&trace->json, "end", clock->end);
    fw_json_number(&trace->json, "calendar_offset", clock->calendar_offset);
    fw_json_number(&trace->json, "job_offset", clock->job_offset);
    fw_json_number(&trace->json, "job_error", clock->job_error);
    fw_json_number(&trace->json, "job_time", clock->job_time);
    close_trace_metadata(trace);
}

int64_t fw_trace_track(fw_trace *trace, const char *name)
{
    const int64_t track = ++trace->tracks;
    open_trace_metadata(trace, "thread_name", track);
    fw_json_text(&trace->json, "name", name);
    close_trace_metadata(trace);
    open_trace_metadata(trace, "thread_sort_index", track);
    fw_json_integer(&trace->json, "sort_index", track);
    close_trace_metadata(trace);
    return track;
}

void fw_trace_slice(fw_trace *trace, int64_t track, const char *name, double start_seconds,
                    double end_seconds)
{
    /* Both ends are rounded, not the length, so that slices which nest still do. */
    const double start = round(start_seconds * 1e9), end = round(end_seconds * 1e9);
    open_trace_event(trace, "X", name, track);
    fw_json_number(&trace->json, "ts", start / 1e3);
    fw_json_number(&trace->json, "dur", fmax(end - start, 0) / 1e3);
    fw_json_close_object(&trace->json);
}

void fw_trace_close(fw_trace *trace)
{
    fw_json_close_array(&trace->json);
    fw_json_close_object(&trace->json);
}
