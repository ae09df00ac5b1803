/* The few things that took the most time, of whatever kind. */
#include "commands.h"
#include "page/markup.h"
#include "page/parts.h"
#include "profile/table.h"

#include <math.h>
#include <stdlib.h>

enum { HEAVIEST_SHOWN = 3 };

typedef struct {
    const char *name;
    const char *kind; /* "code in ", which the library ends */
    const char *library;
    double seconds;
    double gflops; /* these three are 0 or NaN if unknown */
    double gbytes_per_second;
    double roof_share;
    const char *roof;
    bool nominal, lower_bound;
    bool has_children; /* whose time and work are in the rates, but not in `seconds` */
} heavy_thing;

/* Keeps the list in order. */
static void consider(heavy_thing heaviest[HEAVIEST_SHOWN], heavy_thing thing)
{
    for (size_t i = 0; i < HEAVIEST_SHOWN; i++) {
        if (thing.seconds > heaviest[i].seconds) {
            const heavy_thing lighter = heaviest[i];
            heaviest[i] = thing;
            thing = lighter;
        }
    }
}

static void consider_calls(heavy_thing *heaviest, const fw_results *results)
{
    const fw_routine_rows routines = fw_sum_by_routine(&results->cases);
    for (size_t i = 0; i < routines.count; i++) {
        const fw_case *sum = &routines.items[i].sum;
        /* A call on a GPU is there already, as its kernels. */
        if (results->gpu.kernels.count == 0 || !fw_same_text(sum->backend, "cuda"))
            consider(heaviest,
                     (heavy_thing){sum->name, sum->library ? "calls to " : "calls", sum->library,
                                   sum->total_seconds, sum->gflops, .nominal = sum->nominal_flops,
                                   .lower_bound = sum->lower_bound});
    }
    free(routines.items);
}

static void consider_gpu_work(heavy_thing *heaviest, const fw_gpu_activity *gpu)
{
    for (size_t i = 0; i < gpu->kernels.count; i++) {
        const fw_gpu_kernel *kernel = &gpu->kernels.items[i];
        consider(heaviest, (heavy_thing){kernel->name, "a GPU kernel", .seconds = kernel->seconds});
    }
    for (size_t i = 0; i < gpu->copies.count; i++) {
        const fw_gpu_copy *copy = &gpu->copies.items[i];
        consider(heaviest,
                 (heavy_thing){fw_gpu_copy_name(copy), "GPU copies", .seconds = copy->seconds,
                               .gbytes_per_second = copy->gbytes_per_second});
    }
}

static void consider_regions(heavy_thing *heaviest, const fw_region_list *flat)
{
    for (size_t i = 0; i < flat->count; i++) {
        const fw_region_record *region = &flat->items[i];
        consider(heaviest,
                 (heavy_thing){region->path.name,
                               region->intercepted ? "calls" : "self time of a region", NULL,
                               region->self_seconds, region->gflops, region->gbytes_per_second,
                               .nominal = region->nominal_flops, .lower_bound = region->lower_bound,
                               .has_children = region->self_seconds < region->total_seconds});
    }
}

static void write_thing(FILE *stream, const heavy_thing *thing, fw_run_length length)
{
    char *label = fw_label_of(thing->name);
    fw_html(stream, "<li><h3 title=\"%s\">%s</h3><small>%s%s</small>%s", label, label, thing->kind,
            thing->library, fw_format_seconds(thing->seconds / length.processes).text);
    free(label);
    if (length.seconds > 0)
        fw_html(stream, ", %s of the run", fw_format_percent(thing->seconds / length.seconds).text);
    const char *bound = thing->lower_bound ? ">=" : "";
    const char *at = thing->has_children ? "; the whole region ran at" : ", at";
    if (thing->gflops > 0)
        fw_html(stream, "%s %s%s%s&nbsp;GFLOP/s", at, bound, thing->nominal ? "~" : "",
                fw_format_significant(thing->gflops).text);
    if (thing->gbytes_per_second > 0)
        fw_html(stream, "%s %s%s&nbsp;GB/s", thing->gflops > 0 ? " and" : at, bound,
                fw_format_significant(thing->gbytes_per_second).text);
    if (thing->roof_share > 0)
        fw_html(stream, ": <b>%s of the %s roof</b>", fw_format_percent(thing->roof_share).text,
                thing->roof);
    fputs("</li>\n", stream);
}

void fw_write_heaviest(FILE *stream, const fw_results *results, const fw_region_list *flat)
{
    heavy_thing heaviest[HEAVIEST_SHOWN] = {{0}};
    /* Samples and calls already cover the time that the regions hold. */
    if (results->functions.count == 0)
        consider_regions(heaviest, flat);
    if (fw_is_profile(results) && (results->functions.count > 0 || flat->count == 0))
        consider_calls(heaviest, results);
    for (size_t i = 0; i < results->functions.count; i++) {
        const fw_function_record *function = &results->functions.items[i];
        consider(heaviest, (heavy_thing){function->name, function->library ? "code in " : "code",
                                         function->library, .seconds = function->seconds});
    }
    consider_gpu_work(heaviest, &results->gpu);
    if (!(heaviest[0].seconds > 0))
        return;
    const fw_run_length length = fw_run_length_of(results);
    fw_html(stream, "<h2>The heaviest parts%s</h2>\n<ol class=\"heaviest\">\n",
            length.processes > 1 ? " (means over the processes)" : "");
    for (size_t i = 0; i < HEAVIEST_SHOWN && heaviest[i].seconds > 0; i++)
        write_thing(stream, &heaviest[i], length);
    fputs("</ol>\n", stream);
}
