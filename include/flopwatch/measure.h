/* The measuring loop. Include <flopwatch.h> instead. */
#ifndef FLOPWATCH_MEASURE_H
#define FLOPWATCH_MEASURE_H

#include "api.h"

FW_BEGIN_DECLARATIONS

/* Works on one copy of the operands, from 0 to copies - 1. Any result but 0 ends the measurement
 * as failed, so a CUDA or cuBLAS status can be returned as it is. It must not throw. */
typedef int (*fw_callback)(void *data, int64_t copy);

/* What to measure. Only `run` is required: zero is every other field's default. */
typedef struct {
    fw_callback run;     /* the timed call */
    fw_callback restore; /* untimed: puts back what `run` overwrites, before every call */
    void *data;          /* passed to both */

    /* Copies of the operands (default 1). A run of cold or restored calls never uses one twice, so
     * short calls need many: up to 64 on a GPU, 0.1 ms' worth on the host. */
    int64_t copies;
    /* Optional: the size of one copy. It keeps a warm, restored batch within the cache. */
    int64_t copy_bytes;
    /* Optional, on the host: copy c fills the copy_bytes from operands + c * copy_bytes. Cold data
     * then comes from evicting just those bytes, from every core. Without it the calling thread
     * sweeps its cache, which leaves other cores' private caches warm. */
    const void *operands;

    void *stream; /* the stream on which both callbacks queue their GPU work */
    bool gpu;     /* time that work, not the host. A stream other than NULL implies it. */
    /* `run` only queues work on `stream`, not NULL, so a graph may replay it. Give cuBLAS its
     * workspace first, with cublasSetWorkspace. */
    bool capturable;
    bool warm; /* leave the caches as they are, and reuse copy 0 unless it is restored */

    /* Sampling takes at least six samples and 5 ms (2 ms on a GPU), and at most 10,000 samples.
     * Past the budget it still takes three, unless that would take 40 budgets. */
    double precision;      /* stop once the median is known to this fraction (default 0.01) */
    double budget_seconds; /* or once sampling has taken this long (default 0.05) */

    /* On a GPU: after the timing, make a few more calls under the card's counters, for `flops` and
     * `bytes`. Nothing else may use the card meanwhile. */
    bool count;

    int64_t reserved[1]; /* leave as zero */
} fw_benchmark;

typedef enum {
    FW_METHOD_HOST,   /* the host's clock around a batch */
    FW_METHOD_GRAPH,  /* the card's clock within a graph of the calls */
    FW_METHOD_QUEUED, /* the calls are queued while the stream is held */
    FW_METHOD_EVENTS, /* without CUPTI: events around one call that blocks the host */
    FW_METHOD_SYNC,   /* the host's clock up to a device wait: no work was seen on `stream` */
    FW_METHOD_TRACED  /* CUPTI's records of one call that waits, or works on other streams. Host
                       * time before and after its GPU work counts if over 0.1 ms and 1%. */
} fw_method;

/* Times are seconds for one call. What was not measured is NaN. */
typedef struct {
    double seconds;     /* the median; on a GPU, device time, and if cold, that of a lone call */
    double low_seconds; /* the median's interval */
    double high_seconds;
    double confidence;    /* of that interval: at least 0.95 from six samples on */
    double min_seconds;   /* the fastest sample */
    double first_seconds; /* the first call, from launch to completion; never a sample */
    double host_seconds;  /* one call from launch to completion; on the host, `seconds` */
    double sm_clock_mhz;  /* the median over the samples */
    int64_t samples;
    int64_t batch; /* calls in a sample */
    fw_method method;
    bool cold;       /* the operands were out of the caches before every call */
    bool converged;  /* it stopped at the precision or CUPTI's 32 ns step, not at the budget */
    bool throttled;  /* the SM clock was more than 3% under the card's highest */
    char error[161]; /* the cause of a failure, or "" */

    /* On a GPU, where the copies allow: a call in a run of cold calls. It pays for writing back
     * what a lone call leaves in the cache, so rates should rest on it. It needs the method graph
     * or queued, and 64 copies or enough for 60 us of calls, and takes half the budget more. A call
     * of 1 ms or more needs two copies, and gets `seconds`. The driver's pause between kernels can
     * add 0.4 us. */
    double streaming_seconds;

    /* Of one call, given `count`. If counters cannot be read, a line on stderr says why. */
    double flops;
    double bytes; /* to and from the card's memory */

    double reserved[2];
} fw_measurement;

/* "host", "graph", "queued", "events", "sync" or "traced". */
FW_API const char *fw_method_name(fw_method method);

/* Measures a benchmark, and waits for the GPU. Returns 0, or -1 with the cause in result->error and
 * every time NaN. With `restore`, copy 0 ends holding the result of one call on restored input.
 * A measurement is short and rests the card, so on a GPU it gives the burst rate. Threads may
 * measure at the same time, though they disturb each other. */
FW_API int fw_measure(const fw_benchmark *benchmark, fw_measurement *result);

typedef struct {
    fw_measurement first;
    fw_measurement second;
    double ratio;     /* first's time over second's: the median over neighbouring samples */
    double low_ratio; /* its interval, at the confidence of the measurements */
    double high_ratio;
} fw_comparison;

/* Measures two benchmarks in turns, so that drift in clocks and load touches both alike, until the
 * ratio is known to the first's precision or both budgets are spent. Returns 0, or -1 with the
 * cause in both measurements' `error`. */
FW_API int fw_measure_pair(const fw_benchmark *first, const fw_benchmark *second,
                           fw_comparison *result);

FW_END_DECLARATIONS

#endif
