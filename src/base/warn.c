#include "base/warn.h"

#include <stdarg.h>
#include <stdio.h>

void fw_warn(const char *format, ...)
{
    /* Formatted first, so that the lines of several threads or ranks do not interleave. */
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "flopwatch: %s\n", message);
}
