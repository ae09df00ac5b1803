#ifndef FW_BACKENDS_CUDA_SHARING_H
#define FW_BACKENDS_CUDA_SHARING_H

#include "flopwatch/api.h"

#include <cuda_runtime_api.h>

FW_BEGIN_DECLARATIONS

/* Whether another process works on the current card within the next 3 ms. */
bool fw_card_is_shared(cudaStream_t stream);

FW_END_DECLARATIONS

#endif
