#include "gpu/trace/work.h"

#include <stdlib.h>

/* NULL without memory. */
static fw_gpu_busy *busy_of_device(fw_gpu_busy *busy, uint32_t device)
{
    while (busy && busy->last_end && busy->device != device) {
        if (!busy->next)
            busy->next = calloc(1, sizeof *busy);
        busy = busy->next;
    }
    return busy;
}

void fw_gpu_busy_add(fw_gpu_busy *all, const fw_gpu_work *work)
{
    fw_gpu_busy *busy = busy_of_device(all, work->device);
    if (!busy) {
        all->ticks += work->end - work->start;
        return;
    }
    if (!busy->last_end || work->start < busy->first_start)
        busy->first_start = work->start;
    uint64_t from = work->start;
    if (work->start >= busy->last_start) {
        busy->last_start = work->start;
        from = from > busy->last_end ? from : busy->last_end;
    }
    if (work->end > from)
        busy->ticks += work->end - from;
    if (work->end > busy->last_end)
        busy->last_end = work->end;
    if (busy->ticks > busy->last_end - busy->first_start)
        busy->ticks = busy->last_end - busy->first_start;
    busy->device = work->device;
}

uint64_t fw_gpu_busy_ticks(const fw_gpu_busy *busy)
{
    uint64_t ticks = 0;
    for (; busy; busy = busy->next)
        ticks += busy->ticks;
    return ticks;
}

void fw_gpu_busy_clear(fw_gpu_busy *busy)
{
    for (fw_gpu_busy *other = busy->next, *next; other; other = next) {
        next = other->next;
        free(other);
    }
    *busy = (fw_gpu_busy){0};
}
