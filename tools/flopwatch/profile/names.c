#include "profile/names.h"

#include "commands.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define FORTRAN_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_$"
#define MAIN_PROGRAM "main program"

typedef char *demangler(const char *symbol, char *buffer, size_t *size, int *status);

/* By the C++ library, which is there wherever C++ programs run. */
static char *cxx_name(const char *symbol)
{
    static demangler *demangle;
    void *library = demangle ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY);
    if (library)
        demangle = (demangler *)dlsym(library, "__cxa_demangle");
    return demangle ? demangle(symbol, NULL, NULL, NULL) : NULL;
}

/* flang: _QMgridFstepPinner, in which a capital starts each part and P the procedure's own. */
static char *flang_name(const char *symbol)
{
    if (strcmp(symbol, "_QQmain") == 0)
        return fw_new_text(MAIN_PROGRAM);
    char *name = NULL;
    for (const char *part = symbol + strlen("_Q"); *part;) {
        if (!strchr("MSFP", *part++)) {
            free(name);
            return NULL;
        }
        const int length = (int)strspn(part, FORTRAN_LETTERS);
        char *word = fw_new_text("%.*s", length, part);
        if (length > 0)
            fw_append_text(&name, "::", word);
        free(word);
        part += length;
    }
    return name;
}

/* Intel's grid_mp_step_, and everyone's step_. */
static char *underscored_name(const char *symbol)
{
    const int length = (int)strlen(symbol) - 1;
    if (!islower((unsigned char)*symbol) || symbol[length] != '_' ||
        symbol[strspn(symbol, FORTRAN_LETTERS)])
        return NULL;
    const char *mark = strstr(symbol, "_mp_");
    const int module = mark ? (int)(mark - symbol) : 0, rest = module + (int)strlen("_mp_");
    return mark && rest < length
               ? fw_new_text("%.*s::%.*s", module, symbol, length - rest, symbol + rest)
               : fw_new_text("%.*s", length, symbol);
}

/* gfortran's __grid_MOD_step, or __grid.part_MOD_step in a submodule. */
static char *module_name(const char *symbol)
{
    const char *mark = strstr(symbol, "_MOD_");
    if (strncmp(symbol, "__", 2) != 0 || !mark || mark < symbol + 2)
        return NULL;
    const char *module = symbol + 2, *procedure = mark + strlen("_MOD_");
    const char *dot = memchr(module, '.', mark - module);
    return fw_new_text("%.*s::%.*s", (int)((dot ? dot : mark) - module), module,
                       (int)strcspn(procedure, ".@"), procedure);
}

char *fw_procedure_name(const char *symbol)
{
    char *name = module_name(symbol);
    if (name)
        return name;
    /* A version follows an @, and what a compiler adds follows a dot. */
    const int length = (int)strcspn(symbol, ".@");
    char *stem = length ? fw_new_text("%.*s", length, symbol) : fw_new_text("%s", symbol);
    if (strcmp(stem, "MAIN__") == 0 || strcmp(stem, "MAIN_") == 0)
        name = fw_new_text(MAIN_PROGRAM);
    else if (strncmp(stem, "_Z", 2) == 0)
        name = cxx_name(stem);
    else if (strncmp(stem, "_Q", 2) == 0)
        name = flang_name(stem);
    else
        name = underscored_name(stem);
    if (!name)
        return stem;
    free(stem);
    return name;
}
