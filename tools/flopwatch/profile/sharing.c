#include "profile/sharing.h"

#include "commands.h"

#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    uint64_t time;
    int step; /* in the number of running threads */
    double *seconds;
} edge;

void fw_sharing_add(fw_sharing *sharing, fw_stretch stretch)
{
    stretch.start = MAX(stretch.start, sharing->settled);
    if (stretch.start >= stretch.end)
        return;
    FW_NEED_MEMORY(fw_list_reserve(&sharing->pending, sizeof stretch, 1));
    sharing->pending.items[sharing->pending.count++] = stretch;
}

static int compare_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

/* `earned` is what a thread that ran throughout would have got so far. A stretch gets its value at
 * the end, less its value at the start. */
static void share_between(edge *edges, size_t count)
{
    qsort(edges, count, sizeof *edges, compare_edges);
    double earned = 0;
    int running = 0;
    for (size_t i = 0; i < count; i++) {
        if (running > 0)
            earned += (double)(edges[i].time - edges[i - 1].time) * 1e-9 / running;
        *edges[i].seconds -= edges[i].step * earned;
        running += edges[i].step;
    }
}

void fw_sharing_settle(fw_sharing *sharing, uint64_t until)
{
    if (until <= sharing->settled)
        return;
    edge *edges = malloc((2 * sharing->pending.count + 1) * sizeof *edges);
    FW_NEED_MEMORY(edges);
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < sharing->pending.count; i++) {
        fw_stretch stretch = sharing->pending.items[i];
        if (stretch.start < until) {
            edges[count++] = (edge){stretch.start, 1, stretch.seconds};
            edges[count++] = (edge){MIN(stretch.end, until), -1, stretch.seconds};
            stretch.start = until;
        }
        if (stretch.end > until)
            sharing->pending.items[kept++] = stretch;
    }
    sharing->pending.count = kept;
    sharing->settled = until;
    share_between(edges, count);
    free(edges);
}
