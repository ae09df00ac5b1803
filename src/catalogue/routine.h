/* The catalogue: what each routine is called, what it takes, and how much work it does. */
#ifndef FW_CATALOGUE_ROUTINE_H
#define FW_CATALOGUE_ROUTINE_H

#include "catalogue/rows.h"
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
#define FW_ROW_ID(id, ...) FW_##id,
typedef enum {
    FW_BENCHMARKED(FW_ROW_ID)
    FW_ROUTINE_COUNT, /* of those that are benchmarked */
    FW_LAST_BENCHMARKED = FW_ROUTINE_COUNT - 1,
    FW_ONLY_RATED(FW_ROW_ID)
    FW_RATED_COUNT /* of both kinds */
} fw_routine_id;

/* The arrays of a call. W holds eigenvalues or singular values, and WI the imaginary parts of real
 * geev's; U holds left vectors, and V right ones (gesvd's VT). BETA holds ggev's denominators, and
 * DL, D and DU gtsv's diagonals. */
typedef enum {
    FW_SLOT_A, FW_SLOT_B, FW_SLOT_C, FW_SLOT_X, FW_SLOT_Y, FW_SLOT_RESULT, FW_SLOT_PIVOTS,
    FW_SLOT_TAU, FW_SLOT_TAUP, FW_SLOT_D, FW_SLOT_E, FW_SLOT_W, FW_SLOT_WI, FW_SLOT_U, FW_SLOT_V,
    FW_SLOT_BETA, FW_SLOT_DL, FW_SLOT_DU, FW_SLOT_COUNT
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
    int64_t kl; /* diagonals of a band, below and above the main one */
    int64_t ku;
    int64_t itype;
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
    char jobvs;
    char balanc;
    char plan;  /* how FFTW chooses its algorithm: FW_PLAN_MEASURE, the default, or FW_PLAN_ESTIMATE
                 */
    char place; /* of a complex transform's output: FW_OUT_OF_PLACE, the default, or FW_IN_PLACE */
    char layout; /* of a batch of those: FW_CONSECUTIVE, the default, or FW_INTERLEAVED */
    char host;   /* a copy's host memory: FW_HOST_PINNED, the default, or FW_HOST_PAGEABLE */
} fw_call;

enum { FW_HOST_PINNED = 'P', FW_HOST_PAGEABLE = 'M' };
enum { FW_PLAN_MEASURE = 'M', FW_PLAN_ESTIMATE = 'E' };
enum { FW_OUT_OF_PLACE = 'O', FW_IN_PLACE = 'I' };
enum { FW_CONSECUTIVE = 'S', FW_INTERLEAVED = 'I' };

typedef enum {
    FW_FAMILY_LEVEL1,
    FW_FAMILY_LEVEL2,
    FW_FAMILY_LEVEL3,
    FW_FAMILY_LAPACK,
    FW_FAMILY_TRANSFER,
    FW_FAMILY_FFT
} fw_family;

/* Whether its flops outgrow its bytes, so that arithmetic bounds it and not memory. */
bool fw_family_is_dense(fw_family family);

/* What an operand must hold for the routine to make sense of it. */
typedef enum {
    FW_FORM_ABSENT,
    FW_FORM_VECTOR,
    FW_FORM_REAL_VECTOR, /* real in every precision */
    FW_FORM_PIVOTS,      /* integers */
    FW_FORM_GENERAL,
    FW_FORM_BAND, /* a diagonal in each row, under kl rows for the factors */
    FW_FORM_LU_FACTORS,
    FW_FORM_REFLECTORS, /* as geqrf leaves them, with their scales in TAU */
    /* Only one triangle of the rest is used. */
    FW_FORM_TRIANGULAR,
    FW_FORM_CHOLESKY_FACTOR,
    FW_FORM_SYMMETRIC,
    FW_FORM_HERMITIAN,
    FW_FORM_DEFINITE
} fw_form;

typedef struct {
    fw_form form;
    int64_t rows;
    int64_t columns; /* 1 for a vector */
    bool read;
    bool written;
} fw_operand;

/* Multiplications and additions, since a complex one of each costs differently. */
typedef struct {
    double multiplications;
    double additions;
} fw_operations;

/* The call's dimensions come again as doubles, in which their products cannot overflow. */
typedef fw_operations fw_count_rule(const fw_call *call, double m, double n, double k);

typedef struct {
    const char *real_name; /* without its prefix; "" for a routine that is only complex */
    const char *complex_name;
    fw_family family;
    uint64_t signature; /* see signature.h */
    /* Sets the sizes of the operands, by slot. */
    void (*shape)(const fw_call *call, fw_operand *operands);
    fw_form form; /* of its square matrix, for the shapes that take one */
    fw_count_rule *count;
    /* Optional: what is wrong with the call, by the rules of this routine alone, or NULL. */
    const char *(*fault)(const fw_call *call);
    int slack;    /* the check's limit is so many times the usual, since it rounds more often */
    bool batched; /* it takes `batch` */
    bool reduced; /* it also has the precisions TF32, FP16 and BF16 */
    bool nominal_flops; /* the count is a convention, since the work depends on the data */
    bool count_only;    /* no call has this name and count */
    bool k_is_nrhs;
    bool needs_k;      /* k = 0 leaves nothing to do, as with k_is_nrhs */
    bool in_place;     /* a call on its own output would do other work, or run down to zero */
    bool iterative;    /* a positive info says that it did not converge */
    bool conjugates;   /* its transposes are conjugate ones */
    bool solves;       /* with a triangle, by which others multiply */
    bool is_norm;      /* its complex forms have a real result, and the prefixes sc and dz */
    bool only_scales;  /* so alpha = 0 is work, and an increment below 1 is not */
    bool crosses_bus;  /* between the host and a GPU */
    bool selects;      /* it finds the lowest k eigenvalues */
    bool refines;      /* a solution in single precision, so it exists only in double */
    bool jobz_is_jobu; /* with the letters N, S, A and O */
    /* Where its reflectors lie, if not as geqrf's do: as in LQ, as in QL, or as in gehrd. */
    bool by_rows;
    bool from_the_end;
    bool below_diagonal;
    bool waits;       /* for the GPU, so that a graph cannot capture it */
    bool tall_on_gpu; /* cuSOLVER has it only for m >= n */
} fw_routine;

extern const fw_routine fw_routines[FW_RATED_COUNT];

/* Whether it is a function with a complex value on the CPU, as zdotc is. */
bool fw_routine_returns_complex(fw_routine_id routine, fw_precision precision);

enum { FW_ROUTINE_NAME_SIZE = 24 };

/* Writes "dgemm", "zungqr", "dznrm2" or "bf16gemm". False if the routine lacks that precision,
 * so a loop over both enums lists the catalogue. */
bool fw_routine_name(fw_routine_id routine, fw_precision precision,
                     char name[FW_ROUTINE_NAME_SIZE]);

/* A call with no sizes yet. A batch has FW_DEFAULT_BATCH members, and a band FW_DEFAULT_BAND
 * diagonals on each side. */
fw_call fw_call_start(fw_routine_id routine, fw_precision precision, bool batched);

/* Starts a call from such a name in any case, which may end in "_batched". False if no such routine
 * is benchmarked. */
bool fw_routine_find(const char *name, fw_call *call);

/* The same among all that have a count. */
bool fw_routine_find_rated(const char *name, fw_call *call);

enum { FW_DEFAULT_BATCH = 300, FW_DEFAULT_BAND = 32 };

/* "level 1", "level 2", "level 3", "lapack", "transfer" or "fft". */
const char *fw_family_name(fw_family family);

#endif
