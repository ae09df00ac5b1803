/* Transforms, by any library with FFTW's interface. Nothing of it is linked or included. */
#ifndef FW_BACKENDS_CPU_FFTW_H
#define FW_BACKENDS_CPU_FFTW_H

#include "engine/backend.h"

/* Whether a loaded library has that interface. */
bool fw_fftw_is_in(void *library);

/* Names a back end whose library has that interface, and no BLAS. */
void fw_fftw_describe(fw_backend *backend);

/* The methods of fw_backend_methods, for a transform. */
bool fw_fftw_supports(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE]);
void fw_fftw_name_library(const fw_backend *backend, const fw_call *call, fw_case *record);
bool fw_fftw_bind(fw_job *job);
void fw_fftw_unbind(fw_job *job);

#endif
