#include "base/dynamic.h"

#include <dlfcn.h>

void *fw_dynamic_open(const char *file)
{
    return dlopen(file, RTLD_LAZY | RTLD_LOCAL);
}

void *fw_dynamic_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}
