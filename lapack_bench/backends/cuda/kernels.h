/* The primitives' kernels. Each function only queues its work. */
#ifndef FW_BACKENDS_CUDA_KERNELS_H
#define FW_BACKENDS_CUDA_KERNELS_H

#include "engine/operands/step.h"

#include <cuda_runtime_api.h>

FW_BEGIN_DECLARATIONS

cudaError_t fw_queue_step(const fw_step *step, const fw_view *view, cudaStream_t stream);

/* How many partial sums each row of the view is split into. */
int64_t fw_multiply_parts(const fw_view *view);

/* x and y are on the device. y has room for that many results, and the first is the result. */
cudaError_t fw_queue_multiply(const fw_view *view, const fw_view *factor, const fw_sum *x,
                              fw_sum *y, cudaStream_t stream);

cudaError_t fw_queue_widen(const int32_t *from, int64_t *to, int64_t count, cudaStream_t stream);

FW_END_DECLARATIONS

#endif
