/* The arrays of a call: their sizes, their structure, and what the routine does with them. */
#ifndef FW_CATALOGUE_OPERAND_H
#define FW_CATALOGUE_OPERAND_H

#include "catalogue/routine.h"

static inline bool fw_form_is_matrix(fw_form form)
{
    return form >= FW_FORM_GENERAL;
}

/* The operands of one member of the batch, by slot. */
void fw_call_operands(const fw_call *call, fw_operand operands[FW_SLOT_COUNT]);

/* Where a transform leaves its result. */
__attribute__((unused)) static inline fw_slot fw_transform_output(const fw_call *call)
{
    return call->place == FW_IN_PLACE ? FW_SLOT_X : FW_SLOT_Y;
}

/* The least leading dimension, or increment, that the operand allows. */
int64_t fw_operand_least_stride(const fw_operand *operand);

#endif
