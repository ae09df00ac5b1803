/* What the profiler needs to know of the library that a route leads to. */
#ifndef FW_PRELOAD_BIND_LIBRARY_H
#define FW_PRELOAD_BIND_LIBRARY_H

#include "preload/bind/entry.h"
#include "preload/bind/object.h"

typedef struct {
    fw_object object;
    char *file;
    char name[128];
    bool wide;         /* its integers have 64 bits */
    bool result_first; /* it returns complex numbers through a hidden first argument */

    /* Of a GPU library, where it has them. */
    int (*get_stream)(void *handle, void **stream);
    int (*get_math_mode)(void *handle, int *mode);
    int (*get_matmul)(void *matmul, int attribute, void *value, size_t size, size_t *written);
    int (*get_layout)(void *layout, int attribute, void *value, size_t size, size_t *written);
} fw_callee;

/* False without memory. */
bool fw_callee_examine(const fw_symbol *symbol, const void *target, fw_callee *library);

#endif
