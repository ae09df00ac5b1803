/* Writes a figure as a gnuplot script. Lengths are in inches. */
#include "commands.h"
#include "plot/figure.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_LABEL = 64,
    LONGEST_ROW_NAME = 32,
    DASH_TYPES = 5,
    PNG_DOTS_PER_INCH = 200,
    SVG_DOTS_PER_INCH = 100
};

#define LEGEND_ROW 0.21
#define LEGEND_MARK 0.65
#define CHARACTER_WIDTH 0.075
#define ROW_INDENT 0.14
#define PANEL_FRAME 0.7 /* above and below its axes */

/* Okabe and Ito's colours, which colour-blind readers can tell apart; marks serve in grey. */
static const char *const colours[] = {"0072B2", "D55E00", "009E73", "CC79A7",
                                      "E69F00", "56B4E9", "000000"};
enum { COLOUR_COUNT = sizeof colours / sizeof colours[0] };
static const int marks[] = {7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2};

typedef struct {
    size_t columns, rows;
    double panel_width, panel_height;
    size_t legend_columns, legend_rows;
    double legend_column_width;
    double title_height;
    double width, height;
} layout;

/* In double quotes gnuplot runs what stands between backquotes, and @ starts a macro. Octal escapes
 * are read after both. */
static void write_string(FILE *stream, const char *text, size_t longest)
{
    size_t skipped = 0, length = 0;
    for (const char *rest = text; *rest; length++)
        fw_next_character(&rest);
    putc('"', stream);
    for (size_t at = 0; *text; at++) {
        char bytes[8];
        size_t count = fw_show_character(fw_next_character(&text), bytes);
        if (length > longest && at >= longest / 2 && at + longest / 2 < length + 3) {
            fputs(skipped++ ? "" : "...", stream);
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            if (strchr("`@\\", bytes[i]))
                fprintf(stream, "\\%o", (unsigned)bytes[i]);
            else
                fprintf(stream, "%s%c", bytes[i] == '"' ? "\\" : "", bytes[i]);
        }
    }
    putc('"', stream);
}

static layout lay_out(const fw_figure *figure)
{
    size_t panels = figure->panels.count, labels = figure->labels.count;
    layout page = {.columns = figure->stacked || panels == 1 ? 1
                              : panels == 2 || panels == 4   ? 2
                              : panels <= 15                 ? 3
                                                             : 4};
    page.rows = (panels + page.columns - 1) / page.columns;
    page.panel_width = page.columns == 1 ? 6.4 : 3.4;
    page.panel_height = panels == 1 ? 3.9 : figure->stacked ? 2.0 : 2.6;
    const fw_panel *first = &figure->panels.items[0];
    if (first->rows.count)
        page.panel_height =
            PANEL_FRAME + fmax(0.24, 0.08 * (double)labels) * ((double)first->rows.count + 0.2);
    page.width = page.panel_width * (double)page.columns;

    size_t widest = 0;
    for (size_t i = 0; i < labels; i++)
        widest =
            (size_t)fmax((double)widest,
                         fmin(LONGEST_LABEL, (double)fw_text_width(figure->labels.items[i].text)));
    page.legend_column_width = LEGEND_MARK + CHARACTER_WIDTH * (double)widest;
    double fitting = floor((page.width - 0.4) / page.legend_column_width);
    page.legend_columns = (size_t)fmax(1, fmin((double)labels, fitting));
    page.legend_rows = widest ? (labels + page.legend_columns - 1) / page.legend_columns : 0;
    page.title_height = figure->title ? 0.35 : 0;
    page.height = page.title_height + page.panel_height * (double)page.rows +
                  LEGEND_ROW * (double)page.legend_rows + 0.08;
    return page;
}

static void write_terminal(FILE *stream, const layout *page, fw_picture picture)
{
    if (picture == FW_PICTURE_PNG)
        fprintf(stream,
                "set terminal pngcairo size %.0f,%.0f font 'Helvetica,10' fontscale 2.1 linewidth "
                "2 pointscale 2",
                page->width * PNG_DOTS_PER_INCH, page->height * PNG_DOTS_PER_INCH);
    else if (picture == FW_PICTURE_SVG)
        fprintf(stream,
                "set terminal svg size %.0f,%.0f font 'Helvetica,Arial,sans-serif,14' background "
                "'white'",
                page->width * SVG_DOTS_PER_INCH, page->height * SVG_DOTS_PER_INCH);
    else
        fprintf(stream,
                "set terminal pdfcairo size %gin,%gin font 'Helvetica,10' fontscale 0.75 linewidth "
                "1 pointscale 0.75",
                page->width, page->height);
    fputs(" noenhanced\n", stream);
}

enum { RING_MARK = 6 };

static size_t palette_place(const fw_label *label)
{
    return label->colour == FW_GREY ? FW_GREY : label->colour % COLOUR_COUNT;
}

static void write_style(FILE *stream, const fw_figure *figure, size_t index)
{
    const fw_label *label = &figure->labels.items[index];
    size_t alike = 0, marked = 0; /* of the labels before it */
    for (const fw_label *other = figure->labels.items; other < label; other++) {
        alike += palette_place(other) == palette_place(label);
        marked += other->colour != FW_GREY;
    }
    fprintf(stream, "set style line %zu ", index + 1);
    if (label->kind == FW_CURVE_GUIDE)
        fputs("lc rgb '#888888' lw 1.2 dt 2\n", stream);
    else if (label->colour == FW_GREY)
        fprintf(stream, "lc rgb '#555555' lw 1.5 dt %zu\n", alike + 1);
    else
        fprintf(stream, "lc rgb '#%s' lw 1.6 dt %zu pt %d ps 0.7\n", colours[palette_place(label)],
                alike % DASH_TYPES + 1,
                label->kind == FW_CURVE_RINGS ? RING_MARK
                                              : marks[marked % (sizeof marks / sizeof marks[0])]);
}

static bool is_unjoined(fw_curve_kind kind)
{
    return kind == FW_CURVE_POINTS || kind == FW_CURVE_RINGS;
}

/* The smallest stay visible, and a ring stands clear of a mark of the same weight. */
static double mark_size(fw_curve_kind kind, double weight)
{
    return fmax(0.6, 3.2 * sqrt(weight)) * (kind == FW_CURVE_RINGS ? 1.5 : 1);
}

static const char *plot_style(fw_curve_kind kind)
{
    return kind == FW_CURVE_JOINED ? "linespoints" : is_unjoined(kind) ? "points" : "lines";
}

static void write_data(FILE *stream, const fw_figure *figure)
{
    fputs("# Columns: x, y, and the ends of y's interval\n", stream);
    for (size_t i = 0; i < figure->panels.count; i++) {
        const fw_panel *panel = &figure->panels.items[i];
        for (const fw_curve *curve = panel->curves.items;
             curve && curve < panel->curves.items + panel->curves.count; curve++) {
            fprintf(stream, "$panel%zu_curve%zu << END\n", i + 1, curve->label + 1);
            for (size_t j = 0; j < curve->points.count; j++) {
                const fw_point *point = &curve->points.items[j];
                fprintf(stream, "%.10g %.8g %.8g %.8g\n", point->x, point->y, point->low,
                        point->high);
            }
            fputs("END\n", stream);
        }
    }
}

/* A step of 1, 2 or 5 times a power of ten that gives at most about `most` ticks. */
static double tick_step(double span, double most)
{
    double power = pow(10, floor(log10(span / most)));
    double rest = span / most / power;
    return power * (rest <= 1 ? 1 : rest <= 2 ? 2 : rest <= 5 ? 5 : 10);
}

static void write_linear_axis(FILE *stream, char axis, double largest, double most_ticks)
{
    double end = largest > 0 ? 1.04 * largest : 1;
    fprintf(stream, "unset logscale %c\nset %crange [0:%g]\nset %ctics %g format '%%.7g'\n", axis,
            axis, end, axis, tick_step(end, most_ticks));
}

/* The ticks are listed, since gnuplot would start them at the end of the range. */
static void write_log_axis(FILE *stream, char axis, int base, double smallest, double largest,
                           double most_ticks)
{
    double powers = log(largest / smallest) / log(base);
    int stride = (int)fmax(1, ceil(powers / most_ticks));
    bool sparse = base == 10 && 3 * powers < most_ticks + 1;
    fprintf(stream, "set %crange [%g:%g]\nset logscale %c\nset %ctics format '%%.7g' (", axis,
            smallest, largest, axis, axis);
    int first = (int)floor(log(smallest * 1.001) / log(base));
    int last = (int)ceil(log(largest) / log(base));
    for (int power = first; power <= last; power++) {
        for (int digit = 1; digit < (stride > 1 ? 2 : base); digit++) {
            bool named = digit == 1 ? power % stride == 0 : sparse && (digit == 2 || digit == 5);
            fprintf(stream, "%s%.10g %d", power == first && digit == 1 ? "" : ", ",
                    digit * pow(base, power), !named);
        }
    }
    fputs(")\n", stream);
}

static void write_axes(FILE *stream, const fw_panel *panel, const layout *page)
{
    fw_bounds bounds = fw_panel_bounds(panel);
    double x_ticks = page->panel_width * 1.5, y_ticks = page->panel_height * 2.4;
    if (panel->binary_x)
        write_log_axis(stream, 'x', 2, bounds.left / 1.2, bounds.right * 1.2, x_ticks);
    else if (panel->log_x)
        write_log_axis(stream, 'x', 10, bounds.left / 1.2, bounds.right * 1.2, x_ticks);
    else
        write_linear_axis(stream, 'x', bounds.right,
                          panel->whole_x ? fmin(x_ticks, 1.1 * bounds.right) : x_ticks);
    if (panel->whole_x)
        fprintf(stream, "set xrange [%g:]\n", bounds.left - 0.04 * bounds.right);
    if (panel->log_y)
        write_log_axis(stream, 'y', 10, bounds.bottom / 1.6, bounds.top * 1.6, y_ticks);
    else
        write_linear_axis(stream, 'y', bounds.top, y_ticks);
}

static void write_margins(FILE *stream, const layout *page, double left, double right, double top,
                          double bottom)
{
    fprintf(stream,
            "set lmargin at screen %.4f\nset rmargin at screen %.4f\nset tmargin at screen "
            "%.4f\nset bmargin at screen %.4f\n",
            left / page->width, right / page->width, 1 - top / page->height,
            1 - bottom / page->height);
}

/* The bars come first, since gnuplot clears a disc around each. */
static void write_plot_command(FILE *stream, const fw_figure *figure, size_t index)
{
    const fw_panel *panel = &figure->panels.items[index];
    fputs("plot NaN", stream);
    for (int bars = 1; bars >= 0; bars--) {
        for (size_t i = 0; i < panel->curves.count; i++) {
            size_t number = panel->curves.items[i].label + 1;
            fw_curve_kind kind = figure->labels.items[number - 1].kind;
            if (!panel->curves.items[i].points.count || (bars && kind != FW_CURVE_JOINED))
                continue;
            fprintf(stream, ", \\\n  $panel%zu_curve%zu ", index + 1, number);
            if (bars)
                fprintf(stream, "using 1:2:3:4 with yerrorbars ls %zu lw 1 dt 1 ps 0", number);
            else
                fprintf(stream, "using 1:2 with %s ls %zu", plot_style(kind), number);
            if (panel->curves.items[i].weight > 0)
                fprintf(stream, " ps %.2f", mark_size(kind, panel->curves.items[i].weight));
        }
    }
    putc('\n', stream);
}

/* Placed by hand, since each terminal spaces its own titles differently. */
static void write_caption(FILE *stream, const layout *page, const char *text, double x, double y,
                          const char *style)
{
    if (!text)
        return;
    fputs("set label ", stream);
    write_string(stream, text, LONGEST_LABEL);
    fprintf(stream, " at screen %.4f,%.4f %s\n", x / page->width, 1 - y / page->height, style);
}

/* Returns where the widest name ends. */
static double write_row_names(FILE *stream, const fw_panel *panel, const layout *page,
                              fw_bounds axes)
{
    const double pitch = (axes.bottom - axes.top) / ((double)panel->rows.count + 0.2);
    double right = 0;
    for (size_t i = 0; i < panel->rows.count; i++) {
        const fw_bar_row *row = &panel->rows.items[i];
        const double x = 0.15 + ROW_INDENT * (double)row->depth;
        fputs("set label ", stream);
        write_string(stream, row->name, LONGEST_ROW_NAME);
        fprintf(stream, " at screen %.4f,%.4f left\n", x / page->width,
                1 - (axes.top + pitch * ((double)i + 0.6)) / page->height);
        right = fmax(right, x + 1.1 * CHARACTER_WIDTH *
                                    fmin(LONGEST_ROW_NAME, (double)fw_text_width(row->name)));
    }
    return right;
}

static void write_bar_panel(FILE *stream, const fw_figure *figure, const layout *page)
{
    const fw_panel *panel = &figure->panels.items[0];
    fw_bounds axes = {.right = page->width - 0.3, .top = page->title_height + 0.12};
    axes.bottom = axes.top + page->panel_height - PANEL_FRAME;
    axes.left = write_row_names(stream, panel, page, axes) + 0.15;
    write_margins(stream, page, axes.left, axes.right, axes.top, axes.bottom);
    write_caption(stream, page, panel->x_label, (axes.left + axes.right) / 2, axes.bottom + 0.42,
                  "center");
    write_linear_axis(stream, 'x', fw_panel_bounds(panel).top, (axes.right - axes.left) * 1.5);
    fprintf(stream, "unset ytics\nset yrange [%g:0.4]\nplot NaN", (double)panel->rows.count + 0.6);
    for (int ranges = 0; ranges <= 1; ranges++) {
        for (size_t i = 0; i < panel->curves.count; i++) {
            const fw_curve *bars = &panel->curves.items[i];
            fprintf(stream, ", \\\n  $panel1_curve%zu ", bars->label + 1);
            if (ranges)
                fputs("using 2:($4 > $3 ? $1 : NaN):3:4 with xerrorbars lc rgb '#000000' lw 1 ps 0",
                      stream);
            else
                fprintf(stream,
                        "using 2:1:(0):2:($1-%g):($1+%g) with boxxyerror ls %zu fs solid noborder",
                        bars->thickness / 2, bars->thickness / 2, bars->label + 1);
        }
    }
    putc('\n', stream);
}

static void write_panel(FILE *stream, const fw_figure *figure, size_t index, const layout *page)
{
    const fw_panel *panel = &figure->panels.items[index];
    size_t row = index / page->columns;
    double left = page->panel_width * (double)(index % page->columns);
    double top = page->title_height + page->panel_height * (double)row;
    fw_bounds axes = {.left = left + 0.9,
                      .right = left + page->panel_width - 0.2,
                      .top = top + (panel->title ? 0.33 : 0.12),
                      .bottom = top + page->panel_height - 0.58};
    double middle = (axes.left + axes.right) / 2;
    fputs("\nunset label\n", stream);
    write_margins(stream, page, axes.left, axes.right, axes.top, axes.bottom);
    write_caption(stream, page, panel->title, middle, top + 0.2, "center");
    write_caption(stream, page, panel->x_label, middle, axes.bottom + 0.42, "center");
    write_caption(stream, page, panel->y_label, left + 0.17, (axes.top + axes.bottom) / 2,
                  "center rotate");
    write_axes(stream, panel, page);
    write_plot_command(stream, figure, index);
}

/* gnuplot's own key belongs to one panel, so the legend is a plot of its own, in inches. */
static void write_legend(FILE *stream, const fw_figure *figure, const layout *page)
{
    fputs("\nunset logscale; unset border; unset tics; unset grid; unset label\n", stream);
    write_margins(stream, page, 0, page->width, 0, page->height);
    fprintf(stream, "set xrange [0:%g]\nset yrange [%g:0]\n", page->width, page->height);
    write_caption(stream, page, figure->title, page->width / 2, 0.2, "center");
    double width = page->legend_column_width * (double)page->legend_columns;
    double left = fmax(0.1, (page->width - width) / 2 + 0.25);
    double top = page->title_height + page->panel_height * (double)page->rows;
    for (size_t i = 0; page->legend_rows && i < figure->labels.count; i++) {
        const fw_label *label = &figure->labels.items[i];
        size_t row = i / page->legend_columns;
        double x = left + page->legend_column_width * (double)(i % page->legend_columns);
        double y = top + LEGEND_ROW * ((double)row + 0.5);
        if (label->kind == FW_CURVE_BARS)
            fprintf(stream, "set object rect from %g,%g to %g,%g fc rgb '#%s' fs solid noborder\n",
                    x + 0.08, y - 0.06, x + 0.32, y + 0.06, colours[label->colour % COLOUR_COUNT]);
        else if (!is_unjoined(label->kind))
            fprintf(stream, "set arrow from %g,%g to %g,%g nohead ls %zu\n", x, y, x + 0.32, y,
                    i + 1);
        if (is_unjoined(label->kind) || label->kind == FW_CURVE_JOINED)
            fprintf(stream, "set label '' at %g,%g point ls %zu\n", x + 0.16, y, i + 1);
        write_caption(stream, page, *label->text ? label->text : "default", x + 0.4, y, "left");
    }
    fputs("plot NaN\n", stream);
}

void fw_write_script(FILE *stream, const fw_figure *figure, fw_picture picture, const char *output)
{
    layout page = lay_out(figure);
    fputs("# Written by flopwatch, for gnuplot 5.2 or later.\nset encoding utf8\n", stream);
    write_terminal(stream, &page, picture);
    if (output) {
        /* A name that starts with | would be run as a command. */
        fprintf(stream, "set output \"%s\".", *output == '/' ? "" : "./");
        write_string(stream, output, SIZE_MAX);
        putc('\n', stream);
    }
    write_data(stream, figure);
    for (size_t i = 0; i < figure->labels.count; i++)
        write_style(stream, figure, i);
    fputs("set border 3 lw 0.8\nset tics nomirror out scale 0.6,0.3\nset xtics offset 0,0.2\n"
          "set grid lt 1 lc rgb '#e4e4e4' lw 0.6\nset errorbars 0.8\nset pointintervalbox 0\nunset "
          "key\nset multiplot\n",
          stream);
    if (figure->panels.items[0].rows.count)
        write_bar_panel(stream, figure, &page);
    else
        for (size_t i = 0; i < figure->panels.count; i++)
            write_panel(stream, figure, i, &page);
    write_legend(stream, figure, &page);
    fputs("unset multiplot\n", stream);
}
