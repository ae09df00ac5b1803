/* Speed against the number of threads. */
#include "commands.h"
#include "plot/cases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REGIONS = 6 };

/* Such as "n=512 uplo=U": a square case has one size, whatever its routine, and so one colour. */
static char *size_label(const fw_case *record)
{
    const bool square = record->n > 0 && (record->m <= 0 || record->m == record->n) &&
                        (record->k <= 0 || record->k == record->n);
    const int64_t sizes[] = {square ? 0 : record->m, record->n, square ? 0 : record->k};
    char *label = fw_new_text("%s", ""), *options = fw_case_options(record);
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        char size[32];
        snprintf(size, sizeof size, "%c=%lld", "mnk"[i], (long long)sizes[i]);
        fw_append_text(&label, " ", sizes[i] > 0 ? size : NULL);
    }
    fw_append_text(&label, " ", options);
    free(options);
    return label;
}

/* Setups are compared within a panel, so with several of them each size gets its own. */
static void add_case(fw_figure *figure, const fw_plot_source *source, const fw_case *record,
                     fw_setup_masks masks)
{
    fw_point point = fw_case_speed(record);
    point.x = (double)fw_case_threads(record);
    char *title = fw_new_text("%s", record->routine ? record->routine : record->name);
    char *size = size_label(record), *setup = fw_setup_label(source, record, masks.varying);
    char *colouring = fw_setup_label(source, record, masks.colouring);
    fw_append_text(&title, " ", setup ? size : NULL);
    fw_panel *panel = fw_figure_panel(figure, title, fw_case_unit(record));
    fw_curve_add(fw_setup_curve(figure, panel, setup ? setup : size, FW_CURVE_JOINED, colouring),
                 point);
    free(title);
    free(size);
    free(setup);
    free(colouring);
}

/* 0 if the run did not say. */
static double openmp_threads(const fw_results *results)
{
    const char *setting = fw_run_setting(&results->run, "OMP_NUM_THREADS");
    char *end = NULL;
    const long threads = setting ? strtol(setting, &end, 10) : 0;
    return threads > 0 && !*end && results->regions.count ? (double)threads : 0;
}

static int compare_longest(const void *first_region, const void *second_region)
{
    const fw_region_record *first = first_region, *second = second_region;
    const double own = fmax(0, first->total_seconds), other = fmax(0, second->total_seconds);
    return (own < other) - (own > other);
}

/* One record for each name, the longest first. */
static fw_region_list longest_names(const fw_results *results)
{
    fw_region_list names = {0};
    FW_NEED_MEMORY(fw_regions_by_name(&results->regions, &names));
    qsort(names.items, names.count, sizeof *names.items, compare_longest);
    return names;
}

static void add_speed_ups(fw_figure *figure, const fw_region_list *base, const fw_results *results,
                          const fw_filter *filter)
{
    fw_region_list names = longest_names(results);
    for (size_t i = 0, shown = 0; i < base->count && shown < MOST_REGIONS; i++) {
        const fw_region_record *first = &base->items[i];
        if (filter && !fw_filter_keeps_name(filter, first->path.name))
            continue;
        shown++;
        for (const fw_region_record *region = names.items; region < names.items + names.count;
             region++) {
            if (!fw_same_text(region->path.name, first->path.name))
                continue;
            fw_panel *panel = fw_figure_panel(figure, "regions", "speed-up");
            const double speed_up = first->total_seconds / fmax(1, (double)first->ranks) /
                                    (region->total_seconds / fmax(1, (double)region->ranks));
            fw_curve_add(fw_figure_curve(figure, panel, first->path.name, FW_CURVE_JOINED),
                         (fw_point){openmp_threads(results), speed_up, NAN, NAN});
        }
    }
    fw_list_free(&fw_region_record_type, &names);
}

/* The longest regions of the run with the fewest threads, if others had more. */
static void add_regions(fw_figure *figure, const fw_plot_input *input)
{
    size_t fewest = 0;
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < input->source_count; i++) {
        const double threads = openmp_threads(input->sources[i].results);
        if (threads > 0 && threads < least) {
            fewest = i;
            least = threads;
        }
        most = fmax(most, threads);
    }
    if (most <= least)
        return;
    fw_region_list base = longest_names(input->sources[fewest].results);
    size_t uncounted = 0;
    for (size_t i = 0; i < input->source_count; i++) {
        if (openmp_threads(input->sources[i].results) > 0)
            add_speed_ups(figure, &base, input->sources[i].results, input->filter);
        else
            uncounted += input->sources[i].results->regions.count > 0;
    }
    fw_note_undrawn(figure, "Files of regions without OMP_NUM_THREADS", uncounted);
    fw_list_free(&fw_region_record_type, &base);
}

/* From the fastest of the points with the fewest threads, to where it leaves the panel. */
static void add_perfect_scaling(fw_figure *figure, fw_panel *panel)
{
    const fw_bounds bounds = fw_panel_bounds(panel);
    double first = 0;
    for (size_t i = 0; i < panel->curves.count; i++) {
        const fw_curve *curve = &panel->curves.items[i];
        if (curve->points.count && curve->points.items[0].x == bounds.left)
            first = fmax(first, curve->points.items[0].y);
    }
    if (bounds.right == bounds.left || strcmp(panel->y_label, "seconds") == 0)
        return;
    const double gain = fmin(bounds.right / bounds.left, 1.25 * bounds.top / first);
    fw_curve *line = fw_figure_curve(figure, panel, "perfect scaling", FW_CURVE_GUIDE);
    fw_curve_add(line, (fw_point){bounds.left, first, NAN, NAN});
    fw_curve_add(line, (fw_point){bounds.left * gain, first * gain, NAN, NAN});
}

void fw_build_threads_figure(const fw_plot_input *input, fw_figure *figure)
{
    const fw_setup_masks masks = fw_masks_along_threads(input);
    add_regions(figure, input);
    size_t uncounted = 0;
    for (const fw_plot_source *source = input->sources;
         source < input->sources + input->source_count; source++) {
        for (size_t i = 0; i < source->results->cases.count; i++) {
            const fw_case *record = &source->results->cases.items[i];
            if (record->status != FW_STATUS_OK || !fw_can_plot(fw_case_speed(record).y))
                continue;
            if (fw_case_threads(record) > 0)
                add_case(figure, source, record, masks);
            else
                uncounted++;
        }
    }
    fw_note_undrawn(figure, "Cases without a thread count", uncounted);
    for (size_t i = 0; i < figure->panels.count; i++) {
        fw_panel *panel = &figure->panels.items[i];
        for (size_t j = 0; j < panel->curves.count; j++) {
            fw_curve_sort(&panel->curves.items[j]);
            figure->telling |= panel->curves.items[j].points.count > 1;
        }
        panel->x_label = fw_new_text("threads");
        panel->whole_x = true;
        add_perfect_scaling(figure, panel);
    }
}
