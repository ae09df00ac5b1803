/* Has libflopwatch trace the GPU's work in a program that knows nothing of it. */
#ifndef FW_PRELOAD_RECORD_GPU_TRACE_H
#define FW_PRELOAD_RECORD_GPU_TRACE_H

#include "flopwatch/api.h"
#include "preload/bind/object.h"

#include <stdbool.h>

/* What the driver's getenv() gives in place of `value`: CUDA_INJECTION64_PATH names this library,
 * unless another tool is coming. It is not set for real, since ncu would then refuse to start. */
const char *fw_setting_for_driver(const char *name, const char *value);

/* So the driver calls this within cuInit(). */
FW_API int InitializeInjection(void);

/* Whether an object that calls the function so named is a profiler that needs CUPTI for itself. */
bool fw_is_claim_to_cupti(const fw_object *caller, const char *name);

/* Before each such call. Keeps errno. */
void fw_leave_cupti_to_program(void);

#endif
