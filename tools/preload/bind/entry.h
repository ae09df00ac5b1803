/* The entry points that the profiler knows, and the symbols under which libraries have them. */
#ifndef FW_PRELOAD_BIND_ENTRY_H
#define FW_PRELOAD_BIND_ENTRY_H

#include "catalogue/routine.h"

#include <stddef.h>

/* For a routine that is only named and timed, and for a precision that an argument gives. */
#define FW_UNRATED FW_RATED_COUNT
#define FW_ANY_PRECISION FW_PRECISION_COUNT

typedef struct {
    const char *symbol; /* "dgemm" or "cublasDgemm_v2" */
    fw_routine_id routine;
    fw_precision precision;
    const char *arguments; /* as in named.inc */
    const char *stem;      /* the name of a row of named.inc, without its precision */
} fw_entry;

enum { FW_MOST_ENTRIES = 8192 }; /* a power of two, and no less: a smaller map is kept sparser */
extern const fw_entry fw_entries[];
extern const size_t fw_entry_count;

typedef enum { FW_FORTRAN, FW_CBLAS, FW_CUBLAS, FW_CUBLAS_LT, FW_CUSOLVER } fw_interface;

typedef struct {
    const fw_entry *entry;
    fw_interface interface;
    bool wide; /* the name says that integers have 64 bits */
} fw_symbol;

/* Once, before the function below. */
void fw_symbols_start(void);

/* Recognises dgemm_, scipy_cblas_dgemm64_, cublasDgemm_v2_64 and so on. A bare "dgemm", which is
 * how C programs call MKL, is anybody's name, and is taken only on request. */
bool fw_symbol_find(const char *name, bool take_bare, fw_symbol *symbol);

#endif
