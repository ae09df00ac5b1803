#include "backends/cpu/library.h"

#include "backends/cpu/fftw.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define DECLARE(id, precision, prefix, Prefix, name, list) void prefix##name##_(void);
#define DECLARATIONS(...) FW_ENTRIES(DECLARE, FW_OMIT, FW_OMIT, __VA_ARGS__)
FW_BENCHMARKED(DECLARATIONS)

#define LINKED(id, precision, prefix, Prefix, name, list)                                          \
    [FW_##id][FW_PRECISION_##precision] = prefix##name##_,
#define ALL_LINKED(...) FW_ENTRIES(LINKED, FW_OMIT, FW_OMIT, __VA_ARGS__)
static const fw_function linked_routines[FW_ROUTINE_COUNT][FW_PRECISION_COUNT] = {
    FW_BENCHMARKED(ALL_LINKED)};

/* How libraries spell dgemm_: plainly, with 64-bit integers, in SciPy's wheels, and bare. */
static const struct {
    const char *prefix, *suffix;
} spellings[] = {{"", "_"}, {"", "_64_"}, {"scipy_", "_"}, {"scipy_", "_64_"}, {"", ""}};

static bool find_routines(fw_cpu *cpu, const char *prefix, const char *suffix)
{
    bool found = false;
    for (fw_routine_id id = 0; id < FW_ROUTINE_COUNT; id++) {
        for (fw_precision precision = 0; precision <= FW_PRECISION_Z; precision++) {
            char name[FW_ROUTINE_NAME_SIZE], symbol[96];
            if (!linked_routines[id][precision] || !fw_routine_name(id, precision, name))
                continue;
            snprintf(symbol, sizeof symbol, "%s%s%s", prefix, name, suffix);
            cpu->routines[id][precision] = (fw_function)dlsym(cpu->handle, symbol);
            found |= cpu->routines[id][precision] != NULL;
        }
    }
    return found;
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
        cpu->base.info.integer_bits = strstr(spellings[i].suffix, "64") ? 64 : 0;
        if (find_routines(cpu, spellings[i].prefix, spellings[i].suffix))
            return true;
    }
    return fw_fftw_is_in(cpu->handle) ||
           fw_decline(reason, "%s has no BLAS or LAPACK routine, such as dgemm_", path);
}

static void use_linked(fw_cpu *cpu)
{
    memcpy(cpu->routines, linked_routines, sizeof cpu->routines);
    cpu->handle = RTLD_DEFAULT;
    Dl_info place;
    if (dladdr((void *)dgemm_, &place))
        snprintf(cpu->base.info.file, sizeof cpu->base.info.file, "%s", place.dli_fname);
}

/* A front, such as Debian's libblas.so.3, is bound to another build of the library beside it if one
 * of that name was already loaded. */
static bool runs_on_its_own_core(const fw_blas *front, char reason[FW_REASON_SIZE])
{
    const char *used = front->vendor ? strrchr(front->vendor_file, '/') : NULL;
    if (!used)
        return true;
    char beside[2 * PATH_MAX];
    snprintf(beside, sizeof beside, "%.*s%s", (int)(basename(front->file) - front->file),
             front->file, used + 1);
    struct stat meant, loaded;
    if (stat(beside, &meant) != 0 || stat(front->vendor_file, &loaded) != 0 ||
        (meant.st_dev == loaded.st_dev && meant.st_ino == loaded.st_ino))
        return true;
    return fw_decline(reason,
                      "this is a front for %s, and would run on another build of it; use %s",
                      used + 1, beside);
}

static bool find_supplier(fw_cpu *cpu, fw_routine_id id, fw_precision precision,
                          char reason[FW_REASON_SIZE])
{
    char name[FW_ROUTINE_NAME_SIZE];
    if (!cpu->routines[id][precision] || !fw_routine_name(id, precision, name))
        return true;
    const void *routine = (void *)cpu->routines[id][precision];
    fw_blas blas;
    fw_blas_identify(routine, name, cpu->base.info.integer_bits, &blas);
    /* Under `flopwatch profile` that is a thunk, and only RTLD_NEXT finds what is behind it. */
    if (cpu->handle == RTLD_DEFAULT && strstr(blas.name, "libflopwatch-preload")) {
        char symbol[FW_ROUTINE_NAME_SIZE + 1];
        snprintf(symbol, sizeof symbol, "%s_", name);
        fw_blas_identify(dlsym(RTLD_NEXT, symbol), name, cpu->base.info.integer_bits, &blas);
    }
    size_t i = 0;
    while (i < cpu->supplier_count && strcmp(cpu->suppliers[i].name, blas.name) != 0)
        i++;
    if (i == FW_MOST_SUPPLIERS)
        return fw_decline(reason, "its routines are in more than %d libraries", FW_MOST_SUPPLIERS);
    cpu->supplier_of[id][precision] = (uint8_t)i;
    if (i < cpu->supplier_count)
        return true;
    cpu->suppliers[cpu->supplier_count++] = blas;
    return cpu->handle == RTLD_DEFAULT || runs_on_its_own_core(&blas, reason);
}

/* The whole is named as in "reference LAPACK on OpenBLAS", with the version and threads of
 * dgemm's library, or else the threads of the first that has any. */
static void describe_whole(fw_cpu *cpu)
{
    fw_backend_info *info = &cpu->base.info;
    info->threads = FW_MISSING;
    for (size_t i = cpu->supplier_count; i-- > 0;) {
        const fw_blas *blas = &cpu->suppliers[i];
        const size_t used = strlen(info->library);
        snprintf(info->library + used, sizeof info->library - used, "%s%s", used ? " on " : "",
                 blas->name);
        if (blas->vendor)
            info->threads = fw_blas_threads(blas);
    }
    char version[sizeof info->version / 2];
    fw_blas_version(&cpu->suppliers[0], version, sizeof version);
    snprintf(info->version, sizeof info->version, "%s%s", version,
             cpu->suppliers[0].is_reference ? " (not tuned)" : "");
}

bool fw_cpu_load(fw_cpu *cpu, const char *path, char reason[FW_REASON_SIZE])
{
    if (!path)
        use_linked(cpu);
    else if (!load_file(cpu, path, reason))
        return false;
    fw_backend_info *info = &cpu->base.info;
    if (!info->integer_bits)
        info->integer_bits =
            fw_blas_integer_bits(NULL, (void *)cpu->routines[FW_DOT][FW_PRECISION_D],
                                 (void *)cpu->routines[FW_GETRF][FW_PRECISION_D]);
    cpu->complex_result_first =
        fw_blas_returns_complex_first((void *)cpu->routines[FW_DOT][FW_PRECISION_Z]);

    bool usable = find_supplier(cpu, FW_GEMM, FW_PRECISION_D, reason);
    for (fw_routine_id id = 0; id < FW_ROUTINE_COUNT; id++)
        for (fw_precision precision = 0; usable && precision <= FW_PRECISION_Z; precision++)
            usable = find_supplier(cpu, id, precision, reason);
    if (usable && cpu->supplier_count)
        describe_whole(cpu);
    else if (usable)
        fw_fftw_describe(&cpu->base);
    return usable;
}

void fw_cpu_name_library(const fw_backend *backend, const fw_call *call, fw_case *record)
{
    const fw_cpu *cpu = (const fw_cpu *)backend;
    if ((unsigned)call->routine >= FW_ROUTINE_COUNT || (unsigned)call->precision > FW_PRECISION_Z ||
        !cpu->routines[call->routine][call->precision])
        return;
    const fw_blas *blas = &cpu->suppliers[cpu->supplier_of[call->routine][call->precision]];
    char version[sizeof backend->info.version];
    fw_blas_version(blas, version, sizeof version);
    fw_set_text(&record->library, blas->name);
    fw_set_text(&record->library_version, *version ? version : NULL);
    if (!blas->vendor)
        record->threads = FW_MISSING;
}

/* Whether every vendor then has that many. */
static bool set_threads_of_all(const fw_cpu *cpu, int threads)
{
    bool all = true;
    for (size_t i = 0; i < cpu->supplier_count; i++) {
        const fw_blas *blas = &cpu->suppliers[i];
        if (blas->vendor && fw_blas_threads(blas) != threads)
            fw_blas_set_threads(blas, threads);
        all &= !blas->vendor || fw_blas_threads(blas) == threads;
    }
    return all;
}

bool fw_cpu_use_threads(fw_cpu *cpu, int threads)
{
    if (cpu->base.info.threads == FW_MISSING)
        return false;
    if (!set_threads_of_all(cpu, threads)) {
        set_threads_of_all(cpu, cpu->base.info.threads);
        return false;
    }
    cpu->base.info.threads = threads;
    return true;
}
