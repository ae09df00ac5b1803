#include "common/status_line.h"

#include "base/text.h"
#include "results/record.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* 0 if stderr is not a terminal that can erase a line. */
static int terminal_width(void)
{
    struct winsize size;
    if (fw_same_text(getenv("TERM"), "dumb") || ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : 80;
}

void fw_show_status(const char *format, ...)
{
    const int width = terminal_width();
    if (!width)
        return;
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* A line that wraps could not be erased. A message that comes next starts at the margin. */
    fprintf(stderr, "\r\033[K%.*s\r", width - 1, fw_text_excerpt(line).text);
    fflush(stderr);
}

void fw_clear_status(void)
{
    fw_show_status("%s", "");
}
