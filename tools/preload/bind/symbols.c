/* From the many spellings of a symbol to its entry. */
#include "preload/bind/entry.h"

#include "base/hash_map.h"
#include "base/text.h"
#include "base/words.h"

#include <string.h>

enum { MOST_NAMES = 8192 }; /* a power of two, and no less: a smaller map is kept sparser */

/* It is filled before the program's allocator may be called, so it has room never to grow. An item
 * is an entry, or a stem in a list. */
static fw_hash_slot name_slots[2 * MOST_NAMES];
static fw_hash_map known_names = {name_slots, 2 * MOST_NAMES - 1, 0};

static void add_name(const char *name, size_t length, const void *item)
{
    if (known_names.count < MOST_NAMES)
        fw_hash_map_add(&known_names, fw_hash_bytes(0, name, length), (void *)item);
}

static const char *next_word(const char *word, size_t length)
{
    return word + length + (word[length] == ' ');
}

static void add_list(const fw_name_list *list)
{
    char name[FW_SYMBOL_NAME_SIZE];
    size_t start, rest;
    for (const char *prefix = list->prefixes; *prefix; prefix = next_word(prefix, start)) {
        start = strchrnul(prefix, ' ') - prefix;
        memcpy(name, prefix, start);
        for (const char *stem = list->stems; *stem; stem = next_word(stem, rest)) {
            for (rest = 0; stem[rest] > ' '; rest++)
                name[start + rest] = stem[rest];
            add_name(name, start + rest, stem);
        }
    }
}

void fw_symbols_start(void)
{
    for (size_t i = 0; i < fw_entry_count; i++)
        add_name(fw_entries[i].symbol, strlen(fw_entries[i].symbol), &fw_entries[i]);
    for (size_t i = 0; i < fw_name_list_count; i++)
        add_list(&fw_name_lists[i]);
}

/* NULL for an entry. */
static const fw_name_list *list_of(const void *item)
{
    for (size_t i = 0; i < fw_name_list_count; i++)
        if ((uintptr_t)item - (uintptr_t)fw_name_lists[i].stems < fw_name_lists[i].stems_size)
            return &fw_name_lists[i];
    return NULL;
}

/* A stem's prefix is in the hash, which is equal. */
static bool has_name(const void *item, const void *name)
{
    if (!list_of(item))
        return strcmp(((const fw_entry *)item)->symbol, name) == 0;
    const size_t length = strlen(name), stem = strcspn(item, " ");
    return stem < length && memcmp((const char *)name + length - stem, item, stem) == 0;
}

static bool cut_prefix(const char **name, const char *prefix)
{
    const bool present = fw_starts_with(*name, prefix);
    *name += present ? strlen(prefix) : 0;
    return present;
}

static bool cut_suffix(char *name, const char *suffix)
{
    const size_t length = strlen(name), suffix_length = strlen(suffix);
    const bool present =
        length > suffix_length && strcmp(name + length - suffix_length, suffix) == 0;
    if (present)
        name[length - suffix_length] = '\0';
    return present;
}

static bool has_lower_case(const char *name)
{
    return strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

static fw_interface interface_of(const char **name)
{
    if (fw_starts_with(*name, "cublas"))
        return fw_starts_with(*name, "cublasLt") ? FW_CUBLAS_LT : FW_CUBLAS;
    if (fw_starts_with(*name, "cusolver"))
        return FW_CUSOLVER;
    if (fw_starts_with(*name, "MPI_") || fw_starts_with(*name, "mpi_"))
        return **name == 'M' && has_lower_case(*name) ? FW_MPI : FW_MPI_FORTRAN;
    if (fw_starts_with(*name, "cufft"))
        return FW_CUFFT;
    if (fw_starts_with(*name, "fftw"))
        return FW_FFTW;
    if (fw_starts_with(*name, "dfftw_") || fw_starts_with(*name, "sfftw_"))
        return FW_FFTW_FORTRAN;
    cut_prefix(name, "scipy_");
    return cut_prefix(name, "cblas_")     ? FW_CBLAS
           : cut_prefix(name, "LAPACKE_") ? FW_LAPACKE
                                          : FW_FORTRAN;
}

static void make_lower_case(char *name)
{
    for (; *name; name++)
        *name = *name >= 'A' && *name <= 'Z' ? (char)(*name - 'A' + 'a') : *name;
}

/* MPI_Send_c, MPI_SEND, mpi_send__ and mpi_send_f08ts_large_ all become MPI_Send. */
static void respell_mpi(fw_symbol *symbol)
{
    char *name = symbol->name;
    if (symbol->interface == FW_MPI) {
        symbol->wide = cut_suffix(name, "_c");
        return;
    }
    make_lower_case(name);
    while (cut_suffix(name, "_"))
        ;
    symbol->wide = cut_suffix(name, "_large");
    if (!cut_suffix(name, "_f08") && !cut_suffix(name, "_f08ts"))
        cut_suffix(name, "_fts");
    for (size_t i = 0; i < sizeof "MPI_" && name[i]; i++)
        name[i] = fw_upper_letter(name[i]);
}

static void respell_fft(fw_symbol *symbol)
{
    char *name = symbol->name;
    symbol->wide = strstr(name, "64") || fw_starts_with(name, "cufftXt");
    symbol->is_single = name[0] == 's' || fw_starts_with(name, "fftwf_");
    if (symbol->interface == FW_FFTW_FORTRAN) {
        name[0] = 'd';
        while (cut_suffix(name, "_"))
            ;
    } else if (symbol->is_single) {
        memmove(name + strlen("fftw"), name + strlen("fftwf"), strlen(name) + 1 - strlen("fftwf"));
    }
}

static bool respell_routine(fw_symbol *symbol, bool take_bare)
{
    char *name = symbol->name;
    if (symbol->interface == FW_FORTRAN && take_bare && !has_lower_case(name))
        make_lower_case(name);
    symbol->wide = cut_suffix(name, "_64_") || cut_suffix(name, "_64") || cut_suffix(name, "64_");
    if (symbol->interface == FW_FORTRAN)
        return symbol->wide || cut_suffix(name, "_") || take_bare;
    if (symbol->interface == FW_CBLAS)
        cut_suffix(name, "_sub");
    symbol->has_workspace = symbol->interface == FW_LAPACKE && cut_suffix(name, "_work");
    symbol->wide |= fw_starts_with(name, "cusolverDnX");
    return true;
}

static bool is_blas(const fw_symbol *symbol)
{
    const fw_entry *entry = symbol->entry;
    return symbol->list ? symbol->list->kind == FW_LIST_BLAS
                        : entry->routine != FW_UNRATED && entry->symbol[0] != 'p' &&
                              fw_routines[entry->routine].family < FW_FAMILY_LAPACK;
}

bool fw_symbol_find(const char *name, bool take_bare, fw_symbol *symbol)
{
    static const fw_entry listed = {"", FW_UNRATED, FW_ANY_PRECISION, "", NULL};
    /* Most symbols, and all of C++, go no further. */
    if (!*name || !strchr(take_bare ? "sdczipfmLMSDCZIP" : "sdczipfmLM", *name))
        return false;
    *symbol = (fw_symbol){.interface = interface_of(&name)};
    if (!memccpy(symbol->name, name, '\0', sizeof symbol->name))
        return false;
    const fw_call_family family = fw_interface_family(symbol->interface);
    if (family == FW_CALL_MPI)
        respell_mpi(symbol);
    else if (family == FW_CALL_FFT)
        respell_fft(symbol);
    else if (!respell_routine(symbol, take_bare))
        return false;

    const uint64_t hash = fw_hash_bytes(0, symbol->name, strlen(symbol->name));
    const void *item = fw_hash_map_find(&known_names, hash, has_name, symbol->name);
    if (!item)
        return false;
    symbol->list = list_of(item);
    symbol->entry = symbol->list ? &listed : item;
    return symbol->interface != FW_CBLAS || is_blas(symbol);
}
