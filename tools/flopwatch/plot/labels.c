/* Labels that name only what tells the curves apart. */
#include "base/number.h"
#include "commands.h"
#include "plot/figure.h"

#include <stdlib.h>

typedef enum {
    BACKEND,
    LIBRARY,
    VERSION,
    DEVICE,
    MATH_MODE,
    CACHE,
    FILL,
    HOST,
    RANK,
    DEVICE_INDEX,
    THREADS,
    SOURCE,
    PARTS
} setup_part;

typedef struct {
    char text[64];
} count_text;

static const char *part_of(const fw_plot_source *source, const fw_case *record, setup_part part,
                           count_text *room)
{
    const int64_t count = part == RANK           ? record->rank
                          : part == DEVICE_INDEX ? record->device_index
                          : part == THREADS      ? record->threads
                                                 : FW_MISSING;
    if (count != FW_MISSING) {
        snprintf(room->text, sizeof room->text,
                 part == RANK           ? "rank %s"
                 : part == DEVICE_INDEX ? "GPU %s"
                 : count == 1           ? "%s thread"
                                        : "%s threads",
                 fw_format_integer(count).text);
        return room->text;
    }
    const char *parts[PARTS] = {[BACKEND] = record->backend,
                                [LIBRARY] = record->library,
                                [VERSION] = record->library_version,
                                [DEVICE] = record->device,
                                [MATH_MODE] = record->math_mode,
                                [CACHE] = record->cache,
                                [FILL] = record->fill,
                                [HOST] = record->host,
                                [SOURCE] = source->name};
    return parts[part];
}

/* Whether two cases that agree on the name, if `by_name`, and on the `known` parts differ in this.
 */
static bool part_varies(const fw_plot_input *input, setup_part part, unsigned known, bool by_name)
{
    fw_key_index without = {0}, with = {0};
    for (const fw_plot_source *source = input->sources;
         source < input->sources + input->source_count; source++) {
        for (size_t i = 0; i < source->results->cases.count; i++) {
            const fw_case *record = &source->results->cases.items[i];
            count_text rooms[PARTS];
            const char *key[PARTS + 1] = {by_name ? record->name : NULL};
            size_t count = 1;
            for (setup_part each = 0; each < PARTS; each++)
                if (known & 1U << each)
                    key[count++] = part_of(source, record, each, &rooms[each]);
            key[count] = part_of(source, record, part, &rooms[part]);
            if (record->status == FW_STATUS_OK && key[count])
                FW_NEED_MEMORY(fw_key_row(&without, key, count) != FW_MISSING &&
                               fw_key_row(&with, key, count + 1) != FW_MISSING);
        }
    }
    bool varies = with.keys.count > without.keys.count;
    fw_key_index_free(&without);
    fw_key_index_free(&with);
    return varies;
}

unsigned fw_varying_setup(const fw_plot_input *input)
{
    unsigned varying = input->source_count > 1 ? 1U << SOURCE : 0;
    varying |= (unsigned)part_varies(input, BACKEND, 0, false) << BACKEND;
    /* The rest may follow from the routine, and then says nothing new. */
    for (setup_part part = LIBRARY; part < SOURCE; part++)
        varying |= (unsigned)part_varies(input, part, varying, true) << part;
    return varying;
}

char *fw_setup_label(const fw_plot_source *source, const fw_case *record, unsigned varying)
{
    char *label = NULL;
    for (setup_part part = 0; part < PARTS; part++) {
        count_text room;
        if (varying & 1U << part)
            fw_append_text(&label, ", ", part_of(source, record, part, &room));
    }
    return label;
}

void fw_append_caveats(char **label, bool nominal_flops, bool lower_bound)
{
    fw_append_text(label, " ", nominal_flops ? "(nominal flops)" : NULL);
    fw_append_text(label, " ", lower_bound ? "(lower bound)" : NULL);
}
