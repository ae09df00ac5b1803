#include "driver/routine_names.h"

#include <math.h>
#include <stdio.h>

bool fw_next_named_routine(fw_named_routine *named)
{
    enum { PER_ROUTINE = 2 * FW_PRECISION_COUNT };
    while (named->position < FW_ROUTINE_COUNT * PER_ROUTINE) {
        const int position = named->position++;
        const bool batched = position % PER_ROUTINE >= FW_PRECISION_COUNT;
        const fw_call call =
            fw_call_start(position / PER_ROUTINE, position % FW_PRECISION_COUNT, batched);
        char name[FW_ROUTINE_NAME_SIZE];
        if (fw_routine_name(call.routine, call.precision, name) &&
            (!batched || fw_routines[call.routine].batched)) {
            named->call = call;
            snprintf(named->name, sizeof named->name, "%s%s", name, batched ? "_batched" : "");
            return true;
        }
    }
    return false;
}

void fw_apply_size(fw_call *call, fw_size size, int64_t nrhs)
{
    const fw_routine *routine = &fw_routines[call->routine];
    call->m = size.m;
    call->n = size.n;
    call->k = size.k;
    if (size.fields == 3)
        return;
    if (routine->family == FW_FAMILY_FFT) {
        call->n = size.fields == 2 ? size.n : 1;
        call->k = 1;
    } else if (routine->k_is_nrhs) {
        call->k = nrhs;
    } else if (routine->family == FW_FAMILY_LAPACK && !routine->selects && size.m < size.n) {
        call->k = size.m;
    }
}

void fw_case_string(fw_call call, char name[FW_CALL_TEXT_SIZE])
{
    fw_call_normalise(&call, NULL);
    fw_call_format(&call, name);
}

double fw_call_work(fw_call call)
{
    return fw_call_normalise(&call, NULL) ? fmax(fw_call_flops(&call), fw_call_bytes(&call)) : 0;
}
