/* The benchmark engine: open a back end, run a call on it, and get a checked case record.
 * One thread uses it at a time. */
#ifndef FW_ENGINE_ENGINE_H
#define FW_ENGINE_ENGINE_H

#include "catalogue/call.h"
#include "gpu/card.h"
#include "results/case.h"

enum { FW_REASON_SIZE = 256 };

typedef struct fw_backend fw_backend;

/* Texts are "" where they do not apply or are not known. */
typedef struct {
    const char *name;  /* of its type */
    char library[128]; /* "OpenBLAS", "BLIS", "cuBLAS"; else the file's name */
    char version[128]; /* "0.3.21 (Zen)", with the kernel; "13.1.0, cuSOLVER 12.0.4" */
    char file[1024];   /* from which a CPU library was loaded */
    int threads;       /* FW_MISSING if the library does not say, and on a GPU */
    int integer_bits;

    bool gpu;
    int device_index;
    fw_card card;
    int64_t memory_bytes;
    char uuid[48];
    char cuda_runtime[16];
    char cuda_driver[16];
    char math_mode[160]; /* "default", or the environment's settings for TF32 and emulation */
} fw_backend_info;

/* A back end is either for the CPU's libraries or for GPUs. Its functions say why they return NULL
 * or 0. */
typedef struct {
    const char *name; /* in --backend, and in results */
    fw_backend *(*open_library)(const char *path, char reason[FW_REASON_SIZE]);
    int (*count_gpus)(char reason[FW_REASON_SIZE]);
    fw_backend *(*open_gpu)(int device, char reason[FW_REASON_SIZE]);
} fw_backend_type;

/* The first is the default for the CPU, and a row without a name ends them. */
extern const fw_backend_type fw_backend_types[];

/* Opens the library at `path`, or the linked one for NULL. NULL, with the cause, on failure. */
fw_backend *fw_backend_open_cpu(const char *path, char reason[FW_REASON_SIZE]);

/* The number of GPUs; when it is 0, `reason` says why. This and the next call start CUDA, and
 * nothing else does. */
int fw_cuda_device_count(char reason[FW_REASON_SIZE]);
fw_backend *fw_backend_open_cuda(int device, char reason[FW_REASON_SIZE]);

void fw_backend_close(fw_backend *backend);

const fw_backend_info *fw_backend_describe(const fw_backend *backend);

/* For the cases that follow. False if the library cannot be made to use that many. */
bool fw_backend_set_threads(fw_backend *backend, int threads);

/* Sets the roofs of a CPU with so many threads, in a fraction of a second. */
void fw_backend_measure_roofs(fw_backend *backend, int threads, fw_roofs *roofs);

/* Whether another process is at work on the GPU just now. */
bool fw_backend_is_shared(fw_backend *backend);

/* Whether the back end has this normalised call; if not, `reason` says why. */
bool fw_backend_supports(const fw_backend *backend, const fw_call *call,
                         char reason[FW_REASON_SIZE]);

/* Zero is every member's default. alpha and beta are always MAGMA's: 0.29-0.86i, -0.48+0.38i. */
typedef struct {
    bool unchecked;
    bool warm;
    bool time_transfers; /* on a GPU, also measure transfer_seconds, from pinned memory */
    double tolerance;    /* scales the check's limit; default 30 */
    uint64_t seed;
    const char *matrix; /* one of MAGMA's kinds; default: what suits the routine */
    double cond;        /* of the kinds that have a spectrum; default 1/sqrt(epsilon) */
    int64_t align;      /* leading dimensions that the call leaves open are multiples of this */
    double precision;   /* these two go to fw_measure */
    double budget_seconds;
} fw_case_options;

/* False, with the cause, for an unknown kind of matrix or a bad condition number. */
bool fw_case_options_valid(const fw_case_options *options, char reason[FW_REASON_SIZE]);

/* Prepares, measures and checks a call, which need not be normalised, into an initialised record.
 * Every outcome is in the record: an illegal call, one that the library lacks and one that does not
 * fit are skipped with the reason; a wrong answer or a non-zero info is failed.
 * An empty problem is ok, and is not timed. `residual` is a relative error, near epsilon, and
 * passes when it is below `residual_limit`. */
void fw_run_case(fw_backend *backend, const fw_call *call, const fw_case_options *options,
                 fw_case *record);

/* fw_run_case in steps, for those who keep the operands. A back end has one job at a time. */
typedef struct fw_job fw_job;

/* NULL if the record is already final: skipped, or failed. */
fw_job *fw_job_open(fw_backend *backend, const fw_call *call, const fw_case_options *options,
                    fw_case *record);

/* Measures and checks. It may be called again. */
void fw_job_measure(fw_job *job, fw_case *record);

/* The job's callbacks, for fw_measure or a loop of one's own. `restore` is NULL where the call may
 * be repeated on its own output. */
const fw_benchmark *fw_job_benchmark(const fw_job *job);

void fw_job_close(fw_job *job);

#endif
