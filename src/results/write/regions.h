/* The regions of a results file as tables and CSV. Functions return false without memory. */
#ifndef FW_RESULTS_WRITE_REGIONS_H
#define FW_RESULTS_WRITE_REGIONS_H

#include "results/results.h"
#include "results/write/table.h"

/* The regions that a report lists, unless it is asked for all or for another number. */
enum { FW_DEFAULT_REGION_ROWS = 500 };

/* All zeros shows everything, in the order of first use. */
typedef struct {
    fw_region_order *order; /* of siblings, and of the flat view */
    /* Whether to show a region; those around a shown one are shown too. */
    bool (*keep)(const fw_region_record *region, const void *data);
    const void *data;
    size_t top; /* unless it is 0, only so many of the heaviest are shown, and the rest summed */
} fw_region_view;

/* What a view's `top` leaves out directly under one region. */
typedef struct {
    size_t count;
    int64_t calls;
    double seconds;
} fw_region_rest;

/* The rows of a tree that a view shows, in its order. */
typedef struct {
    const fw_region_list *regions;
    fw_region_visit *visits; /* for free(), even after a failure */
    size_t count;
    size_t left_out;       /* by `top` */
    fw_region_rest *rests; /* then one for each region, and a last for the roots; for free() */
} fw_region_selection;

int fw_most_self_time_first(const fw_region_record *first, const fw_region_record *second);

bool fw_select_regions(fw_region_selection *selection, const fw_region_list *regions,
                       const fw_region_view *view);

/* The tree, the flat view by name and the counters, each under a heading, with notes. Writes
 * nothing if there are no regions. `view` may be NULL. */
bool fw_write_regions(FILE *stream, const fw_results *results, const fw_region_view *view,
                      fw_style style);

/* A row for each region, in tree order. */
bool fw_write_regions_csv(FILE *stream, const fw_results *results);

#endif
