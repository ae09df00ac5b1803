#ifndef FW_PRELOAD_RECORD_GPU_CALL_H
#define FW_PRELOAD_RECORD_GPU_CALL_H

#include "preload/record/thread.h"

/* Forwards a cuBLAS or cuSOLVER call. Its time comes later, from its own kernels or, if they are
 * not traced, from two events. */
void fw_time_gpu_call(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame);

#endif
