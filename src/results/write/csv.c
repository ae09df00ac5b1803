#include "results/write/csv.h"

#include "base/number.h"
#include "base/text.h"
#include "results/path_index.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Semicolons and tabs too: some spreadsheets split at them, which would start a new cell. */
#define CSV_NEEDS_QUOTES ",;\t\"\r\n"

static void csv_plain_cell(fw_csv *csv, const char *text)
{
    if (csv->after_cell)
        putc(',', csv->stream);
    csv->after_cell = true;
    fputs(text, csv->stream);
}

static bool csv_starts_formula(const char *text)
{
    char first = text[strspn(text, " \n")];
    return first && strchr("=+-@\t\r", first);
}

static void csv_characters(FILE *stream, const char *text)
{
    while (*text) {
        char bytes[4];
        uint32_t character = fw_next_character(&text);
        if (character == '"')
            putc('"', stream);
        fwrite(bytes, 1, fw_encode_character(character, bytes), stream);
    }
}

static void csv_joined_cell(fw_csv *csv, const char *const *texts, size_t count,
                            const char *separator)
{
    bool quoted = false;
    for (size_t i = 0; i < count; i++)
        quoted = quoted || strpbrk(texts[i], CSV_NEEDS_QUOTES);
    csv_plain_cell(csv, quoted ? "\"" : "");
    if (count && csv_starts_formula(texts[0]))
        putc('\'', csv->stream);
    for (size_t i = 0; i < count; i++) {
        if (i)
            fputs(separator, csv->stream);
        csv_characters(csv->stream, texts[i]);
    }
    if (quoted)
        putc('"', csv->stream);
}

void fw_csv_text(fw_csv *csv, const char *text)
{
    csv_joined_cell(csv, &text, text ? 1 : 0, "");
}

void fw_csv_number(fw_csv *csv, double value)
{
    csv_plain_cell(csv, isfinite(value) ? fw_format_exact(value).text : "");
}

static void csv_integer(fw_csv *csv, int64_t value)
{
    csv_plain_cell(csv, fw_format_integer(value).text);
}

void fw_csv_end_row(fw_csv *csv)
{
    putc('\n', csv->stream);
    csv->after_cell = false;
}

void fw_csv_titles(fw_csv *csv, const char *prefix, const fw_record_type *type)
{
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        char title[128];
        snprintf(title, sizeof title, "%s%s%s", prefix ? prefix : "", prefix ? "." : "",
                 field->key);
        if (field->kind == FW_FIELD_RECORD)
            fw_csv_titles(csv, title, field->type);
        else if (field->kind != FW_FIELD_LIST)
            csv_plain_cell(csv, title);
        if (field->kind == FW_FIELD_PATH)
            fputs(",name,depth", csv->stream);
    }
}

static bool csv_path_cells(fw_csv *csv, const fw_record_type *type, const void *items, size_t index)
{
    fw_text_list names = {0};
    if (!fw_path_names(type, items, index, &names))
        return false;
    csv_joined_cell(csv, (const char *const *)names.items, names.count, "/");
    fw_csv_text(csv, names.items[names.count - 1]);
    csv_integer(csv, (int64_t)names.count - 1);
    free((void *)names.items);
    return true;
}

static void csv_simple_member(fw_csv *csv, const fw_field *field, const void *member)
{
    if (field->kind == FW_FIELD_TEXT) {
        fw_csv_text(csv, *(char *const *)member);
    } else if (field->kind == FW_FIELD_NUMBER) {
        fw_csv_number(csv, *(const double *)member);
    } else if (field->kind == FW_FIELD_INTEGER) {
        int64_t value = *(const int64_t *)member;
        csv_plain_cell(csv,
                       fw_integer_is_missing(field, value) ? "" : fw_format_integer(value).text);
    } else if (field->kind == FW_FIELD_FLAG) {
        csv_plain_cell(csv, *(const bool *)member ? "true" : "false");
    } else if (field->kind == FW_FIELD_CHOICE) {
        csv_plain_cell(csv, field->choices[*(const int *)member]);
    } else if (field->kind == FW_FIELD_TEXTS) {
        const fw_text_list *texts = member;
        csv_joined_cell(csv, (const char *const *)texts->items, texts->count, " | ");
    }
}

bool fw_csv_cells(fw_csv *csv, const fw_record_type *type, const void *items, size_t index)
{
    const char *record = (const char *)items + index * type->size;
    bool written = true;
    for (size_t i = 0; written && i < type->field_count; i++) {
        const fw_field *field = &type->fields[i];
        if (field->kind == FW_FIELD_PATH)
            written = csv_path_cells(csv, type, items, index);
        else if (field->kind == FW_FIELD_RECORD)
            written = fw_csv_cells(csv, field->type, record + field->offset, 0);
        else
            csv_simple_member(csv, field, record + field->offset);
    }
    return written;
}

bool fw_write_cases_csv(FILE *stream, const fw_results *results)
{
    fw_csv csv = {.stream = stream};
    fw_csv_titles(&csv, NULL, &fw_case_type);
    fw_csv_titles(&csv, "machine", &fw_machine_type);
    fw_csv_titles(&csv, "run", &fw_run_type);
    fw_csv_end_row(&csv);

    /* Said once, since these may be long and the rows many. */
    fw_run run = results->run;
    for (size_t i = 0; i < results->cases.count; i++) {
        if (!fw_csv_cells(&csv, &fw_case_type, results->cases.items, i) ||
            !fw_csv_cells(&csv, &fw_machine_type, &results->machine, 0) ||
            !fw_csv_cells(&csv, &fw_run_type, &run, 0))
            return false;
        fw_csv_end_row(&csv);
        run.command = NULL;
        run.notes.count = 0;
    }
    return true;
}
