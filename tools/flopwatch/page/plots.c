/* The figures of `flopwatch plot`, as data for plots.js to draw. */
#include "commands.h"
#include "page/markup.h"
#include "page/parts.h"
#include "plot/figure.h"
#include "profile/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 4000 /* of a figure */, MOST_NAMED = 12 /* regions, or a profile's calls */ };

static void write_curve(FILE *stream, const fw_curve *curve, size_t stride)
{
    fw_html(stream, "<data data-label=\"%s\" data-weight=\"%s\" value=\"",
            fw_format_integer((int64_t)curve->label).text, fw_format_fixed(curve->weight, 3).text);
    const size_t count = curve->points.count;
    for (size_t i = 0; i < count; i++) {
        const fw_point *point = &curve->points.items[i];
        if (i % stride == 0 || i == count - 1)
            fw_html(stream, "%s%s %s %s %s", i ? "," : "", fw_format_significant(point->x).text,
                    fw_format_significant(point->y).text, fw_format_significant(point->low).text,
                    fw_format_significant(point->high).text);
    }
    fputs("\"></data>\n", stream);
}

static void write_figure(FILE *stream, const fw_figure *figure, const char *heading)
{
    static const char *const kinds[] = {
        [FW_CURVE_JOINED] = "joined", [FW_CURVE_POINTS] = "points", [FW_CURVE_RINGS] = "rings",
        [FW_CURVE_LINE] = "line",     [FW_CURVE_ROOF] = "roof",     [FW_CURVE_GUIDE] = "guide"};
    const fw_panel *panels = figure->panels.items, *end = panels + figure->panels.count;
    size_t points = 0;
    for (const fw_panel *panel = panels; panel < end; panel++)
        for (size_t i = 0; i < panel->curves.count; i++)
            points += panel->curves.items[i].points.count;
    const size_t stride = points / MOST_POINTS + 1;

    fw_html(stream, "<h2>%s</h2>\n<figure>\n<ul class=\"key\">", heading);
    for (size_t i = 0; i < figure->labels.count; i++) {
        const fw_label *label = &figure->labels.items[i];
        fw_html(stream, "<li data-kind=\"%s\" data-colour=\"%s\">%s</li>", kinds[label->kind],
                label->colour == FW_GREY ? "" : fw_format_integer((int64_t)label->colour).text,
                fw_text_excerpt(label->text).text);
    }
    fputs("</ul>\n", stream);
    for (const fw_panel *panel = panels; panel < end; panel++) {
        fw_html(stream,
                "<div class=\"panel\" data-title=\"%s\" data-x=\"%s\" data-y=\"%s\" "
                "data-x-base=\"%s\" data-y-base=\"%s\"%s>\n",
                panel->title, panel->x_label, panel->y_label,
                !panel->log_x     ? "0"
                : panel->binary_x ? "2"
                                  : "10",
                panel->log_y ? "10" : "0", panel->whole_x ? " data-whole-x" : "");
        for (size_t i = 0; i < panel->curves.count; i++) {
            const fw_curve *curve = &panel->curves.items[i];
            const bool is_roof = figure->labels.items[curve->label].kind == FW_CURVE_ROOF;
            write_curve(stream, curve, is_roof ? 1 : stride);
        }
        fputs("</div>\n", stream);
    }
    fputs("</figure>\n", stream);
    if (stride > 1)
        fw_html(stream, "<p>One point in %s is drawn.</p>\n",
                fw_format_integer((int64_t)stride).text);
    for (size_t i = 0; i < figure->notes.count; i++)
        fw_write_paragraph(stream, figure->notes.items[i], FW_STYLE_HTML);
}

static int by_total_time(const void *first, const void *second)
{
    const fw_region_record *a = first, *b = second;
    const double one = fmax(a->total_seconds, a->gpu_seconds);
    const double other = fmax(b->total_seconds, b->gpu_seconds);
    return (one < other) - (one > other);
}

/* The heaviest that have a place under a roof. The copies share their texts. */
static fw_region_list heaviest_regions(const fw_region_list *regions, const fw_region_view *view)
{
    fw_region_list kept = {0};
    for (size_t i = 0; i < regions->count; i++) {
        const fw_region_record *region = &regions->items[i];
        if (region->gflops > 0 && region->bytes > 0 && region->total_seconds >= 0 &&
            (!view->keep || view->keep(region, view->data))) {
            FW_NEED_MEMORY(fw_list_grow(&kept, sizeof *region));
            kept.items[kept.count - 1] = *region;
        }
    }
    if (kept.count > MOST_NAMED) {
        qsort(kept.items, kept.count, sizeof *kept.items, by_total_time);
        kept.count = MOST_NAMED;
    }
    return kept;
}

void fw_write_plots(FILE *stream, const fw_document *document)
{
    static const char *const headings[FW_PLOT_KINDS] = {[FW_PLOT_RATE] = "Speed against size",
                                                        [FW_PLOT_ROOFLINE] = "Roofline",
                                                        [FW_PLOT_THREADS] = "Speed against threads",
                                                        [FW_PLOT_SUSTAINED] = "Sustained rate"};
    fw_results shown = *document->results;
    const bool is_profile = fw_is_profile(&shown); /* whose calls are no sweep of sizes */
    if (is_profile && shown.cases.count > document->top)
        shown.cases.count = document->top;
    shown.regions = heaviest_regions(&shown.regions, &document->view);
    const fw_plot_input input = {.sources = &(fw_plot_source){.results = &shown},
                                 .source_count = 1,
                                 .peak_gflops = document->peak_gflops,
                                 .peak_gbytes_per_second = document->peak_gbytes_per_second};
    for (fw_plot_kind kind = 0; kind < FW_PLOT_KINDS; kind++) {
        fw_figure figure = {0};
        if (headings[kind] && (!is_profile || kind == FW_PLOT_ROOFLINE))
            fw_build_figure(kind, &input, &figure);
        if (figure.telling)
            write_figure(stream, &figure, headings[kind]);
        fw_figure_free(&figure);
    }
    free(shown.regions.items);
}
