/* What a run of lapack_bench concludes from its rows. docs/lapack_bench.md describes the fields.
 * A target is a CPU library at one thread count, or the GPU. A merge has no verdict, since its rows
 * are no longer those of any one run. */
#ifndef FW_RESULTS_VERDICT_H
#define FW_RESULTS_VERDICT_H

#include "results/record.h"

typedef struct {
    char *target;
    char *size;
    double gflops; /* or else, for a routine that the memory limits: */
    double gbytes_per_second;
    bool nominal_flops;
} fw_best_rate;

/* Neither is set unless some size ran on both sides. */
typedef struct {
    char *loses_at;  /* the largest size at which the GPU lost */
    char *wins_from; /* the next one */
} fw_crossover;

/* Calls that differ only in their dimensions. */
typedef struct {
    char *routine; /* with its options */
    fw_best_rate cpu;
    fw_best_rate gpu;
    fw_crossover crossover;
    fw_crossover crossover_with_transfers;
} fw_series_summary;

typedef struct {
    char *target;
    char *library;   /* that held the routines, if it is not the target's own */
    double speed_up; /* NaN if the target could not run them */
    int64_t wins;
} fw_target_speed_up;

typedef FW_LIST(fw_target_speed_up) fw_speed_up_list;

/* How the CPU's targets compare on one family of routines, at sizes with as many digits. */
typedef struct {
    char *family;
    int64_t smallest;
    int64_t largest;
    int64_t cases;
    fw_speed_up_list targets; /* geometric means */
} fw_standing;

/* What the replayed calls would take on one target. */
typedef struct {
    char *target; /* missing for the fastest choice for each case */
    double seconds;
    double error_seconds; /* from the samples' intervals */
    double speed_up;      /* of the program */
    double seconds_with_transfers;
    double speed_up_with_transfers;
    int64_t unchanged_cases; /* that it could not run, and that keep their profiled time */
    double unchanged_seconds;
} fw_projection;

/* A case that was replayed, or all that one routine left out for one reason. */
typedef struct {
    char *name;
    char *reason;
    int64_t calls;
    double seconds;           /* of all those calls, in the profile */
    double reference_seconds; /* and replayed on the library that was profiled */
    fw_speed_up_list targets;
} fw_replayed_case;

typedef FW_LIST(fw_replayed_case) fw_replayed_case_list;

/* Times are the profile's, and add up over its ranks. */
typedef struct {
    char *profiled_on;
    double wall_seconds; /* NaN where calls overlapped, so that theirs is not a part of it */
    int64_t cases;
    double call_seconds;
    int64_t untimed_calls;
    int64_t replayed_cases;
    double replayed_seconds;
    double reference_seconds;    /* the same calls, replayed on the library that was profiled */
    double unreferenced_seconds; /* of those that could not be, and are compared with the profile */
    FW_LIST(fw_projection) projections;
    fw_replayed_case_list heaviest;
    fw_replayed_case_list left_out;
} fw_replay;

typedef struct {
    FW_LIST(fw_series_summary) series;
    FW_LIST(fw_standing) standings;
    fw_replay replay;
} fw_verdict;

extern const fw_record_type fw_series_summary_type;
extern const fw_record_type fw_target_speed_up_type;
extern const fw_record_type fw_standing_type;
extern const fw_record_type fw_projection_type;
extern const fw_record_type fw_replayed_case_type;
extern const fw_record_type fw_verdict_type;

#endif
