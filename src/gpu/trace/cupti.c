#include "gpu/trace/cupti.h"

#include "base/dynamic.h"
#include "gpu/driver.h"
#include "gpu/trace/system.h"

enum { OLDEST_CUPTI = 12, NEWEST_CUPTI = 13 };

fw_cupti_functions fw_cupti;

bool fw_cupti_load(void)
{
    if (fw_cupti.subscribe)
        return true;
    int version = 0;
    fw_cuda()->driver_version(&version);
    /* A driver serves older releases, but no newer one. */
    const int newest = version / 1000 < NEWEST_CUPTI ? version / 1000 : NEWEST_CUPTI;
    void *library = fw_cupti_open(OLDEST_CUPTI, newest);
    fw_cupti_functions found = {.library = library};
    bool complete = library != NULL;
#define FW_CUPTI_RESOLVE(field, name, parameters)                                                  \
    complete = complete && (found.field = fw_dynamic_symbol(library, #name)) != NULL;
    FW_CUPTI_FUNCTIONS(FW_CUPTI_RESOLVE)
#undef FW_CUPTI_RESOLVE
    if (complete)
        fw_cupti = found;
    return complete;
}
