#include "results/write/json.h"

#include "base/number.h"
#include "base/text.h"
#include "results/path_index.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { JSON_LINED_LEVELS = 2 };

static void json_flush(fw_json *json)
{
    fwrite(json->buffer, 1, json->used, json->stream);
    json->used = 0;
}

static void json_byte(fw_json *json, char byte)
{
    if (json->used == sizeof json->buffer)
        json_flush(json);
    json->buffer[json->used++] = byte;
}

static void json_plain(fw_json *json, const char *text)
{
    while (*text)
        json_byte(json, *text++);
}

static void json_quoted(fw_json *json, const char *text)
{
    json_byte(json, '"');
    while (*text) {
        if (*text >= ' ' && *text <= '~') {
            if (*text == '"' || *text == '\\')
                json_byte(json, '\\');
            json_byte(json, *text++);
            continue;
        }
        char bytes[8] = "";
        uint32_t character = fw_next_character(&text);
        if (character < 0xa0)
            snprintf(bytes, sizeof bytes, "\\u%04x", (unsigned)character);
        else
            fw_encode_character(character, bytes);
        json_plain(json, bytes);
    }
    json_byte(json, '"');
}

static void json_new_line(fw_json *json)
{
    json_byte(json, '\n');
    for (int level = 0; level < json->depth; level++)
        json_byte(json, ' ');
}

static void json_begin_value(fw_json *json, const char *key)
{
    bool lined = json->depth > 0 && json->depth <= JSON_LINED_LEVELS;
    if (json->after_value)
        json_byte(json, ',');
    if (lined)
        json_new_line(json);
    if (key) {
        json_quoted(json, key);
        json_plain(json, lined ? ": " : ":");
    }
    json->after_value = true;
}

static void json_open(fw_json *json, const char *key, char bracket)
{
    json_begin_value(json, key);
    json_byte(json, bracket);
    json->depth++;
    json->after_value = false;
}

static void json_close(fw_json *json, char bracket)
{
    if (--json->depth < JSON_LINED_LEVELS && json->after_value)
        json_new_line(json);
    json_byte(json, bracket);
    json->after_value = json->depth > 0;
    if (json->depth == 0) {
        json_byte(json, '\n');
        json_flush(json);
    }
}

void fw_json_open_object(fw_json *json, const char *key)
{
    json_open(json, key, '{');
}

void fw_json_close_object(fw_json *json)
{
    json_close(json, '}');
}

void fw_json_open_array(fw_json *json, const char *key)
{
    json_open(json, key, '[');
}

void fw_json_close_array(fw_json *json)
{
    json_close(json, ']');
}

void fw_json_text(fw_json *json, const char *key, const char *text)
{
    json_begin_value(json, key);
    if (text)
        json_quoted(json, text);
    else
        json_plain(json, "null");
}

void fw_json_number(fw_json *json, const char *key, double value)
{
    json_begin_value(json, key);
    json_plain(json, isfinite(value) ? fw_format_exact(value).text : "null");
}

void fw_json_integer(fw_json *json, const char *key, int64_t value)
{
    json_begin_value(json, key);
    json_plain(json, fw_format_integer(value).text);
}

static bool json_list_item(fw_json *json, const char *key, const fw_record_type *type,
                           const void *items, size_t index);

static bool json_member(fw_json *json, const fw_field *field, const void *member)
{
    switch (field->kind) {
    case FW_FIELD_TEXT:
        fw_json_text(json, field->key, *(char *const *)member);
        break;
    case FW_FIELD_NUMBER:
        fw_json_number(json, field->key, *(const double *)member);
        break;
    case FW_FIELD_INTEGER:
        if (fw_integer_is_missing(field, *(const int64_t *)member))
            fw_json_text(json, field->key, NULL);
        else
            fw_json_integer(json, field->key, *(const int64_t *)member);
        break;
    case FW_FIELD_FLAG:
        json_begin_value(json, field->key);
        json_plain(json, *(const bool *)member ? "true" : "false");
        break;
    case FW_FIELD_CHOICE:
        fw_json_text(json, field->key, field->choices[*(const int *)member]);
        break;
    case FW_FIELD_TEXTS:
    case FW_FIELD_PATH:
        fw_json_open_array(json, field->key);
        for (size_t i = 0; i < fw_list_view(member).count; i++)
            fw_json_text(json, NULL, ((const fw_text_list *)member)->items[i]);
        fw_json_close_array(json);
        break;
    case FW_FIELD_RECORD:
        return fw_json_record(json, field->key, field->type, member);
    case FW_FIELD_LIST:
        fw_json_open_array(json, field->key);
        for (size_t i = 0; i < fw_list_view(member).count; i++)
            if (!json_list_item(json, NULL, field->type, fw_list_view(member).items, i))
                return false;
        fw_json_close_array(json);
        break;
    }
    return true;
}

/* A record comes with its list, since a path is spelled from its ancestors' names. */
static bool json_list_item(fw_json *json, const char *key, const fw_record_type *type,
                           const void *items, size_t index)
{
    const char *record = (const char *)items + index * type->size;
    fw_text_list names = {0};
    bool written = true;
    fw_json_open_object(json, key);
    for (size_t i = 0; written && i < type->field_count; i++) {
        const fw_field *field = &type->fields[i];
        if (field->kind == FW_FIELD_PATH)
            written = fw_path_names(type, items, index, &names) && json_member(json, field, &names);
        else if (field->flags & FW_ALWAYS || !fw_field_is_initial(field, record))
            written = json_member(json, field, record + field->offset);
    }
    fw_json_close_object(json);
    free((void *)names.items);
    return written;
}

bool fw_json_record(fw_json *json, const char *key, const fw_record_type *type, const void *record)
{
    return json_list_item(json, key, type, record, 0);
}

bool fw_write_json(FILE *stream, const fw_results *results)
{
    fw_json json = {.stream = stream};
    return fw_json_record(&json, NULL, &fw_results_type, results);
}
