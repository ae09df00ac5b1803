#include "results/machine/roofs.h"

#define UNIT_FIELD(key, unit) FW_FIELD_AS(key, fw_roofs, gflops[FW_UNIT_##unit], COMMON, NUMBER)

static const fw_field roofs_fields[] = {
    UNIT_FIELD("fp64_gflops", FP64),
    UNIT_FIELD("fp32_gflops", FP32),
    UNIT_FIELD("tensor_fp64_gflops", TENSOR_FP64),
    UNIT_FIELD("tensor_tf32_gflops", TENSOR_TF32),
    UNIT_FIELD("tensor_fp16_gflops", TENSOR_FP16),
    UNIT_FIELD("tensor_fp8_gflops", TENSOR_FP8),
    FW_FIELD(fw_roofs, gbytes_per_second, COMMON, NUMBER),
};
const fw_record_type fw_roofs_type = FW_RECORD_TYPE(fw_roofs, roofs_fields);
