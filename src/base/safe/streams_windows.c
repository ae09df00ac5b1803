#include "base/safe/streams.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>

static FILE *standard_stream(int number)
{
    return number == 2 ? stderr : stdout;
}

/* fclose() takes the stream's descriptor away. */
fw_stream_state fw_standard_state(int number)
{
    return _fileno(standard_stream(number)) >= 0 ? FW_STREAM_OPEN : FW_STREAM_CLOSED;
}

void fw_standard_flush(int number)
{
    fflush(standard_stream(number));
}

int fw_standard_descriptor(int number)
{
    fw_standard_flush(number);
    errno = EBADF;
    return fw_standard_state(number) == FW_STREAM_OPEN ? _dup(_fileno(standard_stream(number)))
                                                       : -1;
}

void fw_write_stderr(const char *text, size_t length)
{
    fwrite(text, 1, length, stderr);
    fflush(stderr);
}

/* Windows has no such signals. */
unsigned fw_hold_write_signals(void)
{
    return 0;
}

void fw_release_write_signals(unsigned held)
{
    (void)held;
}
