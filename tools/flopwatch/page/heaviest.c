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
    fw_bound bound;
    bool nominal, lower_bound;
    const char *rated; /* what the rates are of, if that is not what took `seconds` */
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

/* The roof that binds gives the larger share. */
static void place_under_roof(heavy_thing *thing, const fw_document *document)
{
    if (document->peak_gflops == 0)
        return;
    const double arithmetic = thing->gflops / document->peak_gflops;
    const double memory = thing->gbytes_per_second / document->peak_gbytes_per_second;
    thing->roof_share = fmax(arithmetic, memory);
    thing->bound = thing->roof_share == memory ? FW_BOUND_MEMORY : FW_BOUND_ARITHMETIC;
}

static void consider_calls(heavy_thing *heaviest, const fw_document *document)
{
    const fw_routine_rows routines = fw_sum_by_routine(&document->results->cases);
    for (size_t i = 0; i < routines.count; i++) {
        const fw_case *sum = &routines.items[i].sum;
        const bool on_gpu = fw_case_is_on_gpu(sum);
        heavy_thing thing = {sum->name,
                             sum->library ? "calls to " : "calls",
                             sum->library,
                             sum->total_seconds,
                             sum->gflops,
                             sum->gbytes_per_second,
                             .nominal = sum->nominal_flops,
                             .lower_bound = sum->lower_bound};
        if (!on_gpu)
            place_under_roof(&thing, document);
        /* A call on a GPU is there already, as its kernels. */
        if (!on_gpu || document->results->gpu.kernels.count == 0)
            consider(heaviest, thing);
    }
    free(routines.items);
}

static void consider_gpu_work(heavy_thing *heaviest, const fw_gpu_activity *gpu)
{
    for (size_t i = 0; i < gpu->kernels.count; i++) {
        const fw_gpu_kernel *kernel = &gpu->kernels.items[i];
        const fw_counted *counted = &kernel->counted;
        consider(heaviest,
                 (heavy_thing){kernel->name, "a GPU kernel", NULL, kernel->seconds, counted->gflops,
                               counted->gbytes_per_second, counted->roof_share, counted->bound,
                               .rated = counted->launches < kernel->launches
                                            ? "its counted launches"
                                            : NULL});
    }
    for (size_t i = 0; i < gpu->copies.count; i++) {
        const fw_gpu_copy *copy = &gpu->copies.items[i];
        consider(heaviest,
                 (heavy_thing){fw_gpu_copy_name(copy), "GPU copies", .seconds = copy->seconds,
                               .gbytes_per_second = copy->gbytes_per_second});
    }
}

static void consider_regions(heavy_thing *heaviest, const fw_document *document,
                             const fw_region_list *flat)
{
    for (size_t i = 0; i < flat->count; i++) {
        const fw_region_record *region = &flat->items[i];
        heavy_thing thing = {region->path.name,
                             region->intercepted ? "calls" : "self time of a region",
                             NULL,
                             region->self_seconds,
                             region->gflops,
                             region->gbytes_per_second,
                             .nominal = region->nominal_flops,
                             .lower_bound = region->lower_bound};
        if (region->gpu_seconds > 0 || region->self_seconds < region->total_seconds)
            thing.rated = region->rate_basis == FW_RATE_GPU ? "its GPU work" : "the whole region";
        if (!(region->gpu_seconds > 0))
            place_under_roof(&thing, document);
        consider(heaviest, thing);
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
    const char *at_least = thing->lower_bound ? ">=" : "";
    if (thing->gflops > 0 || thing->gbytes_per_second > 0)
        fw_html(stream, thing->rated ? "; %s ran at" : ", at", thing->rated);
    if (thing->gflops > 0)
        fw_html(stream, " %s%s%s&nbsp;GFLOP/s", at_least, thing->nominal ? "~" : "",
                fw_format_significant(thing->gflops).text);
    if (thing->gbytes_per_second > 0)
        fw_html(stream, "%s %s%s&nbsp;GB/s", thing->gflops > 0 ? " and" : "", at_least,
                fw_format_significant(thing->gbytes_per_second).text);
    if (thing->roof_share > 0)
        fw_html(stream, " <b>%s%s of the %s roof</b>", at_least,
                fw_format_percent(thing->roof_share).text,
                thing->bound == FW_BOUND_MEMORY ? "memory" : "arithmetic");
    fputs("</li>\n", stream);
}

void fw_write_heaviest(FILE *stream, const fw_document *document, const fw_region_list *flat)
{
    const fw_results *results = document->results;
    heavy_thing heaviest[HEAVIEST_SHOWN] = {{0}};
    /* Samples and calls already cover the time that the regions hold. */
    if (results->functions.count == 0)
        consider_regions(heaviest, document, flat);
    if (fw_is_profile(results) && (results->functions.count > 0 || flat->count == 0))
        consider_calls(heaviest, document);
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
