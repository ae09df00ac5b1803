#include "results/write/csv.h"
#include "results/write/regions.h"

#include <stdlib.h>
#include <string.h>

/* "name=value | name=value" */
static bool csv_counters_cell(fw_csv *csv, const fw_counter_list *counters)
{
    size_t size = 1, used = 0;
    for (size_t i = 0; i < counters->count; i++)
        size += strlen(counters->items[i].name) + sizeof(fw_number) + strlen("= | ");
    char *text = calloc(size, 1);
    if (!text)
        return false;
    for (size_t i = 0; i < counters->count; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s=%s", i ? " | " : "",
                                 counters->items[i].name,
                                 fw_format_exact(counters->items[i].value).text);
    fw_csv_text(csv, text);
    free(text);
    return true;
}

bool fw_write_regions_csv(FILE *stream, const fw_results *results)
{
    fw_csv csv = {.stream = stream};
    fw_csv_titles(&csv, NULL, &fw_region_record_type);
    fw_csv_text(&csv, "counters");
    fw_csv_end_row(&csv);

    const fw_region_list *regions = &results->regions;
    fw_region_visit *visits = fw_regions_walk(regions, NULL);
    bool written = visits != NULL;
    for (size_t i = 0; written && i < regions->count; i++) {
        written = fw_csv_cells(&csv, &fw_region_record_type, regions->items, visits[i].index) &&
                  csv_counters_cell(&csv, &regions->items[visits[i].index].counters);
        fw_csv_end_row(&csv);
    }
    free(visits);
    return written;
}
