/* Rates, or another quantity, against size. */
#include "commands.h"
#include "plot/cases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIMENSIONS = 3, MOST_CURVES_TOGETHER = 6 };

/* A ratio past which an axis is logarithmic. */
#define WIDE_SIZES 16
#define WIDE_RATES 20

static const char *const dimension_names[DIMENSIONS] = {"m", "n", "k"};

/* Cases that differ only in their sizes. */
typedef struct {
    char *routine;
    char *options;
    char *setup;
    char *colouring;
    const char *unit;
    const fw_quantity *quantity; /* NULL for the speed */
    FW_LIST(const fw_case *) cases;
} sweep;

typedef struct {
    fw_key_index index;
    FW_LIST(sweep) sweeps;
} sweep_set;

static int64_t dimension(const fw_case *record, int which)
{
    return which == 0 ? record->m : which == 1 ? record->n : record->k;
}

/* The dimensions that change along a sweep, as bits; for a lone case, all that it has. */
static unsigned changing_dimensions(const sweep *line)
{
    unsigned changing = 0, present = 0;
    for (int d = 0; d < DIMENSIONS; d++) {
        present |= (unsigned)(dimension(line->cases.items[0], d) > 0) << d;
        for (size_t i = 1; i < line->cases.count; i++)
            changing |=
                (unsigned)(dimension(line->cases.items[i], d) != dimension(line->cases.items[0], d))
                << d;
    }
    return changing ? changing : present;
}

static double size_of(const fw_case *record, unsigned dimensions)
{
    double size = 0;
    for (int d = 0; d < DIMENSIONS; d++)
        if (dimensions & 1U << d)
            size = fmax(size, (double)dimension(record, d));
    return size;
}

static fw_point point_of(const fw_quantity *quantity, const fw_case *record, unsigned dimensions)
{
    fw_point point = quantity ? quantity->value(record, quantity->data) : fw_case_speed(record);
    point.x = size_of(record, dimensions);
    return point;
}

/* Such as "m>n n=k". */
static void append_shape(char **options, const fw_case *record)
{
    for (int d = 0; d + 1 < DIMENSIONS; d++) {
        int64_t first = dimension(record, d), second = dimension(record, d + 1);
        char relation[] = {*dimension_names[d],
                           first > second   ? '>'
                           : first < second ? '<'
                                            : '=',
                           *dimension_names[d + 1], '\0'};
        if (first > 0 && second > 0)
            fw_append_text(options, " ", relation);
    }
}

static void add_to_sweep(sweep_set *set, sweep like, const fw_case *record)
{
    const char *key[] = {like.routine, like.options, like.setup, like.unit};
    int64_t row = fw_key_row(&set->index, key, sizeof key / sizeof key[0]);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == set->sweeps.count) {
        sweep *added = fw_list_grow(&set->sweeps, sizeof *added);
        FW_NEED_MEMORY(added && fw_set_text(&added->routine, like.routine) &&
                       fw_set_text(&added->options, like.options) &&
                       fw_set_text(&added->setup, like.setup) &&
                       fw_set_text(&added->colouring, like.colouring));
        added->unit = like.unit;
        added->quantity = like.quantity;
    }
    const fw_case **slot = fw_list_grow(&set->sweeps.items[row].cases, sizeof(void *));
    FW_NEED_MEMORY(slot);
    *slot = record;
}

static void free_sweeps(sweep_set *set)
{
    for (size_t i = 0; i < set->sweeps.count; i++) {
        free(set->sweeps.items[i].routine);
        free(set->sweeps.items[i].options);
        free(set->sweeps.items[i].setup);
        free(set->sweeps.items[i].colouring);
        free((void *)set->sweeps.items[i].cases.items);
    }
    free(set->sweeps.items);
    fw_key_index_free(&set->index);
}

/* Returns the number of good cases that have no size. */
static size_t collect_sweeps(const fw_plot_input *input, const fw_quantity *quantity,
                             sweep_set *set)
{
    size_t sizeless = 0;
    const fw_setup_masks masks = fw_masks_along_size(input);
    for (const fw_plot_source *source = input->sources;
         source < input->sources + input->source_count; source++) {
        for (size_t i = 0; i < source->results->cases.count; i++) {
            const fw_case *record = &source->results->cases.items[i];
            fw_point point = point_of(quantity, record, ~0U);
            sizeless += record->status == FW_STATUS_OK && point.x == 0;
            if (record->status != FW_STATUS_OK || point.x == 0 || !fw_can_plot(point.y))
                continue;
            sweep like = {.routine = record->routine ? record->routine : record->name,
                          .options = fw_case_options(record),
                          .setup = fw_setup_label(source, record, masks.varying),
                          .colouring = fw_setup_label(source, record, masks.colouring),
                          .unit = quantity ? quantity->unit : fw_case_unit(record),
                          .quantity = quantity};
            add_to_sweep(set, like, record);
            free(like.options);
            free(like.setup);
            free(like.colouring);
        }
    }
    return sizeless;
}

static void fill_curve(fw_curve *curve, const sweep *line)
{
    unsigned dimensions = changing_dimensions(line);
    for (size_t i = 0; i < line->cases.count; i++)
        if (size_of(line->cases.items[i], dimensions) > 0)
            fw_curve_add(curve, point_of(line->quantity, line->cases.items[i], dimensions));
    fw_curve_sort(curve);
}

static bool repeats_a_size(const sweep *line)
{
    fw_curve curve = {0};
    fill_curve(&curve, line);
    bool repeats = false;
    for (size_t i = 1; i < curve.points.count; i++)
        repeats |= curve.points.items[i].x == curve.points.items[i - 1].x;
    free(curve.points.items);
    return repeats;
}

/* Square, tall and wide cases of one size would make a curve zigzag, so each gets its own. */
static void split_by_shape(const sweep_set *mixed, sweep_set *split)
{
    for (const sweep *line = mixed->sweeps.items; line < mixed->sweeps.items + mixed->sweeps.count;
         line++) {
        bool needs_shape = repeats_a_size(line);
        for (size_t i = 0; i < line->cases.count; i++) {
            sweep like = *line;
            like.options = fw_new_text("%s", line->options);
            if (needs_shape)
                append_shape(&like.options, line->cases.items[i]);
            add_to_sweep(split, like, line->cases.items[i]);
            free(like.options);
        }
    }
}

/* Such as "dgemm k=64 transa=T". */
static char *problem_label(const sweep *line, bool with_routine)
{
    char *label = fw_new_text("%s", with_routine ? line->routine : "");
    unsigned changing = changing_dimensions(line);
    for (int d = 0; d < DIMENSIONS; d++) {
        char fixed[32];
        int64_t size = dimension(line->cases.items[0], d);
        snprintf(fixed, sizeof fixed, "%s=%lld", dimension_names[d], (long long)size);
        if (!(changing & 1U << d) && size > 0)
            fw_append_text(&label, " ", fixed);
    }
    fw_append_text(&label, " ", line->options);
    return label;
}

/* "n" where every curve follows n, as square ones do; else the longest side that changes. */
static void name_x_axis(fw_panel *panel, const sweep *line)
{
    unsigned changing = changing_dimensions(line);
    const char *name = "largest dimension";
    for (int step = DIMENSIONS; step-- > 0;) {
        int d = (int[]){1, 0, 2}[step];
        bool follows = true;
        for (size_t i = 0; i < line->cases.count; i++)
            follows &= (double)dimension(line->cases.items[i], d) ==
                       size_of(line->cases.items[i], changing);
        name = follows ? dimension_names[d] : name;
    }
    bool agrees = !panel->x_label || strcmp(panel->x_label, name) == 0;
    FW_NEED_MEMORY(fw_set_text(&panel->x_label, agrees ? name : "largest changing dimension"));
}

static void choose_scales(fw_panel *panel)
{
    fw_bounds bounds = fw_panel_bounds(panel);
    double lowest_peak = bounds.top;
    for (size_t i = 0; i < panel->curves.count; i++) {
        fw_panel alone = {.curves = {&panel->curves.items[i], 1, 1}};
        lowest_peak = fmin(lowest_peak, fw_panel_bounds(&alone).top);
    }
    bool is_time = strcmp(panel->y_label, "seconds") == 0;
    panel->log_x = panel->binary_x = bounds.right >= WIDE_SIZES * bounds.left;
    panel->log_y = bounds.top > WIDE_RATES * (is_time ? bounds.bottom : lowest_peak);
}

/* In panels of their own, sweeps that differ in their setups have the problem in the title, so that
 * one short legend serves them all. */
static void draw_sweep(fw_figure *figure, const sweep *line, bool together)
{
    const fw_case *first = line->cases.items[0];
    /* The shapes that a program happens to call are no sweep, so no line joins them. */
    const bool scattered = fw_case_is_profiled(first) || repeats_a_size(line);
    const bool by_problem = !together && line->setup && !fw_case_is_profiled(first);
    char *title = by_problem ? problem_label(line, true) : NULL;
    char *label = by_problem ? fw_new_text("%s", "") : problem_label(line, together);
    const char *place = first->library ? first->library : first->backend;
    fw_append_text(&label, ", ", line->setup || together ? line->setup : place);
    fw_panel *panel =
        fw_figure_panel(figure, title || together ? title : line->routine, line->unit);
    fw_curve *curve = fw_setup_curve(
        figure, panel, label, scattered ? FW_CURVE_POINTS : FW_CURVE_JOINED, line->colouring);
    free(title);
    free(label);
    if (!curve)
        return;
    fill_curve(curve, line);
    name_x_axis(panel, line);
    figure->telling |= line->cases.count > 1;
}

void fw_build_size_figure(const fw_plot_input *input, const fw_quantity *quantity,
                          fw_figure *figure)
{
    sweep_set mixed = {0}, set = {0};
    fw_note_undrawn(figure, "Cases without a size", collect_sweeps(input, quantity, &mixed));
    split_by_shape(&mixed, &set);
    for (size_t i = 0; i < set.sweeps.count; i++)
        draw_sweep(figure, &set.sweeps.items[i], set.sweeps.count <= MOST_CURVES_TOGETHER);
    for (size_t i = 0; i < figure->panels.count; i++)
        choose_scales(&figure->panels.items[i]);
    free_sweeps(&mixed);
    free_sweeps(&set);
}

void fw_build_rate_figure(const fw_plot_input *input, fw_figure *figure)
{
    fw_build_size_figure(input, NULL, figure);
}
