#include "trace/alignment.h"

#include "commands.h"
#include "results/key_index.h"

#include <math.h>
#include <stdlib.h>

/* Points each part at the best measured of those that share its clock. Returns the number of
 * clocks. */
static size_t choose_references(const fw_trace_part *parts, size_t count, size_t *references)
{
    fw_key_index names = {0};
    size_t *best = calloc(count, sizeof *best), clocks = 0;
    FW_NEED_MEMORY(best);
    for (size_t i = 0; i < count; i++) {
        const fw_trace_clock *clock = &parts[i].clock;
        const char *key[] = {clock->name, *clock->name ? NULL : parts[i].path};
        const int64_t row = fw_key_row(&names, key, 2);
        FW_NEED_MEMORY(row != FW_MISSING);
        references[i] = (size_t)row;
        if (references[i] == clocks)
            best[clocks++] = i;
        const double least_error = parts[best[row]].clock.job_error;
        if (isnan(least_error) || clock->job_error < least_error)
            best[row] = i;
    }
    for (size_t i = 0; i < count; i++)
        references[i] = best[references[i]];
    free(best);
    fw_key_index_free(&names);
    return clocks;
}

/* Two clocks may err in opposite ways. NaN unless one job measured them all. */
static double measured_error(const fw_trace_part *parts, size_t count, const size_t *references)
{
    double largest = 0, second = 0;
    for (size_t i = 0; i < count; i++) {
        const fw_trace_clock *clock = &parts[i].clock;
        if (references[i] != i)
            continue;
        if (clock->job_time != parts[references[0]].clock.job_time ||
            isnan(clock->job_offset + clock->job_error))
            return NAN;
        second = fmax(second, fmin(largest, clock->job_error));
        largest = fmax(largest, clock->job_error);
    }
    return largest + second;
}

fw_alignment fw_align_traces(fw_trace_part *parts, size_t count)
{
    size_t *references = calloc(count, sizeof *references);
    FW_NEED_MEMORY(references);
    fw_alignment alignment = {.clocks = choose_references(parts, count, references)};
    alignment.error = measured_error(parts, count, references);
    const fw_trace_clock *base = &parts[references[0]].clock;
    double first_start = INFINITY, last_start = -INFINITY, first_end = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const fw_trace_clock *reference = &parts[references[i]].clock;
        /* A difference first: the calendar's seconds are too many for nanoseconds in a double. */
        const double offset = isnan(alignment.error)
                                  ? reference->calendar_offset - base->calendar_offset
                                  : reference->job_offset - base->job_offset;
        parts[i].start = parts[i].clock.origin + offset;
        first_start = fmin(first_start, parts[i].start);
        last_start = fmax(last_start, parts[i].start);
        first_end = fmin(first_end, parts[i].clock.end + offset);
    }
    for (size_t i = 0; i < count; i++)
        parts[i].start -= first_start;
    alignment.overlapping = last_start <= first_end;
    free(references);
    return alignment;
}
