#include "gpu/count/cupti_profiler.h"

#include "base/dynamic.h"

fw_profiler_functions fw_profiler;

bool fw_profiler_load(void *library)
{
    bool complete = true;
#define FW_PROFILER_RESOLVE(field, name, last, members)                                            \
    complete = complete && (fw_profiler.field = fw_dynamic_symbol(library, #name)) != NULL;
    FW_PROFILER_FUNCTIONS(FW_PROFILER_RESOLVE)
#undef FW_PROFILER_RESOLVE
    return complete;
}
