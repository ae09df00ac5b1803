/* What the catalogue learns from a routine's argument list. */
#ifndef FW_CATALOGUE_SIGNATURE_H
#define FW_CATALOGUE_SIGNATURE_H

#include "catalogue/routine.h"

// clang-format off
/* The keys of case strings, in their order, under the names that arguments.h gives them. */
typedef enum {
    FW_KEY_m, FW_KEY_n, FW_KEY_k, FW_KEY_kl, FW_KEY_ku,
    FW_KEY_side, FW_KEY_uplo, FW_KEY_trans, FW_KEY_transa, FW_KEY_transb, FW_KEY_diag,
    FW_KEY_jobz, FW_KEY_jobu, FW_KEY_jobvt, FW_KEY_jobvl, FW_KEY_jobvr, FW_KEY_jobvs,
    FW_KEY_balanc, FW_KEY_host, FW_KEY_itype,
    FW_KEY_batch, FW_KEY_A, FW_KEY_B, FW_KEY_C, FW_KEY_X, FW_KEY_Y,
    FW_KEY_plan, FW_KEY_place, FW_KEY_layout, /* of transforms, whose lists do not have them */
    FW_KEY_COUNT
} fw_key_id;
// clang-format on

/* A signature has a bit for each key of a list, then for each slot that is read, then for each
 * written. */
#define FW_KEY_BIT(key) (UINT64_C(1) << (key))
#define FW_READ_BIT(slot) FW_KEY_BIT(FW_KEY_plan + (slot))
#define FW_WRITTEN_BIT(slot) FW_READ_BIT(FW_SLOT_COUNT + (slot))

_Static_assert(FW_KEY_plan + 2 * FW_SLOT_COUNT <= 64, "a signature has 64 bits");

#define FW_SIGNATURE(list) (0 list(FW_BITS, FW_BITS, FW_BITS, D))
#define FW_BITS(kind, name) FW_MARKED_OR(FW_BITS_##kind, FW_OMIT)(name)
#define FW_BITS_OPTION , FW_WITH_KEY
#define FW_BITS_SIZE , FW_WITH_KEY
#define FW_BITS_FOUND , FW_WITH_KEY
#define FW_BITS_STRIDE , FW_WITH_KEY
#define FW_BITS_IN , FW_WITH_READ
#define FW_BITS_OUT , FW_WITH_WRITTEN
#define FW_BITS_INOUT , FW_WITH_BOTH
#define FW_WITH_KEY(name) | FW_KEY_BIT(FW_KEY_##name)
#define FW_WITH_READ(slot) | FW_READ_BIT(FW_SLOT_##slot)
#define FW_WITH_WRITTEN(slot) | FW_WRITTEN_BIT(FW_SLOT_##slot)
#define FW_WITH_BOTH(slot) FW_WITH_READ(slot) FW_WITH_WRITTEN(slot)

static inline bool fw_routine_has_key(fw_routine_id id, fw_key_id key)
{
    const fw_routine *routine = &fw_routines[id];
    if (key >= FW_KEY_plan)
        return key == FW_KEY_plan ? routine->family == FW_FAMILY_FFT : id == FW_FFT;
    return key == FW_KEY_batch ? routine->batched : routine->signature & FW_KEY_BIT(key);
}

#endif
