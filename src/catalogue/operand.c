#include "catalogue/call.h"
#include "catalogue/rules.h"
#include "catalogue/signature.h"

#include <string.h>

void fw_call_operands(const fw_call *call, fw_operand operands[FW_SLOT_COUNT])
{
    const fw_routine *routine = &fw_routines[call->routine];
    memset(operands, 0, FW_SLOT_COUNT * sizeof *operands);
    routine->shape(call, operands);
    for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++) {
        fw_operand *operand = &operands[slot];
        operand->read = routine->signature & FW_READ_BIT(slot);
        operand->written = routine->signature & FW_WRITTEN_BIT(slot);
        if (!operand->read && !operand->written)
            *operand = (fw_operand){.form = FW_FORM_ABSENT};
    }
    if (call->place == FW_IN_PLACE) {
        operands[FW_SLOT_X].written = true;
        operands[FW_SLOT_Y] = (fw_operand){.form = FW_FORM_ABSENT};
    }
}

bool fw_routine_returns_complex(fw_routine_id routine, fw_precision precision)
{
    return fw_routines[routine].signature & FW_WRITTEN_BIT(FW_SLOT_RESULT) &&
           fw_precisions[precision].is_complex && !fw_routines[routine].is_norm;
}

int64_t fw_operand_least_stride(const fw_operand *operand)
{
    return fw_form_is_matrix(operand->form) ? fw_larger(operand->rows, 1) : 1;
}

/* Pivots count as 32-bit integers. */
static int operand_element_bytes(const fw_operand *operand, fw_precision precision)
{
    if (operand->form == FW_FORM_PIVOTS)
        return sizeof(int32_t);
    const bool real = operand->form == FW_FORM_REAL_VECTOR;
    return fw_precisions[real ? fw_precisions[precision].real : precision].bytes;
}

static double operand_bytes(const fw_call *call, const fw_operand *operand, double columns)
{
    return (double)call->batch * (double)operand->rows * columns *
           operand_element_bytes(operand, call->precision);
}

double fw_call_bytes(const fw_call *call)
{
    /* A call with an empty operand and no arithmetic may return at once. */
    const bool is_empty = call->n == 0 ||
                          (fw_routine_has_key(call->routine, FW_KEY_m) && call->m == 0) ||
                          (fw_routine_has_key(call->routine, FW_KEY_k) && call->k == 0);
    if (is_empty && fw_call_flops(call) == 0)
        return 0;
    fw_operand operands[FW_SLOT_COUNT];
    fw_call_operands(call, operands);
    double bytes = 0;
    for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++) {
        const fw_operand *operand = &operands[slot];
        double columns = (double)operand->columns;
        if (operand->form >= FW_FORM_TRIANGULAR)
            columns = (columns + 1) / 2;
        if (slot != FW_SLOT_RESULT)
            bytes += (operand->read + operand->written) * operand_bytes(call, operand, columns);
    }
    return fw_routines[call->routine].crosses_bus ? bytes / 2 : bytes;
}
