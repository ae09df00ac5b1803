/* Rates against arithmetic intensity, under the device's roofs. */
#include "base/number.h"
#include "commands.h"
#include "plot/figure.h"
#include "results/readable_name.h"

#include <math.h>
#include <stdlib.h>

/* Of each file, the heaviest. */
enum { MOST_COUNTED_KERNELS = 12, MOST_COUNTED_REGIONS = 6, KERNEL_LABEL_WIDTH = 36 };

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
        fw_append_text(&label, " ", isnan(record->flops) ? "(counted)" : NULL);
        add_point(figure, label, fw_setup_label(source, record, varying),
                  fw_case_rated_flops(record) / fw_case_rated_bytes(record), record->gflops);
    }
    for (size_t i = 0; i < results->regions.count; i++) {
        const fw_region_record *region = &results->regions.items[i];
        char *label = fw_new_text("%s", region->path.name);
        fw_append_caveats(&label, region->nominal_flops, region->lower_bound);
        add_point(figure, label, input->source_count > 1 ? fw_new_text("%s", source->name) : NULL,
                  region->flops / region->bytes, region->gflops);
    }
}

/* A kernel, or a region's kernels. */
typedef struct {
    const char *name;
    int64_t launches;
    double seconds;
    const fw_counted *counted;
} counted_point;

static bool can_plot_count(const fw_counted *counted)
{
    return fw_can_plot(counted->intensity) && fw_can_plot(counted->gflops);
}

static int by_counted_seconds(const void *first, const void *second)
{
    const fw_counted *a = ((const counted_point *)first)->counted;
    const fw_counted *b = ((const counted_point *)second)->counted;
    return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static double longest_counted_seconds(const fw_plot_input *input)
{
    double longest = 0;
    for (size_t i = 0; i < input->source_count; i++) {
        const fw_gpu_activity *gpu = &input->sources[i].results->gpu;
        for (size_t j = 0; j < gpu->kernels.count; j++)
            longest = fmax(longest, gpu->kernels.items[j].counted.seconds);
        for (size_t j = 0; j < gpu->counting.regions.count; j++)
            longest = fmax(longest, gpu->counting.regions.items[j].counted.seconds);
    }
    return longest;
}

static void add_counted_point(fw_figure *figure, const counted_point *point, fw_curve_kind kind,
                              const char *source, double longest)
{
    const fw_counted *counted = point->counted;
    char *name = fw_shorten_name(point->name, KERNEL_LABEL_WIDTH);
    FW_NEED_MEMORY(name);
    char *label = fw_new_text(
        "%s%s, %s%s%s", kind == FW_CURVE_RINGS ? "region " : "", name,
        fw_format_seconds(counted->seconds).text, counted->launches < point->launches ? " of " : "",
        counted->launches < point->launches ? fw_format_seconds(point->seconds).text : "");
    fw_append_text(&label, ", ", source);
    fw_curve *curve = fw_figure_curve(figure, roofline_panel(figure), label, kind);
    fw_curve_add(curve, (fw_point){counted->intensity, counted->gflops, NAN, NAN});
    if (curve)
        curve->weight = counted->seconds / longest;
    free(label);
    free(name);
}

/* The heaviest come first, so that they hide no others. Returns how many it drew. */
static size_t add_counted_points(fw_figure *figure, const fw_plot_input *input,
                                 const fw_plot_source *source, fw_curve_kind kind)
{
    const fw_gpu_activity *gpu = &source->results->gpu;
    const bool of_regions = kind == FW_CURVE_RINGS;
    const size_t all = of_regions ? gpu->counting.regions.count : gpu->kernels.count;
    counted_point *points = calloc(all + 1, sizeof *points);
    FW_NEED_MEMORY(points);
    size_t count = 0;
    for (size_t i = 0; i < all; i++) {
        if (of_regions) {
            const fw_counted_region *region = &gpu->counting.regions.items[i];
            points[count] = (counted_point){fw_counted_region_name(region), region->launches,
                                            region->seconds, &region->counted};
        } else {
            const fw_gpu_kernel *kernel = &gpu->kernels.items[i];
            points[count] =
                (counted_point){kernel->name, kernel->launches, kernel->seconds, &kernel->counted};
        }
        count += can_plot_count(points[count].counted);
    }
    qsort(points, count, sizeof *points, by_counted_seconds);
    const size_t most = of_regions ? MOST_COUNTED_REGIONS : MOST_COUNTED_KERNELS;
    const double longest = longest_counted_seconds(input);
    count = count < most ? count : most;
    for (size_t i = 0; i < count; i++)
        add_counted_point(figure, &points[i], kind, input->source_count > 1 ? source->name : NULL,
                          longest);
    free(points);
    return count;
}

static void add_all_points(fw_figure *figure, const fw_plot_input *input)
{
    unsigned varying = fw_varying_setup(input);
    for (size_t i = 0; i < input->source_count; i++) {
        const fw_plot_source *source = &input->sources[i];
        const fw_gpu_activity *gpu = &source->results->gpu;
        const size_t kernels = add_counted_points(figure, input, source, FW_CURVE_POINTS);
        add_counted_points(figure, input, source, FW_CURVE_RINGS);
        if (gpu->counting.passes != FW_MISSING)
            fw_note_undrawn(figure, "kernels that are light, or have no count or no flops",
                            gpu->kernels.count - kernels);
        /* Beside counted kernels, a profile's library calls would show the same work twice. */
        if (kernels == 0)
            add_points(figure, input, source, varying);
    }
}

static void add_roof(fw_figure *figure, fw_bounds points, double gflops, double gbytes_per_second,
                     const char *kind)
{
    if (!fw_can_plot(gflops) || !fw_can_plot(gbytes_per_second))
        return;
    char *label = fw_new_text("%s%speak %s GFLOP/s, %s GB/s", kind, *kind ? " " : "",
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

/* That of each unit on which some kernel did most of its flops. */
static void add_counted_roofs(fw_figure *figure, fw_bounds points, const fw_gpu_activity *gpu)
{
    const fw_roofs *roofs = &gpu->counting.roofs;
    bool used[FW_UNIT_COUNT + 1] = {false};
    for (size_t i = 0; i < gpu->kernels.count; i++)
        used[fw_counted_main_unit(&gpu->kernels.items[i].counted)] = true;
    for (fw_unit unit = 0; unit < FW_UNIT_COUNT; unit++)
        if (used[unit])
            add_roof(figure, points, roofs->gflops[unit], roofs->gbytes_per_second,
                     fw_unit_name(unit));
}

void fw_build_roofline_figure(const fw_plot_input *input, fw_figure *figure)
{
    /* The roofs span the points, but go in first, so that a crowded figure keeps them. */
    add_all_points(figure, input);
    if (!figure->panels.count)
        return;
    fw_bounds points = fw_panel_bounds(&figure->panels.items[0]);
    fw_figure_free(figure);

    add_roof(figure, points, input->peak_gflops, input->peak_gbytes_per_second, "");
    for (size_t i = 0; i < input->source_count; i++) {
        add_counted_roofs(figure, points, &input->sources[i].results->gpu);
        const fw_case_list *cases = &input->sources[i].results->cases;
        for (size_t j = 0; j < cases->count; j++)
            if (!isnan(cases->items[j].gflops))
                add_roof(figure, points, cases->items[j].peak_gflops,
                         cases->items[j].peak_gbytes_per_second,
                         cases->items[j].measured_peak_gflops ||
                                 cases->items[j].measured_peak_gbytes
                             ? "measured"
                             : "");
    }
    add_all_points(figure, input);
    if (!figure->telling)
        FW_NEED_MEMORY(fw_texts_add(&figure->notes,
                                    "These results name no peaks, so there is no "
                                    "roof. Plot them together with a file of lapack_bench's, or "
                                    "give --peak GFLOPS,GBYTES."));
}
