#include "plot/figure.h"

#include "commands.h"

#include <math.h>
#include <stdlib.h>

/* Beyond any real time, size or rate, and short of what overflows in gnuplot's axes. */
#define LARGEST_COORDINATE 1e30

static bool is_past_limit(fw_figure *figure, int64_t row, int64_t limit)
{
    FW_NEED_MEMORY(row != FW_MISSING);
    figure->crowded |= row >= limit;
    return row >= limit;
}

fw_panel *fw_figure_panel(fw_figure *figure, const char *title, const char *y_label)
{
    int64_t row = fw_key_row(&figure->panel_index, (const char *[]){title, y_label}, 2);
    if (is_past_limit(figure, row, FW_MOST_PANELS))
        return NULL;
    if ((size_t)row == figure->panels.count) {
        fw_panel *panel = fw_list_grow(&figure->panels, sizeof *panel);
        FW_NEED_MEMORY(panel && fw_set_text(&panel->title, title));
        panel->y_label = y_label;
    }
    return &figure->panels.items[row];
}

size_t fw_figure_colour(fw_figure *figure, const char *key)
{
    const int64_t row = fw_key_row(&figure->colour_index, &key, 1);
    FW_NEED_MEMORY(row != FW_MISSING);
    return (size_t)row;
}

fw_curve *fw_figure_curve(fw_figure *figure, fw_panel *panel, const char *label, fw_curve_kind kind)
{
    const bool grey = kind == FW_CURVE_ROOF || kind == FW_CURVE_GUIDE;
    return fw_figure_coloured_curve(figure, panel, label, kind,
                                    grey ? FW_GREY : fw_figure_colour(figure, label));
}

fw_curve *fw_figure_coloured_curve(fw_figure *figure, fw_panel *panel, const char *label,
                                   fw_curve_kind kind, size_t colour)
{
    if (!panel)
        return NULL;
    int64_t row = fw_key_row(&figure->label_index,
                             (const char *[]){label, kind == FW_CURVE_POINTS ? "" : NULL}, 2);
    if (is_past_limit(figure, row, FW_MOST_LABELS))
        return NULL;
    if ((size_t)row == figure->labels.count) {
        fw_label *added = fw_list_grow(&figure->labels, sizeof *added);
        FW_NEED_MEMORY(added && fw_set_text(&added->text, label));
        added->kind = kind;
        added->colour = colour;
    }
    for (size_t i = 0; i < panel->curves.count; i++)
        if (panel->curves.items[i].label == (size_t)row)
            return &panel->curves.items[i];
    fw_curve *curve = fw_list_grow(&panel->curves, sizeof *curve);
    FW_NEED_MEMORY(curve);
    curve->label = (size_t)row;
    return curve;
}

bool fw_can_plot(double value)
{
    return value > 1 / LARGEST_COORDINATE && value < LARGEST_COORDINATE;
}

void fw_curve_add(fw_curve *curve, fw_point point)
{
    if (!curve || !(point.x == 0 || fw_can_plot(point.x)) || !fw_can_plot(point.y))
        return;
    if (!fw_can_plot(point.low) || !fw_can_plot(point.high))
        point.low = point.high = point.y;
    fw_point *added = fw_list_grow(&curve->points, sizeof *added);
    FW_NEED_MEMORY(added);
    *added = point;
}

static int compare_points(const void *first_point, const void *second_point)
{
    const fw_point *first = first_point, *second = second_point;
    return (first->x > second->x) - (first->x < second->x);
}

void fw_curve_sort(fw_curve *curve)
{
    if (curve->points.count)
        qsort(curve->points.items, curve->points.count, sizeof(fw_point), compare_points);
}

fw_bounds fw_panel_bounds(const fw_panel *panel)
{
    fw_bounds bounds = {NAN, NAN, NAN, NAN};
    for (size_t i = 0; i < panel->curves.count; i++) {
        const fw_curve *curve = &panel->curves.items[i];
        for (size_t j = 0; j < curve->points.count; j++) {
            const fw_point *point = &curve->points.items[j];
            bounds = (fw_bounds){fmin(bounds.left, point->x), fmax(bounds.right, point->x),
                                 fmin(bounds.bottom, fmin(point->y, point->low)),
                                 fmax(bounds.top, fmax(point->y, point->high))};
        }
    }
    return isnan(bounds.left) ? (fw_bounds){1, 1, 1, 1} : bounds;
}

void fw_figure_free(fw_figure *figure)
{
    for (size_t i = 0; i < figure->panels.count; i++) {
        fw_panel *panel = &figure->panels.items[i];
        for (size_t j = 0; j < panel->curves.count; j++)
            free(panel->curves.items[j].points.items);
        for (size_t j = 0; j < panel->rows.count; j++)
            free(panel->rows.items[j].name);
        free(panel->rows.items);
        free(panel->curves.items);
        free(panel->title);
        free(panel->x_label);
    }
    for (size_t i = 0; i < figure->labels.count; i++)
        free(figure->labels.items[i].text);
    free(figure->panels.items);
    free(figure->labels.items);
    fw_key_index_free(&figure->panel_index);
    fw_key_index_free(&figure->label_index);
    fw_key_index_free(&figure->colour_index);
    free(figure->title);
    fw_texts_free(&figure->notes);
    *figure = (fw_figure){0};
}

/* Keeps evenly spaced points. False if the curve has few enough already. */
static bool thin_out(fw_curve *curve)
{
    size_t count = curve->points.count;
    for (size_t i = 0; count > FW_MOST_POINTS && i < FW_MOST_POINTS; i++)
        curve->points.items[i] = curve->points.items[i * (count - 1) / (FW_MOST_POINTS - 1)];
    if (count > FW_MOST_POINTS)
        curve->points.count = FW_MOST_POINTS;
    return count > FW_MOST_POINTS;
}

void fw_note_undrawn(fw_figure *figure, const char *what, size_t count)
{
    char *note = fw_new_text("%s, which are not drawn: %zu.", what, count);
    FW_NEED_MEMORY(!count || fw_texts_add(&figure->notes, note));
    free(note);
}

static void note_failed_cases(const fw_plot_input *input, fw_figure *figure)
{
    size_t failed = 0;
    for (size_t i = 0; i < input->source_count; i++) {
        const fw_case_list *cases = &input->sources[i].results->cases;
        for (size_t j = 0; j < cases->count; j++)
            failed += cases->items[j].status == FW_STATUS_FAILED;
    }
    fw_note_undrawn(figure, "Failed cases", failed);
}

void fw_build_figure(fw_plot_kind kind, const fw_plot_input *input, fw_figure *figure)
{
    static void (*const builders[])(const fw_plot_input *, fw_figure *) = {
        fw_build_rate_figure,  fw_build_roofline_figure, fw_build_sustained_figure,
        fw_build_ratio_figure, fw_build_threads_figure,  fw_build_regions_figure};
    builders[kind](input, figure);
    note_failed_cases(input, figure);
    for (size_t i = 0; i < figure->panels.count; i++)
        for (size_t j = 0; j < figure->panels.items[i].curves.count; j++)
            figure->crowded |= thin_out(&figure->panels.items[i].curves.items[j]);
    if (figure->crowded)
        FW_NEED_MEMORY(fw_texts_add(
            &figure->notes, "Some cases are left out, since a figure holds 48 panels, 40 kinds of "
                            "curve and 2,000 points a curve; choose with --filter."));
}
