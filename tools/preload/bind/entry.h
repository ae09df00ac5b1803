/* The entry points that the profiler knows, and the symbols under which libraries have them. */
#ifndef FW_PRELOAD_BIND_ENTRY_H
#define FW_PRELOAD_BIND_ENTRY_H

#include "catalogue/routine.h"

#include <stddef.h>

/* For a routine that is only named and timed, and for a precision that an argument gives. */
#define FW_UNCATALOGUED FW_ROUTINE_COUNT
#define FW_ANY_PRECISION FW_PRECISION_COUNT

typedef struct {
    const char *symbol; /* "dgemm" or "cublasDgemm_v2" */
    fw_routine_id routine;
    fw_precision precision;
    /* A name for each argument after the handle or the layout. Those of roles.c are read. One that
     * starts with + is in the complex precisions only, and one with - in the real ones. */
    const char *arguments;
    const char *stem; /* an uncatalogued routine's name, without its precision */
} fw_entry;

typedef struct {
    const fw_entry *entries;
    size_t count;
} fw_entry_table;

extern const fw_entry_table fw_cpu_entries, fw_gpu_entries;

/* Turns an argument list of the catalogue into such names. */
#define FW_NAME_ARGUMENT(kind, name) FW_NAME_##kind(name) " "
#define FW_NAME_OPTION(name) #name
#define FW_NAME_SIZE(name) #name
#define FW_NAME_SCALAR(name) #name
#define FW_NAME_REAL_SCALAR(name) "real_" #name
#define FW_NAME_IN(slot) "array"
#define FW_NAME_OUT(slot) "array"
#define FW_NAME_INOUT(slot) "array"
#define FW_NAME_ALIAS(slot) "array"
#define FW_NAME_STRIDE(slot) "stride" #slot
#define FW_NAME_OUT_STRIDE(slot) "stride"
#define FW_NAME_ALIAS_STRIDE(slot) "stride"
#define FW_NAME_WORK(name) #name
#define FW_NAME_WORK_SIZE(name) "l" #name
#define FW_NAME_INFO(name) #name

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
