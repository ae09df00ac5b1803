#include "preload/bind/library.h"

#include "catalogue/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whatever the BLAS, LAPACK and ScaLAPACK behind a route call is their share of that work, also on
 * threads of their own, where no outer call shows it. A few borrowed routines do not make a library
 * one of them. */
static void note_libraries(const fw_route *route, void *scope)
{
    static const char *const hallmarks[] = {"dgemm_", "dpotrf_", "pdgemm_"};
    for (size_t i = 0; scope && i < sizeof hallmarks / sizeof hallmarks[0]; i++) {
        const void *routine = fw_blas_symbol(scope, hallmarks[i], route->import.symbol.wide);
        fw_object holder;
        if (routine && fw_object_at(routine, &holder) &&
            holder.segments != route->import.importer.segments)
            fw_routes_note_library(&holder);
    }
}

static void examine_blas(const fw_symbol *symbol, const void *target, void *scope,
                         fw_callee *library)
{
    const fw_entry *entry = symbol->entry;
    library->wide =
        symbol->wide || fw_blas_integer_bits(fw_blas_symbol(scope, "idamax_", false),
                                             fw_blas_symbol(scope, "ddot_", false),
                                             fw_blas_symbol(scope, "dgetrf_", false)) == 64;
    if (symbol->interface == FW_FORTRAN && entry->routine != FW_UNRATED &&
        fw_routine_returns_complex(entry->routine, entry->precision))
        library->result_first = fw_blas_returns_complex_first(
            entry->precision == FW_PRECISION_Z ? (void *)target
                                               : fw_blas_symbol(scope, "zdotc_", symbol->wide));
    fw_blas blas;
    fw_blas_identify(target, symbol->name, library->wide ? 64 : 32, &blas);
    snprintf(library->name, sizeof library->name, "%s", blas.name);
    library->file = strdup(blas.file);
    library->threads = blas.vendor ? fw_blas_threads(&blas) : 0;
    library->grid_info = dlsym(scope, "blacs_gridinfo_");
    if (!library->grid_info) /* MKL leaves the choice of a BLACS to the program */
        library->grid_info = dlsym(RTLD_DEFAULT, "blacs_gridinfo_");
    if (blas.scope)
        dlclose(blas.scope);
}

static void set_file(fw_callee *library)
{
    const char *path = library->object.path;
    library->file = realpath(*path ? path : "/proc/self/exe", NULL);
    if (!library->file)
        library->file = strdup(path);
}

/* Its name is the start of "Open MPI v4.1.4, ..." or "MPICH Version: 4.0.2 ...". */
static void name_mpi(void *handle, fw_callee *library)
{
    enum { LONGEST_VERSION = 8192 }; /* MPICH's MPI_MAX_LIBRARY_VERSION_STRING */
    int (*const get_version)(char *, int *) = dlsym(handle, "PMPI_Get_library_version");
    char *version = calloc(1, LONGEST_VERSION + 1);
    if (version && get_version && get_version(version, &(int){0}) == 0) {
        char *end = version + strcspn(version, "0123456789:,\t\n"),
             *word = strcasestr(version, " v");
        *(word && word < end ? word : end) = '\0';
    }
    snprintf(library->name, sizeof library->name, "%s", version && *version ? version : "MPI");
    free(version);
}

/* The bindings are in libraries of their own. All of them count as the one that does the work.
 * Serial stubs, such as MUMPS's, need no such library, and their handles must not go to one that is
 * also loaded. */
static void examine_mpi(const fw_symbol *symbol, void *handle, fw_callee *library)
{
    library->type_size = dlsym(handle, "PMPI_Type_size_x");
    library->comm_size = dlsym(handle, "PMPI_Comm_size");
    library->comm_rank = dlsym(handle, "PMPI_Comm_rank");
    library->comm_test_inter = dlsym(handle, "PMPI_Comm_test_inter");
    library->type_from_fortran = dlsym(handle, "PMPI_Type_f2c");
    library->comm_from_fortran = dlsym(handle, "PMPI_Comm_f2c");
    library->wide = symbol->wide;
    fw_object core;
    if (library->type_size && fw_object_at(library->type_size, &core))
        library->object = core;
    set_file(library);
    name_mpi(handle, library);
}

/* Others have FFTW's interface too. Only MKL's Fortran routines may have 64-bit integers. */
static void examine_fft(const fw_symbol *symbol, const void *target, void *handle,
                        fw_callee *library)
{
    const bool is_mkl = fw_object_is_mkl(&library->object);
    const char *file = basename(library->object.path);
    if (symbol->interface == FW_CUFFT || strncmp(file, "libfftw3", strlen("libfftw3")) == 0) {
        snprintf(library->name, sizeof library->name, "%s",
                 symbol->interface == FW_CUFFT ? "cuFFT" : "FFTW");
        set_file(library);
    } else {
        examine_blas(&(fw_symbol){.entry = symbol->entry, .interface = FW_FFTW}, target, handle,
                     library);
    }
    library->wide =
        symbol->wide || (library->wide && is_mkl && symbol->interface == FW_FFTW_FORTRAN);
}

static void examine_gpu_library(const fw_symbol *symbol, void *handle, fw_callee *library)
{
    const bool solver = symbol->interface == FW_CUSOLVER;
    snprintf(library->name, sizeof library->name, "%s", solver ? "cuSOLVER" : "cuBLAS");
    set_file(library);
    library->wide = symbol->wide;
    if (symbol->interface == FW_CUBLAS_LT) {
        library->get_matmul = dlsym(handle, "cublasLtMatmulDescGetAttribute");
        library->get_layout = dlsym(handle, "cublasLtMatrixLayoutGetAttribute");
    } else {
        library->get_stream = dlsym(handle, solver ? "cusolverDnGetStream" : "cublasGetStream_v2");
        library->get_math_mode =
            dlsym(handle, solver ? "cusolverDnGetMathMode" : "cublasGetMathMode");
    }
}

bool fw_callee_examine(const fw_route *route, fw_callee *library)
{
    const fw_symbol *symbol = &route->import.symbol;
    const void *target = route->target;
    *library = (fw_callee){0};
    if (!fw_object_at(target, &library->object))
        library->object = (fw_object){.path = ""};
    const char *path = library->object.path;
    /* Without a handle, dlsym() searches the global libraries. */
    void *handle = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (symbol->interface <= FW_LAPACKE) {
        examine_blas(symbol, target, handle, library);
        note_libraries(route, handle);
    } else if (fw_interface_family(symbol->interface) == FW_CALL_MPI) {
        examine_mpi(symbol, handle, library);
    } else if (fw_interface_family(symbol->interface) == FW_CALL_FFT) {
        examine_fft(symbol, target, handle, library);
    } else {
        examine_gpu_library(symbol, handle, library);
    }
    if (handle)
        dlclose(handle);
    dlerror(); /* a failed search is not the program's */
    return library->file != NULL;
}
