/* cublasLtMatmul, through which PyTorch's linear layers go. */
#ifndef FW_PRELOAD_RECORD_MATMUL_H
#define FW_PRELOAD_RECORD_MATMUL_H

#include "preload/record/key.h"

enum { FW_MATMUL_WORDS = 16 };

/* Reads the shape from the call's descriptors, and returns the stream. */
void *fw_matmul_read(const fw_argument_map *map, const fw_frame *frame, fw_shape_key *key);

#endif
