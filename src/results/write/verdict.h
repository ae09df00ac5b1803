/* The tables that end a run of lapack_bench, and that open its report. */
#ifndef FW_RESULTS_WRITE_VERDICT_H
#define FW_RESULTS_WRITE_VERDICT_H

#include "results/verdict.h"
#include "results/write/table.h"

/* "0.042x", "1.25x", "310x"; "-" for NaN. */
fw_number fw_format_gain(double ratio);

/* Nothing for an empty verdict. False without memory. */
bool fw_write_verdict(FILE *stream, const fw_verdict *verdict, fw_style style);

#endif
