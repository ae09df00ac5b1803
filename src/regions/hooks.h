/* How kernel statistics, the call profiler and flopwatch-mpi join the region report. */
#ifndef FW_REGIONS_HOOKS_H
#define FW_REGIONS_HOOKS_H

#include "flopwatch/api.h"
#include "results/write/trace.h"

/* One thread's record of one path. It lasts as long as the process. */
typedef struct fw_region_node fw_region_node;

/* A report while it is being collected. */
typedef struct fw_collection fw_collection;

/* A source of more results. Any function may be NULL. They are called one at a time, on any
 * thread, while the program's other threads run. */
typedef struct fw_contributor {
    /* Brings results in from the GPU: before a report or a reset, and at exit while CUDA is still
     * alive. A snapshot must not stall the program, and does not `wait`. */
    void (*settle)(bool wait);
    /* Adds all its records since the last reset. CUDA may be gone. False without memory. */
    bool (*collect)(fw_results *results, fw_collection *collection);
    /* Adds tracks. The time axis is fw_ticks() times `seconds_per_tick`. */
    void (*trace)(fw_trace *trace, double seconds_per_tick);
    void (*reset)(void);
    /* In the child of a fork: forgets everything, and remakes its locks, without calling CUDA. */
    void (*forked)(void);
    struct fw_contributor *next; /* private */
} fw_contributor;

/* Registers a contributor, which must last, once. There is then a report at exit even if the
 * program has no regions. Returns false under FLOPWATCH=off. */
FW_API bool fw_internal_contribute(fw_contributor *contributor);

/* Call after CUDA has started, as often as is handy: has `settle` called before CUDA shuts down. */
void fw_regions_settle_at_exit(void);

/* The calling thread's innermost open region; for a worker with none, the main thread's. NULL
 * outside all regions. */
const fw_region_node *fw_regions_current(void);

/* For `collect`: a node's index in results->regions; FW_MISSING for NULL, or without memory. */
int64_t fw_collection_row(fw_collection *collection, const fw_region_node *node);

/* The bytes that the trace may still take; 0 when no trace is being kept. */
size_t fw_regions_trace_room(void);

/* A library call that the profiler saw. It appears under the open region, and gives it its work
 * unless that region, or one around it, declares its own. Such calls alone make no region tree,
 * and no report at exit. */
typedef struct {
    const char *name;
    size_t length;
    double flops;
    double bytes;
    bool nominal_flops;
} fw_library_call;

/* A call on the host, between two readings of fw_ticks(). */
FW_API void fw_internal_host_call(const fw_library_call *call, uint64_t start, uint64_t end);

typedef struct {
    double gpu_seconds;  /* NaN if the call was captured, or its time was lost */
    double host_seconds; /* between begin and end */
    bool captured;
    bool traced; /* the time is that of its own kernels, and not between two events */
} fw_call_timing;

/* Gets a GPU call's timing exactly once, when it is known, and before the report at exit. It runs
 * on any thread, under one of the library's locks, and must not call flopwatch. */
typedef void fw_call_sink(void *data, const fw_call_timing *timing);

/* Around a call that queues work on a stream. Neither waits. If the first returns false, the call
 * is not timed and the second is left out. */
FW_API bool fw_internal_gpu_call_begin(const fw_library_call *call, void *stream);
FW_API void fw_internal_gpu_call_end(const fw_library_call *call, fw_call_sink *sink, void *data);

/* What the preloaded profiler calls. The first use of regions hands it to the profiler's
 * fw_internal_attach_profiler_1(), so that a program linked statically is served too. The number
 * rises whenever this table changes, since such a program keeps the table that it was built with.
 */
typedef struct {
    void (*host_call)(const fw_library_call *call, uint64_t start, uint64_t end);
    bool (*gpu_call_begin)(const fw_library_call *call, void *stream);
    void (*gpu_call_end)(const fw_library_call *call, fw_call_sink *sink, void *data);
    int (*report)(const char *path);
    uint64_t (*ticks)(void);
    void (*cuda_starts)(void); /* from within cuInit() */
    void (*yield_cupti)(void); /* for good, before the program uses it itself */
    /* As `report` to a JSON file, without waiting for the GPU. A fatal signal repeats it. */
    int (*snapshot)(const char *path);
    void (*snapshot_when_stopped)(const char *path); /* only then; it starts nothing */
    bool (*prints_tree)(void);                       /* by itself, when the program ends */
    /* An NVTX range is a region that need not end in order. The first gives NULL for one that is
     * left out. The second ends it as of tick `latest`, if that is past. */
    const fw_region_node *(*begin_range)(const char *name, size_t length);
    void (*end_range)(const fw_region_node *range, uint64_t latest);
} fw_profiler_hooks;

/* Starts nothing. */
FW_API const fw_profiler_hooks *fw_internal_profiler_hooks(void);

/* For flopwatch-mpi: this process's results, as for fw_report(). Initialises `results`, which is
 * freed with fw_results_free(). False without memory. */
FW_API bool fw_internal_collect(fw_results *results);

/* Whether the results of fw_internal_collect() hold calls that no merged report has had. */
FW_API bool fw_internal_has_unmerged(const fw_results *results);

/* Writes merged results to `path` as it stands, or as text on stderr; or, for the `last` merge, to
 * the destinations of FLOPWATCH_OUTPUT. Returns as fw_report(). */
FW_API int fw_internal_report_merged(const fw_results *results, const char *path, bool last);

/* Notes that these results of fw_internal_collect() are in a merged report. That takes the place of
 * the text at exit, unless more calls follow. */
FW_API void fw_internal_note_merged(const fw_results *results);

/* Whether this process keeps a trace; and the job's members of fw_trace_clock, for that trace. */
FW_API bool fw_internal_keeps_trace(void);
FW_API void fw_internal_set_job_clock(double offset, double error, double time);

#endif
