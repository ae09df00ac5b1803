/* Which rows of a region tree a view shows. */
#include "results/write/regions.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t index;
    double seconds;
} region_weight;

int fw_most_self_time_first(const fw_region_record *first, const fw_region_record *second)
{
    const double own = fmax(0, first->self_seconds), other = fmax(0, second->self_seconds);
    return (own < other) - (own > other);
}

static int by_region_weight(const void *first, const void *second)
{
    const region_weight *a = first, *b = second;
    if (a->seconds != b->seconds)
        return a->seconds < b->seconds ? 1 : -1;
    return (a->index > b->index) - (a->index < b->index);
}

/* A region weighs at least as much as any inside it, and comes before them in the list, so none is
 * shown without its parent. */
static bool hide_light_regions(fw_region_selection *selection, bool *shown, size_t top)
{
    const fw_region_record *regions = selection->regions->items;
    const size_t count = selection->regions->count;
    region_weight *weights = calloc(count + 1, sizeof *weights);
    selection->rests = weights ? calloc(count + 1, sizeof *selection->rests) : NULL;
    if (!selection->rests) {
        free(weights);
        return false;
    }
    for (size_t i = count; i-- > 0;) {
        const double own = fmax(regions[i].total_seconds, regions[i].gpu_seconds);
        weights[i] = (region_weight){i, shown[i] ? fmax(own, weights[i].seconds) : -1};
        const int64_t parent = regions[i].path.parent;
        if (parent != FW_MISSING)
            weights[parent].seconds = fmax(weights[parent].seconds, weights[i].seconds);
    }
    qsort(weights, count, sizeof *weights, by_region_weight);
    for (size_t i = top; i < count && shown[weights[i].index]; i++) {
        const fw_region_record *region = &regions[weights[i].index];
        const int64_t parent = region->path.parent;
        fw_region_rest *rest = &selection->rests[parent == FW_MISSING ? count : (size_t)parent];
        rest->count++;
        rest->calls = fw_sum_of_counts(rest->calls, region->calls);
        rest->seconds = fw_sum_of_known(rest->seconds, region->total_seconds);
        shown[weights[i].index] = false;
        selection->left_out++;
    }
    free(weights);
    return true;
}

bool fw_select_regions(fw_region_selection *selection, const fw_region_list *regions,
                       const fw_region_view *view)
{
    *selection = (fw_region_selection){regions, .visits = fw_regions_walk(regions, view->order)};
    bool *shown = selection->visits ? calloc(regions->count + 1, sizeof *shown) : NULL;
    if (!shown)
        return false;
    for (size_t i = regions->count; i-- > 0;) {
        shown[i] |= !view->keep || view->keep(&regions->items[i], view->data);
        if (shown[i] && regions->items[i].path.parent != FW_MISSING)
            shown[regions->items[i].path.parent] = true;
    }
    const bool selected = view->top == 0 || regions->count <= view->top ||
                          hide_light_regions(selection, shown, view->top);
    for (size_t i = 0; i < regions->count; i++)
        if (shown[selection->visits[i].index])
            selection->visits[selection->count++] = selection->visits[i];
    free(shown);
    return selected;
}
