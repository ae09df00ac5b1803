/* The times of every case and region, run by run, on the two sides of a comparison. */
#ifndef FW_CLI_COMPARE_TIMINGS_H
#define FW_CLI_COMPARE_TIMINGS_H

#include "filter.h"
#include "results/merge.h"

typedef enum { FW_BASE, FW_NEW } fw_side;

/* What need not agree for two cases to be compared. */
enum { FW_IGNORE_BACKEND = 1, FW_IGNORE_LIBRARY = 2, FW_IGNORE_THREADS = 4, FW_IGNORE_CACHE = 8 };

/* Stands for a time of 0, which is too short for its clock, and has no ratio. */
#define FW_UNRESOLVED_SECONDS 1e-9

/* The case in which the runner notes how long a command took. */
#define FW_WHOLE_COMMAND "whole command"
#define FW_PROCESS_METHOD "process"

typedef struct {
    int64_t run;
    double seconds;
} fw_run_time;

typedef struct {
    /* The first timed record, or else any, with the worst status met. NULL if the side lacks it. A
     * region is described as a case whose name is its path. */
    fw_case *record;
    FW_LIST(fw_run_time) times;
} fw_timed_side;

typedef struct {
    fw_timed_side sides[2];
    bool is_region; /* or another total: the whole run or command, or some of the GPU's work */
    bool is_whole;
    bool may_vanish; /* fusing a kernel or saving a copy is no regression */
    bool kept;       /* by the filter */
} fw_timed_item;

typedef struct {
    const fw_filter *filter;
    unsigned ignored;
    bool host_time; /* take a GPU case's time from launch to completion, not its device time */

    FW_LIST(fw_timed_item) items;
    fw_key_index index;
    fw_results_merger descriptions[2]; /* of the machine and the run */
    int64_t runs[2];
    int64_t timed_programs; /* files so far that gave the time of a whole run */
} fw_timings;

/* Sets all but the first three members. */
void fw_timings_init(fw_timings *timings);
void fw_timings_free(fw_timings *timings);

/* Adds the files that one run left. */
void fw_timings_add_run(fw_timings *timings, fw_side side, const fw_text_list *paths);

/* Adds the cases of one more file to the last run. */
void fw_timings_extend_run(fw_timings *timings, fw_side side, const char *path);

/* Adds a file as one run, or a folder. There each subfolder is a run, and so is each file, except
 * that the n-th files of all ranks are one run together. */
void fw_timings_add_input(fw_timings *timings, fw_side side, const char *path);

/* Whether a case on this side has failed. */
bool fw_timings_failed(const fw_timings *timings, fw_side side);

/* One time for each run, for free(): of a region's ranks the slowest, of a case's repeats the
 * median. */
double *fw_item_run_times(fw_timed_item *item, fw_side side, size_t *count);

#endif
