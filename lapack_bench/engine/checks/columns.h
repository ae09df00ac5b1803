/* Factors that must be applied one column after another: Householder reflectors, and sytrf's
 * eliminations. That is done on the host, which gets the columns a panel at a time. */
#ifndef FW_ENGINE_CHECKS_COLUMNS_H
#define FW_ENGINE_CHECKS_COLUMNS_H

#include "engine/checks/probe.h"

/* Q = H(0) H(1) ..., where H(j) = I - tau(j) v v^H, and v is 1 in row j + offset, 0 above it, and
 * column j of `vectors` below it. Each changes x to Q x or to Q^H x, and returns it. */
fw_probe fw_reflect(fw_check *check, fw_view vectors, fw_view tau, int64_t offset, char trans,
                    fw_probe x);

/* Changes x to L D L^T x, or L D L^H x, from the lower triangle and the pivots that sytrf or hetrf
 * leaves. */
fw_probe fw_times_ldl(fw_check *check, fw_view factors, const int64_t *pivots, fw_probe x);

#endif
