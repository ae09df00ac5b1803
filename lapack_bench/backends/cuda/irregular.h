/* The calls whose arguments are not LAPACK's, and what their files share. */
#ifndef FW_BACKENDS_CUDA_IRREGULAR_H
#define FW_BACKENDS_CUDA_IRREGULAR_H

#include "backends/cuda/calls.h"

/* For a function that has `call` and `copy`. The precisions differ only in their pointers' types,
 * so a call goes by the prototype of one of them. */
#define AS(name) ((__typeof__(name) *)call->function)
#define ARRAY(slot) fw_cuda_array(call, FW_SLOT_##slot, copy)
#define STRIDE(slot) fw_cuda_stride(call, FW_SLOT_##slot)
#define GENERIC_WORKSPACES                                                                         \
    call->work.data, call->work.bytes, call->host_work.data, call->host_work.bytes

extern const cudaDataType fw_cuda_data_types[FW_PRECISION_COUNT];

/* Allocates the bytes that a query asked for, on the device and the host. It gave `status`. */
bool fw_cuda_reserve_generic(fw_cuda_plan *plan, fw_cuda_call *call, cusolverStatus_t status);

/* Queues a copy of one view into another of its size. */
bool fw_cuda_copy_view(fw_cuda_plan *plan, fw_view to, fw_view from);

/* batches.c */
fw_cuda_planner fw_cuda_plan_gemv_batch, fw_cuda_plan_gemm_ex, fw_cuda_plan_syrk_batch,
    fw_cuda_plan_trsm_batch, fw_cuda_plan_getrf_batch, fw_cuda_plan_getrs_batch,
    fw_cuda_plan_getri_batch, fw_cuda_plan_gesv_batch, fw_cuda_plan_potrf_batch,
    fw_cuda_plan_potrs_batch, fw_cuda_plan_posv_batch, fw_cuda_plan_geqrf_batch;

/* solvers.c */
fw_cuda_planner fw_cuda_plan_trtri, fw_cuda_plan_trtrs, fw_cuda_plan_factor_and_solve,
    fw_cuda_plan_sysv, fw_cuda_plan_dsgesv, fw_cuda_plan_least_squares;

/* spectra.c */
fw_cuda_planner fw_cuda_plan_syev, fw_cuda_plan_selection, fw_cuda_plan_gesdd, fw_cuda_plan_geev;

/* fft.c */
fw_cuda_planner fw_cuda_plan_fft;

#endif
