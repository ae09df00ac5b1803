/* Writes a table in each style. */
#include "results/write/table.h"

#include <string.h>

enum { TABLE_GAP = 2, TABLE_DEEPEST_INDENT = 24 };

typedef enum { TABLE_TITLES, TABLE_RULE, TABLE_CELLS } table_line_kind;

typedef struct {
    FILE *stream;
    fw_style style;
    table_line_kind kind;
    ptrdiff_t spaces_owed; /* written only before more text; negative after a cell overflows */
} table_line;

/* Past the deepest indent a row states its depth, as "[1234] ". */
size_t fw_table_indent(size_t depth)
{
    if (depth <= TABLE_DEEPEST_INDENT)
        return 2 * depth;
    return 2 * TABLE_DEEPEST_INDENT + strlen(fw_format_integer((int64_t)depth).text) + 3;
}

static void table_repeat(FILE *stream, char character, size_t count)
{
    char run[64];
    memset(run, character, sizeof run);
    for (; count > sizeof run; count -= sizeof run)
        fwrite(run, 1, sizeof run, stream);
    fwrite(run, 1, count, stream);
}

static void table_indented_text(const table_line *line, const char *text, size_t depth)
{
    for (size_t level = 0; level < depth && level < TABLE_DEEPEST_INDENT; level++)
        fputs(line->style == FW_STYLE_TERMINAL ? "  " : "&emsp;", line->stream);
    if (depth > TABLE_DEEPEST_INDENT)
        fprintf(line->stream, "[%s] ", fw_format_integer((int64_t)depth).text);
    /* A page has to stay small enough to send, whatever the names. */
    fw_write_text(line->stream, line->style == FW_STYLE_HTML ? fw_text_excerpt(text).text : text,
                  line->style);
}

static void table_terminal_cell(table_line *line, const fw_table_column_state *column,
                                const char *text, size_t depth, bool first)
{
    size_t width =
        line->kind == TABLE_RULE ? column->width : fw_table_indent(depth) + fw_text_width(text);
    ptrdiff_t padding = (ptrdiff_t)column->width - (ptrdiff_t)width;
    bool left = column->flags & FW_COLUMN_LEFT;
    ptrdiff_t gap = first ? 0 : TABLE_GAP;
    line->spaces_owed += gap + (left ? 0 : padding);
    if (width) {
        ptrdiff_t spaces = line->spaces_owed > gap ? line->spaces_owed : gap;
        table_repeat(line->stream, ' ', (size_t)spaces);
        line->spaces_owed -= spaces;
        if (line->kind == TABLE_RULE)
            table_repeat(line->stream, '-', width);
        else
            table_indented_text(line, text, depth);
    }
    line->spaces_owed += left ? padding : 0;
}

static void table_markup_cell(const table_line *line, const fw_table_column_state *column,
                              const char *text, size_t depth)
{
    bool left = column->flags & FW_COLUMN_LEFT;
    if (line->style == FW_STYLE_HTML) {
        fputs(line->kind == TABLE_TITLES ? "<th" : "<td", line->stream);
        fputs(left ? " class=\"left\">" : ">", line->stream);
        table_indented_text(line, text, depth);
        fputs(line->kind == TABLE_TITLES ? "</th>" : "</td>", line->stream);
    } else if (line->kind == TABLE_RULE) {
        fputs(left ? " :-- |" : " --: |", line->stream);
    } else {
        putc(' ', line->stream);
        table_indented_text(line, text, depth);
        fputs(" |", line->stream);
    }
}

/* `row` is NULL for the titles and the rule. */
static void table_write_line(const fw_table *table, table_line line, const fw_table_row_state *row)
{
    const char *cell = table->characters.items + (row ? row->first_cell : 0);
    bool first = true;
    if (line.style == FW_STYLE_MARKDOWN)
        putc('|', line.stream);
    else if (line.style == FW_STYLE_HTML)
        fprintf(line.stream, "<tr data-depth=\"%s\">",
                fw_format_integer(row ? (int64_t)row->depth : 0).text);
    for (size_t i = 0; i < table->columns.count; i++) {
        const fw_table_column_state *column = &table->columns.items[i];
        const char *text = row ? "" : table->characters.items + column->title;
        if (row && i < row->cell_count) {
            text = cell;
            cell += strlen(cell) + 1;
        }
        if (column->flags & FW_COLUMN_OPTIONAL && !column->used && !table->titles_printed)
            continue;
        size_t depth = row && i == 0 ? row->depth : 0;
        if (line.style == FW_STYLE_TERMINAL)
            table_terminal_cell(&line, column, text, depth, first);
        else
            table_markup_cell(&line, column, text, depth);
        first = false;
    }
    fputs(line.style == FW_STYLE_HTML ? "</tr>\n" : "\n", line.stream);
}

static void table_write_titles(const fw_table *table, FILE *stream, fw_style style)
{
    if (style == FW_STYLE_HTML)
        fputs("<table>\n<thead>", stream);
    table_write_line(table, (table_line){stream, style, TABLE_TITLES, 0}, NULL);
    if (style == FW_STYLE_HTML)
        fputs("</thead>\n<tbody>\n", stream);
    else
        table_write_line(table, (table_line){stream, style, TABLE_RULE, 0}, NULL);
}

static void table_write_rest(const fw_table *table, FILE *stream, fw_style style, size_t first_row)
{
    for (size_t i = first_row; i < table->rows.count; i++)
        table_write_line(table, (table_line){stream, style, TABLE_CELLS, 0}, &table->rows.items[i]);
    if (style != FW_STYLE_TERMINAL)
        fputs(style == FW_STYLE_HTML ? "</tbody>\n</table>\n" : "\n", stream);
    for (size_t i = 0; i < table->notes.count; i++)
        fw_write_paragraph(stream, table->characters.items + table->notes.items[i], style);
}

bool fw_table_write(const fw_table *table, FILE *stream, fw_style style)
{
    if (table->out_of_memory || !table->columns.count)
        return !table->out_of_memory;
    table_write_titles(table, stream, style);
    table_write_rest(table, stream, style, 0);
    return true;
}

bool fw_table_print_new(fw_table *table, FILE *stream)
{
    if (table->out_of_memory || !table->columns.count)
        return !table->out_of_memory;
    if (!table->titles_printed) {
        table->titles_printed = true;
        table_write_titles(table, stream, FW_STYLE_TERMINAL);
    }
    table_write_rest(table, stream, FW_STYLE_TERMINAL, table->rows_printed);
    table->rows_printed = table->rows.count;
    table->notes.count = 0;
    fflush(stream);
    return true;
}

void fw_write_heading(FILE *stream, const char *text, fw_style style)
{
    static const char *const before[] = {"\n", "## ", "<h2>"};
    static const char *const after[] = {"\n", "\n\n", "</h2>\n"};
    fputs(before[style], stream);
    fw_write_text(stream, text, style);
    fputs(after[style], stream);
}

void fw_write_paragraph(FILE *stream, const char *text, fw_style style)
{
    static const char *const before[] = {"", "", "<p>"};
    static const char *const after[] = {"\n", "\n\n", "</p>\n"};
    fputs(before[style], stream);
    fw_write_text(stream, text, style);
    fputs(after[style], stream);
}
