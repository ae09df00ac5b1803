/* Kernels' symbols as people write them. Each function returns a text for free(), or NULL without
 * memory. */
#ifndef FW_RESULTS_READABLE_NAME_H
#define FW_RESULTS_READABLE_NAME_H

#include <stddef.h>

/* C++ keeps its scopes and template arguments, and loses its result and parameter types. A kernel
 * of OpenACC or OpenMP is named after its procedure: "solver::step (line 40)". */
char *fw_readable_kernel_name(const char *symbol);

/* Fits such a name into `width` bytes, at least 8: it gives up scopes first, then deeply
 * nested template arguments, and then its end. */
char *fw_shorten_name(const char *name, size_t width);

#endif
