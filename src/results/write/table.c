/* Builds a table. A row's cells lie one after another in `characters`, each ended by a zero. */
#include "results/write/table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void *table_grow(fw_table *table, void *list, size_t item_size)
{
    void *item = table->out_of_memory ? NULL : fw_list_grow(list, item_size);
    table->out_of_memory = !item;
    return item;
}

/* Room for a text of `length` bytes and its end, or NULL. */
static char *table_space(fw_table *table, size_t length)
{
    if (table->out_of_memory || !fw_list_reserve(&table->characters, 1, length + 1)) {
        table->out_of_memory = true;
        return NULL;
    }
    char *space = table->characters.items + table->characters.count;
    table->characters.count += length + 1;
    return space;
}

static size_t table_store(fw_table *table, const char *text)
{
    size_t offset = table->characters.count;
    size_t length = strlen(text);
    char *space = table_space(table, length);
    if (space)
        memcpy(space, text, length + 1);
    return offset;
}

static size_t table_store_format(fw_table *table, const char *format, va_list arguments)
{
    size_t offset = table->characters.count;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    char *space = table_space(table, length > 0 ? (size_t)length : 0);
    if (space && (length <= 0 || vsnprintf(space, (size_t)length + 1, format, again) < 0))
        *space = '\0';
    va_end(again);
    return offset;
}

void fw_table_column(fw_table *table, const char *title, unsigned flags, size_t width)
{
    size_t title_width = fw_text_width(title);
    fw_table_column_state *column = table_grow(table, &table->columns, sizeof *column);
    if (column)
        *column = (fw_table_column_state){.title = table_store(table, title),
                                          .flags = flags,
                                          .width = width > title_width ? width : title_width};
}

void fw_table_row(fw_table *table, size_t depth)
{
    fw_table_row_state *row = table_grow(table, &table->rows, sizeof *row);
    if (row)
        *row = (fw_table_row_state){.first_cell = table->characters.count, .depth = depth};
}

/* Counts the text at `offset` as the last row's next cell. */
static void table_take_cell(fw_table *table, size_t offset)
{
    if (table->out_of_memory || !table->rows.count)
        return;
    fw_table_row_state *row = &table->rows.items[table->rows.count - 1];
    if (row->cell_count == table->columns.count)
        return;
    const char *text = table->characters.items + offset;
    size_t width = fw_text_width(text);
    if (row->cell_count == 0)
        width += fw_table_indent(row->depth);
    fw_table_column_state *column = &table->columns.items[row->cell_count++];
    column->used = column->used || (*text && strcmp(text, "-") != 0);
    if (width > column->width && width <= FW_TABLE_WIDEST_COLUMN && !table->titles_printed)
        column->width = width;
}

void fw_table_cell(fw_table *table, const char *text)
{
    table_take_cell(table, table_store(table, text ? text : "-"));
}

void fw_table_cellf(fw_table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    table_take_cell(table, table_store_format(table, format, arguments));
    va_end(arguments);
}

void fw_table_count(fw_table *table, int64_t value)
{
    fw_table_cell(table, value == FW_MISSING ? "-" : fw_format_integer(value).text);
}

void fw_table_outcome(fw_table *table, const char *outcome, const char *reason)
{
    fw_table_cellf(table, "%s%s%s", outcome, reason ? ": " : "", reason ? reason : "");
}

void fw_table_note(fw_table *table, const char *format, ...)
{
    size_t *note = table_grow(table, &table->notes, sizeof *note);
    va_list arguments;
    va_start(arguments, format);
    if (note)
        *note = table_store_format(table, format, arguments);
    va_end(arguments);
}

void fw_table_free(fw_table *table)
{
    free(table->characters.items);
    free(table->columns.items);
    free(table->rows.items);
    free(table->notes.items);
    *table = (fw_table){0};
}
