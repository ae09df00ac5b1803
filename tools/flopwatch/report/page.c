/* The HTML page around a report's tables. */
#include "commands.h"
#include "plot/figure.h"
#include "report/document.h"

#include <ctype.h>
#include <string.h>

static const char style_sheet[] =
    "body { font: 15px/1.45 system-ui, sans-serif; color: #1c1e21; background: #fff;\n"
    "       margin: 2em }\n"
    "h1 { font-size: 1.6em; overflow-wrap: anywhere }\n"
    "h2 { font-size: 1.2em; margin: 1.8em 0 .5em }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: .15em 1.2em }\n"
    "dt, p { color: #555 } dd { margin: 0; overflow-wrap: anywhere }\n"
    "p { font-size: .9em; margin: .4em 0 } img { max-width: 100% }\n"
    "table { display: block; max-width: 100%; width: fit-content; overflow-x: auto;\n"
    "        border-collapse: collapse; font-size: .9em; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em .65em; text-align: right; white-space: pre }\n"
    ".left { text-align: left }\n"
    "thead { border-top: 2px solid; border-bottom: 1px solid } tbody { border-bottom: 2px solid }\n"
    "tbody tr:hover { background: #eef3f8 }\n"
    "tr[aria-expanded] { cursor: pointer }\n"
    ".tree td:first-child::before { content: ''; display: inline-block; width: 1em; color: #777 }\n"
    ".tree [aria-expanded=true] td:first-child::before { content: '\\25be' }\n"
    ".tree [aria-expanded=false] td:first-child::before { content: '\\25b8' }\n"
    "@media print { table { overflow: visible; font-size: .7em } }\n";

/* Lets a click, or Enter, fold a row of a tree. It reads no text from the page. */
static const char folding_script[] =
    "for (const body of document.querySelectorAll('tbody')) {\n"
    "  const rows = [...body.rows], depth = row => Number(row.dataset.depth);\n"
    "  const fold = row => {\n"
    "    row.ariaExpanded = row.ariaExpanded != 'true';\n"
    "    let hiddenBelow = Infinity;\n"
    "    for (const each of rows) {\n"
    "      each.hidden = depth(each) > hiddenBelow;\n"
    "      if (!each.hidden) hiddenBelow = each.ariaExpanded == 'false' ? depth(each) : Infinity;\n"
    "    }\n"
    "  };\n"
    "  rows.forEach((row, i) => {\n"
    "    if (!rows[i + 1] || depth(rows[i + 1]) <= depth(row)) return;\n"
    "    body.className = 'tree';\n"
    "    row.ariaExpanded = true;\n"
    "    row.tabIndex = 0;\n"
    "    row.onclick = () => fold(row);\n"
    "    row.onkeydown = event => { if (event.key == 'Enter') fold(row); };\n"
    "  });\n"
    "}\n";

void fw_write_page_start(FILE *stream, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
          stream);
    fw_write_text(stream, title, FW_STYLE_HTML);
    fprintf(stream, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", style_sheet);
    fw_write_text(stream, title, FW_STYLE_HTML);
    fputs("</h1>\n", stream);
}

void fw_write_page_end(FILE *stream)
{
    fprintf(stream, "<script>\n%s</script>\n</body>\n</html>\n", folding_script);
}

/* As an image, in which a browser runs nothing and whose ids cannot clash with another's. */
static void embed_svg(FILE *stream, FILE *svg, const char *description)
{
    fprintf(stream, "<img alt=\"%s\" src=\"data:image/svg+xml,", description);
    for (int byte; (byte = getc(svg)) != EOF;) {
        if (isalnum(byte) || (byte && strchr(" ='.,/:-()", byte)))
            putc(byte, stream);
        else
            fprintf(stream, "%%%02X", (unsigned)byte);
    }
    fputs("\">\n", stream);
}

/* False if gnuplot could not draw it. */
static bool write_plot(FILE *stream, const fw_figure *figure, const char *heading)
{
    FILE *svg;
    fw_drawing drawing = fw_draw(figure, FW_PICTURE_SVG, &svg);
    if (drawing == FW_DRAWN) {
        fw_write_heading(stream, heading, FW_STYLE_HTML);
        embed_svg(stream, svg, heading);
        fclose(svg);
        for (size_t i = 0; i < figure->notes.count; i++)
            fw_write_paragraph(stream, figure->notes.items[i], FW_STYLE_HTML);
    } else {
        const char *cause = drawing == FW_NO_GNUPLOT
                                ? "The page has no plots: gnuplot is not installed."
                                : "A plot is left out: gnuplot could not draw it.";
        fw_write_paragraph(stream, cause, FW_STYLE_HTML);
        fw_note("%s", cause);
    }
    return drawing == FW_DRAWN;
}

void fw_write_page_plots(FILE *stream, const fw_results *results)
{
    static const char *const headings[] = {"Speed against size", "Roofline", "Sustained rate"};
    const fw_plot_input input = {.sources = &(fw_plot_source){.results = results},
                                 .source_count = 1};
    bool drawing = true;
    for (fw_plot_kind kind = 0; drawing && kind < FW_PLOT_KINDS; kind++) {
        fw_figure figure = {0};
        fw_build_figure(kind, &input, &figure);
        if (figure.telling)
            drawing = write_plot(stream, &figure, headings[kind]);
        fw_figure_free(&figure);
    }
}
