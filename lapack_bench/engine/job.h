/* A call with its operands in a back end's memory: a pristine set, and copies to work on. */
#ifndef FW_ENGINE_JOB_H
#define FW_ENGINE_JOB_H

#include "catalogue/operand.h"
#include "engine/backend.h"
#include "engine/operands/kind.h"

/* In any precision; a real one is the first part of a complex one. It is aligned as
 * cuDoubleComplex, which cuBLAS loads with an instruction that needs that. */
typedef union {
    float s[2];
    _Alignas(16) double d[2];
} fw_scalar;

/* What a library's routine is called with. */
typedef struct {
    fw_call call;
    char *array[FW_SLOT_COUNT];       /* in copy 0 */
    int64_t copy_step[FW_SLOT_COUNT]; /* bytes to the same array of the next copy */
    int64_t stride[FW_SLOT_COUNT];    /* its leading dimension or increment */
    fw_scalar alpha;
    fw_scalar beta;
} fw_job_arguments;

struct fw_job {
    fw_backend *backend;
    fw_case_options options;
    fw_matrix_kind kind;
    fw_operand operands[FW_SLOT_COUNT];
    fw_job_arguments arguments;

    /* Pivots are viewed as the real type of their width. */
    fw_view before[FW_SLOT_COUNT]; /* pristine */
    fw_view after[FW_SLOT_COUNT];  /* copy 0 */
    char *memory;                  /* the pristine set, and then the copies */
    int64_t copy_bytes;
    int64_t copies;
    int64_t written_offset; /* the part of a copy that the routine writes */
    int64_t written_bytes;

    void *binding; /* the back end's; it starts with a pointer to the job */
    fw_benchmark benchmark;
    char ran_as[FW_REASON_SIZE]; /* "as ...", if the library has the job under other names */
};

fw_scalar fw_scalar_of(fw_precision precision, fw_value value);
fw_value fw_scalar_value(fw_precision precision, const fw_scalar *scalar);

/* Allocates the operands and sets the views and arrays, or declines with the size needed. */
bool fw_job_lay_out(fw_job *job, bool restored);

/* How a transform's array lies, in the points or coefficients that FFTW and cuFFT count. */
typedef struct {
    int stride;
    int distance; /* between the members of a batch */
} fw_transform_steps;

fw_transform_steps fw_job_transform_steps(const fw_job *job, fw_slot slot);

/* Makes every copy equal to the pristine set. */
bool fw_job_replicate(const fw_job *job);

/* An fw_callback on the job's binding: puts back what the routine writes in one copy. */
int fw_job_restore(void *binding, int64_t copy);

#endif
