/* A device's roofs: the most arithmetic and memory traffic that it can do in a second. */
#ifndef FW_RESULTS_MACHINE_ROOFS_H
#define FW_RESULTS_MACHINE_ROOFS_H

#include "results/record.h"

/* The units that do arithmetic. FP16 stands for BF16 too, and FP8 for narrower types. */
typedef enum {
    FW_UNIT_FP64,
    FW_UNIT_FP32,
    FW_UNIT_TENSOR_FP64,
    FW_UNIT_TENSOR_TF32,
    FW_UNIT_TENSOR_FP16,
    FW_UNIT_TENSOR_FP8,
    FW_UNIT_COUNT
} fw_unit;

/* NaN is a roof that is not known, or a unit that the device lacks. */
typedef struct {
    double gflops[FW_UNIT_COUNT];
    double gbytes_per_second;
} fw_roofs;

extern const fw_record_type fw_roofs_type;

#endif
