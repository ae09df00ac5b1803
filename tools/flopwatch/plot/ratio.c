/* Each case's speed over that of the same case in one setup, the baseline. */
#include "commands.h"
#include "plot/cases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const fw_case *baseline;
    bool has_rival;
} pairing;

typedef struct {
    fw_key_index names;
    FW_LIST(pairing) pairings;
} pairing_set;

static pairing *pairing_of(pairing_set *set, const fw_case *record)
{
    const int64_t row = fw_key_row(&set->names, (const char *[]){record->name}, 1);
    FW_NEED_MEMORY(row != FW_MISSING && ((size_t)row < set->pairings.count ||
                                         fw_list_grow(&set->pairings, sizeof(pairing))));
    return &set->pairings.items[row];
}

static bool is_timed(const fw_case *record)
{
    return record->status == FW_STATUS_OK && fw_can_plot(fw_case_rated_seconds(record));
}

/* The label of the first setup that is, or else that holds, the user's text. For free(). */
static char *choose_baseline(const fw_plot_input *input, unsigned varying)
{
    char *chosen = NULL;
    const char *wanted = input->baseline ? input->baseline : "";
    for (const fw_plot_source *source = input->sources;
         source < input->sources + input->source_count; source++) {
        for (size_t i = 0; i < source->results->cases.count; i++) {
            const fw_case *record = &source->results->cases.items[i];
            char *label = is_timed(record) ? fw_setup_label(source, record, varying) : NULL;
            if (label && (chosen ? strcmp(label, wanted) == 0 : strstr(label, wanted) != NULL))
                FW_NEED_MEMORY(fw_set_text(&chosen, label));
            free(label);
        }
    }
    if (!chosen && input->baseline)
        fw_refuse("--baseline '%s': no entry of the legend holds this text",
                  fw_text_excerpt(wanted).text);
    return chosen;
}

static void pair_cases(const fw_plot_input *input, unsigned varying, const char *baseline,
                       pairing_set *set)
{
    for (const fw_plot_source *source = input->sources;
         source < input->sources + input->source_count; source++) {
        for (size_t i = 0; i < source->results->cases.count; i++) {
            const fw_case *record = &source->results->cases.items[i];
            if (!is_timed(record))
                continue;
            char *label = fw_setup_label(source, record, varying);
            pairing *pair = pairing_of(set, record);
            if (!pair->baseline && fw_same_text(label, baseline))
                pair->baseline = record;
            else
                pair->has_rival = true;
            free(label);
        }
    }
}

/* The interval joins the far ends of both cases' own. */
static fw_point speed_up(const fw_case *record, void *pairings)
{
    const pairing *pair = pairing_of(pairings, record);
    const fw_case *base = pair->baseline;
    if (!base || !pair->has_rival)
        return (fw_point){0, NAN, NAN, NAN};
    if (record == base)
        return (fw_point){0, 1, NAN, NAN};
    const double ratio = fw_case_rated_seconds(base) / fw_case_rated_seconds(record);
    const double scale = ratio * record->seconds / base->seconds;
    return (fw_point){0, ratio, scale * base->low_seconds / record->high_seconds,
                      scale * base->high_seconds / record->low_seconds};
}

void fw_build_ratio_figure(const fw_plot_input *input, fw_figure *figure)
{
    const unsigned varying = fw_varying_setup(input);
    char *baseline = choose_baseline(input, varying);
    if (!baseline)
        return;
    pairing_set set = {0};
    pair_cases(input, varying, baseline, &set);
    size_t unpaired = 0;
    for (size_t i = 0; i < set.pairings.count; i++)
        unpaired += !set.pairings.items[i].baseline || !set.pairings.items[i].has_rival;
    fw_note_undrawn(figure, "Cases that the baseline lacks or alone has", unpaired);
    fw_build_size_figure(input, &(fw_quantity){"speed-up", speed_up, &set}, figure);
    figure->title = fw_new_text("Speed-up over %s", baseline);
    free(baseline);
    free(set.pairings.items);
    fw_key_index_free(&set.names);
}
