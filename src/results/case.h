/* One timed case: a row of a tester, of lapack_bench or of a user's benchmark, or one shape that
 * the call profiler saw. docs/results-format.md describes the fields. */
#ifndef FW_RESULTS_CASE_H
#define FW_RESULTS_CASE_H

#include "catalogue/call.h"
#include "flopwatch/measure.h"
#include "results/record.h"

typedef enum { FW_STATUS_OK, FW_STATUS_FAILED, FW_STATUS_SKIPPED } fw_status;

/* One stretch of a sustained run. */
typedef struct {
    double at_seconds; /* its end, from the start of the run */
    double gflops;
    double sm_clock_mhz;
    double power_watts;
} fw_sustained_point;

/* The rate that a device settles at, and how it got there. */
typedef struct {
    double duration_seconds;
    double gflops;
    double sm_clock_mhz;
    double power_watts;
    char *throttle_reasons;
    FW_LIST(fw_sustained_point) points;
} fw_sustained;

/* Times are for one call, unless they are named total. */
typedef struct {
    /* Comparisons match cases on these five. */
    char *name;    /* the case string, or a user's name for a benchmark */
    char *backend; /* "cpu" or "cuda" */
    char *library; /* without its version, so that two versions can be compared */
    int64_t threads;
    char *cache; /* "cold" or "warm" */

    int64_t busy_threads;    /* that were seen to work, whatever the library said */
    int64_t busy_processors; /* that those threads could use */
    char *routine;
    int64_t m;
    int64_t n;
    int64_t k;
    int64_t batch;
    char *library_version; /* with the kernel that it chose, if it says */
    char *math_mode;
    char *fill; /* the kind of matrix */

    fw_status status;
    char *reason; /* why it failed or was skipped */
    double residual;
    double residual_limit;

    double flops;
    double bytes;
    bool nominal_flops;   /* a convention, since the true count depends on the data */
    double counted_flops; /* by the GPU's counters */
    double counted_bytes;
    double gflops;
    double gbytes_per_second;
    bool lower_bound;   /* of the rates: launch gaps may be in the time */
    double peak_gflops; /* the device's roofline for this precision and math mode */
    double peak_gbytes_per_second;
    bool measured_peak_gflops; /* rather than known from the device's design */
    bool measured_peak_gbytes;

    double seconds;
    double low_seconds;
    double high_seconds;
    double confidence;
    double min_seconds;
    double first_seconds;
    double streaming_seconds;
    double host_seconds;
    double transfer_seconds; /* moving the operands to the device and the results back */
    char *method;
    int64_t calls; /* timed calls; in a profile, all calls */
    int64_t samples;
    int64_t runs;     /* merged ones: the times are then medians, and low to high their range */
    bool over_budget; /* sampling stopped at the time budget, short of the precision */

    /* From the call profiler, and from merging its files. */
    double total_seconds;
    int64_t untimed_calls;   /* captured into a graph, or never resolved */
    int64_t first_calls;     /* timed calls that were a thread's first of this case */
    int64_t library_threads; /* no key, so that profiles at two counts can be compared */

    /* Where it ran. Host and rank are set only in a file that holds several. */
    char *host;
    int64_t rank;
    char *device; /* the GPU's name */
    int64_t device_index;
    double sm_clock_mhz;
    bool throttled;
    char *throttle_reasons;
    fw_sustained sustained;
} fw_case;

typedef FW_LIST(fw_case) fw_case_list;

extern const fw_record_type fw_case_type;
extern const fw_record_type fw_sustained_type;
extern const fw_record_type fw_sustained_point_type;

/* "ok", "failed" or "skipped". */
const char *fw_status_name(fw_status status);

/* Sets the name, and the routine to its first word. False without memory. */
bool fw_case_set_name(fw_case *record, const char *name);

/* The size that its name gives for a key, as "stencil n=512" does for " n="; or FW_MISSING. */
int64_t fw_case_size_in_name(const fw_case *record, const char *key);

/* Sets the sizes and, if the call does the work that they imply, its flops and bytes. */
void fw_case_set_call(fw_case *record, const fw_call *call, bool does_work);

/* Fills in the times, method, cache state and rates; set `flops` and `bytes` first. A measurement
 * that holds an error makes the case failed. False without memory. */
bool fw_case_set_measurement(fw_case *record, const fw_measurement *measurement);

/* Sets the status and its reason, which may be NULL, and updates the rates. */
bool fw_case_set_status(fw_case *record, fw_status status, const char *reason);

/* Flops or bytes over seconds, in billions; NaN unless both are positive. */
double fw_giga_rate(double work, double seconds);

/* The time that the rates rest on: `streaming_seconds` if it is known, or else `seconds`. */
double fw_case_rated_seconds(const fw_case *record);

/* The work behind the rates: what was declared, or else what was counted. */
double fw_case_rated_flops(const fw_case *record);
double fw_case_rated_bytes(const fw_case *record);

/* Whether it moved its bytes faster than the memory can, so that the cache must have taken part. A
 * measured roof is no such proof. */
bool fw_case_outruns_memory(const fw_case *record);

/* Derives the rates from the work and the rated time. Only a case that is ok and did work has any,
 * and one that outruns the memory has a bandwidth only if it was meant to be in the cache. */
void fw_case_update_rates(fw_case *record);

/* Whether it counts a program's calls, which add up over processes, and is not a benchmark. */
bool fw_case_is_profiled(const fw_case *record);

bool fw_case_is_on_gpu(const fw_case *record);

/* Of a profile's row: the calls that `total_seconds` covers. */
double fw_case_timed_calls(const fw_case *record);

/* The rate as a fraction of what the roofline allows at this intensity, or NaN. */
double fw_case_roofline_share(const fw_case *record);

/* Orders cases by the fields that comparisons match on. */
int fw_case_compare_paired(const fw_case *first, const fw_case *second);

/* For qsort() on a profile's rows: the most time in all first. */
int fw_case_compare_heaviest(const void *first, const void *second);

#endif
