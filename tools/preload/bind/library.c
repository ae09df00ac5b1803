#include "preload/bind/library.h"

#include "catalogue/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    fw_blas_identify(target, entry->symbol, library->wide ? 64 : 32, &blas);
    snprintf(library->name, sizeof library->name, "%s", blas.name);
    library->file = strdup(blas.file);
    if (blas.scope)
        dlclose(blas.scope);
}

static void examine_gpu_library(const fw_symbol *symbol, void *handle, fw_callee *library)
{
    const bool solver = symbol->interface == FW_CUSOLVER;
    snprintf(library->name, sizeof library->name, "%s", solver ? "cuSOLVER" : "cuBLAS");
    const char *path = library->object.path;
    library->file = realpath(*path ? path : "/proc/self/exe", NULL);
    if (!library->file)
        library->file = strdup(path);
    library->wide = symbol->wide;
    if (symbol->interface == FW_CUBLAS_LT) {
        library->get_matmul = dlsym(handle, "cublasLtMatmulDescGetAttribute");
        library->get_layout = dlsym(handle, "cublasLtMatrixLayoutGetAttribute");
    } else {
        library->get_stream = dlsym(handle, solver ? "cusolverDnGetStream" : "cublasGetStream_v2");
        library->get_math_mode = solver ? NULL : dlsym(handle, "cublasGetMathMode");
    }
}

bool fw_callee_examine(const fw_symbol *symbol, const void *target, fw_callee *library)
{
    *library = (fw_callee){0};
    if (!fw_object_at(target, &library->object))
        library->object = (fw_object){.path = ""};
    const char *path = library->object.path;
    /* Without a handle, dlsym() searches the global libraries. */
    void *handle = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (symbol->interface == FW_FORTRAN || symbol->interface == FW_CBLAS)
        examine_blas(symbol, target, handle, library);
    else
        examine_gpu_library(symbol, handle, library);
    if (handle)
        dlclose(handle);
    dlerror(); /* a failed search is not the program's */
    return library->file != NULL;
}
