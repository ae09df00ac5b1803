/* Adds up the samples of a run while it goes on. */
#ifndef FW_CLI_PROFILE_SAMPLES_H
#define FW_CLI_PROFILE_SAMPLES_H

#include "profile/processes.h"
#include "profile/readiness.h"
#include "profile/ring_reader.h"
#include "profile/sharing.h"

enum { FW_MOST_PLACES = 1000000 };

/* Where samples fell. It has no padding, and is compared as bytes. */
typedef struct {
    int64_t rank;                  /* an index in `ranks` */
    int64_t region;                /* an index in `processes.regions`, or FW_MISSING */
    fw_code_file *file;            /* NULL in code that no file holds */
    const fw_procedure *procedure; /* NULL if none is known */
    int32_t is_own;                /* as in its mapping */
    int32_t call;                  /* the fw_activity of the call; FW_ACTIVITY_OWN outside calls */
} fw_place_key;

typedef struct {
    fw_place_key key;
    double seconds; /* its share of the wall time */
    double thread_seconds;
    double cpu_seconds;
} fw_place;

typedef struct {
    fw_sample sample;
    fw_place *place;
} fw_placed_sample;

/* The processes of one rank; or all that have none, such as a launcher. */
typedef struct {
    int64_t number; /* or FW_MISSING */
    fw_sharing sharing;
    fw_breakdown counts; /* of threads and samples */
} fw_sampled_rank;

typedef struct {
    fw_ring_reader reader;
    fw_processes processes;
    fw_key_index rank_index;
    FW_LIST(fw_sampled_rank) ranks;
    fw_hash_map place_index;
    FW_LIST(fw_place *) places;
    bool is_past_limit;
    FW_LIST(fw_placed_sample) batch; /* being collected */
    fw_readiness readiness;
    uint64_t start;      /* in nanoseconds, as is the next */
    uint64_t last_sweep; /* about once a second */
    uint64_t taken_then; /* slots of the ring */
} fw_samples;

/* Before the program starts. Returns 0, or an errno value; then it is not sampled. */
int fw_samples_start(fw_samples *samples, const char *folder);

/* Call it several times a second, and once when the program has ended. */
void fw_samples_collect(fw_samples *samples, bool has_ended);

/* Also for one that is all zeros. */
void fw_samples_free(fw_samples *samples);

#endif
