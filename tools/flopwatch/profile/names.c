#include "profile/names.h"

#include "base/demangle.h"
#include "commands.h"

#include <stdlib.h>
#include <string.h>

#define MAIN_PROGRAM "main program"

char *fw_procedure_name(const char *symbol)
{
    /* Whole at first, since a submodule's symbol has a dot of its own. */
    char *name = fw_demangle_fortran(symbol, MAIN_PROGRAM);
    if (name)
        return name;
    /* A version follows an @, and what a compiler adds follows a dot. */
    const int length = (int)strcspn(symbol, ".@");
    char *stem = length ? fw_new_text("%.*s", length, symbol) : fw_new_text("%s", symbol);
    name = fw_demangle_cxx(stem);
    if (!name)
        name = fw_demangle_fortran(stem, MAIN_PROGRAM);
    if (!name)
        return stem;
    free(stem);
    return name;
}
