#include "profile/activity.h"

#include "preload/bind/entry.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *pattern; /* as in ksh */
    fw_activity activity;
} activity_rule;

static const activity_rule library_rules[] = {
    {"lib@(*fftw|cufft|mkl_cdft)*", FW_ACTIVITY_FFT},
    {"lib@(*blas|*lapack|blis|mkl_|flame|armpl|sci_|essl|cusolver)*", FW_ACTIVITY_BLAS},
    {"@(lib@(mpi@([._-]|ch|fort|cxx)|open-pal|open-rte|pmi|mca_|uc[cmpst].|fabric|psm)|mca_)*",
     FW_ACTIVITY_MPI},
    {NULL, FW_ACTIVITY_OTHER}};

static const activity_rule symbol_rules[] = {
    {"@(?([ds])fftw?(f)_|mkl_dft_)*", FW_ACTIVITY_FFT},
    {"@(cblas_|LAPACKE_|bli_|mkl_blas_|mkl_lapack_|blas_@(thread|memory)_|exec_blas)*",
     FW_ACTIVITY_BLAS},
    {"@(?(P)MPI_|MPI[DR]|ompi_|opal_)*", FW_ACTIVITY_MPI},
    {"?(__libc_|__)@(?(p)@(read|write)?(v)|open?(at)|close|f?(data)sync)?(64)?(_nocancel)?(@*)",
     FW_ACTIVITY_ASLEEP},
    {NULL, FW_ACTIVITY_OTHER}};

static fw_activity apply_rules(const activity_rule *rule, const char *name)
{
    while (rule->pattern && fnmatch(rule->pattern, name, FNM_EXTMATCH) != 0)
        rule++;
    return rule->activity;
}

fw_activity fw_library_activity(const char *file)
{
    return apply_rules(library_rules, file);
}

/* A routine as Fortran calls it, or one of OpenBLAS's kernels for it: dgemm_, dgemm_kernel_ZEN. */
static bool is_blas_name(const char *symbol)
{
    static bool has_names;
    if (!has_names)
        fw_symbols_start();
    has_names = true;
    char routine[FW_SYMBOL_NAME_SIZE];
    snprintf(routine, sizeof routine, "%.*s", (int)strcspn(symbol, "_") + 1, symbol);
    fw_symbol found;
    return fw_symbol_find(routine, false, &found) && found.interface == FW_FORTRAN;
}

fw_activity fw_symbol_activity(const char *symbol, fw_activity otherwise)
{
    const fw_activity found =
        is_blas_name(symbol) ? FW_ACTIVITY_BLAS : apply_rules(symbol_rules, symbol);
    /* A program may have a procedure of its own that is called "read". */
    const bool is_own_name = found == FW_ACTIVITY_ASLEEP && otherwise == FW_ACTIVITY_OWN;
    return found == FW_ACTIVITY_OTHER || is_own_name ? otherwise : found;
}

fw_activity fw_case_activity(const fw_case *record)
{
    const char *routine = record->routine ? record->routine : record->name;
    if (strncmp(routine, "MPI_", strlen("MPI_")) == 0)
        return FW_ACTIVITY_MPI;
    return strstr(routine, "fft") ? FW_ACTIVITY_FFT : FW_ACTIVITY_BLAS;
}
