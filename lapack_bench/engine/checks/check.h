#ifndef FW_ENGINE_CHECKS_CHECK_H
#define FW_ENGINE_CHECKS_CHECK_H

#include "engine/job.h"

/* The result is right if error < limit, which NaN is not. */
typedef struct {
    double error;
    double limit;
} fw_residual;

/* Compares copy 0, after one call, with the pristine operands. False, with the cause in the back
 * end, if the check could not be made or the result is malformed. */
bool fw_check_job(const fw_job *job, fw_residual *residual);

/* About the memory that checking a call takes. */
double fw_check_bytes(const fw_call *call);

#endif
