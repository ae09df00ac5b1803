/* The page of a report: the answer, then pictures, then tables. */
#include "commands.h"
#include "page/markup.h"
#include "page/page.h"
#include "page/parts.h"
#include "profile/table.h"
#include "results/write/verdict.h"

#include <math.h>
#include <stdlib.h>

fw_run_length fw_run_length_of(const fw_results *results)
{
    const fw_region_summary *regions = &results->region_summary;
    const fw_run *run = &results->run;
    if (results->breakdown.ranks > 0)
        return (fw_run_length){results->breakdown.seconds, (double)results->breakdown.ranks};
    if (regions->elapsed_seconds > 0 && !(fw_is_profile(results) && run->wall_seconds > 0))
        return (fw_run_length){regions->elapsed_seconds, fmax(1, (double)regions->processes)};
    const int64_t ranks = run->rank == FW_MISSING ? run->ranks : 1;
    return (fw_run_length){run->wall_seconds,
                           fmax(1, (double)(run->merged_files > 0 ? run->merged_files : ranks))};
}

static char *subtitle_of(const fw_results *results)
{
    const fw_machine *machine = &results->machine;
    const char *const parts[] = {machine->host, machine->cpu,
                                 machine->gpus.count ? machine->gpus.items[0].name : NULL,
                                 results->run.date};
    char *subtitle = NULL;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        if (parts[i])
            fw_append_text(&subtitle, " \xc2\xb7 ", parts[i]);
    return subtitle;
}

void fw_write_report_page(FILE *stream, const fw_document *document)
{
    const fw_results *results = document->results;
    const char *title = document->title ? document->title : results->run.program;
    char *subtitle = subtitle_of(results);
    fw_start_page(stream, title ? title : "flopwatch report", subtitle);
    free(subtitle);
    fw_write_answer(stream, document);
    FW_NEED_MEMORY(fw_write_verdict(stream, &results->verdict, FW_STYLE_HTML));
    fw_write_icicles(stream, document);
    fw_write_rank_ranges(stream, document);
    fw_write_plots(stream, document);
    fw_write_tables(stream, document, FW_STYLE_HTML);
    fw_write_heading(stream, "About this run", FW_STYLE_HTML);
    fw_write_facts(stream, results, FW_STYLE_HTML);
    fw_end_page(stream);
}
