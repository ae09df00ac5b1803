/* The counts that the catalogue's rows name, and what they share with the shapes. */
#ifndef FW_CATALOGUE_RULES_H
#define FW_CATALOGUE_RULES_H

#include "catalogue/operand.h"

#define FW_DECLARE_COUNT(id, names, group, list, shape, count, ...) fw_count_rule fw_count_##count;
FW_BENCHMARKED(FW_DECLARE_COUNT)
FW_ONLY_RATED(FW_DECLARE_COUNT)

static inline int64_t fw_smaller(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

static inline int64_t fw_larger(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

/* The order of the square matrix of a routine that has `side`. */
static inline int64_t fw_side_order(const fw_call *call)
{
    return call->side == 'R' ? call->n : call->m;
}

#endif
