/* The arrays of a call: their sizes, their structure, and what the routine does with them. */
#ifndef FW_CATALOGUE_OPERAND_H
#define FW_CATALOGUE_OPERAND_H

#include "catalogue/routine.h"

/* What an operand must hold for the routine to make sense of it. */
typedef enum {
    FW_FORM_ABSENT,
    FW_FORM_VECTOR,
    FW_FORM_REAL_VECTOR, /* real in every precision */
    FW_FORM_PIVOTS,      /* integers */
    FW_FORM_GENERAL,
    FW_FORM_LU_FACTORS,
    FW_FORM_REFLECTORS, /* as geqrf leaves them, with their scales in TAU */
    /* Only one triangle of the rest is used. */
    FW_FORM_TRIANGULAR,
    FW_FORM_CHOLESKY_FACTOR,
    FW_FORM_SYMMETRIC,
    FW_FORM_HERMITIAN,
    FW_FORM_DEFINITE
} fw_form;

struct fw_operand {
    fw_form form;
    int64_t rows;
    int64_t columns; /* 1 for a vector */
    bool read;
    bool written;
};

static inline bool fw_form_is_matrix(fw_form form)
{
    return form >= FW_FORM_GENERAL;
}

/* The operands of one member of the batch, by slot. */
void fw_call_operands(const fw_call *call, fw_operand operands[FW_SLOT_COUNT]);

/* The least leading dimension, or increment, that the operand allows. */
int64_t fw_operand_least_stride(const fw_operand *operand);

#endif
