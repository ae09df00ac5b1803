#include "page/icicle.h"

#include "base/number.h"
#include "common/usage.h"
#include "page/markup.h"

#include <math.h>
#include <stdlib.h>

#define VISIBLE_WIDTH 0.001 /* of the root's */

/* Where a frame lies, in parts of the root's width. */
typedef struct {
    size_t frame;
    double left, width;
    size_t depth;
    double inner_seconds; /* its children's */
    double filled;        /* by those of them that are drawn so far */
    size_t hidden;        /* the others */
    double hidden_seconds, hidden_width;
    bool drawn;
} frame_place;

size_t fw_icicle_add(fw_icicle *icicle, fw_frame frame)
{
    const size_t parent = icicle->frames.count ? frame.parent : SIZE_MAX;
    fw_key_add(&icicle->index, &parent, sizeof parent);
    const int64_t row = fw_key_row(&icicle->index, (const char *[]){frame.name, frame.colour}, 2);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == icicle->frames.count) {
        FW_NEED_MEMORY(fw_list_grow(&icicle->frames, sizeof frame));
        icicle->frames.items[row] = frame;
    } else if (frame.seconds > 0) {
        fw_frame *known = &icicle->frames.items[row];
        known->seconds = fw_sum_of_known(known->seconds, frame.seconds);
        known->gflops = NAN;
    }
    return (size_t)row;
}

/* Children that ran side by side can outlast their parent, and are then narrowed to fit under it.
 * Returns whether that shows anywhere. */
static bool find_widths(fw_frame *frames, frame_place *places, size_t count)
{
    const double visible_excess = 1.02;
    for (size_t i = count; i-- > 0;) {
        frames[i].seconds = frames[i].seconds >= 0 ? frames[i].seconds : places[i].inner_seconds;
        places[i].frame = i;
        if (i != FW_ROOT_FRAME)
            places[frames[i].parent].inner_seconds += frames[i].seconds;
    }
    bool narrowed = false;
    places[FW_ROOT_FRAME].width = 1;
    for (size_t i = 1; i < count; i++) {
        const frame_place *parent = &places[frames[i].parent];
        const double seconds = frames[parent->frame].seconds;
        const double part = frames[i].seconds / fmax(seconds, parent->inner_seconds);
        places[i].width = part > 0 ? parent->width * part : 0;
        places[i].depth = parent->depth + 1;
        narrowed |=
            parent->inner_seconds > visible_excess * seconds && parent->width > VISIBLE_WIDTH;
    }
    return narrowed;
}

/* A parent always comes before its children. */
static int by_widest(const void *first, const void *second)
{
    const frame_place *a = *(frame_place *const *)first, *b = *(frame_place *const *)second;
    return a->width != b->width ? (a->width < b->width ? 1 : -1) : (a > b) - (a < b);
}

static void write_frame(FILE *stream, const fw_frame *frame, const frame_place *place,
                        double whole_seconds, double processes)
{
    char *label = fw_label_of(frame->name);
    fw_html(stream, "<button class=\"%s\" data-place=\"%s %s %s\">%s <small>%s, %s", frame->colour,
            fw_format_integer((int64_t)place->depth).text, fw_format_fixed(place->left, 9).text,
            fw_format_fixed(place->width, 9).text, label,
            fw_format_seconds(frame->seconds / processes).text,
            fw_format_percent(frame->seconds / whole_seconds).text);
    free(label);
    if (frame->gflops > 0)
        fw_html(stream, ", %s%s%s GFLOP/s", frame->lower_bound ? ">=" : "",
                frame->nominal ? "~" : "", fw_format_significant(frame->gflops).text);
    fputs("</small></button>\n", stream);
}

static void write_frames(FILE *stream, const fw_frame *frames, frame_place *places, size_t count,
                         double processes, size_t top)
{
    const double narrowest = 1e-7, whole = frames[FW_ROOT_FRAME].seconds;
    typedef frame_place *place_pointer;
    place_pointer *order = calloc(count, sizeof(place_pointer));
    FW_NEED_MEMORY(order);
    for (size_t i = 0; i < count; i++)
        order[i] = &places[i];
    qsort((void *)order, count, sizeof(place_pointer), by_widest);
    for (size_t i = 0; i < count; i++) {
        frame_place *place = order[i];
        const fw_frame *frame = &frames[place->frame];
        frame_place *parent = &places[frame->parent];
        place->drawn = i <= top && place->width >= narrowest;
        if (!place->drawn) {
            parent->hidden++;
            parent->hidden_seconds += frame->seconds;
            parent->hidden_width += place->width;
            continue;
        }
        if (place != parent) {
            place->left = parent->left + parent->filled;
            parent->filled += place->width;
        }
        write_frame(stream, frame, place, whole, processes);
    }
    free((void *)order);
    for (const frame_place *parent = places; parent < places + count; parent++) {
        if (!parent->drawn || parent->hidden_width < narrowest)
            continue;
        char *name = fw_new_text("(%zu more)", parent->hidden);
        write_frame(stream,
                    &(fw_frame){.name = name, .colour = "grey", .seconds = parent->hidden_seconds},
                    &(frame_place){.left = parent->left + parent->filled,
                                   .width = parent->hidden_width,
                                   .depth = parent->depth + 1},
                    whole, processes);
        free(name);
    }
}

void fw_write_icicle(FILE *stream, fw_icicle *icicle, const char *heading, double processes,
                     size_t top)
{
    const size_t count = icicle->frames.count;
    frame_place *places = calloc(count + 1, sizeof *places);
    FW_NEED_MEMORY(places);
    const bool narrowed = find_widths(icicle->frames.items, places, count);
    if (places[FW_ROOT_FRAME].inner_seconds >
        VISIBLE_WIDTH * icicle->frames.items[FW_ROOT_FRAME].seconds) {
        fw_html(stream, "<h2>%s</h2>\n<p>Click a frame to zoom.%s%s", heading,
                processes > 1 ? " Times are means over all processes." : "",
                narrowed ? " Frames that outlast their parent together are narrowed to fit." : "");
        fputs("</p>\n<div class=\"icicle\">\n", stream);
        write_frames(stream, icicle->frames.items, places, count, processes, top);
        fputs("</div>\n", stream);
    }
    free(places);
    free(icicle->frames.items);
    fw_key_index_free(&icicle->index);
    *icicle = (fw_icicle){0};
}
