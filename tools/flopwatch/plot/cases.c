#include "plot/cases.h"

#include "commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

fw_point fw_case_speed(const fw_case *record)
{
    const double rate = isnan(record->gflops) ? record->gbytes_per_second : record->gflops;
    if (isnan(rate))
        return (fw_point){0, record->seconds, record->low_seconds, record->high_seconds};
    return (fw_point){0, rate, rate * record->seconds / record->high_seconds,
                      rate * record->seconds / record->low_seconds};
}

const char *fw_case_unit(const fw_case *record)
{
    return !isnan(record->gflops)              ? "GFLOP/s"
           : !isnan(record->gbytes_per_second) ? "GB/s"
                                               : "seconds";
}

char *fw_case_options(const fw_case *record)
{
    char *words = fw_new_text("%s", record->name), *rest = words;
    char *options = fw_new_text("%s", record->name), *end = options;
    strsep(&rest, " ");
    for (const char *word; (word = strsep(&rest, " "));)
        if (*word && !(strchr("mnk", word[0]) && word[1] == '='))
            end = stpcpy(end == options ? end : stpcpy(end, " "), word);
    *end = '\0';
    free(words);
    fw_append_caveats(&options, record->nominal_flops, record->lower_bound);
    return options;
}

int64_t fw_case_threads(const fw_case *record)
{
    return record->threads != FW_MISSING ? record->threads : record->library_threads;
}

fw_curve *fw_setup_curve(fw_figure *figure, fw_panel *panel, const char *label, fw_curve_kind kind,
                         const char *colouring)
{
    return fw_figure_coloured_curve(figure, panel, label, kind,
                                    fw_figure_colour(figure, colouring ? colouring : label));
}
