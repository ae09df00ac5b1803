#include "commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool fw_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

FILE *fw_temporary_file(void)
{
    FILE *file = tmpfile();
    if (!file)
        fw_refuse("cannot make a temporary file: %s", strerror(errno));
    return file;
}
