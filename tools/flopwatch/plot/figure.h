/* Figures as plain data: made from results here, and drawn by gnuplot. */
#ifndef FW_CLI_PLOT_FIGURE_H
#define FW_CLI_PLOT_FIGURE_H

#include "filter.h"
#include "results/merge.h"

#include <stdio.h>

/* What stays readable in one figure. More is left out, with a note. */
enum { FW_MOST_PANELS = 48, FW_MOST_LABELS = 40, FW_MOST_POINTS = 2000 /* of a curve */ };

typedef struct {
    double x;
    double y;
    double low; /* y's interval, or NaN */
    double high;
} fw_point;

typedef enum {
    FW_CURVE_JOINED,
    FW_CURVE_POINTS,
    FW_CURVE_RINGS, /* points that leave those within them visible */
    FW_CURVE_LINE,
    FW_CURVE_ROOF,
    FW_CURVE_GUIDE, /* a faint line to judge by */
    FW_CURVE_BARS   /* lying down: x is the row, from 1 at the top, and y the length */

} fw_curve_kind;

typedef struct {
    size_t label; /* an index in the figure's labels, which also picks the style */
    FW_LIST(fw_point) points;
    double weight;    /* up to 1, for the area of its marks; 0 for the usual size */
    double thickness; /* of bars, in rows */
} fw_curve;

typedef struct {
    char *name;
    size_t depth;
} fw_bar_row;

typedef struct {
    char *title;
    char *x_label;
    const char *y_label;
    bool log_x;
    bool log_y;
    bool binary_x; /* ticks at powers of two */
    bool whole_x;  /* ticks at whole numbers */
    FW_LIST(fw_curve) curves;
    FW_LIST(fw_bar_row) rows; /* if the curves are bars */
} fw_panel;

/* Places in the palette, which repeats. Labels of one colour differ in their dashes and marks. */
enum { FW_BLUE = 0, FW_ORANGE = 4, FW_LIGHT_BLUE = 5 };
#define FW_GREY SIZE_MAX

typedef struct {
    char *text;
    fw_curve_kind kind;
    size_t colour;
} fw_label;

/* All zeros is empty. The panels share one legend. */
typedef struct {
    char *title;
    FW_LIST(fw_panel) panels;
    FW_LIST(fw_label) labels;
    fw_key_index panel_index;
    fw_key_index label_index;
    fw_key_index colour_index;
    fw_text_list notes;
    bool stacked; /* panels in one column */
    bool telling; /* it shows more than a table does */
    bool crowded;
} fw_figure;

/* Each finds or adds, and returns NULL past a limit. Pointers last until the next addition. */
fw_panel *fw_figure_panel(fw_figure *figure, const char *title, const char *y_label);
fw_curve *fw_figure_curve(fw_figure *figure, fw_panel *panel, const char *label,
                          fw_curve_kind kind);
fw_curve *fw_figure_coloured_curve(fw_figure *figure, fw_panel *panel, const char *label,
                                   fw_curve_kind kind, size_t colour);

/* The same colour for the same key. */
size_t fw_figure_colour(fw_figure *figure, const char *key);

/* Whether a value is positive, and within what an axis can show. */
bool fw_can_plot(double value);

/* Passes over a NULL curve, and a point that no axis can show. */
void fw_curve_add(fw_curve *curve, fw_point point);

/* By x. */
void fw_curve_sort(fw_curve *curve);

/* The smallest box around a panel's points and their intervals. */
typedef struct {
    double left, right, bottom, top;
} fw_bounds;
fw_bounds fw_panel_bounds(const fw_panel *panel);

/* Adds a note, unless the count is 0. */
void fw_note_undrawn(fw_figure *figure, const char *what, size_t count);

void fw_figure_free(fw_figure *figure);

typedef struct {
    const char *name; /* in the legend, if there are several */
    const fw_results *results;
} fw_plot_source;

typedef struct {
    const fw_plot_source *sources;
    size_t source_count;
    double peak_gflops; /* the user's own roof, or 0 */
    double peak_gbytes_per_second;
    const char *baseline;    /* of ratios, or NULL for the first setup */
    const fw_filter *filter; /* of regions, or NULL */
} fw_plot_input;

/* Reads the value of --peak into the fw_plot_input at `data`. */
void fw_read_peak(void *data, const char *option, const char *text);

typedef enum {
    FW_PLOT_RATE,
    FW_PLOT_ROOFLINE,
    FW_PLOT_SUSTAINED,
    FW_PLOT_RATIO,
    FW_PLOT_THREADS,
    FW_PLOT_REGIONS,
    FW_PLOT_KINDS
} fw_plot_kind;

/* Fills an empty figure; it has no panels if the results hold nothing for this kind. */
void fw_build_figure(fw_plot_kind kind, const fw_plot_input *input, fw_figure *figure);

void fw_build_rate_figure(const fw_plot_input *input, fw_figure *figure);
void fw_build_roofline_figure(const fw_plot_input *input, fw_figure *figure);
void fw_build_sustained_figure(const fw_plot_input *input, fw_figure *figure);
void fw_build_ratio_figure(const fw_plot_input *input, fw_figure *figure);
void fw_build_threads_figure(const fw_plot_input *input, fw_figure *figure);
void fw_build_regions_figure(const fw_plot_input *input, fw_figure *figure);

/* What sets a case's curve apart, besides its name, as a mask for fw_setup_label(). */
unsigned fw_varying_setup(const fw_plot_input *input);

/* Such as "cpu OpenBLAS, 4 threads, old.json", for free(); NULL if nothing varies. */
char *fw_setup_label(const fw_plot_source *source, const fw_case *record, unsigned varying);

/* Says in a label what qualifies its rates. */
void fw_append_caveats(char **label, bool nominal_flops, bool lower_bound);

typedef enum { FW_PICTURE_PNG, FW_PICTURE_SVG, FW_PICTURE_PDF } fw_picture;

/* A gnuplot script that holds its data. It draws into `output`, or to stdout for NULL. */
void fw_write_script(FILE *stream, const fw_figure *figure, fw_picture picture, const char *output);

typedef enum { FW_DRAWN, FW_NO_GNUPLOT, FW_GNUPLOT_FAILED } fw_drawing;

/* If it is drawn, *drawn is a temporary file with the picture, rewound, for fclose(). */
fw_drawing fw_draw(const fw_figure *figure, fw_picture picture, FILE **drawn);

#endif
