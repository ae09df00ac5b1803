/* Rates against arithmetic intensity, under the device's roofs. */
#include "base/number.h"
#include "commands.h"
#include "plot/figure.h"

#include <math.h>
#include <stdlib.h>

static fw_panel *roofline_panel(fw_figure *figure)
{
    fw_panel *panel = fw_figure_panel(figure, NULL, "GFLOP/s");
    FW_NEED_MEMORY(fw_set_text(&panel->x_label, "arithmetic intensity (flops per byte)"));
    panel->log_x = panel->log_y = true;
    return panel;
}

/* Takes over both texts. */
static void add_point(fw_figure *figure, char *label, char *setup, double intensity, double gflops)
{
    if (fw_can_plot(intensity) && fw_can_plot(gflops)) {
        fw_append_text(&label, ", ", setup);
        fw_curve_add(fw_figure_curve(figure, roofline_panel(figure), label, FW_CURVE_POINTS),
                     (fw_point){intensity, gflops, NAN, NAN});
    }
    free(label);
    free(setup);
}

static void add_points(fw_figure *figure, const fw_plot_input *input, const fw_plot_source *source,
                       unsigned varying)
{
    const fw_results *results = source->results;
    for (size_t i = 0; i < results->cases.count; i++) {
        const fw_case *record = &results->cases.items[i];
        char *label = fw_new_text("%s", record->routine ? record->routine : record->name);
        fw_append_caveats(&label, record->nominal_flops, record->lower_bound);
        add_point(figure, label, fw_setup_label(source, record, varying),
                  record->flops / record->bytes, record->gflops);
    }
    for (size_t i = 0; i < results->regions.count; i++) {
        const fw_region_record *region = &results->regions.items[i];
        char *label = fw_new_text("%s", region->path.name);
        fw_append_caveats(&label, region->nominal_flops, region->lower_bound);
        add_point(figure, label, input->source_count > 1 ? fw_new_text("%s", source->name) : NULL,
                  region->flops / region->bytes, region->gflops);
    }
}

static void add_all_points(fw_figure *figure, const fw_plot_input *input)
{
    unsigned varying = fw_varying_setup(input);
    for (size_t i = 0; i < input->source_count; i++)
        add_points(figure, input, &input->sources[i], varying);
}

static void add_roof(fw_figure *figure, fw_bounds points, double gflops, double gbytes_per_second,
                     bool measured)
{
    if (!fw_can_plot(gflops) || !fw_can_plot(gbytes_per_second))
        return;
    char *label = fw_new_text("%speak %s GFLOP/s, %s GB/s", measured ? "measured " : "",
                              fw_format_significant(gflops).text,
                              fw_format_significant(gbytes_per_second).text);
    fw_curve *roof = fw_figure_curve(figure, roofline_panel(figure), label, FW_CURVE_ROOF);
    free(label);
    figure->telling = true;
    if (!roof || roof->points.count)
        return;
    double ridge = gflops / gbytes_per_second;
    const double corners[] = {fmin(points.left, ridge / 4) / 2, ridge,
                              fmax(points.right, ridge * 4) * 2};
    for (size_t i = 0; i < sizeof corners / sizeof corners[0]; i++)
        fw_curve_add(
            roof, (fw_point){corners[i], fmin(gflops, corners[i] * gbytes_per_second), NAN, NAN});
}

void fw_build_roofline_figure(const fw_plot_input *input, fw_figure *figure)
{
    /* The roofs span the points, but go in first, so that a crowded figure keeps them. */
    add_all_points(figure, input);
    if (!figure->panels.count)
        return;
    fw_bounds points = fw_panel_bounds(&figure->panels.items[0]);
    fw_figure_free(figure);

    add_roof(figure, points, input->peak_gflops, input->peak_gbytes_per_second, false);
    for (size_t i = 0; i < input->source_count; i++) {
        const fw_case_list *cases = &input->sources[i].results->cases;
        for (size_t j = 0; j < cases->count; j++)
            if (!isnan(cases->items[j].gflops))
                add_roof(figure, points, cases->items[j].peak_gflops,
                         cases->items[j].peak_gbytes_per_second,
                         cases->items[j].measured_peak_gflops ||
                             cases->items[j].measured_peak_gbytes);
    }
    add_all_points(figure, input);
    if (!figure->telling)
        FW_NEED_MEMORY(fw_texts_add(&figure->notes,
                                    "These results name no peaks, so there is no "
                                    "roof. Plot them together with a file of lapack_bench's, or "
                                    "give --peak GFLOPS,GBYTES."));
}
