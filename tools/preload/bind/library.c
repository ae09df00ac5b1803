#include "preload/bind/library.h"

#include "catalogue/library_name.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void name_blas(void *handle, fw_callee *library)
{
    static const struct {
        const char *symbol;
        const char *name;
    } marks[] = {{"flexiblas_get_version", "FlexiBLAS"},
                 {"openblas_get_config", "OpenBLAS"},
                 {"openblas_get_config64_", "OpenBLAS"},
                 {"scipy_openblas_get_config", "OpenBLAS"},
                 {"scipy_openblas_get_config64_", "OpenBLAS"},
                 {"bli_info_get_version_str", "BLIS"},
                 {"MKL_Get_Version_String", "MKL"}};
    const char *vendor = NULL;
    const void *mark = NULL;
    for (size_t i = 0; !mark && i < sizeof marks / sizeof marks[0]; i++) {
        mark = dlsym(handle, marks[i].symbol);
        vendor = mark ? marks[i].name : NULL;
    }
    char name[sizeof library->name - sizeof " ILP64"];
    fw_name_library(library->file, vendor, fw_object_segment_at(&library->object, PT_LOAD, mark),
                    name, sizeof name);
    snprintf(library->name, sizeof library->name, "%s%s", name,
             vendor && library->wide ? " ILP64" : "");
}

/* A length whose lower half is 1, and which as a whole is negative, finds one element or none. */
static bool has_wide_integers(void *handle)
{
    int32_t (*const idamax)(const int64_t *, const double *, const int64_t *) =
        dlsym(handle, "idamax_");
    const int64_t length = 1 - (INT64_C(1) << 32), step = 1;
    return idamax && idamax(&length, &(double){1}, &step) == 0;
}

/* The first argument is either a negative length or the result's place. Only the second is written.
 */
static bool takes_result_first(const void *dot)
{
    int64_t first[2] = {-1, -1};
    const int64_t zero[2] = {0, 0};
    void (*const call)(void *, const void *, const void *, const void *, const void *,
                       const void *) = dot;
    call(first, zero, zero, zero, zero, zero);
    return first[0] != -1;
}

static void examine_blas(const fw_symbol *symbol, const void *target, void *handle,
                         fw_callee *library)
{
    const fw_entry *entry = symbol->entry;
    library->wide = symbol->wide || has_wide_integers(handle);
    name_blas(handle, library);
    library->result_first = symbol->interface == FW_FORTRAN &&
                            (entry->routine == FW_DOT || entry->routine == FW_DOTU) &&
                            fw_precisions[entry->precision].is_complex &&
                            takes_result_first(target);
}

static void examine_gpu_library(const fw_symbol *symbol, void *handle, fw_callee *library)
{
    const bool solver = symbol->interface == FW_CUSOLVER;
    snprintf(library->name, sizeof library->name, "%s", solver ? "cuSOLVER" : "cuBLAS");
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
    library->file = realpath(*path ? path : "/proc/self/exe", NULL);
    if (!library->file)
        library->file = strdup(path);
    if (!library->file)
        return false;

    /* Without a handle, dlsym() searches the global libraries. */
    void *handle = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (symbol->interface == FW_FORTRAN || symbol->interface == FW_CBLAS)
        examine_blas(symbol, target, handle, library);
    else
        examine_gpu_library(symbol, handle, library);
    if (handle)
        dlclose(handle);
    dlerror(); /* a failed search is not the program's */
    return true;
}
