/* Labels that name only what tells the curves apart. */
#include "base/number.h"
#include "commands.h"
#include "plot/cases.h"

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
                          : part == THREADS      ? fw_case_threads(record)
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
    /* A library on the CPU whose threads are unknown may differ from one whose threads are known.
     */
    const char *parts[PARTS] = {[THREADS] = fw_same_text(record->backend, "cpu") ? "" : NULL,
                                [BACKEND] = record->backend,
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

typedef struct {
    const fw_plot_input *input;
    bool along_threads; /* only the cases with a thread count */
} case_scope;

/* Whether two cases that agree on the name, if `by_name`, and on the `known` parts differ in this.
 */
static bool part_varies(const case_scope *scope, setup_part part, unsigned known, bool by_name)
{
    const fw_plot_input *input = scope->input;
    fw_key_index without = {0}, with = {0};
    for (const fw_plot_source *source = input->sources;
         source < input->sources + input->source_count; source++) {
        for (size_t i = 0; i < source->results->cases.count; i++) {
            const fw_case *record = &source->results->cases.items[i];
            if (scope->along_threads && fw_case_threads(record) == FW_MISSING)
                continue;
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

static fw_setup_masks masks_of(const case_scope *scope, bool by_source)
{
    unsigned varying = by_source ? 1U << SOURCE : 0;
    varying |= (unsigned)part_varies(scope, BACKEND, 0, false) << BACKEND;
    /* The rest may follow from the routine, and then says nothing new. */
    for (setup_part part = LIBRARY; part < THREADS; part++)
        varying |= (unsigned)part_varies(scope, part, varying, true) << part;
    /* Threads are named even where they follow from the library, since they explain its speed. */
    varying |= (unsigned)(!scope->along_threads && part_varies(scope, THREADS, 0, true)) << THREADS;
    const bool libraries_compete = varying & 1U << BACKEND || part_varies(scope, LIBRARY, 0, true);
    return (fw_setup_masks){varying, libraries_compete ? 1U << BACKEND | 1U << LIBRARY : varying};
}

fw_setup_masks fw_masks_along_size(const fw_plot_input *input)
{
    return masks_of(&(case_scope){input, false}, input->source_count > 1);
}

fw_setup_masks fw_masks_along_threads(const fw_plot_input *input)
{
    /* Files are one series if the count tells them apart. */
    const case_scope scope = {input, true};
    return masks_of(&scope, part_varies(&scope, SOURCE, 1U << THREADS, true));
}

unsigned fw_varying_setup(const fw_plot_input *input)
{
    return fw_masks_along_size(input).varying;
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
