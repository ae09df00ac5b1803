#include "base/dynamic.h"

#include <windows.h>

void *fw_dynamic_open(const char *file)
{
    /* The default search would also take a DLL from the working directory. */
    return LoadLibraryExA(file, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

void *fw_dynamic_symbol(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}
