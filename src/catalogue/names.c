#include "base/words.h"
#include "catalogue/routine.h"

#include <stdio.h>

static const char *routine_stem(fw_routine_id routine, fw_precision precision)
{
    if (precision > FW_PRECISION_Z && routine != FW_GEMM)
        return NULL;
    const fw_routine *row = &fw_routines[routine];
    return fw_precisions[precision].is_complex ? row->complex_name : row->real_name;
}

static const char *routine_prefix(fw_routine_id routine, fw_precision precision)
{
    if (routine == FW_NRM2 && fw_precisions[precision].is_complex)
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

bool fw_routine_find(const char *name, fw_call *call)
{
    for (fw_routine_id routine = 0; routine < FW_ROUTINE_COUNT; routine++) {
        for (fw_precision precision = 0; precision < FW_PRECISION_COUNT; precision++) {
            const char *rest = after_routine_name(name, routine, precision);
            const bool batched = fw_routines[routine].batched && fw_is_word(rest, "_batched");
            if (batched || fw_is_word(rest, "")) {
                *call = (fw_call){.routine = routine,
                                  .precision = precision,
                                  .batch = batched ? FW_DEFAULT_BATCH : 0};
                return true;
            }
        }
    }
    return false;
}
