#include "common/usage.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char *program_name = "flopwatch"; /* set once, before any thread starts */

const char *fw_name_program(const char *path)
{
    const char *slash = strrchr(path, '/');
    program_name = slash ? slash + 1 : path;
    /* A message then leaves in one write, and those of several ranks do not interleave. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    return program_name;
}

void fw_print_line(FILE *stream, const char *format, va_list arguments)
{
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    fw_write_text(stream, message, FW_STYLE_TERMINAL);
    fputc('\n', stream);
    fflush(stream);
}

static void print_message(const char *format, va_list arguments)
{
    fflush(stdout);
    fprintf(stderr, "%s: ", program_name);
    fw_print_line(stderr, format, arguments);
}

void fw_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

void fw_refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    exit(FW_EXIT_BAD_INPUT);
}

void fw_refuse_unknown_option(const char *word)
{
    fw_refuse("unknown option '%s'; --help lists the options", fw_text_excerpt(word).text);
}

int64_t fw_integer_argument(const char *option, const char *text, int64_t low, int64_t high)
{
    char *rest;
    errno = 0;
    const int64_t value = strtoll(text, &rest, 10);
    if (errno || rest == text || *rest || value < low || value > high)
        fw_refuse("%s '%s': expected a whole number from %" PRId64 " to %" PRId64, option,
                  fw_text_excerpt(text).text, low, high);
    return value;
}

double fw_real_argument(const char *option, const char *text, double low, double high)
{
    char *rest;
    const double value = strtod(text, &rest);
    if (rest == text || *rest || !(value >= low && value <= high))
        fw_refuse("%s '%s': expected a number from %g to %g", option, fw_text_excerpt(text).text,
                  low, high);
    return value;
}
