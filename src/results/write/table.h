/* A table of text cells, written for a terminal, as Markdown or as HTML.
 *
 *     fw_table table = {0};
 *     fw_table_column(&table, "region", FW_COLUMN_LEFT, 0);
 *     fw_table_column(&table, "time", 0, 0);
 *     fw_table_row(&table, depth);
 *     fw_table_cell(&table, name);
 *     fw_table_cell(&table, fw_format_seconds(seconds).text);
 *     fw_table_write(&table, stdout, FW_STYLE_TERMINAL);
 *     fw_table_free(&table);
 *
 * Texts are copied, and escaped when written. Lack of memory shows when the table is written. */
#ifndef FW_RESULTS_WRITE_TABLE_H
#define FW_RESULTS_WRITE_TABLE_H

#include "base/number.h"
#include "base/text.h"
#include "results/record.h"

enum {
    FW_COLUMN_LEFT = 1,    /* aligned left, not right */
    FW_COLUMN_OPTIONAL = 2 /* fw_table_write() leaves it out if every cell is "" or "-" */
};

/* A longer cell overflows its column, so that one long name does not widen every row. */
#define FW_TABLE_WIDEST_COLUMN 80

/* Ends the note of a table that shows only its heaviest rows. */
#define FW_HOW_TO_SEE_MORE "To see more, save a JSON file and run: flopwatch report --top N FILE"

/* Private, as are the table's members. Texts are offsets in the table's `characters`. */
typedef struct {
    size_t title;
    unsigned flags;
    size_t width;
    bool used;
} fw_table_column_state;

typedef struct {
    size_t first_cell;
    size_t cell_count;
    size_t depth;
} fw_table_row_state;

typedef struct {
    FW_LIST(char) characters;
    FW_LIST(fw_table_column_state) columns;
    FW_LIST(fw_table_row_state) rows;
    FW_LIST(size_t) notes;
    size_t rows_printed;
    bool titles_printed;
    bool out_of_memory;
} fw_table;

/* Adds a column of at least `width` characters. All columns come before the first row. */
void fw_table_column(fw_table *table, const char *title, unsigned flags, size_t width);

/* Starts a row. `depth` indents its first cell, for a tree. */
void fw_table_row(fw_table *table, size_t depth);

/* The row's next cell; NULL gives "-". Cells that a row does not get are empty. */
void fw_table_cell(fw_table *table, const char *text);

/* The same from a format. Pass doubles through output/number.h: printf follows the locale. */
void fw_table_cellf(fw_table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A cell for an integer that may be FW_MISSING. */
void fw_table_count(fw_table *table, int64_t value);

/* A cell such as "failed: wrong answer"; the reason may be NULL. */
void fw_table_outcome(fw_table *table, const char *outcome, const char *reason);

/* A line under the table. Notes may be added at any time, but not between a row's cells. */
void fw_table_note(fw_table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes the whole table and its notes. False if memory ran out; other errors are the stream's. */
bool fw_table_write(const fw_table *table, FILE *stream, fw_style style);

/* For a terminal, as rows come: prints the titles once, then the rows and notes that are new, and
 * flushes. Columns keep the widths that they had at the first call. */
bool fw_table_print_new(fw_table *table, FILE *stream);

void fw_table_free(fw_table *table);

/* The columns that a row's depth takes in a terminal. */
size_t fw_table_indent(size_t depth);

/* A heading above a table, and a paragraph of plain text. */
void fw_write_heading(FILE *stream, const char *text, fw_style style);
void fw_write_paragraph(FILE *stream, const char *text, fw_style style);

#endif
