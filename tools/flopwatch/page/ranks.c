/* How times differ between ranks. */
#include "commands.h"
#include "page/markup.h"
#include "page/parts.h"
#include "profile/sample_tables.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RANGES = 12 };

/* A region's or an activity's seconds in one rank. */
typedef struct {
    const char *name;
    const char *parent;
    const char *colour;
    double least, mean, most;
    int64_t slowest_rank;
    int64_t ranks;
} spread;

typedef FW_LIST(spread) spread_list;

static void add_spread(spread_list *list, spread row)
{
    if (row.ranks > 1 && row.mean > 0 && row.most > 0) {
        FW_NEED_MEMORY(fw_list_grow(list, sizeof row));
        list->items[list->count - 1] = row;
    }
}

/* `view` may be NULL. */
static spread_list find_spreads(const fw_results *results, const fw_region_view *view)
{
    spread_list list = {0};
    const fw_breakdown *run = &results->breakdown;
    for (size_t i = 0; i < run->activities.count; i++) {
        const fw_activity_record *row = &run->activities.items[i];
        add_spread(&list, (spread){fw_activity_titles[row->activity], NULL,
                                   fw_activity_colour(row->activity), row->rank_min_seconds,
                                   row->seconds / (double)run->ranks, row->rank_max_seconds,
                                   FW_MISSING, run->ranks});
    }
    const fw_region_record *regions = results->regions.items;
    for (const fw_region_record *row = regions; row < regions + results->regions.count; row++) {
        const int64_t parent = row->path.parent;
        if (!view || !view->keep || view->keep(row, view->data))
            add_spread(&list,
                       (spread){row->path.name,
                                parent == FW_MISSING ? NULL : regions[parent].path.name, "teal",
                                row->rank_min_seconds, row->total_seconds / (double)row->ranks,
                                row->rank_max_seconds, row->slowest_rank, row->ranks});
    }
    return list;
}

static const char *process_word(const fw_results *results)
{
    return results->run.ranks > 1 ? "rank" : "run";
}

void fw_write_imbalance(FILE *stream, const fw_results *results)
{
    const spread_list list = find_spreads(results, NULL);
    const spread *worst = NULL;
    for (const spread *row = list.items; row < list.items + list.count; row++)
        if (!worst || row->most - row->mean > worst->most - worst->mean)
            worst = row;
    if (worst) {
        const char *word = process_word(results);
        fw_html(stream, "<p>The %ss differ most in <b>%s</b>: ", word, worst->name);
        if (worst->slowest_rank == FW_MISSING)
            fputs("one of them", stream);
        else
            fw_html(stream, "rank %s", fw_format_integer(worst->slowest_rank).text);
        fw_html(stream, " spent %s there, %s above the mean of %s.</p>\n",
                fw_format_seconds(worst->most).text,
                fw_format_percent(fmax(0, worst->most / worst->mean - 1)).text,
                fw_format_seconds(worst->mean).text);
    }
    free(list.items);
}

static int by_longest(const void *first, const void *second)
{
    const spread *a = first, *b = second;
    return a->most != b->most ? (a->most < b->most ? 1 : -1) : fw_compare_texts(a->name, b->name);
}

static void write_spread(FILE *stream, const spread *row, double scale)
{
    char *name =
        fw_new_text("%s%s%s", row->name, row->parent ? " in " : "", row->parent ? row->parent : "");
    const bool named = row->slowest_rank != FW_MISSING;
    char *text = fw_new_text("%s to %s%s%s", fw_format_seconds(row->least).text,
                             fw_format_seconds(row->most).text, named ? " in rank " : "",
                             named ? fw_format_integer(row->slowest_rank).text : "");
    fw_write_range(stream, &(fw_range){name, row->colour, row->least / scale, row->mean / scale,
                                       row->most / scale, text});
    free(name);
    free(text);
}

void fw_write_rank_ranges(FILE *stream, const fw_document *document)
{
    const spread_list list = find_spreads(document->results, &document->view);
    if (list.count == 0)
        return;
    qsort(list.items, list.count, sizeof *list.items, by_longest);
    const char *word = process_word(document->results);
    fw_html(stream,
            "<h2>Across the %ss</h2>\n<p>Each line runs from the shortest %s's time to the "
            "longest, on a scale from zero. The dot is the mean.</p>\n<div class=\"ranges\">\n",
            word, word);
    for (size_t i = 0; i < list.count && i < MOST_RANGES; i++)
        write_spread(stream, &list.items[i], list.items[0].most);
    fputs("</div>\n", stream);
    free(list.items);
}
