/* Comparing rows, to advise where to run. All of it rests on the time that a caller sees. */
#ifndef FW_PROGRAM_REPORT_ADVICE_H
#define FW_PROGRAM_REPORT_ADVICE_H

#include "base/number.h"
#include "driver/targets.h"

/* "the GPU", or "OpenBLAS, 4 threads". */
enum { FW_TARGET_NAME_SIZE = 320 };
void fw_name_target(const fw_case *row, char name[FW_TARGET_NAME_SIZE]);

/* One call from launch to completion; NaN unless the row is ok. */
double fw_caller_seconds(const fw_case *row);

/* The least of those among the CPU rows, or NaN. */
double fw_fastest_cpu_seconds(const fw_case *rows, size_t count);

/* "0.042x", "1.25x", "310x"; "-" for NaN. */
fw_number fw_format_gain(double ratio);

#endif
