#include "base/words.h"
#include "catalogue/signature.h"

#include <stdio.h>

const fw_precision_traits fw_precisions[FW_PRECISION_COUNT] = {
    [FW_PRECISION_S] = {"s", 4, false, FW_PRECISION_S, 0x1p-24},
    [FW_PRECISION_D] = {"d", 8, false, FW_PRECISION_D, 0x1p-53},
    [FW_PRECISION_C] = {"c", 8, true, FW_PRECISION_S, 0x1p-24},
    [FW_PRECISION_Z] = {"z", 16, true, FW_PRECISION_D, 0x1p-53},
    [FW_PRECISION_TF32] = {"tf32", 4, false, FW_PRECISION_TF32, 0x1p-11},
    [FW_PRECISION_FP16] = {"h", 2, false, FW_PRECISION_FP16, 0x1p-11},
    [FW_PRECISION_BF16] = {"bf16", 2, false, FW_PRECISION_BF16, 0x1p-8},
};

const char *fw_family_name(fw_family family)
{
    static const char *const names[] = {"level 1", "level 2",  "level 3",
                                        "lapack",  "transfer", "fft"};
    return names[family];
}

bool fw_family_is_dense(fw_family family)
{
    return family == FW_FAMILY_LEVEL3 || family == FW_FAMILY_LAPACK;
}

static const char *routine_stem(fw_routine_id routine, fw_precision precision)
{
    const fw_routine *row = &fw_routines[routine];
    const char *stem = fw_precisions[precision].is_complex ? row->complex_name : row->real_name;
    if (row->refines && fw_precisions[precision].real != FW_PRECISION_D)
        return NULL;
    return *stem && (precision <= FW_PRECISION_Z || row->reduced) ? stem : NULL;
}

static const char *routine_prefix(fw_routine_id routine, fw_precision precision)
{
    if (fw_routines[routine].is_norm && fw_precisions[precision].is_complex)
        return precision == FW_PRECISION_C ? "sc" : "dz";
    return fw_precisions[precision].prefix;
}

bool fw_routine_name(fw_routine_id routine, fw_precision precision, char name[FW_ROUTINE_NAME_SIZE])
{
    const char *stem = routine_stem(routine, precision);
    if (stem)
        snprintf(name, FW_ROUTINE_NAME_SIZE, "%s%s", routine_prefix(routine, precision), stem);
    return stem != NULL;
}

/* What follows the routine's name. "znrm2" and "fp16gemm" are taken for their usual spellings. */
static const char *after_routine_name(const char *text, fw_routine_id routine,
                                      fw_precision precision)
{
    const char *stem = fw_after_word(text, routine_prefix(routine, precision));
    if (!stem)
        stem = fw_after_word(
            text, precision == FW_PRECISION_FP16 ? "fp16" : fw_precisions[precision].prefix);
    return fw_after_word(stem, routine_stem(routine, precision));
}

fw_call fw_call_start(fw_routine_id routine, fw_precision precision, bool batched)
{
    const int64_t band = fw_routine_has_key(routine, FW_KEY_kl) ? FW_DEFAULT_BAND : 0;
    return (fw_call){.routine = routine,
                     .precision = precision,
                     .kl = band,
                     .ku = band,
                     .batch = batched ? FW_DEFAULT_BATCH : 0};
}

bool fw_routine_find_rated(const char *name, fw_call *call)
{
    for (fw_routine_id routine = 0; routine < FW_RATED_COUNT; routine++) {
        for (fw_precision precision = 0; precision < FW_PRECISION_COUNT; precision++) {
            const char *rest = after_routine_name(name, routine, precision);
            const bool batched = fw_routines[routine].batched && fw_is_word(rest, "_batched");
            if (batched || fw_is_word(rest, "")) {
                *call = fw_call_start(routine, precision, batched);
                return true;
            }
        }
    }
    return false;
}

bool fw_routine_find(const char *name, fw_call *call)
{
    return fw_routine_find_rated(name, call) && call->routine < FW_ROUTINE_COUNT;
}
