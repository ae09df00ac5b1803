#include "regions/nvtx.h"

#include <nvtx3/nvToolsExt.h>
#include <stdlib.h>
#include <string.h>

/* Every NVTX tool announces itself in this way. The profiler has these regions already. */
bool fw_nvtx_wanted(void)
{
    const char *tool = getenv("NVTX_INJECTION64_PATH");
    return tool && *tool && !strstr(tool, "libflopwatch");
}

void fw_nvtx_push(const char *name)
{
    nvtxRangePushA(name);
}

void fw_nvtx_pop(void)
{
    nvtxRangePop();
}
