/* The entry points that the profiler knows, and the symbols under which libraries have them. */
#ifndef FW_PRELOAD_BIND_ENTRY_H
#define FW_PRELOAD_BIND_ENTRY_H

#include "catalogue/routine.h"

#include <stddef.h>

/* For a routine that is only named and timed, and for a precision that an argument gives. */
#define FW_UNRATED FW_RATED_COUNT
#define FW_ANY_PRECISION FW_PRECISION_COUNT

typedef struct {
    const char *symbol; /* "dgemm", "cublasDgemm_v2" or "MPI_Send" */
    fw_routine_id routine;
    fw_precision precision;
    const char *arguments; /* as in named.inc */
    const char *stem;      /* a name of named.inc without its precision, or a step of fft.inc */
} fw_entry;

extern const fw_entry fw_entries[];
extern const size_t fw_entry_count;

/* Routines of which only the names are known: each prefix with each stem, both set apart by blanks.
 */
typedef struct {
    const char *prefixes;
    const char *stems;
    size_t stems_size;
    uint8_t most_words; /* that one of them takes, hidden ones included */
    enum { FW_LIST_OTHER, FW_LIST_BLAS, FW_LIST_POLLS } kind;
} fw_name_list;

enum {
    FW_MOST_BLAS_WORDS = 20,
    FW_MOST_LAPACK_WORDS = 44,
    FW_MOST_MPI_WORDS = 14,
    FW_MOST_POLL_WORDS = 7,
    FW_MOST_FFT_WORDS = 14
};

extern const fw_name_list fw_name_lists[];
extern const size_t fw_name_list_count;

// clang-format off
typedef enum {
    FW_FORTRAN, FW_CBLAS, FW_LAPACKE,
    FW_CUBLAS, FW_CUBLAS_LT, FW_CUSOLVER,
    FW_MPI, FW_MPI_FORTRAN,
    FW_FFTW, FW_FFTW_FORTRAN, FW_CUFFT
} fw_interface;
// clang-format on

typedef enum { FW_CALL_NONE, FW_CALL_BLAS, FW_CALL_MPI, FW_CALL_FFT } fw_call_family;

static inline fw_call_family fw_interface_family(fw_interface interface)
{
    return interface >= FW_FFTW ? FW_CALL_FFT : interface >= FW_MPI ? FW_CALL_MPI : FW_CALL_BLAS;
}

enum { FW_SYMBOL_NAME_SIZE = 40 };

typedef struct {
    const fw_entry *entry;    /* with no arguments, if it is only in a list */
    const fw_name_list *list; /* else NULL */
    fw_interface interface;
    bool wide;                      /* the name says that integers have 64 bits */
    bool has_workspace;             /* LAPACKE_dgetri_work, unlike LAPACKE_dgetri */
    bool is_single;                 /* fftwf_execute, whose name becomes fftw_execute */
    char name[FW_SYMBOL_NAME_SIZE]; /* as entries spell it */
} fw_symbol;

/* Once, before the function below. */
void fw_symbols_start(void);

/* Recognises dgemm_, scipy_cblas_dgemm64_, cublasDgemm_v2_64, mpi_send_f08_ and so on. MKL's
 * "dgemm" and "DGEMM" are anybody's names, and are taken only on request. */
bool fw_symbol_find(const char *name, bool take_bare, fw_symbol *symbol);

#endif
