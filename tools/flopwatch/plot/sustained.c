/* The rate, the clock and the power over a sustained run. */
#include "commands.h"
#include "plot/figure.h"

#include <math.h>
#include <stdlib.h>

static void add_value(fw_figure *figure, const char *quantity, const char *label, double at_seconds,
                      double value)
{
    if (!(at_seconds >= 0) || !fw_can_plot(value))
        return;
    fw_panel *panel = fw_figure_panel(figure, NULL, quantity);
    if (!panel->x_label)
        panel->x_label = fw_new_text("time (s)");
    fw_curve_add(fw_figure_curve(figure, panel, label, FW_CURVE_LINE),
                 (fw_point){at_seconds, value, NAN, NAN});
    figure->telling = true;
}

void fw_build_sustained_figure(const fw_plot_input *input, fw_figure *figure)
{
    unsigned varying = fw_varying_setup(input);
    figure->stacked = true;
    for (const fw_plot_source *source = input->sources;
         source < input->sources + input->source_count; source++) {
        for (size_t i = 0; i < source->results->cases.count; i++) {
            const fw_case *record = &source->results->cases.items[i];
            char *label = fw_new_text("%s", record->name);
            char *setup = fw_setup_label(source, record, varying);
            fw_append_text(&label, ", ", setup);
            for (size_t j = 0; record->status == FW_STATUS_OK && j < record->sustained.points.count;
                 j++) {
                const fw_sustained_point *point = &record->sustained.points.items[j];
                add_value(figure, "GFLOP/s", label, point->at_seconds, point->gflops);
                add_value(figure, "SM clock (MHz)", label, point->at_seconds, point->sm_clock_mhz);
                add_value(figure, "power (W)", label, point->at_seconds, point->power_watts);
            }
            free(setup);
            free(label);
        }
    }
}
