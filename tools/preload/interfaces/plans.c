#include "preload/interfaces/plans.h"

#include "base/hash_map.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { PLAN_CHAINS = 1 << 14 };

static fw_fft_plan *_Atomic plan_chains[PLAN_CHAINS];

static fw_fft_plan *_Atomic *chain_of(uintptr_t handle)
{
    return &plan_chains[fw_hash_word(0, handle) % PLAN_CHAINS];
}

fw_fft_plan *fw_fft_plan_find(uintptr_t handle)
{
    fw_fft_plan *plan = atomic_load_explicit(chain_of(handle), memory_order_acquire);
    while (plan && plan->handle != handle)
        plan = plan->next;
    return plan;
}

fw_fft_plan *fw_fft_plan_get(uintptr_t handle)
{
    fw_fft_plan *plan = fw_fft_plan_find(handle);
    if (plan)
        return plan;
    const int error = errno;
    plan = calloc(1, sizeof *plan);
    errno = error;
    if (!plan)
        return NULL;
    plan->handle = handle;
    while (!atomic_compare_exchange_weak(chain_of(handle), &plan->next, plan))
        ;
    return plan;
}
