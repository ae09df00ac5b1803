/* From a list of case strings, or a table as a spreadsheet saves it, to calls. */
#include "program/plan/plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/words.h"
#include "results/key_index.h"

#define SEPARATORS ",;\t"

typedef struct {
    const char *at;
    size_t line; /* of `at` */
    char *error;
} cursor;

typedef struct {
    char separator; /* 0 until the titles are found */
    fw_text_list titles;
    bool has_noted_columns;
    fw_key_index seen;
} table;

static bool refuse(const cursor *from, const char *cause)
{
    snprintf(from->error, FW_CALL_ERROR_SIZE, "%s", cause);
    return false;
}

/* Leaves only \n to end lines, and plain blanks. Files that were joined have several marks. */
static void simplify(char *text)
{
    static const struct {
        const char *from;
        char to;
    } forms[] = {{"\r\n", '\n'}, {"\r", '\n'}, {"\xC2\xA0", ' '}, {"\xEF\xBB\xBF", ' '}};
    char *to = text;
    while (*text) {
        size_t i = 0, count = sizeof forms / sizeof *forms;
        while (i < count && strncmp(text, forms[i].from, strlen(forms[i].from)) != 0)
            i++;
        *to++ = i < count ? forms[i].to : *text;
        text += i < count ? strlen(forms[i].from) : 1;
    }
    *to = '\0';
}

static void skip_line(cursor *from)
{
    from->at += strcspn(from->at, "\n");
    from->at += *from->at == '\n';
    from->line++;
}

/* Adds a cell without its quotes and outer blanks. False if its quote is never closed. */
static bool read_cell(cursor *from, char separator, fw_text_list *cells)
{
    const char *start = from->at + strspn(from->at, " "), *end = start;
    bool quoted = *start == '"';
    for (end += quoted; *end && (quoted || (*end != separator && *end != '\n')); end++) {
        quoted ^= *start == '"' && *end == '"';
        from->line += *end == '\n';
    }
    from->at = end;
    while (start < end && strchr("\" \t\n", *start))
        start++;
    while (end > start && strchr("\" \t\n", end[-1]))
        end--;
    char *cell = strndup(start, (size_t)(end - start));
    FW_NEED_MEMORY(cell && fw_texts_add(cells, cell));
    free(cell);
    return !quoted;
}

static bool read_row(cursor *from, char separator, fw_text_list *cells)
{
    bool closed = read_cell(from, separator, cells);
    while (*from->at == separator) {
        from->at++;
        closed = read_cell(from, separator, cells);
    }
    skip_line(from);
    return closed;
}

static int64_t column_of(const fw_text_list *titles, const char *title)
{
    for (size_t i = 0; i < titles->count; i++)
        if (fw_is_word(titles->items[i], title))
            return (int64_t)i;
    return FW_MISSING;
}

/* Takes the line as the titles of the rows that follow, if one of its cells is "case" or "routine".
 */
static bool read_titles(cursor *from, table *self)
{
    char *line = strndup(from->at, strcspn(from->at, "\n"));
    FW_NEED_MEMORY(line);
    bool found = false;
    const bool may_be = strcasestr(line, "case") || strcasestr(line, "routine");
    for (const char *separator = SEPARATORS; may_be && !found && *separator; separator++) {
        fw_text_list cells = {0};
        read_row(&(cursor){.at = line}, *separator, &cells);
        found =
            column_of(&cells, "case") != FW_MISSING || column_of(&cells, "routine") != FW_MISSING;
        fw_texts_free(found ? &self->titles : &cells);
        if (found) {
            self->titles = cells;
            self->separator = *separator;
        }
    }
    free(line);
    if (found)
        skip_line(from);
    return found;
}

static bool is_blank(const char *cell)
{
    return !*cell || strcmp(cell, "-") == 0 || strcmp(cell, "NA") == 0;
}

/* "" where the table or the row lacks the column, or the cell stands for nothing. */
static char *cell_of(const table *self, const fw_text_list *cells, const char *title)
{
    static char none[1];
    const int64_t column = column_of(&self->titles, title);
    char *cell =
        column == FW_MISSING || (size_t)column >= cells->count ? none : cells->items[column];
    return is_blank(cell) ? none : cell;
}

static bool is_key(const char *title)
{
    for (int i = 0; fw_call_key(i); i++)
        if (fw_is_word(title, fw_call_key(i)))
            return true;
    return fw_is_word(title, "nrhs");
}

/* 40.0, 40,00 and 4e+01 become 40. A mark before three last digits may part thousands, so that is
 * left to be refused, like anything else. */
static const char *as_integer(char *cell, fw_number *room)
{
    char *mark = cell + strspn(cell, "0123456789"), *end;
    const char written = *mark;
    if (mark == cell || !written || cell[strspn(cell, "0123456789.,eE+")] ||
        (strchr(".,", written) && strlen(mark + 1) == 3 && !strpbrk(mark, "eE")))
        return cell;
    *mark = written == ',' ? '.' : written;
    const double value = strtod(cell, &end);
    *mark = written;
    if (*end || value != floor(value) || value > 0x1p53)
        return cell;
    *room = fw_format_integer((int64_t)value);
    return room->text;
}

/* A routine, with a key from each column that is named after one. */
static bool call_of_columns(table *self, const fw_text_list *cells, const char *routine,
                            fw_call *call, char *error)
{
    char *text = fw_new_text("%s", routine);
    for (size_t i = 0; i < self->titles.count && i < cells->count; i++) {
        const char *title = self->titles.items[i];
        char *cell = cells->items[i];
        if (is_key(title) && !is_blank(cell)) {
            if (strlen(text) > FW_CALL_TEXT_SIZE)
                break; /* some key is there twice already */
            fw_append_text(&text, " ", title);
            fw_append_text(&text, "=", as_integer(cell, &(fw_number){0}));
        } else if (!self->has_noted_columns && *title && !is_key(title) &&
                   !fw_is_word(title, "routine") && !fw_is_word(title, "case")) {
            fw_note("the column '%s' is no key of a case, and is ignored", title);
        }
    }
    self->has_noted_columns = true;
    const bool parsed = fw_call_parse(text, call, error);
    free(text);
    return parsed;
}

/* A results file repeats a case's sizes in columns, and a user may have edited only those. */
static bool sizes_agree(const table *self, const fw_text_list *cells, const fw_call *call,
                        char *error)
{
    static const char *const keys[] = {"m", "n", "k", "batch"};
    const int64_t sizes[] = {call->m, call->n, call->k, call->batch};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        fw_number room;
        const char *cell = as_integer(cell_of(self, cells, keys[i]), &room);
        const fw_number size = fw_format_integer(sizes[i]);
        if (*cell && fw_routine_takes(call->routine, keys[i]) && strcmp(cell, size.text) != 0) {
            snprintf(error, FW_CALL_ERROR_SIZE, "the case has %s=%s, but column %s has '%.40s'",
                     keys[i], size.text, keys[i], cell);
            return false;
        }
    }
    return true;
}

static bool add_row(fw_bench_plan *plan, table *self, const fw_text_list *cells, const cursor *from)
{
    size_t filled = cells->count;
    while (filled > 0 && !*cells->items[filled - 1])
        filled--;
    if (filled == 0 || *cells->items[0] == '#')
        return true;
    if (filled > self->titles.count)
        return refuse(from, "this row has more cells than the table has titles");
    const char *name = cell_of(self, cells, "case"), *routine = cell_of(self, cells, "routine");
    if (!*name && !*routine)
        return refuse(from, "this row names no routine");
    fw_task task = {0};
    const bool parsed = strchr(name, '=') ? fw_call_parse(name, &task.call, from->error) &&
                                                sizes_agree(self, cells, &task.call, from->error)
                                          : call_of_columns(self, cells, *routine ? routine : name,
                                                            &task.call, from->error);
    if (!parsed && *cell_of(self, cells, "total_seconds"))
        return refuse(from, "this is a profile; give --cases its JSON file");
    if (!parsed)
        return fw_is_word(cell_of(self, cells, "status"), "skipped");

    /* A results file has a row for each library and back end; each case is run once. */
    char text[FW_CALL_TEXT_SIZE];
    fw_call_format(&task.call, text);
    const size_t known = self->seen.keys.count;
    if (!*cell_of(self, cells, "backend") ||
        fw_key_row(&self->seen, (const char *[]){text}, 1) == (int64_t)known)
        fw_bench_plan_append(plan, task);
    return true;
}

static bool read_table_row(fw_bench_plan *plan, table *self, cursor *from)
{
    fw_text_list cells = {0};
    const bool ok = read_row(from, self->separator, &cells)
                        ? add_row(plan, self, &cells, from)
                        : refuse(from, "a quote is never closed");
    fw_texts_free(&cells);
    return ok;
}

/* A case string, perhaps in quotes or spread over cells. `is_prose` is set if the line has no
 * key=value at all, as a table's caption has none. */
static bool read_case_line(fw_bench_plan *plan, cursor *from, bool *is_prose)
{
    char *line = strndup(from->at, strcspn(from->at, "#\n"));
    FW_NEED_MEMORY(line);
    skip_line(from);
    const bool has_cells = strpbrk(line, SEPARATORS);
    for (char *mark = line; (mark = strpbrk(mark, SEPARATORS "\""));)
        *mark = ' ';
    char *first = line + strspn(line, " ");
    fw_task task = {0};
    const bool is_empty = !*first || strncmp(first, "sep=", strlen("sep=")) == 0;
    const bool ok = is_empty || fw_call_parse(first, &task.call, from->error);
    if (ok && !is_empty)
        fw_bench_plan_append(plan, task);
    *is_prose = !strchr(first, '=');
    if (!ok && *is_prose && has_cells) {
        const size_t used = strlen(from->error);
        snprintf(from->error + used, FW_CALL_ERROR_SIZE - used,
                 "; a table needs a column titled routine or case");
    }
    free(line);
    return ok;
}

size_t fw_plan_text(fw_bench_plan *plan, char *text, size_t size, char error[FW_CALL_ERROR_SIZE])
{
    const bool has_nul = strlen(text) < size;
    simplify(text);
    cursor from = {text, 1, error};
    if (has_nul) {
        refuse(&from, "this is not UTF-8 text; save the file as UTF-8");
        return 1;
    }

    /* Lines of prose are errors in a list, but not above the titles of a table. */
    char prose_error[FW_CALL_ERROR_SIZE] = "";
    size_t bad_line = 0, prose_line = 0;
    table self = {0};
    while (*from.at && !bad_line) {
        const size_t line = from.line;
        bool is_prose = false;
        if (from.at[strspn(from.at, " \t")] == '#')
            skip_line(&from);
        else if (read_titles(&from, &self))
            prose_line = 0;
        else if (!(self.separator ? read_table_row(plan, &self, &from)
                                  : read_case_line(plan, &from, &is_prose))) {
            if (is_prose && !prose_line) {
                prose_line = line;
                memcpy(prose_error, error, sizeof prose_error);
            }
            bad_line = is_prose ? 0 : line;
        }
    }
    if (prose_line || !bad_line)
        refuse(&from, prose_line ? prose_error : "");
    fw_texts_free(&self.titles);
    fw_key_index_free(&self.seen);
    return prose_line ? prose_line : bad_line;
}
