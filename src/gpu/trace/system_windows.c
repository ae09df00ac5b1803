/* CUPTI is not used on Windows, where GPU regions are timed by events. */
#include "gpu/trace/system.h"

#include <stddef.h>

void *fw_cupti_open(int oldest, int newest)
{
    (void)oldest, (void)newest;
    return NULL;
}

bool fw_call_when_cuda_starts(void (*listener)(void))
{
    (void)listener;
    return false;
}

void fw_stop_awaiting_cuda(void)
{
}

void fw_stay_loaded(void)
{
}
