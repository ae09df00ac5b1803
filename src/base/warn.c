#include "base/warn.h"

#include "base/safe/streams.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fw_warn(const char *format, ...)
{
    /* One write, so that the lines of several threads or ranks do not interleave. */
    char line[2048] = "flopwatch: ";
    size_t length = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof line - length, format, arguments);
    va_end(arguments);
    length = strlen(line);
    line[length] = '\n';
    fw_write_stderr(line, length + 1);
}
