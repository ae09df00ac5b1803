#include "page/markup.h"

#include "base/number.h"
#include "base/text.h"
#include "common/usage.h"
#include "results/readable_name.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LABEL = 96 };

/* From embed.cmake. */
extern const unsigned char fw_page_css[], fw_plots_js[], fw_tables_js[], fw_icicle_js[];

void fw_html(FILE *stream, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *gap; (gap = strstr(markup, "%s")); markup = gap + 2) {
        const char *text = va_arg(arguments, const char *);
        fwrite(markup, 1, (size_t)(gap - markup), stream);
        fw_write_text(stream, text ? text : "", FW_STYLE_HTML);
    }
    va_end(arguments);
    fputs(markup, stream);
}

void fw_start_page(FILE *stream, const char *title, const char *subtitle)
{
    fw_html(stream,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>%s</title>\n",
            title);
    fprintf(stream, "<style>\n%s</style>\n</head>\n", (const char *)fw_page_css);
    fw_html(stream, "<body>\n<header><h1>%s</h1><p>%s</p></header>\n", title, subtitle);
}

void fw_end_page(FILE *stream)
{
    fprintf(stream, "<script type=\"module\">\n%s\n%s\n%s</script>\n</body>\n</html>\n",
            (const char *)fw_icicle_js, (const char *)fw_tables_js, (const char *)fw_plots_js);
}

const char *fw_activity_colour(fw_activity activity)
{
    static const char *const colours[FW_ACTIVITY_COUNT] = {
        [FW_ACTIVITY_OWN] = "blue",       [FW_ACTIVITY_BLAS] = "orange",
        [FW_ACTIVITY_FFT] = "purple",     [FW_ACTIVITY_MPI] = "red",
        [FW_ACTIVITY_GPU_WAIT] = "green", [FW_ACTIVITY_OTHER] = "yellow",
        [FW_ACTIVITY_ASLEEP] = "grey"};
    return colours[activity];
}

char *fw_label_of(const char *name)
{
    char *label = fw_shorten_name(name ? name : "", LONGEST_LABEL);
    FW_NEED_MEMORY(label);
    return label;
}

void fw_write_bar(FILE *stream, const fw_bar_part *parts, size_t count, double whole)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fmax(0, parts[i].amount);
    fputs("<div class=\"bar\">", stream);
    for (const fw_bar_part *part = parts; part < parts + count; part++)
        if (part->amount > 0)
            fw_html(stream, "<i class=\"%s\" style=\"width:%s%\" title=\"%s\"></i>", part->colour,
                    fw_format_fixed(100 * part->amount / fmax(sum, whole), 2).text,
                    fw_text_excerpt(part->name).text);
    fputs("</div>\n<ul class=\"key\">", stream);
    for (const fw_bar_part *part = parts; part < parts + count; part++) {
        const fw_number amount = isnan(whole) ? fw_format_fixed(part->amount, 0)
                                              : fw_format_percent(part->amount / whole);
        if (part->amount > 0)
            fw_html(stream, "<li class=\"%s\"><b>%s</b> %s</li>", part->colour, amount.text,
                    fw_text_excerpt(part->name).text);
    }
    fputs("</ul>\n", stream);
}

static fw_number track_percent(double place)
{
    return fw_format_fixed(100 * fmin(1, fmax(0, place)), 2);
}

void fw_write_range(FILE *stream, const fw_range *range)
{
    char *label = fw_label_of(range->name);
    fw_html(stream, "<span title=\"%s\">%s</span><div class=\"%s\">", label, label, range->colour);
    free(label);
    if (!isnan(range->low) && !isnan(range->high))
        fw_html(stream, "<i style=\"left:%s%;right:%s%\"></i>", track_percent(range->low).text,
                track_percent(1 - range->high).text);
    if (!isnan(range->middle))
        fw_html(stream, "<b style=\"left:%s%\"></b>", track_percent(range->middle).text);
    fw_html(stream, "</div><small>%s</small>\n", range->text);
}
