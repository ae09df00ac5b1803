/* What profiled processes leave for `flopwatch profile`, in a folder that it makes. They count in
 * mapped files, so nothing is lost when one is killed, or ends with _exit() or exec(). */
#ifndef FW_PRELOAD_RECORD_COUNTS_FILE_H
#define FW_PRELOAD_RECORD_COUNTS_FILE_H

#include <stdbool.h>
#include <stdint.h>

#define FW_COUNTS_VARIABLE "FLOPWATCH_PROFILE_FOLDER"

/* The starts of the files' names. A page holds tallies, one after another; the regions of a process
 * and its work on the GPU are a results file. */
#define FW_COUNTS_PAGE "page-"
#define FW_COUNTS_REGIONS "regions-"

/* Each of a thread's pages is twice as large as its last. */
enum { FW_SMALLEST_PAGE_BYTES = 16 << 10, FW_LARGEST_PAGE_BYTES = 4 << 20 };

enum { FW_MOST_SHAPES = 1000000 };

/* Empty folders, each of which says that something happened in some process. */
typedef enum {
    FW_MARKER_LOADED,    /* the profiler was loaded */
    FW_MARKER_LINKED,    /* the process referred to a routine */
    FW_MARKER_NO_THUNKS, /* the thunks ran out */
    FW_MARKER_FULL,      /* a tally could not be stored */
    FW_MARKER_RANGES,    /* the process had NVTX ranges */
    FW_MARKER_COUNT
} fw_marker;

static inline const char *fw_marker_name(fw_marker marker)
{
    static const char *const names[] = {"loaded", "linked", "no-thunks", "full", "ranges"};
    return names[marker];
}

typedef enum {
    FW_OUTCOME_OK,
    FW_OUTCOME_INFO,       /* LAPACK's info was not 0 */
    FW_OUTCOME_STATUS,     /* nor was the status that a library returned */
    FW_OUTCOME_ILLEGAL,    /* the catalogue refuses the arguments */
    FW_OUTCOME_ZERO_ALPHA, /* so the library may skip the work */
    FW_OUTCOME_UNIT_ALPHA, /* the same, where it only scales */
    FW_OUTCOME_NO_GRID,    /* ScaLAPACK was called by a rank outside its grid */
    FW_OUTCOME_OVER_LIMIT, /* it came after FW_MOST_SHAPES others, and has no shape */
    FW_OUTCOME_COUNT
} fw_outcome;

/* A tally's texts, in their order. An empty one is missing. */
typedef enum {
    FW_TALLY_CASE,
    FW_TALLY_LIBRARY,
    FW_TALLY_FILE,
    FW_TALLY_MATH_MODE,
    FW_TALLY_DEVICE,
    FW_TALLY_TEXT_COUNT
} fw_tally_text;

/* One thread's calls of one shape, from one object. Times are in units of `unit_seconds`. */
typedef struct {
    uint32_t size; /* with the texts and padding; written last, and 0 after a page's last tally */
    int32_t rank;
    int32_t ranks;
    int16_t device; /* negative on the host */
    uint16_t outcome;
    double unit_seconds;
    double flops; /* of one call; NaN if it has no count */
    double bytes;
    uint32_t nominal_flops;  /* 0 or 1 */
    int32_t library_threads; /* 0 if they are not known */

    /* Calls on the host that never returned, which the rest leaves out. */
    uint64_t started; /* when the one in progress began, or 0 */
    uint64_t seen;    /* when a call was last seen to be in progress */
    uint64_t abandoned;
    uint64_t abandoned_timed;
    uint64_t abandoned_units;

    /* Calls that were timed by sampling, which the rest also leaves out. */
    uint64_t sampled_calls;
    uint64_t sampled_nanoseconds;

    uint64_t calls;
    uint64_t timed;
    uint64_t first;
    uint64_t later; /* the sum of the other timed calls */
    uint64_t least;
    uint64_t by_events; /* GPU calls that were timed so, and not by their own kernels */
    char texts[];
} fw_tally;

static inline void fw_tally_time(fw_tally *tally, uint64_t units)
{
    if (tally->timed++ == 0)
        tally->first = tally->least = units;
    else
        tally->later += units;
    if (units < tally->least)
        tally->least = units;
}

/* Counts the call in progress, if any, as one that ended when it was last seen. */
static inline void fw_tally_abandon(fw_tally *tally)
{
    tally->abandoned += tally->started != 0;
    if (tally->started && tally->seen > tally->started) {
        tally->abandoned_timed++;
        tally->abandoned_units += tally->seen - tally->started;
    }
    tally->started = 0;
}

#endif
