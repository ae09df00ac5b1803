#include "preload/record/roles.h"

#include "catalogue/signature.h"

#include <string.h>

// clang-format off
#define INTEGER(name, member) {name, offsetof(fw_raw_call, member), false, false, NULL}
#define STRIDE(slot) INTEGER("stride" #slot, call.stride[FW_SLOT_##slot])
#define OPTION(member, letters) {#member, offsetof(fw_raw_call, call.member), true, true, letters}
#define LETTER(member) {#member, offsetof(fw_raw_call, member), true, true, NULL}
#define NUMBER(member) {#member, offsetof(fw_raw_call, member), true, false, NULL}

static const fw_role roles[] = {
    INTEGER("m", call.m), INTEGER("n", call.n), INTEGER("k", call.k), INTEGER("batch", call.batch),
    INTEGER("kl", call.kl), INTEGER("ku", call.ku), INTEGER("itype", call.itype),
    INTEGER("foundk", call.k), INTEGER("boundilo", ilo), INTEGER("boundihi", ihi),
    STRIDE(A), STRIDE(B), STRIDE(C), STRIDE(X), STRIDE(Y),
    OPTION(side, "LR"), OPTION(uplo, "LU"), OPTION(diag, "NU"),
    OPTION(trans, "NTC"), OPTION(transa, "NTC"), OPTION(transb, "NTC"),
    OPTION(jobz, "NV"), OPTION(jobvl, "NV"), OPTION(jobvr, "NV"),
    OPTION(jobu, NULL), OPTION(jobvt, NULL), OPTION(jobvs, NULL), OPTION(balanc, NULL),
    LETTER(range), LETTER(sort), LETTER(sense),
    NUMBER(layout), NUMBER(type), NUMBER(compute)};
// clang-format on

const fw_role *fw_role_find(const char *name)
{
    for (size_t i = 0; i < sizeof roles / sizeof roles[0]; i++)
        if (strcmp(roles[i].name, name) == 0)
            return &roles[i];
    return NULL;
}

static char letter_at(const char *letters, int64_t index)
{
    return index >= 0 && index < (int64_t)strlen(letters) ? letters[index] : '?';
}

static char option_letter(const fw_role *role, fw_interface interface, int64_t value)
{
    /* CBLAS numbers the transposes from 111, uplo from 121, diag from 131 and side from 141. */
    static const char *const cblas_letters[] = {"NTCN", "UL", "NU", "LR"};
    if (interface == FW_CBLAS)
        return value > 110 && value < 150
                   ? letter_at(cblas_letters[value / 10 - 11], value % 10 - 1)
                   : '?';
    if (interface >= FW_CUBLAS && role->cuda_letters)
        return letter_at(role->cuda_letters, value);
    return value > ' ' && value <= '~' ? (char)value : '?';
}

void fw_role_store(const fw_role *role, fw_interface interface, int64_t value,
                   fw_raw_call *arguments)
{
    char *member = (char *)arguments + role->offset;
    if (role->is_byte)
        *member = role->is_option ? option_letter(role, interface, value) : (char)value;
    else
        memcpy(member, &value, sizeof value);
}

static void swap_integers(int64_t *first, int64_t *second)
{
    const int64_t kept = *first;
    *first = *second;
    *second = kept;
}

static char other_letter(char letter, char one, char other)
{
    return letter == one ? other : letter == other ? one : letter;
}

void fw_call_transpose(fw_call *call)
{
    if (fw_routine_has_key(call->routine, FW_KEY_m))
        swap_integers(&call->m, &call->n);
    call->side = other_letter(call->side, 'L', 'R');
    call->uplo = other_letter(call->uplo, 'L', 'U');
    const bool hermitian = fw_routines[call->routine].conjugates;
    call->trans = call->trans == 'C' ? 'N' : other_letter(call->trans, 'N', hermitian ? 'C' : 'T');
    if (fw_routines[call->routine].signature & FW_WRITTEN_BIT(FW_SLOT_A)) /* x y^T becomes y x^T */
        swap_integers(&call->stride[FW_SLOT_X], &call->stride[FW_SLOT_Y]);
    if (fw_routine_has_key(call->routine, FW_KEY_transb)) {
        const char transa = call->transa;
        call->transa = call->transb;
        call->transb = transa;
        swap_integers(&call->stride[FW_SLOT_A], &call->stride[FW_SLOT_B]);
    }
}
