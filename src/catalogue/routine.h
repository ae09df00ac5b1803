/* The catalogue: what each routine is called, what it takes, and how much work it does. */
#ifndef FW_CATALOGUE_ROUTINE_H
#define FW_CATALOGUE_ROUTINE_H

#include "flopwatch/flops.h"

typedef enum {
    FW_PRECISION_S,
    FW_PRECISION_D,
    FW_PRECISION_C,
    FW_PRECISION_Z,
    FW_PRECISION_TF32, /* floats, multiplied with 11 bits; only gemm has these three */
    FW_PRECISION_FP16, /* 16-bit operands, summed in single precision */
    FW_PRECISION_BF16,
    FW_PRECISION_COUNT
} fw_precision;

typedef struct {
    const char *prefix; /* of a routine's name */
    int bytes;          /* of an element */
    bool is_complex;
    fw_precision real; /* the precision of its real part */
    double epsilon;    /* the unit roundoff: LAPACK's lamch('E') */
} fw_precision_traits;

extern const fw_precision_traits fw_precisions[FW_PRECISION_COUNT];

// clang-format off
/* A routine goes by its real name: FW_ORGQR is also ungqr, FW_DOT dotc and FW_GER gerc. */
typedef enum {
    FW_AXPY, FW_DOT, FW_DOTU, FW_NRM2, FW_SCAL, FW_COPY,
    FW_GEMV, FW_GER, FW_GERU, FW_SYMV, FW_HEMV, FW_TRMV, FW_TRSV,
    FW_GEMM, FW_SYMM, FW_HEMM, FW_SYRK, FW_HERK, FW_SYR2K, FW_HER2K, FW_TRMM, FW_TRSM,
    FW_GETRF, FW_GETRS, FW_GESV, FW_POTRF, FW_POTRS, FW_POSV, FW_POTRI, FW_TRTRI, FW_SYTRF,
    FW_GEQRF, FW_ORGQR, FW_ORMQR, FW_GELS, FW_SYTRD, FW_GEBRD, FW_SYEVD, FW_GESVD, FW_GEEV,
    FW_SETMATRIX, FW_GETMATRIX, FW_COPYMATRIX,
    FW_ROUTINE_COUNT
} fw_routine_id;

/* The arrays of a call. W holds eigenvalues or singular values, and WI the imaginary parts of real
 * geev's; U holds left vectors, and V right ones (gesvd's VT). */
typedef enum {
    FW_SLOT_A, FW_SLOT_B, FW_SLOT_C, FW_SLOT_X, FW_SLOT_Y, FW_SLOT_RESULT, FW_SLOT_PIVOTS,
    FW_SLOT_TAU, FW_SLOT_TAUP, FW_SLOT_D, FW_SLOT_E, FW_SLOT_W, FW_SLOT_WI, FW_SLOT_U, FW_SLOT_V,
    FW_SLOT_COUNT
} fw_slot;
// clang-format on

enum { FW_STRIDED_SLOTS = FW_SLOT_Y + 1 };

/* One call, as a case string names it. Zero is the default of every member but the dimensions, and
 * members that the routine does not have are ignored. */
typedef struct {
    fw_routine_id routine;
    fw_precision precision;
    int64_t m;
    int64_t n;
    int64_t k;
    int64_t batch;                    /* more than 1 selects the batched routine */
    int64_t stride[FW_STRIDED_SLOTS]; /* lda, ldb, ldc, incx and incy, by slot */

    /* LAPACK's letters. The defaults are L for side and uplo, and N for the others. */
    char side;
    char uplo;
    char trans; /* of routines with one such option, but trmm and trsm, whose is transa */
    char transa;
    char transb;
    char diag;
    char jobz;
    char jobu;
    char jobvt;
    char jobvl;
    char jobvr;
    char host; /* a copy's host memory: FW_HOST_PINNED, the default, or FW_HOST_PAGEABLE */
} fw_call;

enum { FW_HOST_PINNED = 'P', FW_HOST_PAGEABLE = 'M' };

typedef enum {
    FW_FAMILY_LEVEL1,
    FW_FAMILY_LEVEL2,
    FW_FAMILY_LEVEL3,
    FW_FAMILY_LAPACK,
    FW_FAMILY_TRANSFER
} fw_family;

/* Whether its flops outgrow its bytes, so that arithmetic bounds it and not memory. */
bool fw_family_is_dense(fw_family family);

typedef struct fw_signature fw_signature;
typedef struct fw_operand fw_operand;

/* Multiplications and additions, since a complex one of each costs differently. */
typedef struct {
    double multiplications;
    double additions;
} fw_operations;

typedef struct {
    const char *real_name; /* without its prefix; NULL for a routine that is only complex */
    const char *complex_name;
    fw_family family;
    const fw_signature *signature;
    /* Sets the sizes of the operands, by slot. */
    void (*shape)(const fw_call *call, fw_operand *operands);
    fw_operations (*count)(const fw_call *call);
    /* Optional: what is wrong with the call, by the rules of this routine alone, or NULL. */
    const char *(*fault)(const fw_call *call);
    bool batched;       /* it takes `batch` */
    bool nominal_flops; /* the count is a convention, since the work depends on the data */
    bool k_is_nrhs;
} fw_routine;

extern const fw_routine fw_routines[FW_ROUTINE_COUNT];

enum { FW_ROUTINE_NAME_SIZE = 24 };

/* Writes "dgemm", "zungqr", "dznrm2" or "bf16gemm". False if the routine lacks that precision,
 * so a loop over both enums lists the catalogue. */
bool fw_routine_name(fw_routine_id routine, fw_precision precision,
                     char name[FW_ROUTINE_NAME_SIZE]);

/* Starts a call, with every other member zero, from such a name in any case. A name that ends in
 * "_batched" also sets a batch of FW_DEFAULT_BATCH. False if there is no such routine. */
bool fw_routine_find(const char *name, fw_call *call);

enum { FW_DEFAULT_BATCH = 300 };

/* "level 1", "level 2", "level 3", "lapack" or "transfer". */
const char *fw_family_name(fw_family family);

#endif
