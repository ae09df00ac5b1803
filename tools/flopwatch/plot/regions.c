/* The heaviest regions as bars, in the order of their tree. */
#include "commands.h"
#include "plot/figure.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_REGIONS = 30, DEEPEST_INDENT = 8 };

#define ROW_FILLED 0.72 /* by its bars */

/* The union of the files' trees. */
typedef struct {
    fw_region_list regions;
    int64_t **rows; /* for each file's records, their indices in the union */
    double *places; /* for each of the union's, its row in the panel from 1; or 0 */
} forest;

typedef struct {
    size_t index;
    double seconds;
} weight;

static double processes_of(const fw_region_record *region)
{
    return region->ranks > 0 ? (double)region->ranks : 1;
}

static forest join_trees(const fw_plot_input *input)
{
    forest all = {.rows = (int64_t **)calloc(input->source_count, sizeof *all.rows)};
    FW_NEED_MEMORY(all.rows);
    fw_path_index index = {0};
    for (size_t i = 0; i < input->source_count; i++) {
        const fw_region_list *regions = &input->sources[i].results->regions;
        all.rows[i] = calloc(regions->count + 1, sizeof **all.rows);
        FW_NEED_MEMORY(all.rows[i] &&
                       fw_regions_merge(&all.regions, &index, regions, FW_MERGE_PROCESSES,
                                        FW_MISSING, all.rows[i]));
    }
    fw_path_index_free(&index);
    FW_NEED_MEMORY(all.places = calloc(all.regions.count + 1, sizeof *all.places));
    return all;
}

static int compare_weights(const void *first_weight, const void *second_weight)
{
    const weight *first = first_weight, *second = second_weight;
    if (first->seconds != second->seconds)
        return first->seconds > second->seconds ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* A region weighs at least as much as those in it, and precedes them, so it is chosen first.
 * Returns the longest time. */
static double choose_heaviest(forest *all, const fw_filter *filter, fw_figure *figure)
{
    const size_t count = all->regions.count;
    weight *weights = calloc(count + 1, sizeof *weights);
    FW_NEED_MEMORY(weights);
    size_t candidates = 0;
    for (size_t i = count; i-- > 0;) {
        const fw_region_record *region = &all->regions.items[i];
        const double seconds = region->total_seconds / processes_of(region);
        weights[i].index = i;
        if (fw_can_plot(seconds) && (!filter || fw_filter_keeps_name(filter, region->path.name)))
            weights[i].seconds = fmax(weights[i].seconds, seconds);
        const int64_t parent = region->path.parent;
        if (parent != FW_MISSING)
            weights[parent].seconds = fmax(weights[parent].seconds, weights[i].seconds);
        candidates += weights[i].seconds > 0;
    }
    qsort(weights, count, sizeof *weights, compare_weights);
    for (size_t i = 0; i < candidates && i < MOST_REGIONS; i++)
        all->places[weights[i].index] = 1;
    fw_note_undrawn(figure, "Lighter regions",
                    candidates > MOST_REGIONS ? candidates - MOST_REGIONS : 0);
    const double longest = weights[0].seconds;
    free(weights);
    return longest;
}

static void name_rows(forest *all, fw_panel *panel)
{
    fw_region_visit *visits = fw_regions_walk(&all->regions, NULL);
    FW_NEED_MEMORY(visits);
    for (const fw_region_visit *visit = visits; visit < visits + all->regions.count; visit++) {
        if (all->places[visit->index] == 0)
            continue;
        fw_bar_row *row = fw_list_grow(&panel->rows, sizeof *row);
        FW_NEED_MEMORY(row && fw_set_text(&row->name, all->regions.items[visit->index].path.name));
        row->depth = visit->depth < DEEPEST_INDENT ? visit->depth : DEEPEST_INDENT;
        all->places[visit->index] = (double)panel->rows.count;
    }
    free(visits);
}

typedef enum { TOTAL_TIME, SELF_TIME, GPU_TIME } measure;

typedef struct {
    const char *label;
    measure measure;
    size_t colour;
    double thickness, shift; /* in rows */
} bar_series;

static void add_bars(fw_figure *figure, const forest *all, const fw_plot_input *input,
                     size_t source, bar_series series, double unit)
{
    const fw_region_list *regions = &input->sources[source].results->regions;
    for (size_t i = 0; i < regions->count; i++) {
        const fw_region_record *region = &regions->items[i];
        const double times[] = {region->total_seconds, region->self_seconds, region->gpu_seconds};
        const double place = all->places[all->rows[source][i]];
        fw_point bar = {place + series.shift, times[series.measure] / processes_of(region) / unit,
                        NAN, NAN};
        if (place == 0 || !fw_can_plot(bar.y))
            continue;
        if (series.measure == TOTAL_TIME && region->ranks > 1) {
            bar.low = region->rank_min_seconds / unit;
            bar.high = region->rank_max_seconds / unit;
        }
        fw_curve *curve = fw_figure_coloured_curve(figure, &figure->panels.items[0], series.label,
                                                   FW_CURVE_BARS, series.colour);
        fw_curve_add(curve, bar);
        if (curve)
            curve->thickness = series.thickness;
    }
}

static void fill_panel(fw_figure *figure, forest *all, const fw_plot_input *input, double longest)
{
    static const bar_series parts[] = {
        {"total", TOTAL_TIME, FW_LIGHT_BLUE, ROW_FILLED, 0},
        {"self", SELF_TIME, FW_BLUE, ROW_FILLED, 0},
        {"GPU time", GPU_TIME, FW_ORANGE, ROW_FILLED / 3, ROW_FILLED / 3}};
    const double unit = longest >= 1 ? 1 : longest >= 1e-3 ? 1e-3 : 1e-6;
    bool merged = false;
    for (size_t i = 0; i < input->source_count; i++)
        merged |= input->sources[i].results->region_summary.processes > 1;
    fw_panel *panel = fw_figure_panel(figure, NULL, NULL);
    panel->x_label = fw_new_text("time (%s)%s",
                                 unit == 1      ? "s"
                                 : unit == 1e-3 ? "ms"
                                                : "\u00b5s",
                                 merged ? ": the mean and range over processes" : "");
    name_rows(all, panel);
    const size_t files = input->source_count;
    const double thickness = ROW_FILLED / (double)files;
    for (size_t i = 0; files == 1 && i < sizeof parts / sizeof parts[0]; i++)
        add_bars(figure, all, input, 0, parts[i], unit);
    for (size_t i = 0; files > 1 && i < files; i++)
        add_bars(figure, all, input, i,
                 (bar_series){input->sources[i].name, TOTAL_TIME, i, thickness,
                              thickness * ((double)i + 0.5) - ROW_FILLED / 2},
                 unit);
    figure->telling = true;
}

void fw_build_regions_figure(const fw_plot_input *input, fw_figure *figure)
{
    forest all = join_trees(input);
    const double longest = choose_heaviest(&all, input->filter, figure);
    if (longest > 0)
        fill_panel(figure, &all, input, longest);
    for (size_t i = 0; i < input->source_count; i++)
        free(all.rows[i]);
    free((void *)all.rows);
    free(all.places);
    fw_list_free(&fw_region_record_type, &all.regions);
}
