/* A CPU BLAS and LAPACK, reached through its Fortran symbols. */
#ifndef FW_BACKENDS_CPU_LIBRARY_H
#define FW_BACKENDS_CPU_LIBRARY_H

#include "catalogue/library.h"
#include "engine/backend.h"

typedef void (*fw_function)(void);

enum { FW_MOST_SUPPLIERS = 8 };

typedef struct {
    fw_backend base;
    fw_function routines[FW_ROUTINE_COUNT][FW_PRECISION_COUNT]; /* NULL where it lacks one */
    bool complex_result_first; /* zdotc takes the result's address, as in f2c's convention */
    void *handle;

    /* The libraries that hold the routines, dgemm's first, and which one holds each routine. */
    fw_blas suppliers[FW_MOST_SUPPLIERS];
    size_t supplier_count;
    uint8_t supplier_of[FW_ROUTINE_COUNT][FW_PRECISION_COUNT];
} fw_cpu;

/* Finds the routines and fills in the description. A NULL path is the linked library. */
bool fw_cpu_load(fw_cpu *cpu, const char *path, char reason[FW_REASON_SIZE]);

/* False, with nothing changed, if the library would not use that many. */
bool fw_cpu_use_threads(fw_cpu *cpu, int threads);

typedef void fw_span_task(const void *data, fw_span span);

/* Does a task on items 0 to `items` - 1, which touch so many bytes in all, on as many threads as
 * the library has, if that is worth it. */
void fw_cpu_share_out(const fw_backend *backend, fw_span_task *task, const void *data,
                      int64_t items, int64_t bytes);

/* The methods of fw_backend_methods that are in other files. */
void fw_cpu_name_library(const fw_backend *backend, const fw_call *call, fw_case *record);
void fw_cpu_measure_roofs(int threads, fw_roofs *roofs);
bool fw_cpu_bind(fw_job *job);
bool fw_cpu_collect(fw_job *job);
void fw_cpu_unbind(fw_job *job);
bool fw_cpu_copy(fw_backend *backend, void *to, const void *from, size_t bytes);
bool fw_cpu_apply(fw_backend *backend, const fw_step *step, const fw_view *view);
bool fw_cpu_multiply(fw_backend *backend, const fw_view *view, const fw_view *factor,
                     const fw_sum *x, fw_sum *y);

#endif
