/* Where a profiled run's time went, and its sampled procedures. docs/profile.md describes the
 * fields. Each moment of a rank's run is shared among the threads that were running then, so
 * `seconds` add up to the wall time. Between ranks and runs they add up too. */
#ifndef FW_RESULTS_BREAKDOWN_H
#define FW_RESULTS_BREAKDOWN_H

#include "results/record.h"

typedef enum {
    FW_ACTIVITY_OWN,
    FW_ACTIVITY_BLAS,
    FW_ACTIVITY_FFT,
    FW_ACTIVITY_MPI,
    FW_ACTIVITY_GPU_WAIT,
    FW_ACTIVITY_OTHER,
    FW_ACTIVITY_ASLEEP,
    FW_ACTIVITY_COUNT
} fw_activity;

typedef struct {
    fw_activity activity;
    double seconds;
    double rank_min_seconds;
    double rank_max_seconds;
} fw_activity_record;

typedef struct {
    int64_t ranks; /* or runs, that were sampled */
    double seconds;
    int64_t samples;
    double cpu_seconds;
    int64_t threads; /* but for those of BLAS, FFT and MPI libraries */
    double thread_cpu_seconds;
    double busiest_thread_seconds; /* of CPU time */
    double ready_seconds;          /* that threads spent waiting for a core */
    FW_LIST(fw_activity_record) activities;
} fw_breakdown;

typedef struct {
    fw_text_list path; /* of the innermost open region */
    double seconds;
} fw_function_region;

typedef struct {
    char *name;
    char *library;
    bool unnamed; /* it has no symbol, and `name` is its address */
    char *file;
    int64_t line;
    fw_activity activity;
    double seconds;
    double cpu_seconds;
    FW_LIST(fw_function_region) regions;
} fw_function_record;

typedef FW_LIST(fw_function_record) fw_function_list;

extern const fw_record_type fw_activity_record_type;
extern const fw_record_type fw_breakdown_type;
extern const fw_record_type fw_function_region_type;
extern const fw_record_type fw_function_record_type;

/* Puts the heaviest first. */
void fw_sort_functions(fw_function_list *functions);

#endif
