/* What a back end supplies: its memory, two primitives, and the calls of its library. */
#ifndef FW_ENGINE_BACKEND_H
#define FW_ENGINE_BACKEND_H

#include "engine/engine.h"
#include "engine/operands/step.h"

/* A method that returns false or NULL has said why, through fw_backend_fail or fw_backend_decline.
 */
typedef struct {
    bool (*supports)(const fw_backend *backend, const fw_call *call, char reason[FW_REASON_SIZE]);
    /* Optional, for a back end of several libraries: names the one that has the call. */
    void (*name_library)(const fw_backend *backend, const fw_call *call, fw_case *record);
    bool (*set_threads)(fw_backend *backend, int threads); /* optional */
    /* Optional, for a CPU: sets the roofs that it can measure, with so many threads. */
    void (*measure_roofs)(int threads, fw_roofs *roofs);
    bool (*is_shared)(fw_backend *backend); /* optional */
    /* Before a job uses the back end: another may have changed the current device or the threads.
     */
    bool (*activate)(fw_backend *backend);
    void (*close)(fw_backend *backend);

    double (*free_bytes)(fw_backend *backend);
    void *(*allocate)(fw_backend *backend, size_t bytes);
    void (*release)(fw_backend *backend, void *memory);
    /* Between the back end's memory and the host's, either way. It waits. */
    bool (*copy)(fw_backend *backend, void *to, const void *from, size_t bytes);
    /* Within the back end's memory. It may only queue the copy. */
    bool (*duplicate)(fw_backend *backend, void *to, const void *from, size_t bytes);

    /* The primitives, which do not use the library under test. Their views are never empty.
     * `multiply` sets y = view * x, where x and y are on the host and hold a vector for each member
     * of the batch. A `factor` multiplies the view element by element first. */
    bool (*apply)(fw_backend *backend, const fw_step *step, const fw_view *view);
    bool (*multiply)(fw_backend *backend, const fw_view *view, const fw_view *factor,
                     const fw_sum *x, fw_sum *y);

    /* Gets workspace, and sets the job's `binding` and its benchmark's run, data and stream. */
    bool (*bind)(fw_job *job);
    /* After some calls: reports their errors and `info`, and leaves the results in copy 0. */
    bool (*collect)(fw_job *job);
    void (*unbind)(fw_job *job);
    /* Optional. It may overwrite the copies. */
    bool (*time_transfers)(fw_job *job, double *seconds);

    /* Optional, for a back end that keeps no operands here: it times and checks a job by itself,
     * and of the methods for memory, primitives and calls needs only `bind`. */
    bool (*measure)(fw_job *job, fw_case *record);
} fw_backend_methods;

/* A back end's own state starts with this. */
struct fw_backend {
    const fw_backend_methods *methods;
    fw_backend_info info;
    char error[FW_REASON_SIZE];
    fw_status outcome; /* of a case that met the error */
};

/* Each returns false, and keeps the first cause: the case failed, or it is skipped. */
bool fw_backend_fail(fw_backend *backend, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool fw_backend_decline(fw_backend *backend, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Fails the case unless LAPACK's `info` is 0. */
bool fw_backend_accept_info(fw_backend *backend, const fw_call *call, int64_t info);

/* Fails the case if it selects eigenvalues, and found another number of them. */
bool fw_backend_accept_found(fw_backend *backend, const fw_call *call, int64_t found);

/* Writes a reason, and returns false. */
bool fw_decline(char reason[FW_REASON_SIZE], const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Whether 32-bit integers can describe the call; with `every_element`, also index its matrices. */
bool fw_fits_32_bits(const fw_call *call, const char *library, bool every_element,
                     char reason[FW_REASON_SIZE]);

#endif
