#include "backends/cpu/library.h"

#include "catalogue/entries.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define DECLARE(id, precision, prefix, Prefix, name, list) void prefix##name##_(void);
FW_BLAS_ENTRIES(DECLARE)
FW_LAPACK_ENTRIES(DECLARE)

#define LINKED(id, precision, prefix, Prefix, name, list)                                          \
    [FW_##id][FW_PRECISION_##precision] = prefix##name##_,
static const fw_function linked_routines[FW_ROUTINE_COUNT][FW_PRECISION_COUNT] = {
    FW_BLAS_ENTRIES(LINKED) FW_LAPACK_ENTRIES(LINKED)};

/* How libraries spell dgemm_: plainly, with 64-bit integers, in SciPy's wheels, and without the _.
 */
static const struct {
    const char *prefix, *suffix, *fortran_mark;
} spellings[] = {
    {"", "", "_"}, {"", "64_", "_"}, {"scipy_", "", "_"}, {"scipy_", "64_", "_"}, {"", "", ""}};

static fw_function marked_function(const fw_cpu *cpu, const char *name, const char *mark)
{
    char symbol[96];
    snprintf(symbol, sizeof symbol, "%s%s%s%s", cpu->prefix, name, mark, cpu->suffix);
    return (fw_function)dlsym(cpu->handle, symbol);
}

fw_function fw_cpu_function(const fw_cpu *cpu, const char *name)
{
    return marked_function(cpu, name, "");
}

/* Returns the first routine found, or NULL. */
static fw_function find_routines(fw_cpu *cpu, const char *fortran_mark)
{
    fw_function first = NULL;
    for (fw_routine_id id = 0; id < FW_ROUTINE_COUNT; id++) {
        for (fw_precision precision = 0; precision <= FW_PRECISION_Z; precision++) {
            char name[FW_ROUTINE_NAME_SIZE];
            if (linked_routines[id][precision] && fw_routine_name(id, precision, name))
                cpu->routines[id][precision] = marked_function(cpu, name, fortran_mark);
            first = first ? first : cpu->routines[id][precision];
        }
    }
    return first;
}

static bool load_file(fw_cpu *cpu, const char *path, char reason[FW_REASON_SIZE])
{
    /* Deep binding makes the library call its own routines, not those of the linked one. dlmopen in
     * the base namespace is dlopen, which AddressSanitizer does not allow to bind deeply. */
    char *file = realpath(path, NULL);
    cpu->handle = dlmopen(LM_ID_BASE, file ? file : path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    free(file);
    if (!cpu->handle || !*path)
        return fw_decline(reason, "cannot load a BLAS: %s",
                          *path ? dlerror() : "the path is empty");
    snprintf(cpu->base.info.file, sizeof cpu->base.info.file, "%s", path);
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        cpu->prefix = spellings[i].prefix;
        cpu->suffix = spellings[i].suffix;
        if (find_routines(cpu, spellings[i].fortran_mark))
            return true;
    }
    return fw_decline(reason, "%s has no BLAS or LAPACK routine, such as dgemm_", path);
}

static void use_linked(fw_cpu *cpu)
{
    memcpy(cpu->routines, linked_routines, sizeof cpu->routines);
    cpu->prefix = cpu->suffix = "";
    cpu->handle = RTLD_DEFAULT;
    Dl_info place;
    if (dladdr((void *)dgemm_, &place))
        snprintf(cpu->base.info.file, sizeof cpu->base.info.file, "%s", place.dli_fname);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a library with 32-bit integers must find them at the start of 64-bit ones");

static int probe_integer_bits(const fw_cpu *cpu)
{
    typedef double dot(int64_t *, double *, int64_t *, double *, int64_t *);
    typedef void getrf(int64_t *, int64_t *, double *, int64_t *, int64_t *, int64_t *);
    dot *ddot = (dot *)cpu->routines[FW_DOT][FW_PRECISION_D];
    getrf *dgetrf = (getrf *)cpu->routines[FW_GETRF][FW_PRECISION_D];
    /* As 32 bits this length is 1. As 64 it is negative, which the BLAS takes for empty. */
    int64_t length = INT64_MIN + 1, one = 1, pivot = -1, info = 0;
    double element = 1;
    if (ddot)
        return ddot(&length, &element, &one, &element, &one) == 0 ? 64 : 32;
    if (dgetrf) /* a 32-bit pivot leaves the upper half as it was */
        dgetrf(&one, &one, &element, &one, &pivot, &info);
    return pivot == 1 || *cpu->suffix ? 64 : 32;
}

static bool probe_complex_result_first(const fw_cpu *cpu)
{
    typedef void dot(void *, void *, void *, void *, void *, void *);
    dot *zdotc = (dot *)cpu->routines[FW_DOT][FW_PRECISION_Z];
    /* Read as a length, the first argument is 0. Taken as the result's place, it is cleared. */
    double first[2] = {0, 1};
    int64_t zeros[2] = {0, 0};
    if (zdotc)
        zdotc(first, zeros, zeros, zeros, zeros, zeros);
    return first[1] == 0;
}

bool fw_cpu_load(fw_cpu *cpu, const char *path, char reason[FW_REASON_SIZE])
{
    if (!path)
        use_linked(cpu);
    else if (!load_file(cpu, path, reason))
        return false;
    cpu->base.info.integer_bits = probe_integer_bits(cpu);
    cpu->complex_result_first = probe_complex_result_first(cpu);
    fw_cpu_identify(cpu);
    return !path || fw_cpu_runs_on_its_own_core(cpu, reason);
}
