#include "gpu/trace/system.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define INJECTION_NAME_START "libflopwatch-start-"

/* `folder` is a pattern for glob(), whose last match is taken for the newest. */
static void *open_cupti_in(const char *root, const char *folder, int major)
{
    char pattern[PATH_MAX];
    glob_t paths;
    if (!root || root[0] != '/' ||
        snprintf(pattern, sizeof pattern, "%s/%s/libcupti.so.%d", root, folder, major) >=
            (int)sizeof pattern ||
        glob(pattern, GLOB_BRACE, NULL, &paths) != 0)
        return NULL;
    void *library = NULL;
    for (size_t i = paths.gl_pathc; !library && i-- > 0;)
        library = dlopen(paths.gl_pathv[i], RTLD_LAZY | RTLD_LOCAL);
    globfree(&paths);
    return library;
}

static void *open_cupti_by_name(int major, int flags)
{
    char name[32];
    snprintf(name, sizeof name, "libcupti.so.%d", major);
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL | flags);
}

static void *open_loaded_cupti(int major)
{
    return open_cupti_by_name(major, RTLD_NOLOAD);
}

/* The runtime is in a Toolkit's lib64 or targets/<processor>/lib, or in a wheel. */
static void *open_cupti_beside_runtime(int major)
{
    char name[32], folder[PATH_MAX];
    snprintf(name, sizeof name, "libcudart.so.%d", major);
    void *runtime = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (!runtime)
        return NULL;
    const bool found = dlinfo(runtime, RTLD_DI_ORIGIN, folder) == 0;
    dlclose(runtime);
    return open_cupti_in(found ? folder : NULL,
                         "{../../cuda_cupti/lib,{../../..,..}/extras/CUPTI/lib64,.}", major);
}

static void *open_installed_cupti(int major)
{
#define CUPTI_IN_TOOLKIT "{extras/CUPTI/lib64,lib64}"
#define CUPTI_IN_PYTHON "lib{/python3*/site-packages/nvidia/*/lib,}"
    const char *const places[][2] = {
        {getenv("CUDA_HOME"), CUPTI_IN_TOOLKIT},
        {getenv("CUDA_PATH"), CUPTI_IN_TOOLKIT},
        {"/usr/local", "cuda{-*,}/" CUPTI_IN_TOOLKIT},
        {getenv("NVHPC_ROOT"), "cuda/*/" CUPTI_IN_TOOLKIT},
        {"/opt/nvidia/hpc_sdk", "*/*/cuda/*/" CUPTI_IN_TOOLKIT},
        {getenv("VIRTUAL_ENV"), CUPTI_IN_PYTHON},
        {getenv("CONDA_PREFIX"), CUPTI_IN_PYTHON},
        {getenv("HOME"), ".local/" CUPTI_IN_PYTHON},
    };
    void *library = open_cupti_by_name(major, 0);
    for (size_t i = 0; !library && i < sizeof places / sizeof places[0]; i++)
        library = open_cupti_in(places[i][0], places[i][1], major);
    return library;
}

void *fw_cupti_open(int oldest, int newest)
{
    void *(*const ways[])(int) = {open_loaded_cupti, open_cupti_beside_runtime,
                                  open_installed_cupti};
    void *library = NULL;
    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++)
        for (int major = newest; !library && major >= oldest; major--)
            library = ways[i](major);
    return library;
}

void fw_stay_loaded(void)
{
    static const char here = 0;
    Dl_info info;
    struct link_map *self;
    if (dladdr1(&here, &info, (void **)&self, RTLD_DL_LINKMAP) && *self->l_name)
        dlopen(self->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* The driver wants a shared library, and flopwatch may be linked statically. So one is made in
 * memory. It has no code: only a name, and one symbol whose value is the function's address. The
 * programs that this one starts inherit the name, find no such library, and carry on. */
typedef struct {
    ElfW(Ehdr) header;
    ElfW(Phdr) segments[3];
    ElfW(Dyn) dynamic[7];
    ElfW(Sym) symbols[2];
    Elf32_Word hash[5];
    struct {
        char none, symbol[sizeof "InitializeInjection"], library[48];
    } names;
} injection_library;

static void describe_injection(injection_library *library, const void *own_header, uintptr_t start)
{
#define PLACE_OF(member) offsetof(injection_library, member)
    *library = (injection_library){
        .segments = {{.p_type = PT_LOAD,
                      .p_flags = PF_R | PF_W,
                      .p_filesz = sizeof *library,
                      .p_memsz = sizeof *library,
                      .p_align = (size_t)sysconf(_SC_PAGESIZE)},
                     {.p_type = PT_DYNAMIC,
                      .p_flags = PF_R | PF_W,
                      .p_offset = PLACE_OF(dynamic),
                      .p_vaddr = PLACE_OF(dynamic),
                      .p_filesz = sizeof library->dynamic,
                      .p_memsz = sizeof library->dynamic},
                     {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
        .dynamic = {{DT_SONAME, {PLACE_OF(names.library) - PLACE_OF(names)}},
                    {DT_HASH, {PLACE_OF(hash)}},
                    {DT_SYMTAB, {PLACE_OF(symbols)}},
                    {DT_SYMENT, {sizeof library->symbols[0]}},
                    {DT_STRTAB, {PLACE_OF(names)}},
                    {DT_STRSZ, {sizeof library->names}}},
        .symbols[1] = {.st_name = PLACE_OF(names.symbol) - PLACE_OF(names),
                       .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
                       .st_shndx = SHN_ABS,
                       .st_value = start},
        .hash = {1, 2, 1}, /* one bucket, two symbols, and the bucket holds the second */
        .names.symbol = "InitializeInjection"};
    ElfW(Ehdr) *header = memcpy(&library->header, own_header, sizeof *header);
    header->e_type = ET_DYN;
    header->e_phoff = PLACE_OF(segments);
    header->e_phnum = sizeof library->segments / sizeof library->segments[0];
    header->e_entry = header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
    snprintf(library->names.library, sizeof library->names.library, INJECTION_NAME_START "%zx.so",
             (size_t)start);
#undef PLACE_OF
}

/* Not setenv(), which may free the list while another thread is reading it. So each list is kept
 * for good, as is the setting. NULL removes it. */
static bool set_injection_variable(const char *value)
{
    static char **volatile lists[2];
    static char setting[sizeof FW_INJECTION_VARIABLE + sizeof(injection_library)];
    size_t count = 0, kept = 0;
    while (environ && environ[count])
        count++;
    char **list = lists[value == NULL] = calloc(count + 2, sizeof *list);
    if (!list)
        return false;
    if (value) {
        snprintf(setting, sizeof setting, FW_INJECTION_VARIABLE "=%s", value);
        list[kept++] = setting;
    }
    for (size_t i = 0; i < count; i++)
        if (strncmp(environ[i], FW_INJECTION_VARIABLE "=", sizeof FW_INJECTION_VARIABLE) != 0)
            list[kept++] = environ[i];
    __atomic_store_n(&environ, list, __ATOMIC_RELEASE);
    return true;
}

void fw_stop_awaiting_cuda(void)
{
    const char *value = getenv(FW_INJECTION_VARIABLE);
    if (value && strncmp(value, INJECTION_NAME_START, strlen(INJECTION_NAME_START)) == 0)
        set_injection_variable(NULL);
}

static void (*cuda_start_listener)(void);

static int initialize_injection(void)
{
    cuda_start_listener();
    return 1;
}

bool fw_call_when_cuda_starts(void (*listener)(void))
{
    int (*const start)(void) = initialize_injection;
    cuda_start_listener = listener;
    Dl_info self;
    if (!dladdr((void *)start, &self))
        return false;
    injection_library library;
    describe_injection(&library, self.dli_fbase, (uintptr_t)start);
    /* The file stays open, since the dynamic linker and debuggers know a library by its path. */
    const int file = memfd_create("flopwatch", MFD_CLOEXEC);
    if (file < 0)
        return false;
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), file);
    void *loaded = write(file, &library, sizeof library) == sizeof library
                       ? dlopen(path, RTLD_LAZY | RTLD_LOCAL)
                       : NULL;
    if (!loaded) {
        close(file);
        return false;
    }
    return dlsym(loaded, library.names.symbol) == (void *)start &&
           set_injection_variable(library.names.library);
}
