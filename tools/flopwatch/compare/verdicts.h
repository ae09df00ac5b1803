/* The verdict on each case and region of a comparison. */
#ifndef FW_CLI_COMPARE_VERDICTS_H
#define FW_CLI_COMPARE_VERDICTS_H

#include "compare/timings.h"

#include <stdio.h>

#include "base/number.h"
#include "base/text.h"

typedef enum {
    FW_VERDICT_SAME,
    FW_VERDICT_FASTER,
    FW_VERDICT_SLOWER,
    FW_VERDICT_INCONCLUSIVE,
    FW_VERDICT_FAILED,  /* on the new side */
    FW_VERDICT_MISSING, /* timed on the base side only */
    FW_VERDICT_NEW,     /* timed on the new side only */
    FW_VERDICT_SKIPPED, /* timed on neither */
    FW_VERDICT_LIGHT,   /* too small a share of the run, on both sides */
    FW_VERDICT_KINDS
} fw_compare_verdict;

typedef struct {
    char *name;
    bool is_region;
    char *backend;
    char *library;
    int64_t threads;
    char *cache;
    double base_seconds;
    double new_seconds;
    int64_t base_runs;
    int64_t new_runs;
    double ratio;
    double low_ratio;
    double high_ratio;
    fw_compare_verdict verdict;
    char *reason;
    bool settled; /* more runs would hardly change the verdict */
} fw_verdict_row;

typedef struct {
    double min_effect;
    double min_share;  /* of the run, below which a part of it is light */
    double confidence; /* that all the intervals hold together */
    int64_t base_runs;
    int64_t new_runs;
    bool interleaved;
    fw_text_list differences;
    FW_LIST(fw_verdict_row) rows;
} fw_verdicts;

extern const fw_record_type fw_verdict_row_type;
extern const fw_record_type fw_verdicts_type;
extern const char *const fw_verdict_names[];

/* Fills the rows anew; the first three members are the caller's. `looks` is the number of times
 * that this comparison may be judged as its runs come in, each of which is a chance to err. */
void fw_judge(fw_timings *timings, int looks, fw_verdicts *verdicts);

size_t fw_count_verdicts(const fw_verdicts *verdicts, fw_compare_verdict verdict);

/* Adds a line for each way in which the two sides' machines, libraries or methods differ. */
void fw_find_differences(const fw_timings *timings, fw_text_list *differences);

typedef FW_LIST(const fw_verdict_row *) fw_verdict_order;

/* The rows that are not light: bad news first, and within a verdict the largest change in seconds.
 * The items are for free(). */
fw_verdict_order fw_order_verdicts(const fw_verdicts *verdicts);

/* "1.250"; "any" for an interval's open end. */
fw_number fw_format_ratio(double ratio);

/* The table, the differences and a summary. A table that would pass `top` rows has the first in the
 * order above. False without memory. */
bool fw_write_verdicts(FILE *stream, const fw_verdicts *verdicts, size_t top, fw_style style);

/* Says on stderr what to do about verdicts that are not sure. */
void fw_advise(const fw_verdicts *verdicts);

#endif
