/* Windows runs handlers on threads of their own, so no section is needed. */
#include "base/safe/section.h"

void fw_safe_prepare(void)
{
}

void fw_safe_begin(void)
{
}

void fw_safe_end(void)
{
}

bool fw_in_safe_section(void)
{
    return false;
}

FILE *fw_stream_open(int descriptor)
{
    return _fdopen(descriptor, "w");
}

int fw_stream_close(FILE *stream)
{
    return fclose(stream);
}
