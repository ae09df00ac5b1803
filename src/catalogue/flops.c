#include "base/words.h"
#include "catalogue/call.h"
#include "catalogue/signature.h"

#include <math.h>

static bool call_has_no_work(const fw_call *call)
{
    const fw_routine_id id = call->routine;
    return call->n == 0 || (fw_routine_has_key(id, FW_KEY_m) && call->m == 0) ||
           (fw_routine_has_key(id, FW_KEY_k) && call->k == 0 && !fw_routines[id].k_is_nrhs);
}

static double flops_of_member(const fw_call *call)
{
    if (call_has_no_work(call))
        return 0;
    const fw_operations count =
        fw_routines[call->routine].count(call, (double)call->m, (double)call->n, (double)call->k);
    const double flops = fw_precisions[call->precision].is_complex
                             ? 6 * count.multiplications + 2 * count.additions
                             : count.multiplications + count.additions;
    /* Counts are whole, though their terms are not. Some are negative at n = 1. */
    return fmax(0, rint(flops));
}

double fw_call_flops(const fw_call *call)
{
    return (double)call->batch * flops_of_member(call);
}

double fw_flops(const char *routine, fw_shape shape)
{
    fw_call call;
    /* A shape cannot give the width of a band. */
    if (!fw_routine_find_rated(routine, &call) || fw_routine_has_key(call.routine, FW_KEY_kl))
        return NAN;
    call.m = fw_routine_has_key(call.routine, FW_KEY_m) ? shape.m : 0;
    call.n = shape.n;
    call.k = fw_routine_has_key(call.routine, FW_KEY_k) ? shape.k : 0;
    call.side = fw_routine_has_key(call.routine, FW_KEY_side) ? fw_upper_letter(shape.side) : '\0';
    if (call.m < 0 || call.n < 0 || call.k < 0 ||
        (call.side && call.side != 'L' && call.side != 'R'))
        return NAN;
    return flops_of_member(&call);
}
