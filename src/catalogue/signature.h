/* What the catalogue learns from a routine's argument list. */
#ifndef FW_CATALOGUE_SIGNATURE_H
#define FW_CATALOGUE_SIGNATURE_H

#include "catalogue/routine.h"

// clang-format off
/* The keys of case strings, in their order, under the names that arguments.h gives them. */
typedef enum {
    FW_KEY_m, FW_KEY_n, FW_KEY_k,
    FW_KEY_side, FW_KEY_uplo, FW_KEY_trans, FW_KEY_transa, FW_KEY_transb, FW_KEY_diag,
    FW_KEY_jobz, FW_KEY_jobu, FW_KEY_jobvt, FW_KEY_jobvl, FW_KEY_jobvr, FW_KEY_host,
    FW_KEY_batch, FW_KEY_A, FW_KEY_B, FW_KEY_C, FW_KEY_X, FW_KEY_Y,
    FW_KEY_COUNT
} fw_key_id;
// clang-format on

/* A set of bits: one for each key, then for each slot that is read, then for each one written. */
struct fw_signature {
    uint64_t bits;
};

#define FW_KEY_BIT(key) (UINT64_C(1) << (key))
#define FW_READ_BIT(slot) FW_KEY_BIT(FW_KEY_COUNT + (slot))
#define FW_WRITTEN_BIT(slot) FW_READ_BIT(FW_SLOT_COUNT + (slot))

_Static_assert(FW_KEY_COUNT + 2 * FW_SLOT_COUNT <= 64, "a signature has 64 bits");

#define FW_SIGNATURE(list) (&(const fw_signature){0 list(FW_BITS, FW_BITS, FW_BITS)})
#define FW_BITS(kind, name) FW_BITS_##kind(name)
#define FW_BITS_OPTION(name) | FW_KEY_BIT(FW_KEY_##name)
#define FW_BITS_SIZE FW_BITS_OPTION
#define FW_BITS_STRIDE FW_BITS_OPTION
#define FW_BITS_IN(slot) | FW_READ_BIT(FW_SLOT_##slot)
#define FW_BITS_OUT(slot) | FW_WRITTEN_BIT(FW_SLOT_##slot)
#define FW_BITS_INOUT(slot) FW_BITS_IN(slot) FW_BITS_OUT(slot)
#define FW_BITS_SCALAR(name)
#define FW_BITS_REAL_SCALAR(name)
#define FW_BITS_OUT_STRIDE(name)
#define FW_BITS_WORK(name)
#define FW_BITS_WORK_SIZE(name)
#define FW_BITS_ALIAS(name)
#define FW_BITS_ALIAS_STRIDE(name)
#define FW_BITS_INFO(name)

static inline bool fw_routine_has_key(fw_routine_id id, fw_key_id key)
{
    const fw_routine *routine = &fw_routines[id];
    return key == FW_KEY_batch ? routine->batched : routine->signature->bits & FW_KEY_BIT(key);
}

#endif
