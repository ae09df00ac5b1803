/* Makes runs until every verdict is settled. */
#ifndef FW_CLI_COMPARE_SEQUENCE_H
#define FW_CLI_COMPARE_SEQUENCE_H

#include "compare/verdicts.h"

typedef struct {
    int64_t max_runs;   /* of each command */
    double max_seconds; /* for all runs together */
    bool fixed;         /* make max_runs, whatever the verdicts and the time */

    /* Adds one run to the timings. The base side is run only if the verdicts are `interleaved`. */
    void (*run)(fw_timings *timings, fw_side side, void *data);
    void *data;
} fw_sequence;

#define FW_DEFAULT_SEQUENCE                                                                        \
    {                                                                                              \
        .max_runs = 48, .max_seconds = 600                                                         \
    }
#define FW_DEFAULT_VERDICTS                                                                        \
    {                                                                                              \
        .min_effect = 0.05, .min_share = 0.01, .confidence = 0.99                                  \
    }

void fw_run_sequence(const fw_sequence *sequence, fw_timings *timings, fw_verdicts *verdicts);

#endif
