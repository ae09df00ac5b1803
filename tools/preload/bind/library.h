/* What the profiler needs to know of the library that a route leads to. */
#ifndef FW_PRELOAD_BIND_LIBRARY_H
#define FW_PRELOAD_BIND_LIBRARY_H

#include "preload/bind/route.h"

typedef struct {
    fw_object object;
    char *file;
    char name[128];
    int threads;       /* that it had at the first call; 0 if it does not say */
    bool wide;         /* its integers have 64 bits */
    bool result_first; /* it returns complex numbers through a hidden first argument */

    /* Of ScaLAPACK. */
    void (*grid_info)(const void *context, void *rows, void *columns, void *row, void *column);

    /* Of MPI. A handle is a pointer in Open MPI and an int in MPICH, whose Fortran handles need no
     * conversion. A word passes either. */
    int (*type_size)(uintptr_t type, int64_t *size);
    int (*comm_size)(uintptr_t comm, int *size);
    int (*comm_rank)(uintptr_t comm, int *rank);
    int (*comm_test_inter)(uintptr_t comm, int *is_inter);
    uintptr_t (*type_from_fortran)(int type);
    uintptr_t (*comm_from_fortran)(int comm);

    /* Of a GPU library, where it has them. */
    int (*get_stream)(void *handle, void **stream);
    int (*get_math_mode)(void *handle, int *mode);
    int (*get_matmul)(void *matmul, int attribute, void *value, size_t size, size_t *written);
    int (*get_layout)(void *layout, int attribute, void *value, size_t size, size_t *written);
} fw_callee;

/* For a route that is bound. False without memory. */
bool fw_callee_examine(const fw_route *route, fw_callee *library);

#endif
