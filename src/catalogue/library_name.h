/* How a CPU library is named, alike by the benchmark and by the profiler. For POSIX programs. */
#ifndef FW_CATALOGUE_LIBRARY_NAME_H
#define FW_CATALOGUE_LIBRARY_NAME_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The vendor's name for its own library, or for a front for it. Otherwise the file with its folder,
 * since Debian calls every BLAS libblas.so.3. `path` has no links, and `vendor` may be NULL. */
static inline void fw_name_library(const char *path, const char *vendor, bool is_vendors_own,
                                   char *name, size_t size)
{
    const char *tail = path + strlen(path);
    for (int slashes = 0; tail > path && !(tail[-1] == '/' && ++slashes == 2);)
        tail--;
    const char *version = strstr(tail, ".so.");
    const size_t length = version ? (size_t)(version - tail) + strlen(".so") : strlen(tail);
    if (vendor && (is_vendors_own || strcasestr(tail, vendor)))
        snprintf(name, size, "%s", vendor);
    else
        snprintf(name, size, "%.*s", (int)length, tail);
}

#endif
