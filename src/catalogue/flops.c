#include "base/words.h"
#include "catalogue/call.h"
#include "catalogue/rules.h"
#include "catalogue/signature.h"

#include <math.h>

/* A routine that fw_flops knows and the benchmark does not run. It has the dimensions of `like`. */
typedef struct {
    const char *real_name;
    const char *complex_name;
    fw_count_rule *count;
    fw_routine_id like;
} counted_routine;

static const counted_routine counted_routines[] = {
    {"larfg", "larfg", fw_count_larfg, FW_AXPY},  {"getri", "getri", fw_count_getri, FW_POTRI},
    {NULL, "hetrf", fw_count_potrf, FW_SYTRF},    {"geqlf", "geqlf", fw_count_geqrf, FW_GEQRF},
    {"gelqf", "gelqf", fw_count_gelqf, FW_GEQRF}, {"gerqf", "gerqf", fw_count_gelqf, FW_GEQRF},
    {"geqrt", "geqrt", fw_count_geqrt, FW_GEQRF}, {"geqrs", "geqrs", fw_count_geqrs, FW_GELS},
    {"orgql", "ungql", fw_count_orgqr, FW_ORGQR}, {"orglq", "unglq", fw_count_orglq, FW_ORGQR},
    {"orgrq", "ungrq", fw_count_orglq, FW_ORGQR}, {"ormql", "unmql", fw_count_ormqr, FW_ORMQR},
    {"ormlq", "unmlq", fw_count_ormqr, FW_ORMQR}, {"ormrq", "unmrq", fw_count_ormqr, FW_ORMQR},
    {"gehrd", "gehrd", fw_count_gehrd, FW_SYTRD}, {NULL, "sytrd", fw_count_sytrd, FW_SYTRD},
};

static bool call_has_no_work(const fw_call *call)
{
    const fw_routine_id id = call->routine;
    return call->n == 0 || (fw_routine_has_key(id, FW_KEY_m) && call->m == 0) ||
           (fw_routine_has_key(id, FW_KEY_k) && call->k == 0 && !fw_routines[id].k_is_nrhs);
}

static double flops_by_rule(fw_count_rule *rule, const fw_call *call)
{
    if (call_has_no_work(call))
        return 0;
    const fw_operations count = rule(call);
    const double flops = fw_precisions[call->precision].is_complex
                             ? 6 * count.multiplications + 2 * count.additions
                             : count.multiplications + count.additions;
    /* Counts are whole, though their terms are not. Some are negative at n = 1. */
    return fmax(0, rint(flops));
}

double fw_call_flops(const fw_call *call)
{
    return (double)call->batch * flops_by_rule(fw_routines[call->routine].count, call);
}

static fw_count_rule *find_count_rule(const char *name, fw_call *call)
{
    if (fw_routine_find(name, call))
        return fw_routines[call->routine].count;
    for (fw_precision precision = 0; precision <= FW_PRECISION_Z; precision++) {
        const fw_precision_traits *traits = &fw_precisions[precision];
        const char *stem = fw_after_word(name, traits->prefix);
        for (size_t i = 0; i < sizeof counted_routines / sizeof counted_routines[0]; i++) {
            const counted_routine *row = &counted_routines[i];
            if (fw_is_word(stem, traits->is_complex ? row->complex_name : row->real_name)) {
                *call = (fw_call){.routine = row->like, .precision = precision};
                return row->count;
            }
        }
    }
    return NULL;
}

double fw_flops(const char *routine, fw_shape shape)
{
    fw_call call;
    fw_count_rule *rule = find_count_rule(routine, &call);
    if (!rule)
        return NAN;
    call.m = fw_routine_has_key(call.routine, FW_KEY_m) ? shape.m : 0;
    call.n = shape.n;
    call.k = fw_routine_has_key(call.routine, FW_KEY_k) ? shape.k : 0;
    call.side = fw_routine_has_key(call.routine, FW_KEY_side) ? fw_upper_letter(shape.side) : '\0';
    if (call.m < 0 || call.n < 0 || call.k < 0 ||
        (call.side && call.side != 'L' && call.side != 'R'))
        return NAN;
    return flops_by_rule(rule, &call);
}
