/* The regions of a results file, and their merge. docs/regions.md describes the fields. */
#ifndef FW_RESULTS_REGION_H
#define FW_RESULTS_REGION_H

#include "results/path_index.h"

/* The time that a region's work is divided by. */
typedef enum {
    FW_RATE_NONE,
    FW_RATE_HOST,
    FW_RATE_GPU,
    FW_RATE_MIXED,   /* host time in some threads or ranks, GPU time in others */
    FW_RATE_WITHHELD /* there is work, but no time that is known to cover it */
} fw_rate_basis;

/* The value of fw_count() in one region. */
typedef struct {
    char *name;
    double value;
} fw_counter_record;

typedef FW_LIST(fw_counter_record) fw_counter_list;

/* Within a process, the total is the time in which any thread was inside. Between processes,
 * ranks or runs alike, times and work add up, so the rates are those of one process. */
typedef struct {
    fw_path path;
    int64_t calls;
    double total_seconds;
    double self_seconds;
    double min_seconds; /* of one call */
    double max_seconds;
    double overhead_seconds; /* the timer's own part of the total, estimated */

    int64_t threads;       /* added up over processes */
    double thread_seconds; /* the sum over those threads */
    double longest_thread_seconds;

    /* What the rows of this name count more than once, of their totals, their GPU times and the
     * times of their host rates. One of the rows holds it for all. */
    double overlap_seconds;
    double overlap_gpu_seconds;
    double overlap_rate_seconds;

    int64_t ranks; /* processes that ran it; these five are missing until a merge */
    double rank_min_seconds;
    double rank_mean_seconds;
    double rank_max_seconds;
    int64_t slowest_rank;
    int64_t name_ranks; /* processes in which this was the first row of its name */

    double gpu_seconds;     /* in which a GPU ran its work or its children's; or between events */
    double waiting_seconds; /* for the GPU, over all threads; with the children's, as is the next */
    int64_t gpu_launches;   /* kernels, copies and fills */
    int64_t gpu_calls;      /* calls timed by their own events */
    int64_t captured_calls;
    int64_t unresolved_calls; /* their time was lost or is still to come. Traced, both count
                                 launches. */

    double flops; /* with the children's, as are the bytes */
    double bytes;
    bool nominal_flops; /* some are an intercepted call's, and only a convention */
    double gflops;
    double gbytes_per_second;
    double rate_seconds;
    fw_rate_basis rate_basis;
    bool lower_bound; /* of the rates: over a tenth of the time may hold no counted work */
    bool if_on_host;  /* only in files of 0.1.0, which could not see all streams */

    int64_t open_calls; /* counted up to the report */
    int64_t missed_ends;
    bool intercepted; /* a library call that the profiler saw */
    fw_counter_list counters;
} fw_region_record;

typedef FW_LIST(fw_region_record) fw_region_list;

/* What concerns all regions together. Everything adds up over processes. */
typedef struct {
    int64_t processes;
    double elapsed_seconds; /* since the start, or the last reset */
    double outside_seconds; /* of those, with no region open on the main thread */
    int64_t unmatched_ends;
    int64_t dropped_calls; /* with a bad name, or past a limit */
    int64_t dropped_trace_events;
    char *gpu_error;          /* the first, by CUDA's name */
    fw_counter_list counters; /* those outside all regions */
} fw_region_summary;

extern const fw_record_type fw_counter_record_type;
extern const fw_record_type fw_region_record_type;
extern const fw_record_type fw_region_summary_type;

typedef enum {
    FW_MERGE_IN_TURN,  /* more calls by the same threads */
    FW_MERGE_PROCESSES /* other ranks or runs */
} fw_merge_kind;

/* Gives a record of format 1, whose total was the longest thread's, its present meaning. Its
 * `wall_seconds`, if it had any, come in longest_thread_seconds. */
void fw_region_migrate(fw_region_record *region);

/* Makes missing what follows from the total, to keep the files of many ranks small: one thread and
 * its time, and rate_seconds where it is the total. The merge puts them back. */
void fw_region_omit_implied(fw_region_record *region);

/* Adds one record to another. `rank` is that of `added`, or FW_MISSING; it matters only between
 * processes, when `added` is not itself a merge. False without memory. */
bool fw_region_add(fw_region_record *into, const fw_region_record *added, fw_merge_kind kind,
                   int64_t rank);

/* Adds every record of `from` to the one with the same path in `into`, which grows to the union.
 * Keep `index`, all zeros at first, with `into` between calls. Unless `rows` is NULL, rows[i] gets
 * the index in `into` of from's record i. False without memory. */
bool fw_regions_merge(fw_region_list *into, fw_path_index *index, const fw_region_list *from,
                      fw_merge_kind kind, int64_t rank, int64_t *rows);

/* Adds each counter to the one of the same name. False without memory. */
bool fw_counters_add(fw_counter_list *into, const fw_counter_list *from);

/* Fills the empty list `flat` with one root for each name. The time of a region inside another of
 * its name counts once. False without memory. */
bool fw_regions_by_name(const fw_region_list *tree, fw_region_list *flat);

typedef struct {
    size_t number;  /* its row in the flat view */
    bool is_nested; /* inside another record of that name */
} fw_region_name;

/* One for each record, for free(). `*count` gets the distinct names. NULL without memory. */
fw_region_name *fw_regions_number_names(const fw_region_list *tree, size_t *count);

/* A record's place in a depth-first walk. */
typedef struct {
    size_t index;
    size_t depth;
} fw_region_visit;

/* Whether `first` stands before its sibling `second`: as for qsort(). */
typedef int fw_region_order(const fw_region_record *first, const fw_region_record *second);

/* All the records in depth-first order, for free(); siblings stand as in the list if `order` is
 * NULL. NULL without memory. */
fw_region_visit *fw_regions_walk(const fw_region_list *tree, fw_region_order *order);

#endif
