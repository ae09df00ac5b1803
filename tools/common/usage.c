#include "common/usage.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "flopwatch/api.h"

static const char *program_name = "flopwatch"; /* set once, before any thread starts */

const char *fw_name_program(const char *path)
{
    const char *slash = strrchr(path, '/');
    program_name = slash ? slash + 1 : path;
    /* A message then leaves in one write, and those of several ranks do not interleave. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    return program_name;
}

void fw_print_version(void)
{
    if (strcmp(program_name, "flopwatch") == 0)
        puts("flopwatch " FLOPWATCH_VERSION);
    else
        printf("%s (flopwatch) " FLOPWATCH_VERSION "\n", program_name);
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
