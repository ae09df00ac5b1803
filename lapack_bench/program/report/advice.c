#include "program/report/advice.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void fw_name_target(const fw_case *row, char name[FW_TARGET_NAME_SIZE])
{
    const size_t size = FW_TARGET_NAME_SIZE;
    if (fw_ran_on_gpu(row))
        snprintf(name, size, "the GPU");
    else if (row->threads == FW_MISSING)
        snprintf(name, size, "%s", row->library);
    else
        snprintf(name, size, "%s, %" PRId64 " thread%s", row->library, row->threads,
                 row->threads == 1 ? "" : "s");
}

double fw_caller_seconds(const fw_case *row)
{
    return row->status == FW_STATUS_OK ? row->host_seconds : NAN;
}

double fw_fastest_cpu_seconds(const fw_case *rows, size_t count)
{
    double fastest = NAN;
    for (size_t i = 0; i < count; i++)
        if (!fw_ran_on_gpu(&rows[i]))
            fastest = fmin(fastest, fw_caller_seconds(&rows[i]));
    return fastest;
}

fw_number fw_format_gain(double ratio)
{
    fw_number number = fw_format_fixed(ratio, ratio >= 100    ? 0
                                              : ratio >= 10   ? 1
                                              : ratio >= 0.1  ? 2
                                              : ratio >= 0.01 ? 3
                                                              : 5);
    const size_t length = strlen(number.text);
    if (isfinite(ratio))
        snprintf(number.text + length, sizeof number.text - length, "x");
    return number;
}
