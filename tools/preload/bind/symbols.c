#include "preload/bind/entry.h"

#include "base/hash_map.h"

#include <string.h>

enum { LONGEST_SYMBOL = 48, ENTRY_SLOTS = 2 * FW_MOST_ENTRIES };

/* It is filled before the program's allocator may be called, so it has room never to grow. */
static fw_hash_slot entry_slots[ENTRY_SLOTS];
static fw_hash_map entries = {entry_slots, ENTRY_SLOTS - 1, 0};

static bool has_symbol(const void *entry, const void *symbol)
{
    return strcmp(((const fw_entry *)entry)->symbol, symbol) == 0;
}

void fw_symbols_start(void)
{
    for (size_t i = 0; i < fw_entry_count; i++)
        fw_hash_map_add(&entries, fw_hash_text(0, fw_entries[i].symbol), (void *)&fw_entries[i]);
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

    const fw_entry *entry = fw_hash_map_find(&entries, fw_hash_text(0, stem), has_symbol, stem);
    *symbol = (fw_symbol){entry, interface, wide};
    return entry &&
           (interface != FW_CBLAS || (entry->routine != FW_UNRATED &&
                                      fw_routines[entry->routine].family < FW_FAMILY_LAPACK));
}
