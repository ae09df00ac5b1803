/* What the common libraries say about themselves, and how their threads are set. */
#include "backends/cpu/library.h"

#include "catalogue/library_name.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { NAME_SIZE = 58 };

struct fw_vendor {
    const char *name;
    const char *get_threads;
    const char *set_threads;
    void (*describe)(const fw_cpu *cpu, char *version, size_t size);
};

static const char *text_from(const fw_cpu *cpu, const char *name)
{
    const char *(*function)(void) = (const char *(*)(void))fw_cpu_function(cpu, name);
    const char *text = function ? function() : NULL;
    return text ? text : "unknown";
}

static void describe_openblas(const fw_cpu *cpu, char *version, size_t size)
{
    char number[32] = "unknown";
    sscanf(text_from(cpu, "openblas_get_config"), "OpenBLAS %31s", number);
    snprintf(version, size, "%s (%s)", number, text_from(cpu, "openblas_get_corename"));
}

static void describe_blis(const fw_cpu *cpu, char *version, size_t size)
{
    int (*architecture)(void) = (int (*)(void))fw_cpu_function(cpu, "bli_arch_query_id");
    const char *(*name)(int) = (const char *(*)(int))fw_cpu_function(cpu, "bli_arch_string");
    snprintf(version, size, "%s (%s)", text_from(cpu, "bli_info_get_version_str"),
             architecture && name ? name(architecture()) : "unknown");
}

static void describe_mkl(const fw_cpu *cpu, char *version, size_t size)
{
    struct {
        int major, minor, update;
        void *rest[8]; /* texts, whose places differ between releases */
    } release = {0};
    void (*query)(void *) = (void (*)(void *))fw_cpu_function(cpu, "MKL_Get_Version");
    if (query)
        query(&release);
    snprintf(version, size, "%d.%d.%d", release.major, release.minor, release.update);
}

static const fw_vendor vendors[] = {
    {"OpenBLAS", "openblas_get_num_threads", "openblas_set_num_threads", describe_openblas},
    {"BLIS", "bli_thread_get_num_threads", "bli_thread_set_num_threads", describe_blis},
    {"MKL", "MKL_Get_Max_Threads", "MKL_Set_Num_Threads", describe_mkl},
};

static int vendor_threads(const fw_cpu *cpu)
{
    const int threads = ((int (*)(void))fw_cpu_function(cpu, cpu->vendor->get_threads))();
    return threads > 0 ? threads : 1; /* BLIS says -1 until it is told a number */
}

static void set_vendor_threads(const fw_cpu *cpu, int threads)
{
    ((void (*)(int64_t))fw_cpu_function(cpu, cpu->vendor->set_threads))(threads);
}

bool fw_cpu_use_threads(fw_cpu *cpu, int threads)
{
    if (!cpu->vendor)
        return false;
    if (vendor_threads(cpu) != threads)
        set_vendor_threads(cpu, threads);
    if (vendor_threads(cpu) != threads) {
        set_vendor_threads(cpu, cpu->base.info.threads);
        return false;
    }
    cpu->base.info.threads = threads;
    return true;
}

static const char *file_holding(fw_function function)
{
    Dl_info place;
    return function && dladdr((void *)function, &place) ? place.dli_fname : NULL;
}

static const fw_vendor *find_vendor(const fw_cpu *cpu)
{
    for (size_t i = 0; i < sizeof vendors / sizeof vendors[0]; i++)
        if (fw_cpu_function(cpu, vendors[i].get_threads) &&
            fw_cpu_function(cpu, vendors[i].set_threads))
            return &vendors[i];
    return NULL;
}

static const char *vendor_file(const fw_cpu *cpu)
{
    return cpu->vendor ? file_holding(fw_cpu_function(cpu, cpu->vendor->get_threads)) : NULL;
}

static void name_supplier(const fw_cpu *cpu, const char *file, char name[NAME_SIZE])
{
    char *resolved = realpath(file, NULL);
    fw_name_library(resolved ? resolved : file, cpu->vendor ? cpu->vendor->name : NULL,
                    file == vendor_file(cpu), name, NAME_SIZE);
    free(resolved);
}

bool fw_cpu_runs_on_its_own_core(const fw_cpu *cpu, char reason[FW_REASON_SIZE])
{
    const char *used = vendor_file(cpu), *used_name = used ? strrchr(used, '/') : NULL;
    char front[PATH_MAX], beside[2 * PATH_MAX];
    if (!used_name || !realpath(cpu->base.info.file, front))
        return true;
    snprintf(beside, sizeof beside, "%.*s%s", (int)(strrchr(front, '/') - front), front, used_name);
    struct stat meant, loaded;
    if (stat(beside, &meant) != 0 || stat(used, &loaded) != 0 ||
        (meant.st_dev == loaded.st_dev && meant.st_ino == loaded.st_ino))
        return true;
    return fw_decline(reason,
                      "this is a front for %s, and would run on another build of it; use %s",
                      used_name + 1, beside);
}

void fw_cpu_identify(fw_cpu *cpu)
{
    fw_backend_info *info = &cpu->base.info;
    cpu->vendor = find_vendor(cpu);
    info->threads = cpu->vendor ? vendor_threads(cpu) : FW_MISSING;
    if (cpu->vendor)
        cpu->vendor->describe(cpu, info->version, sizeof info->version);

    /* A LAPACK may run on any BLAS, so both are named where they differ. */
    const char *blas_file = file_holding(cpu->routines[FW_GEMM][FW_PRECISION_D]);
    const char *lapack_file = file_holding(cpu->routines[FW_GETRF][FW_PRECISION_D]);
    blas_file = blas_file ? blas_file : info->file;
    char blas[NAME_SIZE], lapack[NAME_SIZE];
    name_supplier(cpu, blas_file, blas);
    name_supplier(cpu, lapack_file ? lapack_file : blas_file, lapack);
    const bool one = strcmp(blas, lapack) == 0;
    snprintf(info->library, sizeof info->library, "%s%s%s%s", one ? "" : lapack, one ? "" : " on ",
             blas, cpu->vendor && info->integer_bits == 64 ? " ILP64" : "");
}
