/* Every call's start and end, kept only when a trace is asked for, and only up to its size. A call
 * gets its place when it begins, so a trace that fills up still has the regions around the rest. */
#ifndef FW_REGIONS_REPORT_TIMELINE_H
#define FW_REGIONS_REPORT_TIMELINE_H

#include "gpu/context.h"
#include "regions/hooks.h"

#include <stdatomic.h>

struct fw_thread;

#define FW_STILL_OPEN UINT64_MAX

/* Where and when a GPU region's call ran. The thread's lock guards it. */
typedef struct {
    double start_seconds; /* on the trace's axis; NaN if only the length is known */
    float seconds;        /* NaN for a call that has no time on a GPU */
    int32_t device;
    uint64_t stream_id;
} fw_timeline_span;

typedef struct {
    const char *name;
    uint64_t start;
    _Atomic uint64_t end;
    fw_timeline_span gpu;
} fw_timeline_event;

/* The list moves only under the thread's lock, but grows without it: others go by `published`. */
typedef struct {
    FW_LIST(fw_timeline_event) events;
    atomic_size_t published;
    int64_t credit; /* bytes taken from the process's allowance, and not yet used */
} fw_timeline;

/* For the thread itself, once the node has started and when it has stopped. */
void fw_timeline_open(struct fw_thread *thread, fw_region_node *node);
void fw_timeline_close(struct fw_thread *thread, fw_region_node *node, uint64_t now);

/* These three need the thread's lock. `event` is a node's trace_event. */
void fw_timeline_name_stream(struct fw_thread *thread, size_t event, const fw_context *context,
                             void *stream);
void fw_timeline_place(struct fw_thread *thread, size_t event, double start_seconds,
                       double seconds);
void fw_timeline_restart(struct fw_thread *thread);

/* The bytes of a slice with that name; and to take them from a credit, which the allowance tops up.
 */
int64_t fw_timeline_cost(const char *name);
bool fw_timeline_pay(int64_t *credit, int64_t bytes);

/* Gives the process its whole allowance. */
void fw_timeline_renew_allowance(void);

/* Adds the tracks of every thread and stream. False without memory. */
bool fw_timeline_write(fw_trace *trace, double seconds_per_tick);

#endif
