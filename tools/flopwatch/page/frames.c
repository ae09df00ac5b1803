/* What the icicles hold. The GPU has its own, since its work does not lie inside the host's time in
 * the region that launched it. */
#include "commands.h"
#include "page/icicle.h"
#include "page/markup.h"
#include "page/parts.h"
#include "profile/activity.h"
#include "profile/sample_tables.h"
#include "profile/table.h"
#include "results/write/region_notes.h"

#include <math.h>
#include <stdlib.h>

#define REGION_COLOUR "teal"

static size_t add_plain(fw_icicle *icicle, size_t parent, const char *name, const char *colour,
                        double seconds)
{
    return fw_icicle_add(icicle, (fw_frame){parent, name, colour, .seconds = seconds});
}

static size_t add_path(fw_icicle *icicle, const fw_text_list *path)
{
    size_t frame = FW_ROOT_FRAME;
    for (size_t i = 0; i < path->count; i++)
        frame = add_plain(icicle, frame, path->items[i], REGION_COLOUR, NAN);
    return frame;
}

static size_t add_activity(fw_icicle *icicle, fw_activity activity, double seconds)
{
    return add_plain(icicle, FW_ROOT_FRAME, fw_activity_titles[activity],
                     fw_activity_colour(activity), seconds);
}

static size_t add_calls(fw_icicle *icicle, size_t parent, const fw_case *calls, const char *colour)
{
    return fw_icicle_add(icicle,
                         (fw_frame){parent, calls->name, colour, calls->total_seconds,
                                    calls->gflops, calls->nominal_flops, calls->lower_bound});
}

/* A call on a GPU has device time, which is not the host's. */
static void add_host_calls(fw_icicle *icicle, const fw_case_list *cases)
{
    const fw_routine_rows routines = fw_sum_by_routine(cases);
    for (size_t i = 0; i < routines.count; i++) {
        const fw_case *sum = &routines.items[i].sum;
        const fw_activity activity = routines.items[i].activity;
        if (!fw_case_is_on_gpu(sum))
            add_calls(icicle, add_activity(icicle, activity, NAN), sum,
                      fw_activity_colour(activity));
    }
    free(routines.items);
    for (const fw_case *record = cases->items; record < cases->items + cases->count; record++) {
        if (fw_case_is_on_gpu(record) || !record->routine ||
            fw_same_text(record->routine, record->name))
            continue;
        const fw_activity activity = fw_case_activity(record);
        const char *colour = fw_activity_colour(activity);
        const size_t parent = add_activity(icicle, activity, NAN);
        add_calls(icicle, add_plain(icicle, parent, record->routine, colour, NAN), record, colour);
    }
}

static void write_by_activity(FILE *stream, const fw_document *document)
{
    const fw_results *results = document->results;
    const fw_run_length length = fw_run_length_of(results);
    fw_icicle icicle = {0};
    add_plain(&icicle, FW_ROOT_FRAME, "the run", "grey", length.seconds);
    for (size_t i = 0; i < results->breakdown.activities.count; i++) {
        const fw_activity_record *row = &results->breakdown.activities.items[i];
        add_activity(&icicle, row->activity, row->seconds);
    }
    add_host_calls(&icicle, &results->cases);
    for (size_t i = 0; i < results->functions.count; i++) {
        const fw_function_record *function = &results->functions.items[i];
        const char *colour = fw_activity_colour(function->activity);
        size_t parent = add_activity(&icicle, function->activity, NAN);
        if (function->library)
            parent = add_plain(&icicle, parent, function->library, colour, NAN);
        add_plain(&icicle, parent, function->name, colour, function->seconds);
    }
    fw_write_icicle(stream, &icicle, "Time by library, call and procedure", length.processes,
                    document->view.top);
}

static void add_regions(fw_icicle *icicle, const fw_region_list *regions, fw_region_view view)
{
    fw_region_selection rows;
    size_t *frames = calloc(regions->count + 1, sizeof *frames);
    view.top = 0; /* the icicle sums the rest itself */
    FW_NEED_MEMORY(frames && fw_select_regions(&rows, regions, &view));
    for (size_t i = 0; i < rows.count; i++) {
        const fw_region_record *region = &regions->items[rows.visits[i].index];
        const int64_t parent = region->path.parent;
        frames[rows.visits[i].index] = fw_icicle_add(
            icicle,
            (fw_frame){parent == FW_MISSING ? FW_ROOT_FRAME : frames[parent], region->path.name,
                       region->intercepted ? "orange" : REGION_COLOUR, region->total_seconds,
                       region->gflops, region->nominal_flops, region->lower_bound});
    }
    free(rows.visits);
    free(frames);
}

static void write_by_region(FILE *stream, const fw_document *document)
{
    const fw_results *results = document->results;
    const fw_region_summary *summary = &results->region_summary;
    const bool whole = !document->view.keep;
    fw_icicle icicle = {0};
    add_plain(&icicle, FW_ROOT_FRAME, "the run", "grey", summary->elapsed_seconds);
    add_regions(&icicle, &results->regions, document->view);
    if (whole && summary->outside_seconds > 0)
        add_plain(&icicle, FW_ROOT_FRAME, FW_OUTSIDE_REGIONS, "grey", summary->outside_seconds);
    for (size_t i = 0; whole && i < results->functions.count; i++) {
        const fw_function_record *function = &results->functions.items[i];
        for (size_t j = 0; j < function->regions.count; j++) {
            const fw_function_region *part = &function->regions.items[j];
            if (part->path.count > 0)
                add_plain(&icicle, add_path(&icicle, &part->path), function->name,
                          fw_activity_colour(function->activity), part->seconds);
        }
    }
    fw_write_icicle(stream, &icicle, "Time by region", fmax(1, (double)summary->processes),
                    document->view.top);
}

static void add_gpu_work(fw_icicle *icicle, const char *name, const char *colour, double seconds,
                         const fw_gpu_share_list *shares)
{
    if (shares->count == 0)
        add_plain(icicle, FW_ROOT_FRAME, name, colour, seconds);
    for (const fw_gpu_share *share = shares->items; share < shares->items + shares->count; share++)
        add_plain(icicle, add_path(icicle, &share->path), name, colour, share->seconds);
}

static void write_gpu_work(FILE *stream, const fw_document *document)
{
    const fw_gpu_activity *gpu = &document->results->gpu;
    fw_icicle icicle = {0};
    add_plain(&icicle, FW_ROOT_FRAME, "all kernels and copies", "grey", NAN);
    for (size_t i = 0; i < gpu->kernels.count; i++) {
        const fw_gpu_kernel *kernel = &gpu->kernels.items[i];
        add_gpu_work(&icicle, kernel->name, "green", kernel->seconds, &kernel->regions);
    }
    for (size_t i = 0; i < gpu->copies.count; i++) {
        const fw_gpu_copy *copy = &gpu->copies.items[i];
        add_gpu_work(&icicle, fw_gpu_copy_name(copy), "purple", copy->seconds, &copy->regions);
    }
    fw_write_icicle(stream, &icicle, "Time on the GPU",
                    fw_run_length_of(document->results).processes, document->view.top);
}

void fw_write_icicles(FILE *stream, const fw_document *document)
{
    if (document->results->regions.count > 0)
        write_by_region(stream, document);
    write_gpu_work(stream, document);
    if (fw_is_profile(document->results))
        write_by_activity(stream, document);
}
