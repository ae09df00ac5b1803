#include "preload/bind/entry.h"

#include <string.h>

enum { ENTRY_PLACES = 4096, LONGEST_SYMBOL = 48 };

/* Both tables, hashed by symbol. It is filled before the program's allocator may be called. */
static const fw_entry *hashed_entries[ENTRY_PLACES];

static const fw_entry **place_of_entry(const char *symbol)
{
    size_t hash = 0;
    for (const char *letter = symbol; *letter; letter++)
        hash = hash * 131 + (unsigned char)*letter;
    while (hashed_entries[hash % ENTRY_PLACES] &&
           strcmp(hashed_entries[hash % ENTRY_PLACES]->symbol, symbol) != 0)
        hash++;
    return &hashed_entries[hash % ENTRY_PLACES];
}

static void add_entries(const fw_entry_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        *place_of_entry(table->entries[i].symbol) = &table->entries[i];
}

void fw_symbols_start(void)
{
    add_entries(&fw_cpu_entries);
    add_entries(&fw_gpu_entries);
}

static bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool cut_prefix(const char **name, const char *prefix)
{
    const bool present = starts_with(*name, prefix);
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

static fw_interface interface_of(const char **name)
{
    if (starts_with(*name, "cublas"))
        return starts_with(*name, "cublasLt") ? FW_CUBLAS_LT : FW_CUBLAS;
    if (starts_with(*name, "cusolver"))
        return FW_CUSOLVER;
    cut_prefix(name, "scipy_");
    return cut_prefix(name, "cblas_") ? FW_CBLAS : FW_FORTRAN;
}

bool fw_symbol_find(const char *name, bool take_bare, fw_symbol *symbol)
{
    /* Most symbols, and all of C++, go no further. */
    if (name[0] != 's' && name[0] != 'd' && name[0] != 'c' && name[0] != 'z')
        return false;
    const fw_interface interface = interface_of(&name);
    char stem[LONGEST_SYMBOL];
    if (!memccpy(stem, name, '\0', sizeof stem))
        return false;

    bool wide = cut_suffix(stem, "_64_") || cut_suffix(stem, "_64") || cut_suffix(stem, "64_");
    if (interface == FW_FORTRAN && !wide && !cut_suffix(stem, "_") && !take_bare)
        return false;
    if (interface == FW_CBLAS)
        cut_suffix(stem, "_sub");
    wide |= starts_with(stem, "cusolverDnX");

    const fw_entry *entry = *place_of_entry(stem);
    *symbol = (fw_symbol){entry, interface, wide};
    return entry &&
           (interface != FW_CBLAS || (entry->routine != FW_UNCATALOGUED &&
                                      fw_routines[entry->routine].family < FW_FAMILY_LAPACK));
}
