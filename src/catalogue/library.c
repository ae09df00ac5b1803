#include "catalogue/library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *fw_blas_symbol(void *scope, const char *name, bool wide)
{
    void *function = NULL;
    for (int i = 0; !function && i < 4; i++) {
        char symbol[96];
        snprintf(symbol, sizeof symbol, "%s%s%s", i & 2 ? "scipy_" : "", name,
                 (i & 1) == wide ? "" : "64_");
        function = dlsym(scope, symbol);
    }
    return function;
}

static void *function_in(const fw_blas *blas, const char *name)
{
    return fw_blas_symbol(blas->scope, name, false);
}

static int number_from(const fw_blas *blas, const char *name, int otherwise)
{
    int (*const function)(void) = function_in(blas, name);
    return function ? function() : otherwise;
}

static const char *text_from(const fw_blas *blas, const char *name)
{
    const char *(*const function)(void) = function_in(blas, name);
    const char *text = function ? function() : NULL;
    return text ? text : "unknown";
}

static void flexiblas_version(const fw_blas *blas, char *version, size_t size)
{
    int major = 0, minor = 0, patch = 0;
    void (*const query)(int *, int *, int *) = function_in(blas, "flexiblas_get_version");
    if (query)
        query(&major, &minor, &patch);
    snprintf(version, size, "%d.%d.%d", major, minor, patch);
}

static void openblas_version(const fw_blas *blas, char *version, size_t size)
{
    char number[32] = "unknown";
    sscanf(text_from(blas, "openblas_get_config"), "OpenBLAS %31s", number);
    snprintf(version, size, "%s (%s)", number, text_from(blas, "openblas_get_corename"));
}

static void blis_version(const fw_blas *blas, char *version, size_t size)
{
    const int architecture = number_from(blas, "bli_arch_query_id", -1);
    const char *(*const name)(int) = function_in(blas, "bli_arch_string");
    snprintf(version, size, "%s (%s)", text_from(blas, "bli_info_get_version_str"),
             architecture >= 0 && name ? name(architecture) : "unknown");
}

/* A serial build repeats whatever count it was given, and BLIS_JC_NT and its like, the threads of
 * each loop, override the count. */
static int blis_threads(const fw_blas *blas, int count)
{
    static const char *const loops[] = {"bli_thread_get_jc_nt", "bli_thread_get_pc_nt",
                                        "bli_thread_get_ic_nt", "bli_thread_get_jr_nt",
                                        "bli_thread_get_ir_nt"};
    if (!number_from(blas, "bli_info_get_enable_threading", 1))
        return 1;
    int product = 1;
    for (size_t i = 0; i < sizeof loops / sizeof loops[0]; i++) {
        const int threads = number_from(blas, loops[i], 1);
        product *= threads > 0 ? threads : 1;
    }
    return product > 1 ? product : count;
}

/* Intel names a release by its major number, its update and its patch. */
static void mkl_version(const fw_blas *blas, char *version, size_t size)
{
    struct {
        int major, minor, update, patch; /* older releases have padding for the patch */
        void *texts[8];
    } release = {0};
    void (*const query)(void *) = function_in(blas, "MKL_Get_Version");
    if (query)
        query(&release);
    snprintf(version, size, "%d.%d.%d", release.major, release.update, release.patch);
}

/* A vendor is known by `get_threads`. FlexiBLAS is first, since it answers to the others' too. */
static const struct fw_blas_vendor {
    const char *name;
    const char *get_threads;
    const char *set_threads;
    void (*version)(const fw_blas *blas, char *version, size_t size);
    int (*real_threads)(const fw_blas *blas, int count);
} vendors[] = {
    {"FlexiBLAS", "flexiblas_get_num_threads", "flexiblas_set_num_threads", flexiblas_version,
     NULL},
    {"OpenBLAS", "openblas_get_num_threads", "openblas_set_num_threads", openblas_version, NULL},
    {"BLIS", "bli_thread_get_num_threads", "bli_thread_set_num_threads", blis_version,
     blis_threads},
    {"MKL", "MKL_Get_Max_Threads", "MKL_Set_Num_Threads", mkl_version, NULL},
};

int fw_blas_threads(const fw_blas *blas)
{
    int threads = number_from(blas, blas->vendor->get_threads, 1);
    if (blas->vendor->real_threads)
        threads = blas->vendor->real_threads(blas, threads);
    return threads > 0 ? threads : 1; /* BLIS says -1 until it is told a number */
}

void fw_blas_set_threads(const fw_blas *blas, int threads)
{
    void (*const set)(int64_t) = function_in(blas, blas->vendor->set_threads);
    if (set)
        set(threads);
}

void fw_blas_version(const fw_blas *blas, char *version, size_t size)
{
    if (blas->is_vendors_own)
        blas->vendor->version(blas, version, size);
    else
        snprintf(version, size, "%s",
                 blas->is_reference ? strstr(basename(blas->file), ".so.") + strlen(".so.") : "");
}

/* Replaces the address in `data` with the object's name, if the object holds it. */
static int name_if_holder(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    const void **address = data;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            (uintptr_t)*address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
            *address = object->dlpi_name;
            return 1;
        }
    }
    return 0;
}

/* "" for the program, and NULL for no object. The same object gives the same pointer. dladdr()
 * would also search all of its symbols, each time. */
static const char *object_holding(const void *address)
{
    return address && dl_iterate_phdr(name_if_holder, &address) ? address : NULL;
}

/* Sets all but the name and the last two flags. Returns the object. */
static const char *locate(const void *routine, fw_blas *blas)
{
    const char *object = object_holding(routine);
    const bool is_library = object && *object;
    *blas = (fw_blas){.scope = is_library ? dlopen(object, RTLD_LAZY | RTLD_NOLOAD) : NULL};
    if (!realpath(is_library ? object : "/proc/self/exe", blas->file))
        snprintf(blas->file, sizeof blas->file, "%s", object ? object : "");
    /* A library that has a vendor's function itself is that vendor's, whatever else it needs. */
    for (size_t i = 0; i < sizeof vendors / sizeof vendors[0]; i++) {
        const char *holder = object_holding(function_in(blas, vendors[i].get_threads));
        if (holder && (!blas->vendor || (holder == object && blas->vendor_file != object))) {
            blas->vendor = &vendors[i];
            blas->vendor_file = holder;
        }
    }
    return object;
}

/* Where libblastrampoline sends a routine; NULL if the library is another, or sends it nowhere. */
static const void *forwarded_to(const fw_blas *blas, const char *object, const char *name, int bits)
{
    const void *(*const get)(const char *, int32_t, int32_t) = function_in(blas, "lbt_get_forward");
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s_", name);
    enum { PAST_ANY_F2C_SHIM = 1 };
    const void *target =
        get && object_holding(get) == object ? get(symbol, bits, PAST_ANY_F2C_SHIM) : NULL;
    const char *holder = object_holding(target);
    return holder && holder != object ? target : NULL;
}

/* Netlib's build puts its whole version in the file's name. So does ATLAS's, in a folder "atlas".
 */
static bool is_reference_file(const char *tail)
{
    int end = 0;
    sscanf(basename(tail), "%*[a-z0-9].so.3.%*[0-9].%*[0-9]%n", &end);
    return end > 0 && !strstr(tail, "atlas");
}

void fw_blas_identify(const void *routine, const char *name, int integer_bits, fw_blas *blas)
{
    const char *object = locate(routine, blas);
    const void *target = forwarded_to(blas, object, name, integer_bits);
    if (target && blas->scope)
        dlclose(blas->scope);
    if (target)
        object = locate(target, blas);

    const char *tail = blas->file + strlen(blas->file);
    for (int slashes = 0; tail > blas->file && !(tail[-1] == '/' && ++slashes == 2);)
        tail--;
    const bool is_lapack = strncmp(basename(tail), "liblapack", strlen("liblapack")) == 0;
    const bool has_standard_name = is_lapack ||
                                   strncmp(basename(tail), "libblas", strlen("libblas")) == 0 ||
                                   strncmp(basename(tail), "libcblas", strlen("libcblas")) == 0;
    /* A vendor's code may also be in a front, such as Debian's openblas-pthread/libblas.so.3. */
    blas->is_vendors_own =
        blas->vendor && (blas->vendor_file == object ||
                         (has_standard_name && strcasestr(tail, blas->vendor->name)));
    blas->is_reference = !blas->is_vendors_own && has_standard_name && is_reference_file(tail);

    const char *width = integer_bits == 64 ? " ILP64" : "";
    if (blas->is_vendors_own) {
        char back_end[48] = "";
        int (*const query)(char *, size_t) = function_in(blas, "flexiblas_current_backend");
        if (query && object_holding(query) == object)
            query(back_end, sizeof back_end);
        snprintf(blas->name, sizeof blas->name, *back_end ? "%s%s (%s)" : "%s%s%s",
                 blas->vendor->name, width, back_end);
    } else if (blas->is_reference) {
        snprintf(blas->name, sizeof blas->name, "reference %s%s", is_lapack ? "LAPACK" : "BLAS",
                 width);
    } else {
        const char *version = strstr(basename(tail), ".so.");
        const size_t length = version ? (size_t)(version - tail) + strlen(".so") : strlen(tail);
        snprintf(blas->name, sizeof blas->name, "%.*s", (int)length, tail);
    }
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a library with 32-bit integers must find them at the start of 64-bit ones");

/* A stride of 2^32 + 1 is 1 as a 32-bit integer. A vector of two elements with that stride starts
 * in a page of zeros, mapped that far below `far`, and ends either there or at `far`. Returns 0 if
 * no such page is free. */
static int bits_by_stride(void *idamax, void *ddot)
{
    typedef int32_t idamax_type(const int64_t *, const double *, const int64_t *);
    typedef double ddot_type(const int64_t *, const double *, const int64_t *, const double *,
                             const int64_t *);
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    const int64_t one = 1, two = 2;
    const volatile double far = 1;
    int bits = 0;
    for (int shift = 32; !bits && shift < 43; shift++) {
        const int64_t stride = (INT64_C(1) << shift) + 1;
        const uintptr_t start = (uintptr_t)&far - (uintptr_t)stride * sizeof far;
        void *wanted = (void *)(start - start % page);
        void *zeros = mmap(wanted, 2 * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        const double *x = (const double *)start, y[] = {1, 1};
        if (zeros == wanted && idamax)
            bits = ((idamax_type *)idamax)(&two, x, &stride) == 2 ? 64 : 32;
        else if (zeros == wanted)
            bits = ((ddot_type *)ddot)(&two, x, &stride, y, &one) == 1 ? 64 : 32;
        if (zeros != MAP_FAILED)
            munmap(zeros, 2 * page);
    }
    return bits;
}

int fw_blas_integer_bits(void *idamax, void *ddot, void *dgetrf)
{
    typedef void dgetrf_type(int64_t *, int64_t *, double *, int64_t *, int64_t *, int64_t *);
    const int bits = idamax || ddot ? bits_by_stride(idamax, ddot) : 0;
    if (bits)
        return bits;
    int64_t one = 1, pivot = -1, info = 0;
    if (dgetrf) /* a 32-bit pivot leaves the upper half as it was */
        ((dgetrf_type *)dgetrf)(&one, &one, &(double){1}, &one, &pivot, &info);
    return pivot == 1 ? 64 : 32;
}

bool fw_blas_returns_complex_first(void *zdot)
{
    /* The first argument is either n = 0, or the result's place, which is then cleared. The second
     * is then either x, which is not read, or n = 0. The rest are strides of 1, or unread. */
    int64_t first[2] = {0, 1}, zero[2] = {0, 0}, one[2] = {1, 0};
    if (zdot)
        ((void (*)(void *, void *, void *, void *, void *, void *))zdot)(first, zero, one, one, one,
                                                                         one);
    return first[1] != 1;
}
