/* What the tracer needs from the operating system. */
#ifndef FW_GPU_TRACE_SYSTEM_H
#define FW_GPU_TRACE_SYSTEM_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Names a library whose InitializeInjection() the driver calls from cuInit(). */
#define FW_INJECTION_VARIABLE "CUDA_INJECTION64_PATH"

/* CUPTI has one subscriber, and Nsight and compute-sanitizer subscribe only as CUDA starts.
 * `injection` is that variable's value. */
static inline bool fw_another_tool_is_coming(const char *injection)
{
    return (injection && *injection && !strstr(injection, "libflopwatch")) ||
           getenv("NSYS_PROFILING_SESSION_ID") || getenv("NV_NSIGHT_INJECTION_PORT_BASE") ||
           getenv("NV_SANITIZER_INJECTION_PORT_BASE");
}

/* A libcupti with a major version in that range, or NULL. */
void *fw_cupti_open(int oldest, int newest);

/* Has the driver call `listener` when this process or a fork of it starts CUDA. */
bool fw_call_when_cuda_starts(void (*listener)(void));

/* Takes that request out of the environment, where it would stop a child from running ncu. */
void fw_stop_awaiting_cuda(void);

/* Keeps this copy of the library loaded for good, as CUDA will hold pointers into it. */
void fw_stay_loaded(void);

#endif
