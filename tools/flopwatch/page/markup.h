/* What all pages are made of. A `colour` is a class of page.css. */
#ifndef FW_CLI_PAGE_MARKUP_H
#define FW_CLI_PAGE_MARKUP_H

#include "results/breakdown.h"

#include <stdio.h>

/* Writes `markup`, with each %s replaced by the next argument, escaped. It knows no other
 * conversion, so a lone % is itself. NULL is an empty text. */
void fw_html(FILE *stream, const char *markup, ...);

/* `subtitle` may be NULL. */
void fw_start_page(FILE *stream, const char *title, const char *subtitle);
void fw_end_page(FILE *stream);

const char *fw_activity_colour(fw_activity activity);

typedef struct {
    const char *name;
    const char *colour;
    double amount; /* a part with none is left out */
} fw_bar_part;

/* One bar, and its key. That gives each amount as a share of `whole`, or for NaN as a count. */
void fw_write_bar(FILE *stream, const fw_bar_part *parts, size_t count, double whole);

/* A row of a chart of ranges, which stand inside <div class="ranges">. Places are from 0 to 1, and
 * NaN leaves a mark out. */
typedef struct {
    const char *name;
    const char *colour;
    double low, middle, high;
    const char *text;
} fw_range;

void fw_write_range(FILE *stream, const fw_range *range);

/* A name that fits a label, for free(). */
char *fw_label_of(const char *name);

#endif
