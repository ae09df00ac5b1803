/* Apart from case.c, since it alone needs a function of the library. */
#include "results/case.h"

#include <math.h>

bool fw_case_set_measurement(fw_case *record, const fw_measurement *measurement)
{
    if (measurement->error[0])
        return fw_case_set_status(record, FW_STATUS_FAILED, measurement->error);
    record->seconds = measurement->seconds;
    record->streaming_seconds =
        measurement->streaming_seconds > 0 ? measurement->streaming_seconds : NAN;
    record->low_seconds = measurement->low_seconds;
    record->high_seconds = measurement->high_seconds;
    record->confidence = measurement->confidence;
    record->min_seconds = measurement->min_seconds;
    record->first_seconds = measurement->first_seconds;
    record->host_seconds = measurement->host_seconds;
    record->sm_clock_mhz = measurement->sm_clock_mhz;
    record->samples = measurement->samples;
    record->calls = measurement->samples * measurement->batch;
    record->over_budget = !measurement->converged;
    record->throttled = measurement->throttled;
    const bool named = fw_set_text(&record->method, fw_method_name(measurement->method)) &&
                       fw_set_text(&record->cache, measurement->cold ? "cold" : "warm");
    fw_case_update_rates(record);
    return named;
}
