/* The page of a comparison. */
#include "commands.h"
#include "page/markup.h"
#include "page/page.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RATIOS_DRAWN = 100, MOST_NAMED = 3 };

static const char *const verdict_colours[FW_VERDICT_KINDS] = {
    [FW_VERDICT_SAME] = "blue",     [FW_VERDICT_FASTER] = "green",
    [FW_VERDICT_SLOWER] = "red",    [FW_VERDICT_INCONCLUSIVE] = "yellow",
    [FW_VERDICT_FAILED] = "purple", [FW_VERDICT_MISSING] = "orange",
    [FW_VERDICT_NEW] = "teal",      [FW_VERDICT_SKIPPED] = "grey",
    [FW_VERDICT_LIGHT] = "grey"};

static const char *headline_of(const fw_verdicts *verdicts)
{
    static const struct {
        fw_compare_verdict verdict;
        const char *headline;
    } headlines[] = {{FW_VERDICT_FAILED, "Something failed"},
                     {FW_VERDICT_SLOWER, "Something is slower"},
                     {FW_VERDICT_MISSING, "Something is missing"},
                     {FW_VERDICT_INCONCLUSIVE,
                      "Nothing is shown to be slower, but some verdicts are inconclusive"},
                     {FW_VERDICT_FASTER, "Something is faster, and nothing is slower"},
                     {FW_VERDICT_SAME, "Nothing has changed"}};
    for (size_t i = 0; i < sizeof headlines / sizeof headlines[0]; i++)
        if (fw_count_verdicts(verdicts, headlines[i].verdict))
            return headlines[i].headline;
    return "Nothing was compared";
}

/* For free(). */
static char *ratio_text(const fw_verdict_row *row)
{
    if (isnan(row->low_ratio))
        return fw_new_text("%s", fw_format_ratio(row->ratio).text);
    return fw_new_text("%s (%s to %s)", fw_format_ratio(row->ratio).text,
                       fw_format_ratio(row->low_ratio).text, fw_format_ratio(row->high_ratio).text);
}

static void write_change(FILE *stream, const fw_verdict_row *row)
{
    char *label = fw_label_of(row->name), *ratio = ratio_text(row);
    fw_html(stream, "<li><h3 title=\"%s\">%s</h3><small>%s</small>", label, label,
            fw_verdict_names[row->verdict]);
    if (isnan(row->ratio))
        fw_html(stream, "%s</li>\n", row->reason);
    else
        fw_html(stream, "%s, from %s: a ratio of %s</li>\n",
                fw_format_seconds(row->new_seconds).text, fw_format_seconds(row->base_seconds).text,
                ratio);
    free(label);
    free(ratio);
}

static void write_answer(FILE *stream, const fw_verdicts *verdicts, const fw_verdict_order *order)
{
    fw_bar_part parts[FW_VERDICT_LIGHT];
    for (fw_compare_verdict each = 0; each < FW_VERDICT_LIGHT; each++)
        parts[each] = (fw_bar_part){fw_verdict_names[each], verdict_colours[each],
                                    (double)fw_count_verdicts(verdicts, each)};
    fw_html(stream, "<section class=\"answer\">\n<h2>%s</h2>\n", headline_of(verdicts));
    fw_write_bar(stream, parts, FW_VERDICT_LIGHT, NAN);
    fputs("<ol class=\"heaviest\">\n", stream);
    for (size_t i = 0; i < order->count && i < MOST_NAMED; i++)
        if (order->items[i]->verdict != FW_VERDICT_SAME &&
            order->items[i]->verdict != FW_VERDICT_INCONCLUSIVE)
            write_change(stream, order->items[i]);
    fputs("</ol>\n", stream);
    for (size_t i = 0; i < verdicts->differences.count; i++)
        fw_html(stream, "<p class=\"warning\">%s</p>\n", verdicts->differences.items[i]);
    fputs("</section>\n", stream);
}

/* On a logarithmic scale that reaches as far to each side of 1. */
static double ratio_place(double ratio, double reach)
{
    return 0.5 + log(ratio) / (2 * reach);
}

static void write_ratio(FILE *stream, const fw_verdict_row *row, double reach)
{
    char *name = fw_new_text("%s%s%s", row->name, row->library ? ", " : "",
                             row->library ? row->library : "");
    char *text = ratio_text(row);
    fw_write_range(stream,
                   &(fw_range){name, verdict_colours[row->verdict],
                               ratio_place(row->low_ratio, reach), ratio_place(row->ratio, reach),
                               ratio_place(row->high_ratio, reach), text});
    free(name);
    free(text);
}

static void write_ratios(FILE *stream, const fw_verdicts *verdicts, const fw_verdict_order *order,
                         size_t top)
{
    /* One unsure interval must not squeeze the others, so only ratios stretch the scale far. */
    const double margin = 1.1, widest_interval = log(4), effect = log1p(verdicts->min_effect);
    const fw_verdict_row *rows[MOST_RATIOS_DRAWN];
    size_t count = 0;
    double reach = fmax(2 * effect, 0.01);
    for (size_t i = 0; i < order->count && i < top && count < MOST_RATIOS_DRAWN; i++) {
        const fw_verdict_row *row = order->items[i];
        if (!(row->ratio > 0 && isfinite(row->ratio)))
            continue;
        rows[count++] = row;
        const double ends = fmax(fabs(log(row->low_ratio)), fabs(log(row->high_ratio)));
        reach = fmax(reach, fabs(log(row->ratio)) * margin);
        reach = fmax(reach, isnan(ends) ? 0 : fmin(ends, widest_interval) * margin);
    }
    if (count == 0)
        return;
    fw_html(stream,
            "<h2>New time over base time</h2>\n<p>The dot is the ratio, and the line its interval. "
            "Changes inside the band, of under %s, do not count.</p>\n"
            "<div class=\"ranges ratios\" style=\"--band:%s%\">\n"
            "<span></span><nav><small>%s, faster</small><small>1</small><small>slower, %s</small>"
            "</nav><small></small>\n",
            fw_format_percent(verdicts->min_effect).text,
            fw_format_fixed(100 * effect / (2 * reach), 2).text, fw_format_ratio(exp(-reach)).text,
            fw_format_ratio(exp(reach)).text);
    for (size_t i = 0; i < count; i++)
        write_ratio(stream, rows[i], reach);
    fputs("</div>\n", stream);
    if (count == MOST_RATIOS_DRAWN && order->count > count)
        fputs("<p>The table has more.</p>\n", stream);
}

void fw_write_comparison_page(FILE *stream, const fw_verdicts *verdicts, const char *const names[2],
                              size_t top)
{
    const fw_verdict_order order = fw_order_verdicts(verdicts);
    char *subtitle = fw_new_text("Base: %s \xc2\xb7 New: %s", names[FW_BASE], names[FW_NEW]);
    fw_start_page(stream, "Comparison", subtitle);
    write_answer(stream, verdicts, &order);
    write_ratios(stream, verdicts, &order, top);
    fw_write_heading(stream, "Verdicts", FW_STYLE_HTML);
    FW_NEED_MEMORY(fw_write_verdicts(stream, verdicts, top, FW_STYLE_HTML));
    fw_end_page(stream);
    free(subtitle);
    free((void *)order.items);
}
