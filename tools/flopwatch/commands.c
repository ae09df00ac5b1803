#include "commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *fw_new_text(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    FW_NEED_MEMORY(length >= 0);
    return text;
}

void fw_append_text(char **text, const char *separator, const char *part)
{
    if (!part || !*part)
        return;
    bool first = !*text || !**text;
    char *longer = fw_new_text("%s%s%s", first ? "" : *text, first ? "" : separator, part);
    free(*text);
    *text = longer;
}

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
