#include "base/demangle.h"

#include "base/dynamic.h"
#include "base/text.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORTRAN_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_$"

static char *(*cxx_demangler)(const char *symbol, char *buffer, size_t *size, int *status);

static void load_cxx_demangler(void)
{
    void *library = fw_dynamic_open("libstdc++.so.6");
    if (library)
        *(void **)&cxx_demangler = fw_dynamic_symbol(library, "__cxa_demangle");
}

char *fw_demangle_cxx(const char *symbol)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!fw_starts_with(symbol, "_Z"))
        return NULL;
    pthread_once(&once, load_cxx_demangler);
    return cxx_demangler ? cxx_demangler(symbol, NULL, NULL, &(int){0}) : NULL;
}

static void append_scope(char *name, const char *part, size_t length)
{
    if (length > 0)
        sprintf(strchr(name, '\0'), "%s%.*s", *name ? "::" : "", (int)length, part);
}

/* __grid_MOD_step, or __grid.part_MOD_step in a submodule. */
static bool read_gfortran_symbol(const char *symbol, char *name)
{
    const char *mark = fw_starts_with(symbol, "__") ? strstr(symbol + 2, "_MOD_") : NULL;
    if (!mark)
        return false;
    const char *module = symbol + 2, *procedure = mark + strlen("_MOD_");
    const char *dot = memchr(module, '.', (size_t)(mark - module));
    append_scope(name, module, (size_t)((dot ? dot : mark) - module));
    append_scope(name, procedure, strcspn(procedure, ".@"));
    return true;
}

/* _QMgridFstepPinner, in which a capital starts each part and P the procedure's own. */
static bool read_flang_symbol(const char *symbol, char *name)
{
    const char *part = symbol + strlen("_Q");
    while (*part && strchr("MSFP", *part)) {
        const size_t length = strspn(++part, FORTRAN_LETTERS);
        append_scope(name, part, length);
        part += length;
    }
    return !*part;
}

/* Intel's grid_mp_step_, and everyone's step_. */
static bool read_underscored_symbol(const char *symbol, char *name)
{
    const char *end = symbol + strspn(symbol, FORTRAN_LETTERS);
    if (*symbol < 'a' || *symbol > 'z' || *end || end[-1] != '_')
        return false;
    const char *mark = strstr(symbol, "_mp_");
    if (mark && mark + strlen("_mp_") < end - 1) {
        append_scope(name, symbol, (size_t)(mark - symbol));
        symbol = mark + strlen("_mp_");
    }
    append_scope(name, symbol, (size_t)(end - 1 - symbol));
    return true;
}

char *fw_demangle_fortran(const char *symbol, const char *main_name)
{
    if (!strcmp(symbol, "MAIN__") || !strcmp(symbol, "MAIN_") || !strcmp(symbol, "_QQmain"))
        return strdup(main_name);
    char *name = calloc(2 * strlen(symbol) + 1, 1);
    const bool is_read =
        name && (fw_starts_with(symbol, "_Q")
                     ? read_flang_symbol(symbol, name)
                     : read_gfortran_symbol(symbol, name) || read_underscored_symbol(symbol, name));
    if (is_read && *name)
        return name;
    free(name);
    return NULL;
}
